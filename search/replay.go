package search

import "reflect"

// waypoint is a state on a route. Searches store no actions: edge is the
// state's place among its parent's successors, and replay finds the action.
type waypoint[S comparable] struct {
	state S
	edge  int
}

const unknownEdge = -1

// replay walks a route through the problem, and so checks that it is real.
func (c *caller[S, A]) replay(route []waypoint[S]) Plan[S, A] {
	plan := Plan[S, A]{Actions: make([]A, 0, len(route)-1), States: make([]S, 1, len(route))}
	plan.States[0] = route[0].state
	for i, next := range route[1:] {
		from := route[i].state
		steps := c.successors(from)
		if !c.proceed() {
			return Plan[S, A]{}
		}
		edge := c.edgeTo(steps, next)
		if edge == unknownEdge {
			c.fail(faultf(ErrNondeterministic, "the plan does not replay: %v is not among the successors of %v", next.state, from))
			return Plan[S, A]{}
		}
		plan.Actions = append(plan.Actions, steps[edge].Action)
		plan.States = append(plan.States, steps[edge].State)
		plan.Cost += c.bestAlike(steps, edge)
	}
	if isInfinite(plan.Cost) {
		c.fail(errOverflow)
		return Plan[S, A]{}
	}
	return plan
}

// bestAlike is the cost of a step. A plan cannot tell apart like actions into one state, so the best counts.
func (c *caller[S, A]) bestAlike(steps []Successor[S, A], edge int) float64 {
	taken := steps[edge]
	for _, step := range steps {
		if c.prefers(step.Cost, taken.Cost) && step.State == taken.State && reflect.DeepEqual(step.Action, taken.Action) {
			taken = step
		}
	}
	return taken.Cost
}

// edgeTo picks the step that the search took, or else the best to the same state.
func (c *caller[S, A]) edgeTo(steps []Successor[S, A], next waypoint[S]) int {
	leads := func(i int) bool { return steps[i].State == next.state && !isInfinite(steps[i].Cost) }
	if next.edge >= 0 && next.edge < len(steps) && leads(next.edge) {
		return next.edge
	}
	best := unknownEdge
	for i := range steps {
		if leads(i) && (best == unknownEdge || c.prefers(steps[i].Cost, steps[best].Cost)) {
			best = i
		}
	}
	return best
}

func (c *caller[S, A]) prefers(a, b float64) bool {
	return !isInfinite(a) && c.traits.loss(a) < c.traits.loss(b)
}
