package search

import "iter"

// bestFirst is UCS, A*, weighted A* and greedy search: one loop, ordered by
// gWeight*g + hWeight*h. A cheaper route pushes a node again; the older entry
// is dropped when it surfaces.
type bestFirst[S comparable, A any] struct {
	graph[S, A]
	queue            queue
	gWeight, hWeight float64
	tieWeight        float64
	// onEdge, if set, sees every step that is followed, after its target is updated.
	onEdge func(from, to uint32, edge int, cost float64)
}

func newBestFirst[S comparable, A any](s *Search[S, A]) *bestFirst[S, A] {
	b := &bestFirst[S, A]{graph: newGraph(s), gWeight: 1, hWeight: 1}
	b.lookAhead(b.queue.inOrder())
	switch s.options.Algorithm {
	case Greedy:
		b.gWeight = 0
	case WeightedAStar:
		b.hWeight = s.options.Weight
	default:
	}
	if s.options.Ties == Deep {
		b.tieWeight = 1
	}
	return b
}

func (b *bestFirst[S, A]) start(starts []S) {
	for _, state := range starts {
		b.offer(state, 0, none, 0)
	}
}

func (b *bestFirst[S, A]) offer(state S, g float64, parent uint32, edge int) uint32 {
	loss := b.gWeight * g
	if b.isNeedless(state, g, loss, parent) {
		return none
	}
	id, n, isNew := b.meet(state, g, parent, edge)
	switch {
	case isNew && n.mark() == open:
	case g >= n.g || n.mark() == deadEnd:
		return id
	case n.mark() == open || n.mark() == dropped:
		n.reach(g, parent, edge)
	case b.gWeight > 0 && below(g, n.g):
		b.search.result.Reopened++
		n.reach(g, parent, edge)
	default:
		return id
	}
	if b.rules != nil {
		b.keep(id, loss, b.evict)
	}
	// The conversions forbid fused multiply-add, which would order differently on some CPUs.
	b.queue.push(id, rank{float64(b.gWeight*g) + float64(b.hWeight*n.h), b.tieWeight * n.h})
	b.search.queued(Node[S]{state, g, n.h, b.backward != nil})
	return id
}

// peek returns the best open node, or none.
func (b *bestFirst[S, A]) peek() uint32 {
	for {
		id := b.queue.peek()
		if id == none || b.nodes.at(id).mark() == open {
			return id
		}
		b.queue.pop()
	}
}

// expandBest expands the node that peek returned.
func (b *bestFirst[S, A]) expandBest(id uint32, view Node[S]) {
	steps := b.close(id, view)
	if !b.search.halted {
		b.queue.pop()
	}
	for edge := range steps {
		if step := &steps[edge]; !isInfinite(step.Cost) {
			to := b.offer(step.State, view.G+step.Cost, id, edge)
			if b.onEdge != nil {
				b.onEdge(id, to, edge, step.Cost)
			}
		}
	}
}

func (b *bestFirst[S, A]) advance() {
	s := b.search
	id := b.peek()
	if id == none {
		s.finish()
		return
	}
	view := b.turnTo(id)
	switch {
	case !s.isGoal(view.State):
		b.expandBest(id, view)
	case s.options.Algorithm == Greedy:
		s.finishWith(b.route(id), NoGuarantee)
	case s.options.Algorithm == WeightedAStar:
		s.finishWith(b.route(id), Bounded)
		s.result.LowerBound = min(s.result.Cost, b.lowestOpenF())
	default:
		s.finishWith(b.route(id), s.optimality())
	}
}

// lowestOpenF bounds the optimum from below: some node of an optimal plan is
// always open with its true g.
func (b *bestFirst[S, A]) lowestOpenF() float64 {
	best := b.view(b.peek())
	lowest := best.G + best.H
	for id := range b.nodes.length {
		if n := b.nodes.at(id); n.mark() == open {
			lowest = min(lowest, n.g+n.h)
		}
	}
	return lowest
}

func (b *bestFirst[S, A]) frontier() iter.Seq[Node[S]] { return b.openAmong(b.queue.inOrder()) }
