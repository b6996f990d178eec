package text

import (
	"fmt"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func underestimate(v result.Violation) []string {
	return []string{
		fmt.Sprintf("Here h = %s, but a reward of %s is still to be had, by: %s", v.H, v.TrueCost, PlanText(v.Plan)),
		"An upper bound is never below the reward to come.",
	}
}

func shortfall(v result.Violation) []string {
	next := v.Next
	const step = "Here h = %s. The step %s earns %s, and leads to %s, where h = %s."
	return []string{
		fmt.Sprintf(step, v.H, ActionText(next.Action), next.Cost, StateText(next.State), next.H),
		fmt.Sprintf("So here h must be at least %s + %s.", next.Cost, next.H),
	}
}
