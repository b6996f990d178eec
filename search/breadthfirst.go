package search

import "iter"

// breadthFirst needs no queue: ids are given out in the order it expands them.
type breadthFirst[S comparable, A any] struct {
	graph[S, A]
	next uint32
}

func (b *breadthFirst[S, A]) start(starts []S) {
	b.lookAhead(idsBetween(&b.next, &b.nodes.length))
	for _, state := range starts {
		b.offer(state, 0, none, 0)
	}
}

func (b *breadthFirst[S, A]) offer(state S, g float64, parent uint32, edge int) {
	if b.isNeedless(state, g, 0, parent) {
		return
	}
	id, _, isNew := b.meet(state, g, parent, edge)
	if isNew {
		b.keep(id, 0, nil)
		b.search.queued(Node[S]{State: state, G: g})
	}
}

func (b *breadthFirst[S, A]) advance() {
	if b.next == b.nodes.length {
		b.search.finish()
		return
	}
	id, view := b.next, b.turnTo(b.next)
	b.next++
	if b.search.isGoal(view.State) {
		b.search.finishWith(b.route(id), FewestSteps)
		return
	}
	for edge, step := range b.close(id, view) {
		if !isInfinite(step.Cost) {
			b.offer(step.State, view.G+step.Cost, id, edge)
		}
	}
}

func (b *breadthFirst[S, A]) frontier() iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		for id := b.next; id < b.nodes.length; id++ {
			if !yield(b.view(id)) {
				return
			}
		}
	}
}
