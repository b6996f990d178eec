package search

import (
	"reflect"
	"slices"
)

// waypoint is a state on a route. Searches store no actions: edge is the
// state's place among its parent's successors, and replay finds the action.
type waypoint[S comparable] struct {
	state S
	edge  int
}

const unknownEdge = -1

// replay walks a route through the problem itself, and so checks that it is real. It is how every plan gets its price.
func (c *caller[S, A]) replay(route []waypoint[S]) Plan[S, A] {
	if c.halted {
		return Plan[S, A]{}
	}
	plan := Plan[S, A]{Actions: make([]A, 0, len(route)-1), States: make([]S, 1, len(route))}
	plan.States[0] = route[0].state
	for i, next := range route[1:] {
		from := route[i].state
		steps := c.steps(from, false)
		if !c.proceed() {
			return Plan[S, A]{}
		}
		edge := c.edgeTo(steps, next)
		if edge == unknownEdge {
			const format = "the plan does not replay: %v is not among the successors of %v"
			c.fail(faultf(ErrNondeterministic, format, next.state, from))
			return Plan[S, A]{}
		}
		step := steps[c.bestLike(steps, edge)]
		plan.Actions = append(plan.Actions, step.Action)
		plan.States = append(plan.States, step.State)
		plan.Cost += step.Cost
	}
	if isNeverTaken(plan.Cost) {
		c.fail(errOverflow)
		return Plan[S, A]{}
	}
	return plan
}

// bestLike finds the step that stands for one. A plan cannot tell apart like actions into one state, so they are one
// step: the best of them, and of equals the first.
func (c *caller[S, A]) bestLike(steps []Successor[S, A], edge int) int {
	best := edge
	for i, step := range slices.Backward(steps) {
		isPreferred := c.traits.prefers(step.Cost, steps[best].Cost) || (step.Cost == steps[best].Cost && i < best)
		if isPreferred && step.State == steps[edge].State && !isNeverTaken(step.Cost) {
			if isSameAction(step.Action, steps[edge].Action) {
				best = i
			}
		}
	}
	return best
}

func isSameAction[A any](a, b A) bool { return reflect.DeepEqual(a, b) }

// edgeTo picks the step that the search took, or else the best to the same state.
func (c *caller[S, A]) edgeTo(steps []Successor[S, A], next waypoint[S]) int {
	leads := func(i int) bool { return steps[i].State == next.state && !isNeverTaken(steps[i].Cost) }
	if next.edge >= 0 && next.edge < len(steps) && leads(next.edge) {
		return next.edge
	}
	best := unknownEdge
	for i := range steps {
		if leads(i) && (best == unknownEdge || c.traits.prefers(steps[i].Cost, steps[best].Cost)) {
			best = i
		}
	}
	return best
}
