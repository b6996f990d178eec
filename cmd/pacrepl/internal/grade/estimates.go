package grade

import (
	"context"
	"fmt"
	"hash/maphash"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

// estimates holds a submission to one estimate for each state of a layout, in the check and then in A*.
// Otherwise it could pass the check with some estimates, and steer A* with others.
type estimates struct {
	seed maphash.Seed
	// first is keyed by a state's hash, so that the states of a check need not outlive it.
	first map[uint64]float64
	// isProved says that the check covered every state. If not, searched lists the states that A* asked about.
	isProved bool
	searched []luabind.Value
	// conflict describes the first state that was given two estimates.
	conflict string
}

func newEstimates() *estimates {
	return &estimates{seed: maphash.MakeSeed(), first: map[uint64]float64{}}
}

func (e *estimates) of(state luabind.Value) (estimate float64, isKnown bool) {
	estimate, isKnown = e.first[maphash.Comparable(e.seed, state)]
	return estimate, isKnown
}

func (e *estimates) record(state luabind.Value, estimate float64) {
	first, isKnown := e.of(state)
	switch {
	case !isKnown:
		e.first[maphash.Comparable(e.seed, state)] = estimate
	case e.conflict == "" && (exceeds(first, estimate) || exceeds(estimate, first)):
		const format = "Violated: the heuristic gave %s and later %s for the state %s. " +
			"A heuristic must give a state the same estimate whenever it is asked."
		earlier, later := result.Contrast(result.Number(first), result.Number(estimate))
		e.conflict = fmt.Sprintf(format, earlier, later, state)
	}
}

func (e *estimates) recordSearched(state luabind.Value, estimate float64) {
	e.record(state, estimate)
	if !e.isProved {
		e.searched = append(e.searched, state)
	}
}

// violation describes a fault in the estimates that A* used, or is empty. Where the check covered only a part, it
// tests each at a goal, and along every step to another state with an estimate. It does not call the heuristic.
func (e *estimates) violation(ctx context.Context, problem *luabind.Problem) (string, error) {
	if e.conflict != "" {
		return e.conflict, nil
	}
	sign := 1.0
	if problem.Traits().Maximize {
		sign = -1
	}
	defer problem.Begin(ctx)()
	for _, state := range e.searched {
		h, _ := e.of(state)
		if problem.IsGoalState(state) {
			if exceeds(sign*h, 0) {
				return fmt.Sprintf("Violated: A* was given %s for the goal %s.", result.Number(h), state), nil
			}
			continue
		}
		for _, step := range problem.GetSuccessors(state) {
			next, isKnown := e.of(step.State)
			if isKnown && exceeds(sign*h, sign*(step.Cost+next)) {
				const format = "Violated: the estimates that A* was given are inconsistent: " +
					"%s for %s, but %s after a step of %s to %s."
				here, there, cost := result.Number(h), result.Number(next), result.Number(step.Cost)
				spell := result.SentenceDigits(here, there, cost, cost+there).Format
				return fmt.Sprintf(format, spell(here), state, spell(there), spell(cost), step.State), nil
			}
		}
	}
	return "", problem.Err()
}

// exceeds forgives more rounding than a check does, so that it never refutes what a check would pass.
func exceeds(a, b float64) bool {
	const rounding = 1e-9
	return a > b && (math.IsInf(b, -1) || a-b > rounding*max(math.Abs(b), 1))
}
