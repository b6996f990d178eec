package search

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/pareto"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// rule is a problem's key or its dominance. A key is a dominance with no resources.
type rule[S comparable] struct {
	classify func(S) (S, []float64)
	name     Assumption
	// kind is its place among the classes of a step.
	kind int
	// keys number the groups of kept, which has a point for each state that no other has yet beaten: its resources,
	// and then its loss negated.
	keys *store.States[S]
	kept pareto.Index

	// key and point are those of the state last classified.
	key   S
	point []float64
}

const (
	keyRule = iota
	dominanceRule
	ruleKinds
)

// classifiers has nil for a rule that the problem lacks.
func (t *Traits[S]) classifiers() (byKind [ruleKinds]func(S) (S, []float64)) {
	if keyOf := t.Key; keyOf != nil {
		byKind[keyRule] = func(state S) (S, []float64) { return keyOf(state), nil }
	}
	byKind[dominanceRule] = t.Dominance
	return byKind
}

func rulesOf[S comparable](traits Traits[S], reserve func(int64) bool) (rules []*rule[S]) {
	names := [ruleKinds]Assumption{keyRule: AssumesKey, dominanceRule: AssumesDominance}
	for kind, classify := range traits.classifiers() {
		if classify != nil {
			keys := store.NewStates[S](reserve)
			rules = append(rules, &rule[S]{classify: classify, name: names[kind], kind: kind, keys: keys})
		}
	}
	return rules
}

// note records that the rule has dropped a state.
func (r *rule[S]) note(d *dropped, stats *Stats) {
	if r.name == AssumesKey {
		d.byKey = true
		stats.DroppedByKey++
	} else {
		d.byDominance = true
		stats.DroppedByDominance++
	}
}

// classify gives a rule the key and the point of a state: its resources, and then the other coordinates. It returns
// the key's group, or none if the key is new.
func (c *caller[S, A]) classify(r *rule[S], state S, others ...float64) (group uint32) {
	return c.classifyStep(r, state, 0, others...)
}

// classifyStep is classify for a state that an edge of the latest expansion leads to.
func (c *caller[S, A]) classifyStep(r *rule[S], state S, edge int, others ...float64) (group uint32) {
	if c.halted {
		return none
	}
	key, resources := c.classOfStep(r, state, edge)
	if !c.succeeded() {
		return none
	}
	r.key = key
	r.point = append(append(r.point[:0], resources...), others...)
	group = r.keys.Find(key)
	known := r.kept.Dimensions(group)
	isUneven := (known != 0 && known != len(r.point)) || len(r.point) > pareto.MostDimensions
	if isUneven || slices.ContainsFunc(resources, math.IsNaN) {
		const format = "the resources of state %v are %v; they must be numbers, and as many for each state of one key"
		c.fail(faultf(ErrInvalidNumber, format, state, slices.Clone(resources)))
		return none
	}
	return group
}

// freeMargin is the size of a step that counts as free. It is far above rounding, since keeping a state is always safe,
// and a tiny cost that only breaks ties is not meant to set two states apart.
const freeMargin = 1e-9

func isClearlyBelow(a, b float64) bool { return b-a > freeMargin*max(math.Abs(b), 1) }

func isFreeStep(before, after float64) bool {
	return !isClearlyBelow(before, after) && !isClearlyBelow(after, before)
}

// mayDrop reports whether a state that was reached with one loss may drop one that it covers. After a free step a draw
// is not enough, since that step may be the kept state's own way to a goal.
func mayDrop(rounding tolerance.Rounding, kept, loss float64, isFree bool) bool {
	if isFree {
		return isClearlyBelow(kept, loss)
	}
	return !rounding.Below(loss, kept)
}

// pruning finds the states that a problem's key or dominance makes needless.
type pruning[S comparable, A any] struct {
	search *Search[S, A]
	rules  []*rule[S]
	query  []float64
}

func newPruning[S comparable, A any](s *Search[S, A]) pruning[S, A] {
	return pruning[S, A]{search: s, rules: rulesOf(s.traits, s.reserve)}
}

// findBetter returns the item of a kept state that makes this one needless, and the rule by which it does; or none.
func (p *pruning[S, A]) findBetter(state S, edge int, loss float64, isFree bool) (item uint32, by *rule[S]) {
	rounding := p.search.rounding
	accept := func(kept []float64) bool { return mayDrop(rounding, -kept[len(kept)-1], loss, isFree) }
	for _, r := range p.rules {
		group := p.search.classifyStep(r, state, edge, -loss)
		if group == none {
			continue
		}
		p.query = append(p.query[:0], r.point...)
		p.query[len(p.query)-1] -= rounding.At(loss)
		item = r.kept.FindCovering(group, p.query, accept)
		if item != none {
			return item, r
		}
	}
	return none, nil
}

// keep follows a findBetter that found none. It tells beaten, if that is not nil, of each kept state that this one
// would have dropped had it come first. A draw is one with the same loss and less of some resource.
func (p *pruning[S, A]) keep(item uint32, loss float64, beaten func(item uint32, by *rule[S], isDraw bool)) {
	if p.search.halted {
		return
	}
	for _, r := range p.rules {
		last := len(r.point) - 1
		r.point[last] = -loss
		group, _ := r.keys.Intern(r.key)
		r.kept.RemoveCovered(group, r.point, func(other uint32, point []float64) {
			isDraw := !isClearlyBelow(loss, -point[last])
			if beaten != nil && (!isDraw || !slices.Equal(point[:last], r.point[:last])) {
				beaten(other, r, isDraw)
			}
		})
		r.kept.Add(group, r.point, item)
	}
}
