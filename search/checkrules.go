package search

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/pareto"
)

// classification is what one rule says of every state of a space, by id.
type classification struct {
	kind   ViolationKind
	groups []uint32
	// The resources of a state are numbers[offsets[id]:offsets[id+1]].
	offsets []uint32
	numbers []float64
}

func (c *classification) resources(id uint32) []float64 {
	return c.numbers[c.offsets[id]:c.offsets[id+1]]
}

// classifyAll asks each of the problem's rules about every state. It returns nil if work stops.
func (sp *Space[S, A]) classifyAll() (all []*classification) {
	w := sp.work
	for _, r := range rulesOf(w.traits, w.reserve) {
		c := &classification{kind: UnsoundDominance, offsets: []uint32{0}}
		if r.name == AssumesKey {
			c.kind = UnsoundKey
		}
		for id := range sp.size() {
			group := w.classify(r, sp.state(id), 0)
			if !w.proceed() {
				return nil
			}
			if group == none {
				group, _ = r.keys.Intern(r.key)
				r.kept.Add(group, r.point, id) // It sets how many resources the key has.
			}
			c.groups = append(c.groups, group)
			c.numbers = append(c.numbers, r.point[:len(r.point)-1]...)
			c.offsets = append(c.offsets, uint32(len(c.numbers)))
		}
		all = append(all, c)
	}
	return all
}

// findUnsound tests the rules of a whole space. A rule drops a state only for one that was reached at no greater cost,
// so it is totals that count: the best cost to a state plus its true cost to a goal.
func (sp *Space[S, A]) findUnsound(rules []*classification) (examples []example) {
	if rules == nil || !sp.findCostsFromStart() {
		return nil
	}
	for _, rule := range rules {
		examples = append(examples, sp.findWorseKeepers(rule)...)
	}
	if examples == nil && !isInfinite(sp.optimalLoss()) {
		return sp.findLostPlans(rules)
	}
	return examples
}

func (sp *Space[S, A]) total(id uint32) float64 { return sp.fromStart.Loss[id] + sp.toGoal.Loss[id] }

// findWorseKeepers finds states that would drop one with a better total.
func (sp *Space[S, A]) findWorseKeepers(rule *classification) (examples []example) {
	var point []float64
	pointOf := func(id uint32) []float64 {
		point = append(append(point[:0], rule.resources(id)...), -sp.fromStart.Loss[id], sp.total(id))
		return point
	}
	var keepers pareto.Index
	for id := uint32(0); id < sp.size() && sp.work.proceedOften(); id++ {
		group := rule.groups[id]
		if keepers.FindCovering(group, pointOf(id), func([]float64) bool { return true }) == none {
			keepers.RemoveCovered(group, point, func(uint32, []float64) {})
			keepers.Add(group, point, id)
		}
	}
	rounding := sp.rounding()
	for id := uint32(0); id < sp.size() && len(examples) < examplesOfAKind && sp.work.proceedOften(); id++ {
		g, total := sp.fromStart.Loss[id], sp.total(id)
		if isInfinite(total) {
			continue
		}
		last := len(pointOf(id)) - 1
		point[last-1] -= rounding.At(g)
		point[last] = math.Nextafter(total+min(rounding.At(total), 0.5), math.Inf(1))
		keeper := keepers.FindCovering(rule.groups[id], point, func(kept []float64) bool {
			return mayDrop(rounding, -kept[last-1], g, false) && rounding.Below(total, kept[last])
		})
		if keeper != none {
			examples = append(examples, example{kind: rule.kind, at: keeper, other: id})
		}
	}
	return examples
}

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
	// blocker is the first state that a step still waits for, or none.
	blocker := func(step *bestStep) uint32 {
		if !isSafe(safe, step.to) {
			return step.to
		}
		for ; step.rule < len(rules); step.rule, step.member = step.rule+1, 0 {
			rule := rules[step.rule]
			for alike := members[step.rule][rule.groups[step.to]]; step.member < len(alike); step.member++ {
				keeper := alike[step.member]
				isKeeper := !isSafe(safe, keeper) && mayDrop(rounding, g[keeper], g[step.to], step.isFree)
				if isKeeper && pareto.Covers(rule.resources(keeper), rule.resources(step.to)) {
					return keeper
				}
			}
		}
		return none
	}
	steps := sp.bestSteps(isOnBest)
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
