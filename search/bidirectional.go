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
	for _, side := range []*graphSearch[S, A]{b.forward, b.backward} {
		side.expanded = func(from uint32, steps []Successor[S, A], ids []uint32) {
			b.compareSteps(side, from, steps, ids)
			b.tryMeeting(side, ids...)
		}
	}
	return b
}

func (b *bidirectional[S, A]) start(starts []S) {
	b.forward.start(starts)
	reversible, _ := b.search.problem.(Reversible[S, A])
	goals := reversible.GetGoalStates()
	if !b.search.succeeded() {
		return
	}
	b.search.dropped.byReverse = true
	b.backward.start(goals)
	for id := range b.backward.nodes.Len() {
		goal := b.backward.states.At(id)
		if !b.search.isGoal(goal) && !b.search.halted {
			b.search.fail(falseGoal(goal))
		}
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

// compareSteps holds an expansion to what the other side has found. Where a step joins a state that one side has
// expanded to a state that the other has, both must know of it.
func (b *bidirectional[S, A]) compareSteps(
	side *graphSearch[S, A], from uint32, steps []Successor[S, A], ids []uint32,
) {
	other, state := b.opposite(side), side.states.At(from)
	for i, id := range ids {
		if id == none {
			continue
		}
		otherID := other.states.Find(steps[i].State)
		if otherID != none && other.nodes.At(otherID).mark() == closed {
			b.requireStep(other, otherID, state, steps[i].Cost, 0)
		}
	}
	otherID := other.states.Find(state)
	if otherID != none && !other.isStart(otherID) {
		n := other.nodes.At(otherID)
		b.requireStep(side, from, other.states.At(n.parent), n.g-other.nodes.At(n.parent).g, n.g)
	}
}

// requireStep fails the search unless a side, which has expanded a node, has come to a state as cheaply as by a step
// from there. The step's cost carries the rounding of a number as large as scale.
func (b *bidirectional[S, A]) requireStep(side *graphSearch[S, A], from uint32, to S, cost, scale float64) {
	s := b.search
	g, id := side.nodes.At(from).g+cost, side.states.Find(to)
	isKnown := id != none && !s.rounding.Below(g+scale, side.nodes.At(id).g+scale)
	if isKnown || s.halted || s.isTooDear(g) || s.dropped.byOverflow {
		return
	}
	first, second := side.states.At(from), to
	if side == b.backward {
		first, second = second, first
	}
	const format = "getSuccessors and getPredecessors disagree about the step from %v to %v"
	s.fail(faultf(ErrNondeterministic, format, first, second))
}

// requireListed fails the search if a state is a goal that the backward side did not start from.
func (b *bidirectional[S, A]) requireListed(state S) {
	id := b.backward.states.Find(state)
	if (id == none || !b.backward.isStart(id)) && b.search.isGoal(state) {
		b.search.fail(unlistedGoal(state))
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
		if side == b.forward {
			b.requireListed(side.states.At(id))
		}
		side.visit(id)
		return
	}
	side.noteCostCuts()
	other.noteCostCuts()
	switch {
	case isInfinite(b.meetingCost):
		s.dropped.byReverse = b.forward.peek() != none // Otherwise the forward side has tested every state itself.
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
	cost := s.result.Cost
	if !s.halted && !s.rounding.Equal(cost, b.meetingCost) {
		const format = "the plan costs %v by successors but %v by predecessors"
		s.fail(faultf(ErrNondeterministic, format, cost, b.meetingCost))
	}
}

func (b *bidirectional[S, A]) waiting() iter.Seq[Node[S]] {
	return slices.Values(slices.AppendSeq(slices.Collect(b.forward.waiting()), b.backward.waiting()))
}
