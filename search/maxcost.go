package search

import (
	"math"
	"slices"
)

// cutoff is what Options.MaxCost kept a search from.
type cutoff[S comparable] struct {
	isCertain bool
	// beyond are the states of steps that were too dear. A cheaper route may yet reach them.
	beyond []S
}

// keeper is a strategy that keeps every state that it reaches.
type keeper[S comparable] interface{ holds(state S) bool }

func (gr *graph[S, A]) holds(state S) bool { return gr.states.find(state) != none }

func (s *Search[S, A]) isTooDear(cost float64) bool {
	return s.options.MaxCost != nil && below(*s.options.MaxCost, cost)
}

// isOutOfReach reports whether the heuristic, where it is taken for a lower bound, puts a node past MaxCost.
func (s *Search[S, A]) isOutOfReach(node Node[S]) bool {
	if !s.isTooDear(node.G+node.H) || s.options.Algorithm == Greedy || s.options.Algorithm == Beam {
		return false
	}
	s.cutoff.isCertain = true
	return true
}

// affordable makes infinite the cost of each step that passes MaxCost, so that the others keep their places.
func (s *Search[S, A]) affordable(g float64, steps []Successor[S, A]) []Successor[S, A] {
	isCut := func(step Successor[S, A]) bool { return !isInfinite(step.Cost) && s.isTooDear(g+step.Cost) }
	if !slices.ContainsFunc(steps, isCut) {
		return steps
	}
	steps = slices.Clone(steps)
	kept, keepsStates := s.strategy.(keeper[S])
	for i, step := range steps {
		if !isCut(step) {
			continue
		}
		steps[i].Cost = math.Inf(1)
		if !keepsStates {
			s.cutoff.isCertain = true
		} else if !kept.holds(step.State) {
			s.cutoff.beyond = append(s.cutoff.beyond, step.State)
		}
	}
	return steps
}

// wasCutOff reports whether MaxCost may have hidden a state.
func (s *Search[S, A]) wasCutOff() bool {
	kept, _ := s.strategy.(keeper[S])
	return s.cutoff.isCertain || slices.ContainsFunc(s.cutoff.beyond, func(state S) bool { return !kept.holds(state) })
}
