package result

import (
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const maximize = "max"

// Traits is what the script says about its problem.
type Traits struct {
	// Objective is min or max, or empty if the problem was not loaded.
	Objective string `json:"objective,omitempty"`
	// Pruning names the callbacks that drop states.
	Pruning []search.Assumption `json:"-"`
}

// TraitsOf converts the engine's account.
func TraitsOf(described search.Traits[luabind.Value]) Traits {
	traits := Traits{Objective: "min"}
	if described.Maximize {
		traits.Objective = maximize
	}
	if described.Key != nil {
		traits.Pruning = append(traits.Pruning, search.AssumesKey)
	}
	if described.Dominance != nil {
		traits.Pruning = append(traits.Pruning, search.AssumesDominance)
	}
	return traits
}

// IsReward reports whether the plan with the highest total is the best.
func (t Traits) IsReward() bool { return t.Objective == maximize }

// Total is the word for what a plan adds up.
func (t Traits) Total() string {
	if t.IsReward() {
		return "reward"
	}
	return "cost"
}

// Loss is a total as a number that is lower for a better plan.
func (t Traits) Loss(total Number) float64 {
	if t.IsReward() {
		return -float64(total)
	}
	return float64(total)
}
