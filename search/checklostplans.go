package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/pareto"
)

// bestStep is a step of some best plan, or the taking of a start. It is safe once its state is safe, and so is each
// state that may drop that one; and a state is safe if it is a goal, or has a safe step.
type bestStep struct {
	from, to uint32
	isFree   bool
	// rule and member are how far the search for an unsafe keeper has come.
	rule, member int
}

// findLostPlans follows a findWorseKeepers that found none. Equal totals are not enough: a state must not drop its own
// way on, nor may several drop each other's. So it works back from the goals, and fails if no start turns out safe.
func (sp *Space[S, A]) findLostPlans(rules []*classification) []example {
	rounding, optimal := sp.rounding(), sp.optimalLoss()
	isOnBest := func(id uint32) bool { return !rounding.Below(optimal, sp.total(id)) }
	members := make([]map[uint32][]uint32, len(rules))
	graph, g := sp.edges.graph(), sp.fromStart.Loss
	// While rules drop a state only for one that is as far along, each drop is progress.
	canGoBack := graph.HasGain && graph.HasCost
	for i, rule := range rules {
		members[i] = map[uint32][]uint32{}
		for id := range sp.size() {
			if isOnBest(id) {
				alike := append(members[i][rule.groups[id]], id)
				members[i][rule.groups[id]] = alike
				canGoBack = canGoBack || !rounding.Equal(g[id], g[alike[0]])
			}
		}
	}
	if !canGoBack {
		return nil
	}
	isSafe := func(safe []bool, id uint32) bool { return safe[id] || sp.isGoal(id) }
	safe := make([]bool, sp.size())
	steps := sp.bestSteps(isOnBest)
	detours := sp.leastDetours(steps)
	// blocker is the first state that a step still waits for, or none.
	blocker := func(step *bestStep) uint32 {
		if !isSafe(safe, step.to) {
			return step.to
		}
		for ; step.rule < len(rules); step.rule, step.member = step.rule+1, 0 {
			rule := rules[step.rule]
			for alike := members[step.rule][rule.groups[step.to]]; step.member < len(alike); step.member++ {
				keeper := alike[step.member]
				// A keeper that came by a detour is on no best plan, however safe it is otherwise.
				arrival := g[keeper]
				if isSafe(safe, keeper) {
					arrival += detours[keeper]
				}
				isKeeper := !isInfinite(arrival) && mayDrop(rounding, arrival, g[step.to], step.isFree)
				if isKeeper && pareto.Covers(rule.resources(keeper), rule.resources(step.to)) {
					return keeper
				}
			}
		}
		return none
	}
	waiting := map[uint32][]*bestStep{}
	for ready := slices.Clone(steps); len(ready) > 0 && sp.work.proceed(); ready = ready[1:] {
		step := ready[0]
		awaited := blocker(step)
		switch {
		case awaited != none:
			waiting[awaited] = append(waiting[awaited], step)
		case step.from == none:
			return nil
		case !safe[step.from]:
			safe[step.from] = true
			ready = append(ready, waiting[step.from]...)
		}
	}
	for _, step := range steps {
		keeper := blocker(step)
		if keeper != none && keeper != step.to && (step.from == none || !safe[step.from]) && !sp.work.halted {
			return []example{{kind: rules[step.rule].kind, at: keeper, other: step.to}}
		}
	}
	return nil
}

func (sp *Space[S, A]) bestSteps(isOnBest func(id uint32) bool) (steps []*bestStep) {
	rounding, g := sp.rounding(), sp.fromStart.Loss
	for id := range sp.size() {
		if !isOnBest(id) {
			continue
		}
		if sp.kernel.isStart(id) && !rounding.Below(g[id], 0) {
			steps = append(steps, &bestStep{from: none, to: id})
		}
		for e := range sp.edges.Edges(id) {
			if isOnBest(e.To) && !rounding.Below(g[e.To], g[id]+e.Loss) {
				steps = append(steps, &bestStep{from: id, to: e.To, isFree: isFreeStep(g[id], g[id]+e.Loss)})
			}
		}
	}
	return steps
}

// leastDetours gives, for each state of a best plan, how much worse its second-best route is, or +Inf if it has none.
func (sp *Space[S, A]) leastDetours(best []*bestStep) []float64 {
	type detour struct {
		to    uint32
		extra float64
	}
	rounding, g := sp.rounding(), sp.fromStart.Loss
	var detours []detour
	for id := range sp.size() {
		if sp.kernel.isStart(id) && rounding.Below(g[id], 0) {
			detours = append(detours, detour{id, -g[id]})
		}
		for e := range sp.edges.Edges(id) {
			if rounding.Below(g[e.To], g[id]+e.Loss) {
				detours = append(detours, detour{e.To, g[id] + e.Loss - g[e.To]})
			}
		}
	}
	onward := map[uint32][]uint32{}
	for _, step := range best {
		onward[step.from] = append(onward[step.from], step.to)
	}
	slices.SortFunc(detours, func(a, b detour) int { return cmp.Compare(a.extra, b.extra) })
	least := slices.Repeat([]float64{math.Inf(1)}, len(g))
	for _, d := range detours {
		for reached := []uint32{d.to}; len(reached) > 0; reached = reached[1:] {
			if isInfinite(least[reached[0]]) {
				least[reached[0]] = d.extra
				reached = append(reached, onward[reached[0]]...)
			}
		}
	}
	return least
}
