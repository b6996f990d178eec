package search

import "github.com/pacrepl/pacrepl/internal/tolerance"

// quality measures a consistent heuristic. It returns nil if work stops first.
func (sp *Space[S, A]) quality(estimates []float64, rules []*classification) *Quality[S] {
	if !sp.findCostsFromStart() {
		return nil
	}
	q := &Quality[S]{OptimalCost: sp.optimalLoss(), IsPruned: rules != nil}
	var mayBeExpanded []bool
	if q.IsPruned {
		mayBeExpanded = sp.measureEfforts(q, estimates, rules)
	} else {
		mayBeExpanded = sp.boundEfforts(q, estimates)
	}
	var weak []uint32
	solvable, rounding := 0.0, sp.rounding()
	for id, h := range estimates {
		trueCost := sp.toGoal.Loss[id]
		if !isInfinite(trueCost) {
			solvable++
			q.MeanH += h
			q.MeanTrueCost += trueCost
		}
		if mayBeExpanded[id] && isInfinite(trueCost) {
			q.DeadEnds++
		} else if mayBeExpanded[id] && rounding.Below(h, trueCost) {
			weak = append(weak, uint32(id))
		}
	}
	for _, id := range sp.chooseWeak(weak, estimates) {
		q.Weakest = append(q.Weakest, Estimate[S]{sp.state(id), estimates[id], sp.toGoal.Loss[id]})
	}
	q.MeanH /= solvable
	q.MeanTrueCost /= solvable
	if !sp.work.proceed() {
		return nil
	}
	return q
}

// boundEfforts works out the range of A*'s expansions, and marks the states that it may expand.
func (sp *Space[S, A]) boundEfforts(q *Quality[S], estimates []float64) (mayBeExpanded []bool) {
	rounding := sp.rounding()
	mayBeExpanded = make([]bool, len(estimates))
	for id, h := range estimates {
		if sp.isGoal(uint32(id)) {
			continue
		}
		g := sp.fromStart.Loss[id]
		q.Blind.count(rounding, g, q.OptimalCost)
		q.Perfect.count(rounding, g+sp.toGoal.Loss[id], q.OptimalCost)
		mayBeExpanded[id] = q.Effort.count(rounding, g+h, q.OptimalCost)
	}
	steps := sp.fewestOptimalSteps(q.OptimalCost)
	for _, effort := range []*Effort{&q.Effort, &q.Blind, &q.Perfect} {
		effort.AtLeast = max(effort.AtLeast, steps)
	}
	return mayBeExpanded
}

// count tallies a state of the given f, and reports whether A* may expand it.
func (e *Effort) count(rounding tolerance.Rounding, f, optimalCost float64) bool {
	if rounding.Below(f, optimalCost) {
		e.AtLeast++
	}
	if rounding.Below(optimalCost, f) {
		return false
	}
	e.AtMost++
	return true
}

// measureEfforts runs A* with the rules on the recorded graph, and marks the states that it expands.
func (sp *Space[S, A]) measureEfforts(q *Quality[S], estimates []float64, rules []*classification) (isExpanded []bool) {
	isExpanded = make([]bool, len(estimates))
	recorded := &recordedProblem{graph: sp.edges.graph(), starts: sp.startCount(), isGoal: sp.isGoal, rules: rules}
	measure := func(estimate func(id uint32) float64, expanded func(Node[uint32], []Successor[uint32, uint32])) Effort {
		options := Options[uint32, uint32]{Heuristic: HeuristicFunc(estimate)}
		options.Observer.Expanded = expanded
		found, _ := Solve(sp.work.ctx, recorded, options) // What could fail has been checked.
		return Effort{int(found.Expanded), int(found.Expanded)}
	}
	mark := func(node Node[uint32], _ []Successor[uint32, uint32]) { isExpanded[node.State] = true }
	q.Effort = measure(func(id uint32) float64 { return estimates[id] }, mark)
	q.Blind = measure(func(uint32) float64 { return 0 }, nil)
	q.Perfect = measure(func(id uint32) float64 { return sp.toGoal.Loss[id] }, nil)
	return isExpanded
}

// fewestOptimalSteps is the length of the shortest optimal plan, all of whose
// states but the last any search must expand.
func (sp *Space[S, A]) fewestOptimalSteps(optimalCost float64) int {
	toGoal, rounding := sp.toGoal.Loss, sp.rounding()
	seen := make([]bool, len(toGoal))
	var layer []uint32
	for id := range sp.startCount() {
		if !rounding.Below(optimalCost, toGoal[id]) {
			layer, seen[id] = append(layer, id), true
		}
	}
	for steps := 0; len(layer) > 0; steps++ {
		var next []uint32
		for _, id := range layer {
			if sp.isGoal(id) {
				return steps
			}
			for e := range sp.edges.Edges(id) {
				if !seen[e.To] && !rounding.Below(toGoal[id], e.Loss+toGoal[e.To]) {
					next, seen[e.To] = append(next, e.To), true
				}
			}
		}
		layer = next
	}
	return 0
}
