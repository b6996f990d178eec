package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Described is a problem that says more about itself.
type Described[S comparable] interface {
	Traits() Traits[S]
}

// Traits are what a problem may say. An algorithm that cannot honour one refuses it, [Costs] ignores them, and [Check]
// tests them.
type Traits[S comparable] struct {
	// Key, if set, is equal for states that are as far from a goal as each other. They are searched once, and the
	// plan is still made of real states.
	Key func(state S) S
	// Dominance, if set, gives a key and some resources, of which more is better. A state is dropped when one of the
	// same key was reached at no greater cost, with no less of each. It may refill and return the same slice.
	//
	// After a step of no cost, both drop a state only for one that was reached more cheaply, since an equal may need it.
	Dominance func(state S) (key S, resources []float64)
	// Maximize makes each step's Cost a reward, and seeks the plan with the most. A heuristic is then an upper bound
	// on the reward to come, and +Inf is no bound at all.
	Maximize bool
}

// ErrRewardCycle is a cycle that gains reward, so that there may be no best plan.
var ErrRewardCycle = errors.New("a cycle gains reward")

func traitsOf[S comparable, A any](problem SearchProblem[S, A]) Traits[S] {
	described, ok := problem.(Described[S])
	if !ok {
		return Traits[S]{}
	}
	return described.Traits()
}

var (
	maximizers = []Algorithm{AStar, UCS, DFBnB}
	pruners    = []Algorithm{DFS, BFS, UCS, AStar, Greedy, WeightedAStar, Beam, Anytime, DFBnB}
)

// refusal says why an algorithm cannot honour the traits, if it cannot.
func (t Traits[S]) refusal(algorithm Algorithm, wantsAllPlans bool) error {
	trait, able := "a state key or a dominance rule", pruners
	switch {
	case t.Maximize:
		trait, able = "rewards", maximizers
	case t.Key == nil && t.Dominance == nil:
		return nil
	}
	if wantsAllPlans {
		return faultf(ErrOptions, "all optimal plans cannot be listed for a problem with %s", trait)
	}
	if slices.Contains(able, algorithm) {
		return nil
	}
	var names []string
	for _, other := range able {
		names = append(names, string(other))
	}
	choices := strings.Join(names, ", ")
	return faultf(ErrOptions, "%s cannot search with %s; those that can are %s", algorithm, trait, choices)
}

// loss is a cost as it is, or a reward negated, so that less is always better. It is its own inverse.
func (t *Traits[S]) loss(amount float64) float64 {
	if t.Maximize {
		return 0 - amount
	}
	return amount
}

// rewardCycle shows the states of a cycle, whose last leads back to its first.
func rewardCycle[S comparable](states []S) error {
	const mostShown = 12
	var text strings.Builder
	for _, state := range states[:min(len(states), mostShown)] {
		fmt.Fprintf(&text, "%v -> ", state)
	}
	if len(states) > mostShown {
		text.WriteString("... -> ")
	}
	return faultf(ErrRewardCycle, "a cycle gains reward without end: %s%v", &text, states[0])
}
