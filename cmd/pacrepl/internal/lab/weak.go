package lab

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

type estimatedPlan = search.EstimatedPlan[luabind.Value, luabind.Value]

// estimate gives a weak state its picture and, if one of the plans begins there, its steps.
func (v *viewer) estimate(e search.Estimate[luabind.Value], plans []estimatedPlan) result.Estimate {
	out := result.Estimate{
		State: e.State, H: result.Number(e.H), TrueCost: result.Number(e.TrueCost), Board: v.board(e.State),
	}
	at := slices.IndexFunc(plans, func(plan estimatedPlan) bool { return plan.State == e.State })
	if at < 0 {
		return out
	}
	states := []luabind.Value{e.State}
	for _, step := range plans[at].Steps {
		edge := result.Edge{Action: step.Action, Cost: result.Number(step.Cost), State: step.State, H: result.Number(step.H)}
		out.Steps = append(out.Steps, result.EstimatedStep{Edge: edge, FallsShort: step.FallsShort})
		states = append(states, step.State)
	}
	if v.problem.Layout() != nil {
		out.Walk = v.positions(states)
		out.Marks, _ = v.marksAlong(states[:1])
	}
	return out
}
