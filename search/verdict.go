package search

import (
	"iter"
	"math"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// Finding is what a check learned of one property.
type Finding int

// Unknown means that no violation was found, but not every state was seen.
const (
	Unknown Finding = iota
	Proved
	Refuted
)

func (f Finding) String() string {
	return map[Finding]string{Unknown: "unknown", Proved: "proved", Refuted: "refuted"}[f]
}

// ViolationKind names a fault of a heuristic or of the problem itself.
type ViolationKind string

// The first two are faults of the heuristic; the rest are the problem's.
const (
	Inadmissible     ViolationKind = "inadmissible"
	Inconsistent     ViolationKind = "inconsistent"
	NoGoal           ViolationKind = "no-goal"
	NegativeCost     ViolationKind = "negative-cost"
	Mutation         ViolationKind = "mutation"
	Nondeterministic ViolationKind = "nondeterministic"
	// UnsoundKey and UnsoundDominance are a state that would drop another, although the best plan through that one is
	// better, or although it has no best plan that is safe from being dropped itself.
	UnsoundKey       ViolationKind = "unsound-key"
	UnsoundDominance ViolationKind = "unsound-dominance"
	// WrongGoals and WrongPredecessors are a [Reversible] problem that disagrees with its own goal test or successors.
	WrongGoals        ViolationKind = "wrong-goals"
	WrongPredecessors ViolationKind = "wrong-predecessors"
)

// Violation is a counterexample.
type Violation[S comparable, A any] struct {
	Kind  ViolationKind
	State S
	H     float64
	// Path leads from a start to State. It has no States where the problem is
	// too faulty to replay it, and then State may be unset too.
	Path Plan[S, A]
	// Onward refutes H. If Inadmissible, it is a plan from State that costs
	// less; if Inconsistent, the one step across which h falls to NextH.
	Onward Plan[S, A]
	NextH  float64
	// Err describes a fault of the problem.
	Err error
	// ByHeuristic says that it was the heuristic, and not the problem, that was Nondeterministic or made a Mutation.
	ByHeuristic bool
	// Other is the state that an unsound key or dominance would drop for State. The true costs are those of the two,
	// and +Inf where no goal can be reached.
	Other                   S
	TrueCost, OtherTrueCost float64
	// AreBounds says that the space was too large for true costs: no plan from State is better than TrueCost, and some
	// plan from Other has OtherTrueCost.
	AreBounds bool
	// OtherPath is the best route to Other, as Path then is to State.
	OtherPath Plan[S, A]
}

// Estimate sets a state's heuristic value beside its true cost to a goal.
type Estimate[S comparable] struct {
	State       S
	H, TrueCost float64
}

// Effort is the range of A*'s expansions over every way of breaking ties.
type Effort struct{ AtLeast, AtMost int }

// Quality describes a heuristic that was proved. Its means are over the states
// that can reach a goal.
type Quality[S comparable] struct {
	OptimalCost, MeanH, MeanTrueCost float64
	// Effort is A*'s with this heuristic, Blind with none, Perfect with the true costs.
	Effort, Blind, Perfect Effort
	// IsPruned says that the problem has a key or a dominance rule. What those drop depends on the order, so each
	// Effort is then the one count of A* with FIFO ties.
	IsPruned bool
	// Of the states that A* may expand, Weakest are up to three of different sizes where h falls short of a finite
	// cost, the furthest short first. DeadEnds counts those that reach no goal.
	Weakest  []Estimate[S]
	DeadEnds int
}

// Verdict is the outcome of checking a heuristic.
type Verdict[S comparable, A any] struct {
	Admissible, Consistent Finding
	// States and Edges count what was examined. Complete says that it was
	// everything; if not, Limit says why, unless the problem is at fault.
	States, Edges int
	Complete      bool
	Limit         Limit
	// Stopped is the failure of the [Fallible] call that the Limit cut short, if it cut one short.
	Stopped error
	// Violations holds the first few of each kind, nearest the start first.
	Violations                            []Violation[S, A]
	InadmissibleStates, InconsistentEdges int
	// Untested lists the problem's key and dominance rule if the space was too large to prove them on, and no
	// attack refuted them.
	Untested []Assumption
	// Doubted lists those of Untested that drop a better state on the best routes known, which may not be the best.
	Doubted []Assumption
	// Quality is nil unless the heuristic was proved.
	Quality *Quality[S]
	// WeakPlans has a best plan from each of Quality.Weakest, in order. If the space is not Complete and nothing was
	// refuted, it has the best plan known from a start. It is empty with rewards, and where a plan did not replay.
	WeakPlans []EstimatedPlan[S, A]
	Concurrency

	traits             Traits[S]
	rounding           tolerance.Rounding
	states             *store.States[S]
	estimates, toGoals []float64
}

// Finding is Refuted with any violation, and Proved only for a heuristic both
// admissible and consistent.
func (v *Verdict[S, A]) Finding() Finding {
	switch {
	case len(v.Violations) > 0:
		return Refuted
	case v.Admissible == Proved && v.Consistent == Proved:
		return Proved
	}
	return Unknown
}

// Estimates yields each examined state, nearest the start first. Unless the
// verdict is Complete, TrueCost is only an upper bound.
func (v *Verdict[S, A]) Estimates() iter.Seq[Estimate[S]] {
	return func(yield func(Estimate[S]) bool) {
		for id, h := range v.estimates {
			trueCost := math.Inf(1)
			if id < len(v.toGoals) {
				trueCost = v.traits.trueCost(v.toGoals[id])
			}
			if !yield(Estimate[S]{v.states.At(uint32(id)), v.traits.loss(h), trueCost}) {
				return
			}
		}
	}
}

// Dominates reports whether this heuristic is nowhere lower than the other and
// somewhere higher. Both verdicts must be Complete, and of one [Space].
func (v *Verdict[S, A]) Dominates(other *Verdict[S, A]) bool {
	if !v.Complete || !other.Complete || v.states != other.states {
		return false
	}
	higher := false
	for id, h := range v.estimates {
		if v.rounding.Below(h, other.estimates[id]) {
			return false
		}
		higher = higher || v.rounding.Below(other.estimates[id], h)
	}
	return higher
}
