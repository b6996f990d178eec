package search

import "math"

// These serve the searches that keep the best plan so far, and look only for a better.

// leastLoss is the best that any plan through a node can do.
func (s *Search[S, A]) leastLoss(node Node[S]) float64 {
	if s.traits.Maximize && s.heuristic == nil {
		return math.Inf(-1)
	}
	return s.traits.loss(node.G + node.H)
}

func (s *Search[S, A]) couldImprove(node Node[S]) bool {
	return s.result.States == nil || below(s.leastLoss(node), s.traits.loss(s.result.Cost))
}

// improve adopts a route to a goal if it is better than the plan in hand.
func (s *Search[S, A]) improve(total float64, route func() []waypoint[S]) {
	isBetter := s.result.States == nil || below(s.traits.loss(total), s.traits.loss(s.result.Cost))
	if !isBetter || !s.adopt(route(), NoGuarantee) {
		return
	}
	if s.options.Algorithm == DFBnB && s.options.Observer.Improved != nil {
		s.options.Observer.Improved(s.result.Plan, 0)
	}
}

// finishProved ends a search that has ruled out every plan better than the one in hand.
func (s *Search[S, A]) finishProved() {
	if !s.halted && s.result.States != nil {
		s.result.Guarantee = s.optimality()
	}
	s.finish()
}
