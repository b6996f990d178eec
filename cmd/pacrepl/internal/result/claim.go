package result

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search"
)

// Premises are what must be sound for the run's claim to hold.
func (r *Run) Premises() []search.Assumption {
	if r.Guarantee == search.OptimalIfAdmissible && !slices.Contains(r.Assumes, search.AssumesHeuristic) {
		return append([]search.Assumption{search.AssumesHeuristic}, r.Assumes...)
	}
	return r.Assumes
}

// Judge sets a run beside a check of its heuristic on the same instance, and the totals of other plans. Any may be nil.
// It withdraws a claim that they refute, and says why in Refuted.
func (r *Run) Judge(check *Check, totals ...*Number) {
	check = cmp.Or(check, &Check{})
	rounding := tolerance.Rounding{Steps: len(r.Actions), Scale: check.Scale}
	beats := func(a, b *Number) bool {
		if a == nil || b == nil {
			return a != nil
		}
		return rounding.Below(r.Loss(*a), r.Loss(*b))
	}
	for _, total := range slices.Concat(totals, []*Number{check.KnownPlan}) {
		if beats(total, cmp.Or(r.BetterPlan, r.Cost)) {
			r.BetterPlan = total
		}
	}
	bound := r.Bound()
	isContradicted := false
	switch {
	case r.Status == Unsolvable || r.Guarantee == search.Optimal || r.Guarantee == search.OptimalIfAdmissible:
		isContradicted = r.BetterPlan != nil
	case bound != nil:
		isContradicted = beats(r.BetterPlan, bound)
	case r.Guarantee != search.FewestSteps && (r.Limit != search.LimitCost || r.Cost != nil):
		return // Nothing is claimed.
	}
	r.Refuted = check.faultIn(r.Premises())
	if r.Refuted == "" && isContradicted {
		r.Refuted = cmp.Or(unsound(r.Heuristic, r.Premises()...), "the script is nondeterministic")
	}
	if r.Refuted == "" {
		r.IsConfirmed = check.proves(r.Premises())
		return
	}
	r.LowerBound, r.UpperBound = nil, nil
	if r.Cost != nil {
		r.Guarantee = search.NoGuarantee
	} else if r.Status == Unsolvable {
		r.Status = Violated
	}
}

// IsUnfinished reports whether the search was stopped with no plan, and with states still to search.
func (r *Run) IsUnfinished() bool {
	return r.Cost == nil && r.Limit != "" && r.Limit != search.LimitCost && r.Limit != search.LimitWidth
}

// Bound is the lower bound or, with rewards, the upper one. It is nil if the run has none.
func (r *Run) Bound() *Number { return cmp.Or(r.LowerBound, r.UpperBound) }

// IsSuboptimal reports whether the run has a plan, and a better one is known.
func (r *Run) IsSuboptimal() bool { return r.Cost != nil && r.BetterPlan != nil }

// faultIn says what the check found wrong with the problem or with one of the premises. It is empty if nothing.
func (c *Check) faultIn(premises []search.Assumption) string {
	refutes := map[search.ViolationKind]search.Assumption{
		search.Inadmissible:      search.AssumesHeuristic,
		search.UnsoundKey:        search.AssumesKey,
		search.UnsoundDominance:  search.AssumesDominance,
		search.WrongGoals:        search.AssumesGoals,
		search.WrongPredecessors: search.AssumesPredecessors,
	}
	for _, v := range c.Violations {
		premise, isOfPremise := refutes[v.Kind]
		switch {
		case v.Kind == search.Inconsistent || v.Kind == search.NoGoal:
		case slices.Contains(premises, premise):
			return unsound(c.Heuristic, premise)
		case v.ByHeuristic && slices.Contains(premises, search.AssumesHeuristic), !v.ByHeuristic && !isOfPremise:
			return "the check failed (" + string(v.Kind) + ")"
		}
	}
	return ""
}

// proves is asked only once faultIn has found nothing.
func (c *Check) proves(premises []search.Assumption) bool {
	isUntested := func(premise search.Assumption) bool { return slices.Contains(c.Untested, premise) }
	isAdmissible := c.Admissible != nil && *c.Admissible
	needsHeuristic := slices.Contains(premises, search.AssumesHeuristic)
	return c.Complete && (isAdmissible || !needsHeuristic) && !slices.ContainsFunc(premises, isUntested)
}

// Sound says that all the premises hold, as in "tour is admissible and getStateKey is sound".
func Sound(heuristic string, premises ...search.Assumption) string {
	return strings.Join(clauses(premises, heuristic+" is admissible", " is sound"), " and ")
}

func unsound(heuristic string, premises ...search.Assumption) string {
	return strings.Join(clauses(premises, heuristic+" is inadmissible", " is unsound"), " or ")
}

func clauses(premises []search.Assumption, ofHeuristic, ofRule string) (said []string) {
	for _, premise := range premises {
		if premise == search.AssumesHeuristic {
			said = append(said, ofHeuristic)
		} else {
			said = append(said, string(premise)+ofRule)
		}
	}
	return said
}
