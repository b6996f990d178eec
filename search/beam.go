package search

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// beam searches depth by depth, keeping the states of lowest f. A state that it
// drops may come back at a later depth.
type beam[S comparable, A any] struct {
	graph[S, A]
	width       int
	layer, next []uint32
	// ceiling is the cost of a plan already known: nothing as dear is followed.
	ceiling    float64
	hasDropped bool
}

func newBeam[S comparable, A any](s *Search[S, A], width int) *beam[S, A] {
	b := &beam[S, A]{graph: newGraph(s), width: width, ceiling: math.Inf(1)}
	b.lookAhead(func(yield func(uint32) bool) { slices.Values(b.layer)(yield) })
	return b
}

func (b *beam[S, A]) start(starts []S) {
	for _, state := range starts {
		b.offer(state, 0, none, 0)
	}
}

func (b *beam[S, A]) offer(state S, g float64, parent uint32, edge int) {
	if b.isNeedless(state, g, g, parent) {
		return
	}
	id, n, isNew := b.meet(state, g, parent, edge)
	switch {
	case n.mark() == closed || n.mark() == deadEnd:
		return
	case isNew || n.mark() == dropped:
		b.next = append(b.next, id)
	case g >= n.g:
		return
	}
	n.reach(g, parent, edge)
	b.keep(id, g, nil)
	b.search.queued(Node[S]{State: state, G: g, H: n.h})
}

// take expands one state. It returns a goal's id if it takes one instead, and
// whether the beam is over.
func (b *beam[S, A]) take() (goal uint32, over bool) {
	if len(b.layer) == 0 {
		b.narrow()
	}
	if len(b.layer) == 0 {
		return none, true
	}
	id, view := b.layer[0], b.turnTo(b.layer[0])
	b.layer = b.layer[1:]
	if b.search.isGoal(view.State) {
		return id, true
	}
	for edge, step := range b.close(id, view) {
		if !isInfinite(step.Cost) {
			b.offer(step.State, view.G+step.Cost, id, edge)
		}
	}
	return none, false
}

func (b *beam[S, A]) narrow() {
	slices.SortFunc(b.next, func(x, y uint32) int {
		p, q := b.nodes.at(x), b.nodes.at(y)
		return cmp.Or(cmp.Compare(p.g+p.h, q.g+q.h), cmp.Compare(p.h, q.h), cmp.Compare(x, y))
	})
	b.ahead.taken = 0 // So that the new layer is asked for at once.
	kept := 0
	for _, id := range b.next {
		if n := b.nodes.at(id); kept < b.width && below(n.g+n.h, b.ceiling) {
			kept++
		} else {
			n.setMark(dropped)
			b.hasDropped = true
			b.search.discarded(b.view(id))
		}
	}
	b.layer, b.next = b.next[:kept], make([]uint32, 0, len(b.next))
}

func (b *beam[S, A]) advance() {
	switch goal, over := b.take(); {
	case goal != none:
		b.search.finishWith(b.route(goal), NoGuarantee)
	case over && b.hasDropped:
		b.search.stop(LimitWidth)
	case over:
		b.search.finish()
	}
}

func (b *beam[S, A]) frontier() iter.Seq[Node[S]] {
	return b.openAmong(slices.Values(slices.Concat(b.layer, b.next)))
}
