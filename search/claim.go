package search

import "math"

// dropped records the reasons for which a search has passed over some route without following it to its end.
type dropped struct {
	// byHeuristic is a dead end, or an estimate that put a state past MaxCost.
	byHeuristic        bool
	byKey, byDominance bool
	byCost, byWidth    bool
	// byReverse is a route that the goal list and the predecessors ruled out.
	byReverse bool
	// byOverflow is a route whose total was not finite.
	byOverflow bool
	// forDearerRoute is a route that gave way to a dearer one, which an algorithm that seeks no best plan had first.
	forDearerRoute bool
}

func (d *dropped) byRule() bool { return d.byKey || d.byDominance }

func (d *dropped) assumptions(restsOnHeuristic bool) (assumes []Assumption) {
	if restsOnHeuristic {
		assumes = append(assumes, AssumesHeuristic)
	}
	if d.byKey {
		assumes = append(assumes, AssumesKey)
	}
	if d.byDominance {
		assumes = append(assumes, AssumesDominance)
	}
	if d.byReverse {
		assumes = append(assumes, AssumesGoals, AssumesPredecessors)
	}
	return assumes
}

// claim is the only place that says what a search has shown. It fills in the status, the limit, the guarantee and what
// those rest on, for a search that has ended without an error.
func (s *Search[S, A]) claim(r *Result[S, A]) error {
	r.Limit = s.limit
	switch {
	case s.hasPlan():
		r.Status = Solved
		s.claimPlan(r)
	case s.limit == LimitInterrupt:
		r.Status = Interrupted
		s.claimBound(r)
	case s.limit != "":
		r.Status = Limited
		s.claimBound(r)
	case s.row.kernel == customKernel:
		r.Status = Unsolvable
		r.Assumes = []Assumption{Assumption(s.row.name)}
	case s.dropped.byOverflow && s.options.MaxCost == nil:
		return errOverflow
	case s.dropped.byWidth:
		r.Status, r.Limit = Limited, LimitWidth
	case s.dropped.byCost:
		r.Status, r.Limit = Limited, LimitCost
		r.Assumes = s.dropped.assumptions(s.dropped.byHeuristic && s.heuristic != nil)
	default:
		r.Status = Unsolvable
		r.Assumes = s.dropped.assumptions(s.dropped.byHeuristic)
	}
	return nil
}

func (s *Search[S, A]) claimPlan(r *Result[S, A]) {
	r.Guarantee = NoGuarantee
	if s.row.guarantee == FewestSteps && !s.dropped.byCost && !s.dropped.byRule() {
		r.Guarantee = FewestSteps // A cost limit, a key and a dominance all go by cost, and may drop a shorter plan.
	}
	if !s.row.takesEstimateAsBound() || !s.bound.isProved {
		return
	}
	r.Assumes = s.dropped.assumptions(s.heuristic != nil)
	isBest := s.row.isExact() && s.isPlanProved()
	switch {
	case isBest && s.heuristic == nil:
		r.Guarantee = Optimal
	case isBest:
		r.Guarantee = OptimalIfAdmissible
	default:
		r.Guarantee = Bounded
		s.claimBound(r)
	}
}

// claimBound gives the best total that any plan can have, if the search has proved one.
func (s *Search[S, A]) claimBound(r *Result[S, A]) {
	bound := s.provedBound()
	if s.options.MaxCost != nil && !s.hasPlan() {
		bound = min(bound, *s.options.MaxCost) // Of the plans past the limit, nothing more is known.
	}
	if !s.row.takesEstimateAsBound() || !s.bound.isProved || math.IsInf(bound, 0) {
		return
	}
	r.HasBound = true
	r.Assumes = s.dropped.assumptions(s.heuristic != nil)
	if s.traits.Maximize {
		r.UpperBound = bound
	} else {
		r.LowerBound = bound
	}
}
