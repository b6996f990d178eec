package search

// Restart makes the search new again, from the given states or else from where it last began.
// Earlier results stay valid. A*, and the algorithms like it, use their memory again, so that a small search
// allocates little but its plan.
func (s *Search[S, A]) Restart(starts ...S) {
	options, strategy := s.options, s.strategy
	if len(starts) > 0 {
		options.Starts = starts
	}
	*s = blankSearch(s.problem, options)
	best, isBestFirst := strategy.(*bestFirst[S, A])
	if isBestFirst && best.rules == nil && !best.states.isShared && len(best.states.slots) <= smallIndex {
		best.empty()
		s.strategy = best
		return
	}
	_ = s.chooseStrategy() // New has accepted these options.
}

func (b *bestFirst[S, A]) empty() {
	b.nodes = b.nodes.emptied()
	b.queue = queue{heap: b.queue.heap[:0], links: b.queue.links.emptied()}
	states := b.states
	clear(states.slots)
	states.length = 0
	states.values = states.values.emptied()
	states.texts = textArena{spans: states.texts.spans.emptied()} // Earlier plans still point into the blocks.
}
