package search

import (
	"fmt"
	"math"
	"strings"
)

// Described is a problem that says more about itself.
type Described[S comparable] interface {
	Traits() Traits[S]
}

// Traits are what a problem may say about itself. [Check] tests them, and [Costs] ignores them.
type Traits[S comparable] struct {
	// Key, if set, is equal for states that are as far from a goal as each other. They are searched once, and the
	// plan is still made of real states.
	Key func(state S) S
	// Dominance, if set, gives a key and some resources, of which more is better. A state is dropped when one of the
	// same key was reached at no greater cost, with no less of each. It may refill and return the same slice.
	//
	// A state that is reached by a step of no cost is dropped, by either, only for one that was reached more cheaply.
	// That step may be the way by which the equally cheap state gets to a goal.
	Dominance func(state S) (key S, resources []float64)
	// Maximize makes each step's Cost a reward, which may be negative, and seeks the plan with the most. A heuristic
	// is then an upper bound on the reward to come: +Inf is no bound at all, and -Inf marks a dead end.
	Maximize bool
	// ForwardOnly says that the problem cannot answer the methods of [Reversible], though its type has them.
	ForwardOnly bool
}

func traitsOf[S comparable, A any](problem SearchProblem[S, A]) Traits[S] {
	described, ok := problem.(Described[S])
	if !ok {
		return Traits[S]{}
	}
	return described.Traits()
}

// loss is a cost as it is, or a reward negated, so that less is always better. It is its own inverse.
// The engine works in losses, and turns them back for its callers.
func (t *Traits[S]) loss(amount float64) float64 {
	if t.Maximize {
		return 0 - amount
	}
	return amount
}

// prefers reports whether one cost or reward is better than another.
func (t *Traits[S]) prefers(a, b float64) bool { return t.loss(a) < t.loss(b) }

// trueCost turns back a loss to go. It is +Inf for a state that reaches no goal, whatever the objective.
func (t *Traits[S]) trueCost(loss float64) float64 {
	if isInfinite(loss) {
		return loss
	}
	return t.loss(loss)
}

// leastLoss is all that is known of a route with no heuristic.
func (t *Traits[S]) leastLoss() float64 {
	if t.Maximize {
		return math.Inf(-1)
	}
	return 0
}

func isInfinite(loss float64) bool { return loss > math.MaxFloat64 }

func isNeverTaken(cost float64) bool { return math.Abs(cost) > math.MaxFloat64 }

// rewardCycle shows a cycle of so many states, whose last leads back to its first.
func rewardCycle[S comparable](length int, stateAt func(index int) S) error {
	const mostShown = 12
	var text strings.Builder
	for i := range min(length, mostShown) {
		fmt.Fprintf(&text, "%v -> ", stateAt(i))
	}
	if length > mostShown {
		text.WriteString("... -> ")
	}
	return faultf(ErrRewardCycle, "a cycle gains reward without end: %s%v", &text, stateAt(0))
}
