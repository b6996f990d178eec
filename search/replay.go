package search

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
		edge := edgeTo(steps, next)
		if edge == unknownEdge {
			c.fail(faultf(ErrNondeterministic, "the plan does not replay: %v is not among the successors of %v", next.state, from))
			return Plan[S, A]{}
		}
		plan.Actions = append(plan.Actions, steps[edge].Action)
		plan.States = append(plan.States, steps[edge].State)
		plan.Cost += steps[edge].Cost
	}
	return plan
}

// edgeTo picks the step that the search took, or else the cheapest to the same state.
func edgeTo[S comparable, A any](steps []Successor[S, A], next waypoint[S]) int {
	leads := func(i int) bool { return steps[i].State == next.state && !isInfinite(steps[i].Cost) }
	if next.edge >= 0 && next.edge < len(steps) && leads(next.edge) {
		return next.edge
	}
	best := unknownEdge
	for i := range steps {
		if leads(i) && (best == unknownEdge || steps[i].Cost < steps[best].Cost) {
			best = i
		}
	}
	return best
}
