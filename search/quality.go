package search

import (
	"math"
	"slices"
)

const weakestShown = 3

// optimalCost is the cheapest cost from any start, in a complete space.
func (sp *Space[S, A]) optimalCost() float64 {
	best := math.Inf(1)
	for id := uint32(0); id < sp.vertices.length && sp.vertices.at(id).parent == none; id++ {
		best = min(best, sp.toGoal.cost[id])
	}
	return best
}

// quality measures a consistent heuristic. It returns nil if work stops first.
func (sp *Space[S, A]) quality(estimates []float64) *Quality[S] {
	if sp.fromStart == nil {
		fromStart := sp.costsFromStart()
		if sp.halted {
			return nil
		}
		sp.fromStart = fromStart
	}
	q := &Quality[S]{OptimalCost: sp.optimalCost()}
	solvable := 0.0
	for id, h := range estimates {
		trueCost, g := sp.toGoal.cost[id], sp.fromStart.cost[id]
		if !isInfinite(trueCost) {
			solvable++
			q.MeanH += h
			q.MeanTrueCost += trueCost
		}
		if sp.vertices.at(uint32(id)).isGoal {
			continue
		}
		q.Blind.count(g, q.OptimalCost)
		q.Perfect.count(g+trueCost, q.OptimalCost)
		mayBeExpanded := q.Effort.count(g+h, q.OptimalCost)
		if mayBeExpanded && isInfinite(trueCost) {
			q.DeadEnds++
		} else if mayBeExpanded && below(h, trueCost) {
			q.noteWeak(Estimate[S]{sp.states.at(uint32(id)), h, trueCost})
		}
	}
	q.MeanH /= solvable
	q.MeanTrueCost /= solvable
	steps := sp.fewestOptimalSteps(q.OptimalCost)
	for _, effort := range []*Effort{&q.Effort, &q.Blind, &q.Perfect} {
		effort.AtLeast = max(effort.AtLeast, steps)
	}
	return q
}

// count tallies a state of the given f, and reports whether A* may expand it.
func (e *Effort) count(f, optimalCost float64) bool {
	if below(f, optimalCost) {
		e.AtLeast++
	}
	if below(optimalCost, f) {
		return false
	}
	e.AtMost++
	return true
}

func (q *Quality[S]) noteWeak(e Estimate[S]) {
	at := len(q.Weakest)
	for at > 0 && q.Weakest[at-1].TrueCost-q.Weakest[at-1].H < e.TrueCost-e.H {
		at--
	}
	if at < weakestShown {
		q.Weakest = slices.Insert(q.Weakest[:min(len(q.Weakest), weakestShown-1)], at, e)
	}
}

// fewestOptimalSteps is the length of the shortest optimal plan, all of whose
// states but the last any search must expand.
func (sp *Space[S, A]) fewestOptimalSteps(optimalCost float64) int {
	toGoal := sp.toGoal.cost
	seen := make([]bool, len(toGoal))
	var layer []uint32
	for id := uint32(0); id < sp.vertices.length && sp.vertices.at(id).parent == none; id++ {
		if !below(optimalCost, toGoal[id]) {
			layer, seen[id] = append(layer, id), true
		}
	}
	for steps := 0; len(layer) > 0; steps++ {
		var next []uint32
		for _, id := range layer {
			if sp.vertices.at(id).isGoal {
				return steps
			}
			for e := range sp.edgesOf(id) {
				if !seen[e.to] && !below(toGoal[id], e.cost+toGoal[e.to]) {
					next, seen[e.to] = append(next, e.to), true
				}
			}
		}
		layer = next
	}
	return 0
}
