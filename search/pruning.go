package search

import (
	"math"
	"slices"
)

// pruning drops the states that a problem's key or dominance makes needless. A key is a dominance with no resources.
// For each key, a rule keeps labels for the states that no other has yet beaten.
type pruning[S comparable, A any] struct {
	caller *caller[S, A]
	rules  []*rule[S]
}

type rule[S comparable] struct {
	classify func(S) (S, []float64)
	kind     ViolationKind
	keys     *store[S]
	// newest is the first label of each key.
	newest    column[uint32]
	labels    column[label]
	resources []float64

	// The key and the resources of the state last asked about.
	key   uint32
	asked []float64
}

type label struct {
	loss       float64
	node, next uint32
	// first and count are its part of the rule's resources.
	first, count uint32
}

func newPruning[S comparable, A any](c *caller[S, A]) pruning[S, A] {
	p := pruning[S, A]{caller: c}
	add := func(kind ViolationKind, classify func(S) (S, []float64)) {
		p.rules = append(p.rules, &rule[S]{classify: classify, kind: kind, keys: newStore[S](c.reserve)})
	}
	if key := c.traits.Key; key != nil {
		add(UnsoundKey, func(state S) (S, []float64) { return key(state), nil })
	}
	if c.traits.Dominance != nil {
		add(UnsoundDominance, c.traits.Dominance)
	}
	return p
}

// ask classifies a state under one rule, and reports whether work may go on.
func (p *pruning[S, A]) ask(r *rule[S], state S) bool {
	c := p.caller
	if c.halted {
		return false
	}
	key, resources := r.classify(state)
	if !c.succeeded(c.fallibleProblem) {
		return false
	}
	var isNew bool
	r.key, isNew = r.keys.intern(key)
	r.asked = append(r.asked[:0], resources...)
	if isNew {
		r.newest.push(none)
	}
	known := *r.newest.at(r.key)
	if slices.ContainsFunc(resources, math.IsNaN) || (known != none && int(r.labels.at(known).count) != len(resources)) {
		const rule = "they must be numbers, and as many for each state of one key"
		c.fail(faultf(ErrInvalidNumber, "the resources of state %v are %v; %s", state, resources, rule))
	}
	return !c.halted
}

// isNeedless reports whether a state is beaten by one that was kept. After a free step a draw is not enough, since
// that step may be the kept state's own best way on.
func (p *pruning[S, A]) isNeedless(state S, loss float64, isFree bool) bool {
	for _, r := range p.rules {
		if !p.ask(r, state) {
			return true
		}
		for known := range r.ofKey {
			isBeaten := below(known.loss, loss) || (!isFree && !below(loss, known.loss))
			if isBeaten && hasNoLess(r.resourcesOf(known), r.asked) {
				return true
			}
		}
	}
	return false
}

// keep follows an isNeedless that was false. It tells evict, if that is not nil, of each node that this one beats.
func (p *pruning[S, A]) keep(node uint32, loss float64, evict func(node uint32)) {
	for _, r := range p.rules {
		for link := r.newest.at(r.key); *link != none; {
			known := r.labels.at(*link)
			if known.loss < loss || !hasNoLess(r.asked, r.resourcesOf(known)) {
				link = &known.next
				continue
			}
			// Not at an equal loss: this node's best way on may be a free step to that one.
			if evict != nil && known.node != node && below(loss, known.loss) {
				evict(known.node)
			}
			*link = known.next
		}
		r.add(node, loss)
	}
}

func (r *rule[S]) add(node uint32, loss float64) {
	next := *r.newest.at(r.key)
	*r.newest.at(r.key) = r.labels.push(label{loss, node, next, uint32(len(r.resources)), uint32(len(r.asked))})
	r.resources = append(r.resources, r.asked...)
}

func (r *rule[S]) ofKey(yield func(*label) bool) {
	for at := *r.newest.at(r.key); at != none; at = r.labels.at(at).next {
		if !yield(r.labels.at(at)) {
			return
		}
	}
}

func (r *rule[S]) resourcesOf(l *label) []float64 { return r.resources[l.first:][:l.count] }

func hasNoLess(a, b []float64) bool {
	for i := range a {
		if a[i] < b[i] {
			return false
		}
	}
	return true
}
