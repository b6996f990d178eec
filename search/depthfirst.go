package search

import (
	"iter"
	"slices"
)

// depthFirst may stack a state many times. The latest push is taken first, so
// it is the one whose route the node keeps.
type depthFirst[S comparable, A any] struct {
	graph[S, A]
	stack []uint32
}

func (d *depthFirst[S, A]) start(starts []S) {
	for _, state := range starts {
		d.offer(state, 0, none, 0)
	}
}

func (d *depthFirst[S, A]) offer(state S, g float64, parent uint32, edge int) {
	if d.isNeedless(state, g, 0, parent) {
		return
	}
	id, n, _ := d.meet(state, g, parent, edge)
	if n.mark() == open {
		d.keep(id, 0, nil)
		n.reach(g, parent, edge)
		d.stack = append(d.stack, id)
		d.search.queued(Node[S]{State: state, G: g})
	}
}

func (d *depthFirst[S, A]) advance() {
	if len(d.stack) == 0 {
		d.search.finish()
		return
	}
	id := d.stack[len(d.stack)-1]
	d.stack = d.stack[:len(d.stack)-1]
	if d.nodes.at(id).mark() != open {
		return
	}
	view := d.view(id)
	if d.search.isGoal(view.State) {
		d.search.finishWith(d.route(id), NoGuarantee)
		return
	}
	for edge, step := range d.close(id, view) {
		if !isInfinite(step.Cost) {
			d.offer(step.State, view.G+step.Cost, id, edge)
		}
	}
}

func (d *depthFirst[S, A]) frontier() iter.Seq[Node[S]] {
	ids := slices.Clone(d.stack)
	slices.Reverse(ids)
	return d.openAmong(slices.Values(ids))
}
