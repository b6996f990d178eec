package text

import (
	"fmt"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func underestimate(v result.Violation) []string {
	spell := v.Digits().Format
	const claim = "Here h = %s, but a reward of %s is still to be had, by: %s"
	return []string{
		fmt.Sprintf(claim, spell(v.H), spell(*v.TrueCost), PlanText(v.Plan)),
		"An upper bound is never below the reward to come.",
	}
}

func shortfall(v result.Violation) []string {
	next, spell := v.Next, v.Digits().Format
	const step = "Here h = %s. The step %s earns %s, and leads to %s, where h = %s."
	return []string{
		fmt.Sprintf(step, spell(v.H), ActionText(next.Action), spell(next.Cost), StateText(next.State), spell(next.H)),
		fmt.Sprintf("So here h must be at least %s + %s.", spell(next.Cost), spell(next.H)),
	}
}
