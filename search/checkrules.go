package search

import (
	"math"

	"github.com/pacrepl/pacrepl/search/internal/pareto"
)

// classification is what one rule says of every state of a space, by id.
type classification struct {
	kind   ViolationKind
	name   Assumption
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
		c := &classification{kind: UnsoundDominance, name: r.name, offsets: []uint32{0}}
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
