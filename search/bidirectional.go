package search

import (
	"iter"
	"math"
	"slices"
)

// bidirectional runs UCS from both ends. The first meeting need not be the
// cheapest, so it goes on until the two frontiers together cost as much as the
// best meeting.
type bidirectional[S comparable, A any] struct {
	search             *Search[S, A]
	forward, backward  *bestFirst[S, A]
	meeting            S
	meetingCost        float64
	expandsFromTheGoal bool
}

func newBidirectional[S comparable, A any](s *Search[S, A], problem Reversible[S, A]) *bidirectional[S, A] {
	b := &bidirectional[S, A]{search: s, forward: newBestFirst(s), backward: newBestFirst(s), meetingCost: math.Inf(1)}
	b.backward.backward = problem
	b.forward.ahead.task = expandOnly
	b.backward.ahead.task = expandBackward
	b.forward.onEdge = func(_, to uint32, _ int, _ float64) { b.tryMeeting(b.forward.view(to), b.backward) }
	b.backward.onEdge = func(_, to uint32, _ int, _ float64) { b.tryMeeting(b.backward.view(to), b.forward) }
	return b
}

func (b *bidirectional[S, A]) start(starts []S) {
	b.forward.start(starts)
	goals := b.backward.backward.GetGoalStates()
	if !b.search.succeeded(b.search.fallibleProblem) {
		return
	}
	b.backward.start(goals)
	for _, goal := range goals {
		b.tryMeeting(Node[S]{State: goal}, b.forward)
	}
}

func (b *bidirectional[S, A]) tryMeeting(node Node[S], other *bestFirst[S, A]) {
	if id := other.states.find(node.State); id != none {
		b.search.noteSum(node.G, other.nodes.at(id).g)
		if cost := node.G + other.nodes.at(id).g; cost < b.meetingCost {
			b.meeting, b.meetingCost = node.State, cost
		}
	}
}

func (b *bidirectional[S, A]) advance() {
	side, other := b.forward, b.backward
	if b.expandsFromTheGoal {
		side, other = other, side
	}
	b.expandsFromTheGoal = !b.expandsFromTheGoal
	id, otherID := side.peek(), other.peek()
	if id != none && otherID != none {
		g, otherG := side.nodes.at(id).g, other.nodes.at(otherID).g
		b.search.noteSum(g, otherG)
		if g+otherG < b.meetingCost {
			side.expandBest(id, side.turnTo(id))
			return
		}
	}
	switch {
	case isInfinite(b.meetingCost):
	case b.search.isTooDear(b.meetingCost):
		b.search.stop(LimitCost)
	default:
		b.join()
	}
	b.search.finish()
}

func (b *bidirectional[S, A]) join() {
	route := b.forward.route(b.forward.states.find(b.meeting))
	fromGoal := b.backward.route(b.backward.states.find(b.meeting))
	for _, point := range slices.Backward(fromGoal[:len(fromGoal)-1]) {
		route = append(route, waypoint[S]{point.state, unknownEdge})
	}
	s := b.search
	if !s.adopt(route, Optimal) {
		return
	}
	if goal, cost := fromGoal[0].state, s.result.Cost; !s.isGoal(goal) {
		s.fail(faultf(ErrNondeterministic, "%v is listed as a goal state, but fails the goal test", goal))
	} else if below(cost, b.meetingCost) || below(b.meetingCost, cost) {
		s.fail(faultf(ErrNondeterministic, "the plan costs %v by successors but %v by predecessors", cost, b.meetingCost))
	}
}

func (b *bidirectional[S, A]) frontier() iter.Seq[Node[S]] {
	return slices.Values(slices.AppendSeq(slices.Collect(b.forward.frontier()), b.backward.frontier()))
}
