package referee

import (
	"fmt"
	"math"
	"strings"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/search"
)

// ActionOf is not the name of the edge's far end, so that a list of states does not pass for a plan.
func ActionOf(graph *fuzz.Graph, e fuzz.Edge) string { return "to " + graph.Name(e.To) }

// Finish judges a plan, whose actions are spelled as in Lua. An empty one is no plan, unless the start is a goal.
func (r *Referee) Finish(actions []string) {
	if len(actions) == 0 && r.graph.Goal != 0 {
		r.GiveUp()
		return
	}
	plan := "{" + strings.Join(actions, ", ") + "}"
	at, distance := 0, 0
	for i, action := range actions {
		taken, isLegal := r.edgeOf(at, action)
		if !isLegal {
			const format = "you returned %s, whose action %d cannot be taken in %s, which has %s"
			r.Blame(IllegalPlan, format, plan, i+1, r.graph.Name(at), r.listed(r.graph.EdgesFrom(at)))
			return
		}
		if !r.nodes[at].isExpanded {
			r.Blame(NotOwnWork, "you returned %s, which leaves %s, but you never expanded that", plan, r.graph.Name(at))
		}
		at = taken.To
		distance += r.length(taken)
	}
	if r.graph.Goal != at {
		r.Blame(IllegalPlan, "you returned %s, which ends in %s, and that is no goal", plan, r.graph.Name(at))
	}
	if r.model != search.DFS && r.Fault == nil {
		r.judgeLength(at, distance)
	}
}

// CostOf is that of actions from the start, which are spelled as in Lua. It is infinite if one is not legal.
func (r *Referee) CostOf(actions []string) float64 {
	at, cost := 0, 0
	for _, action := range actions {
		taken, isLegal := r.edgeOf(at, action)
		if !isLegal {
			return math.Inf(1)
		}
		at = taken.To
		cost += taken.Cost
	}
	return float64(cost)
}

func (r *Referee) edgeOf(at int, action string) (_ fuzz.Edge, isLegal bool) {
	for _, e := range r.graph.EdgesFrom(at) {
		if action == r.spelled(e) {
			return e, true
		}
	}
	return fuzz.Edge{}, false
}

func (r *Referee) spelled(e fuzz.Edge) string { return fmt.Sprintf("%q", ActionOf(r.graph, e)) }

func (r *Referee) listed(edges []fuzz.Edge) string {
	if len(edges) == 0 {
		return "no action"
	}
	var actions []string
	for _, e := range edges {
		actions = append(actions, r.spelled(e))
	}
	return "only " + strings.Join(actions, " and ")
}

// judgeLength follows a legal plan. To stop early is a fault only where the plan is the worse for it.
func (r *Referee) judgeLength(goal, distance int) {
	route, least := r.bestPlan()
	if distance == least {
		return
	}
	name, known := r.graph.Name(goal), r.nodes[goal]
	var cause string
	switch {
	case known.distance < distance:
		const format = "your plan reaches %s by a route of %s, though expanding %s had found one of %s"
		cause = fmt.Sprintf(format, name, r.measure(distance), r.graph.Name(known.parent), r.measure(known.distance))
	case r.TestsEarly:
		const format = "you tested for the goal when %s was queued, at %s; %s"
		cause = fmt.Sprintf(format, name, r.measure(distance), r.stillWaiting())
	default:
		const format = "you took the goal %s, at %s; %s"
		cause = fmt.Sprintf(format, name, r.measure(distance), r.stillWaiting())
	}
	r.Blame(WorsePlan, "%s. The best plan is %s, of %s", cause, route, r.measure(least))
}

func (r *Referee) stillWaiting() string {
	best := r.bestWaiting()
	if r.model == search.AStar {
		return fmt.Sprintf("a route %s was still waiting, in %s", r.standing(best), r.graph.Name(best))
	}
	return fmt.Sprintf("a route of %s was still waiting, in %s", r.measure(r.nodes[best].distance), r.graph.Name(best))
}

// GiveUp judges the answer that there is no plan.
func (r *Referee) GiveUp() {
	route, _ := r.bestPlan()
	switch {
	case r.graph.Goal == 0:
		r.Blame(NoPlan, "you returned no plan, but the start is itself a goal; the plan is then the empty list")
	case route != "":
		waiting := r.graph.Name(r.bestWaiting())
		r.Blame(NoPlan, "you returned no plan while %s was still waiting; there is one, %s", waiting, route)
	}
}

// bestPlan runs the model's bookkeeping to its end. The route is empty if there is no plan.
func (r *Referee) bestPlan() (route string, distance int) {
	model := New(r.graph, r.model)
	for at := 0; at >= 0; at = model.bestWaiting() {
		if r.graph.Goal == at {
			return model.routeTo(at), model.nodes[at].distance
		}
		model.reachFrom(at)
	}
	return "", 0
}

func (r *Referee) routeTo(at int) string {
	if at == 0 {
		return r.graph.Name(at)
	}
	return r.routeTo(r.nodes[at].parent) + " -> " + r.graph.Name(at)
}
