package search

import (
	"iter"
	"math"
)

// beamTurns is how many expansions the beam gets for each of A*'s.
const beamTurns = 3

// anytime interleaves two searches. Beams of doubling width find good plans
// early. A* raises the lower bound, and makes the whole complete and optimal
// whatever the beams do.
type anytime[S comparable, A any] struct {
	search *Search[S, A]
	exact  *bestFirst[S, A]
	beam   *beam[S, A]
	starts []S
	turn   int
	cost   float64
	bound  float64
}

func newAnytime[S comparable, A any](s *Search[S, A]) *anytime[S, A] {
	return &anytime[S, A]{search: s, exact: newBestFirst(s), beam: newBeam(s, 1), cost: math.Inf(1)}
}

func (a *anytime[S, A]) start(starts []S) {
	a.starts = starts
	a.exact.start(starts)
	a.beam.start(starts)
}

func (a *anytime[S, A]) advance() {
	if a.beam == nil || a.turn%(beamTurns+1) == 0 {
		a.advanceExact()
	} else {
		a.advanceBeam()
	}
	a.turn++
}

func (a *anytime[S, A]) advanceBeam() {
	goal, over := a.beam.take()
	if goal != none {
		a.consider(a.beam.route(goal), a.beam.nodes.at(goal).g)
	}
	switch {
	case !over:
	case int(a.beam.nodes.length) <= a.beam.width:
		a.beam = nil // It held every state it met, so a wider one would do the same.
	default:
		a.search.restarted()
		a.beam = newBeam(a.search, 2*a.beam.width)
		a.beam.ceiling = a.cost
		a.beam.start(a.starts)
	}
}

func (a *anytime[S, A]) advanceExact() {
	s := a.search
	if id := a.exact.peek(); id != none {
		view := a.exact.turnTo(id)
		a.bound = min(a.cost, max(a.bound, view.G+view.H))
		if s.result.States != nil {
			s.result.LowerBound = a.bound
		}
		if below(a.bound, a.cost) {
			if !s.isGoal(view.State) {
				a.exact.expandBest(id, view)
				return
			}
			a.consider(a.exact.route(id), view.G)
		}
	}
	if !s.halted && s.result.States != nil {
		s.result.Guarantee, s.result.LowerBound = s.optimality(), 0
	}
	s.finish()
}

func (a *anytime[S, A]) consider(route []waypoint[S], cost float64) {
	s := a.search
	if !below(cost, a.cost) || !s.adopt(route, Bounded) {
		return
	}
	a.cost = s.result.Cost
	s.result.LowerBound = min(a.bound, a.cost)
	if observe := s.options.Observer.Improved; observe != nil {
		observe(s.result.Plan, s.result.LowerBound)
	}
}

func (a *anytime[S, A]) frontier() iter.Seq[Node[S]] { return a.exact.frontier() }
