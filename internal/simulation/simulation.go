// Package simulation attacks a key or a dominance rule one step at a time.
//
// Suppose that whenever a rule lets one state drop another, the kept state can answer each step of the other with a
// step that is no worse, into a state that may again drop the other's. The kept state can then shadow any plan, so the
// rule is sound. One pair that cannot answer is a reason to doubt the rule, but no proof against it.
package simulation

import (
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// Step is a successor, and the cost of the step there or its reward negated.
type Step[S comparable] struct {
	State S
	Loss  float64
}

// Class is what a rule says of a state. A key is a dominance with no resources.
type Class[S comparable] struct {
	Key       S
	Resources []float64
}

// Covers reports whether a state of this class may drop one of the other.
func (c Class[S]) Covers(other Class[S]) bool {
	isNoLess := func(mine, its float64) bool { return mine >= its }
	return c.Key == other.Key && slices.EqualFunc(c.Resources, other.Resources, isNoLess)
}

// Problem is a problem and one of its rules. The functions must not reuse the slices that they return.
type Problem[S comparable] struct {
	IsGoal   func(S) bool
	Steps    func(S) []Step[S]
	Classify func(S) Class[S]
	// HasRewards says that to end early is no advantage.
	HasRewards bool
}

type answer[S comparable] struct {
	Step[S]
	class Class[S]
}

// Answers reports whether the keeper can answer every step of the other state. Its steps may be worse by headStart.
func (p Problem[S]) Answers(keeper, other S, headStart float64) bool {
	isKeeperGoal, isOtherGoal := p.IsGoal(keeper), p.IsGoal(other)
	if isKeeperGoal || isOtherGoal {
		return isKeeperGoal && (isOtherGoal || !p.HasRewards)
	}
	answers := []answer[S]{{Step[S]{State: keeper}, p.Classify(keeper)}} // It may also stay where it is.
	for _, step := range p.Steps(keeper) {
		answers = append(answers, answer[S]{step, p.Classify(step.State)})
	}
	for _, step := range p.Steps(other) {
		class := p.Classify(step.State)
		isNoWorse := func(a answer[S]) bool { return !tolerance.Rounding{}.Below(step.Loss+headStart, a.Loss) }
		keepsUp := func(a answer[S]) bool { return isNoWorse(a) && a.class.Covers(class) }
		wins := func(a answer[S]) bool { return !p.HasRewards && isNoWorse(a) && p.IsGoal(a.State) }
		if !slices.ContainsFunc(answers, keepsUp) && !slices.ContainsFunc(answers, wins) {
			return false
		}
	}
	return true
}
