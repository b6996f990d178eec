package search

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/digraph"
)

// accepted returns distances if they are whole and mean something, and else nil.
func (sp *Space[S, A]) accepted(d *digraph.Distances) *digraph.Distances {
	switch {
	case d.Cycle != nil:
		sp.work.fail(sp.kernel.rewardCycle(d.Cycle))
	case d.HasOverflowed && !sp.work.halted:
		sp.work.fail(errOverflow)
	}
	if sp.work.halted {
		return nil
	}
	return d
}

// findCostsToGoal gives true costs in a complete space, and upper bounds in part of one.
func (sp *Space[S, A]) findCostsToGoal() {
	graph := sp.edges.graph()
	toGoal := sp.accepted(graph.DistancesTo(sp.isGoal))
	if toGoal != nil && graph.HasGain && slices.ContainsFunc(toGoal.Loss, isInfinite) {
		// A search would also meet a cycle that gains reward in a dead end.
		sp.accepted(graph.DistancesTo(func(uint32) bool { return true }))
	}
	if !sp.work.halted {
		sp.toGoal = toGoal
	}
}

// findCostsFromStart reports whether fromStart is there.
func (sp *Space[S, A]) findCostsFromStart() bool {
	if sp.fromStart == nil {
		sp.fromStart = sp.accepted(sp.edges.graph().DistancesFrom(sp.kernel.isStart))
	}
	return sp.fromStart != nil
}

// rounding is what the sums of this space can carry.
func (sp *Space[S, A]) rounding() (r tolerance.Rounding) {
	for _, d := range []*digraph.Distances{sp.toGoal, sp.fromStart} {
		if d != nil {
			r.Steps += d.Rounding.Steps
			r.Scale = max(r.Scale, d.Rounding.Scale)
		}
	}
	return r
}

// through is the route through some states, by the best step from each to the next.
func (sp *Space[S, A]) through(ids ...uint32) (route []waypoint[S]) {
	for _, id := range ids {
		route = append(route, waypoint[S]{sp.state(id), unknownEdge})
	}
	return route
}

// shortestRouteTo follows first arrivals, which within the breadth-first part have the fewest steps.
func (sp *Space[S, A]) shortestRouteTo(id uint32) []waypoint[S] {
	route := sp.kernel.route(id)
	for i := range route {
		route[i].edge = unknownEdge
	}
	return route
}

func (sp *Space[S, A]) bestRouteTo(id uint32) []waypoint[S] {
	ids := sp.fromStart.Chain(id)
	slices.Reverse(ids)
	return sp.through(ids...)
}

// optimalLoss is the least from any start, in a complete space.
func (sp *Space[S, A]) optimalLoss() float64 {
	best := math.Inf(1)
	for id := range sp.startCount() {
		best = min(best, sp.toGoal.Loss[id])
	}
	return best
}

// startCount counts the starts, which have the first ids.
func (sp *Space[S, A]) startCount() (count uint32) {
	for count < sp.size() && sp.kernel.isStart(count) {
		count++
	}
	return count
}
