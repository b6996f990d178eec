package text

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func prospect(c *result.Check, trueCost result.Number) string {
	if math.IsInf(float64(trueCost), 1) {
		return "From there no goal can be reached."
	}
	return fmt.Sprintf("From there the true %s is %s.", c.Total(), trueCost)
}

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
		"So h must be at least those two added up.",
	}
}
