package search

import (
	"iter"
	"math"
	"slices"
)

// bidirectional runs UCS from both ends. The first meeting need not be the cheapest, so it goes on until the two
// frontiers together cost as much as the best meeting. It uses no key or dominance: the sides meet in real states.
type bidirectional[S comparable, A any] struct {
	search            *Search[S, A]
	forward, backward *graphSearch[S, A]
	meeting           S
	meetingCost       float64
	isBackwardsTurn   bool
}

func newBidirectional[S comparable, A any](s *Search[S, A]) *bidirectional[S, A] {
	b := &bidirectional[S, A]{search: s, meetingCost: math.Inf(1)}
	b.forward = newGraphSearch(s, s.row, expandOnly)
	b.backward = newGraphSearch(s, s.row, expandBackward)
	b.forward.expanded = func(_ uint32, _ []Successor[S, A], ids []uint32) { b.tryMeeting(b.forward, ids...) }
	b.backward.expanded = func(_ uint32, _ []Successor[S, A], ids []uint32) { b.tryMeeting(b.backward, ids...) }
	return b
}

func (b *bidirectional[S, A]) start(starts []S) {
	b.forward.start(starts)
	reversible, _ := b.search.problem.(Reversible[S, A])
	goals := reversible.GetGoalStates()
	if !b.search.succeeded() {
		return
	}
	b.backward.start(goals)
	for id := range b.backward.nodes.Len() {
		b.tryMeeting(b.backward, id)
	}
}

func (b *bidirectional[S, A]) opposite(side *graphSearch[S, A]) *graphSearch[S, A] {
	if side == b.forward {
		return b.backward
	}
	return b.forward
}

func (b *bidirectional[S, A]) tryMeeting(side *graphSearch[S, A], ids ...uint32) {
	other := b.opposite(side)
	for _, id := range ids {
		if id == none {
			continue
		}
		otherID := other.states.Find(side.states.At(id))
		if otherID == none {
			continue
		}
		cost := b.search.lossAfter(side.nodes.At(id).g, other.nodes.At(otherID).g)
		if cost < b.meetingCost {
			b.meeting, b.meetingCost = side.states.At(id), cost
		}
	}
}

func (b *bidirectional[S, A]) advance() {
	s := b.search
	side := b.forward
	if b.isBackwardsTurn {
		side = b.backward
	}
	b.isBackwardsTurn = !b.isBackwardsTurn
	other := b.opposite(side)
	id, otherID := side.peek(), other.peek()
	if id != none && otherID != none && s.lossAfter(side.nodes.At(id).g, other.nodes.At(otherID).g) < b.meetingCost {
		s.prove(side.nodes.At(id).g + other.nodes.At(otherID).g)
		side.visit(id)
		return
	}
	side.noteCostCuts()
	other.noteCostCuts()
	switch {
	case isInfinite(b.meetingCost):
	case s.isTooDear(b.meetingCost):
		s.dropped.byCost = true
	default:
		b.join()
	}
	s.finishExhausted()
}

func (b *bidirectional[S, A]) join() {
	s := b.search
	route := b.forward.route(b.forward.states.Find(b.meeting))
	fromGoal := b.backward.route(b.backward.states.Find(b.meeting))
	for _, point := range slices.Backward(fromGoal[:len(fromGoal)-1]) {
		route = append(route, waypoint[S]{point.state, unknownEdge})
	}
	s.adopt(route)
	goal, cost := fromGoal[0].state, s.result.Cost
	switch {
	case s.halted:
	case !s.isGoal(goal):
		s.fail(faultf(ErrNondeterministic, "%v is listed as a goal state, but fails the goal test", goal))
	case !s.rounding.Equal(cost, b.meetingCost):
		const format = "the plan costs %v by successors but %v by predecessors"
		s.fail(faultf(ErrNondeterministic, format, cost, b.meetingCost))
	}
}

func (b *bidirectional[S, A]) waiting() iter.Seq[Node[S]] {
	return slices.Values(slices.AppendSeq(slices.Collect(b.forward.waiting()), b.backward.waiting()))
}
