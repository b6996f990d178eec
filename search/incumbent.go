package search

import "math"

// bound is what a search has proved of the plans that it has not found, if its heuristic and its rules are sound.
type bound struct {
	// loss is the least that one of them can have.
	loss     float64
	isProved bool
}

// prove notes that no plan still to be found has less than a loss. With none left to find, that is +Inf.
// A search that has stopped proves nothing more, since its last step may be half done.
func (s *Search[S, A]) prove(loss float64) {
	if !s.halted && loss >= s.bound.loss && loss >= -math.MaxFloat64 {
		s.bound = bound{loss, true}
	}
}

// provedBound is the best cost or reward that any plan can have.
func (s *Search[S, A]) provedBound() float64 { return s.traits.loss(min(s.bound.loss, s.planLoss())) }

func (s *Search[S, A]) hasPlan() bool { return s.result.States != nil }

// planLoss is that of the best plan so far, or +Inf.
func (s *Search[S, A]) planLoss() float64 {
	if !s.hasPlan() {
		return math.Inf(1)
	}
	return s.traits.loss(s.result.Cost)
}

// couldImprove reports whether a plan of some loss would be better than the one in hand.
func (s *Search[S, A]) couldImprove(loss float64) bool {
	return !s.hasPlan() || s.rounding.Below(loss, s.planLoss())
}

func (s *Search[S, A]) isPlanProved() bool { return !s.couldImprove(s.bound.loss) }

// adopt replays a route to a goal, and makes it the best plan so far.
func (s *Search[S, A]) adopt(route []waypoint[S]) {
	plan := s.replay(route)
	if s.halted {
		return
	}
	s.result.Plan = plan
	s.rounding.Steps = max(s.rounding.Steps, len(route))
	if s.row.reportsPlans && s.options.Observer.Improved != nil {
		s.options.Observer.Improved(plan, s.provedBound())
	}
}

// finishExhausted ends a search that has ruled out every plan that it has not found.
func (s *Search[S, A]) finishExhausted() {
	if !s.halted {
		s.prove(math.Inf(1))
		s.finish()
	}
}
