package search

import (
	"cmp"
	"iter"
	"slices"
)

// branchAndBound is depth-first search that tries the most promising step first, and skips whatever cannot beat the
// plan in hand. Like deepening, it remembers only the first states that it meets.
type branchAndBound[S comparable, A any] struct {
	search  *Search[S, A]
	pending []pendingNode[S]
	path    path[S]
	// totals are the g of each state of the path.
	totals []float64
	pruning[S, A]

	remembered *store[S]
	losses     column[float64]
}

func newBranchAndBound[S comparable, A any](s *Search[S, A]) *branchAndBound[S, A] {
	return &branchAndBound[S, A]{
		search: s, path: newPath[S](), pruning: newPruning(&s.caller), remembered: newStore[S](s.reserve),
	}
}

func (b *branchAndBound[S, A]) start(starts []S) {
	for _, state := range starts {
		b.offer(pendingNode[S]{Node: Node[S]{State: state}}, false)
	}
	b.order(0)
}

func (b *branchAndBound[S, A]) offer(next pendingNode[S], isFree bool) {
	s := b.search
	loss := s.traits.loss(next.G)
	if b.path.contains(next.State) {
		b.refuseGain(next.Node)
		return
	}
	if b.isNeedless(next.State, loss, isFree) || b.isRepeat(next.State, loss) {
		return
	}
	next.H = s.estimate(next.State)
	if s.isDeadEnd(next.Node) {
		return
	}
	b.keep(none, loss, nil)
	b.pending = append(b.pending, next)
	s.queued(next.Node)
}

// refuseGain fails the search if the path has come back to a state with more reward than it had there.
func (b *branchAndBound[S, A]) refuseGain(again Node[S]) {
	if !b.search.traits.Maximize {
		return
	}
	first := slices.IndexFunc(b.path.entries, func(e pathEntry[S]) bool { return e.state == again.State })
	if !below(b.totals[first], again.G) {
		return
	}
	var states []S
	for _, entry := range b.path.entries[first:] {
		states = append(states, entry.state)
	}
	b.search.fail(rewardCycle(states))
}

func (b *branchAndBound[S, A]) isRepeat(state S, loss float64) bool {
	id := b.remembered.find(state)
	switch {
	case id != none && !below(loss, *b.losses.at(id)):
		return true
	case id != none:
		*b.losses.at(id) = loss
	case b.remembered.length < rememberedStates:
		b.remembered.intern(state)
		b.losses.push(loss)
	}
	return false
}

// order puts the best of the latest nodes last, and of equals the first that was offered.
func (b *branchAndBound[S, A]) order(first int) {
	traits := &b.search.traits
	slices.SortStableFunc(b.pending[first:], func(x, y pendingNode[S]) int {
		return cmp.Compare(traits.loss(x.G+x.H), traits.loss(y.G+y.H))
	})
	slices.Reverse(b.pending[first:])
}

func (b *branchAndBound[S, A]) advance() {
	s := b.search
	if len(b.pending) == 0 {
		s.finishProved()
		return
	}
	last := len(b.pending) - 1
	next := b.pending[last]
	b.pending = b.pending[:last]
	if !s.couldImprove(next.Node) {
		s.discarded(next.Node)
		return
	}
	b.path.truncate(next.depth)
	b.path.push(waypoint[S]{next.State, next.edge})
	b.totals = append(b.totals[:next.depth], next.G)
	if s.isGoal(next.State) {
		s.improve(next.G, b.path.route)
		return
	}
	for edge, step := range s.expandPath(next.Node, &b.path) {
		if !isInfinite(step.Cost) {
			b.offer(pendingNode[S]{Node[S]{State: step.State, G: next.G + step.Cost}, next.depth + 1, edge}, step.Cost == 0)
		}
	}
	b.order(last)
}

func (b *branchAndBound[S, A]) frontier() iter.Seq[Node[S]] { return lastFirst(b.pending) }
