package search

import (
	"context"
	"math/big"
	"slices"
	"sync"
)

// RouteTable is a [CostTable] that also knows the cheapest routes. Many goroutines may read it at once.
type RouteTable[S comparable, A any] struct {
	*CostTable[S]
	parents []uint32
	actions column[A]
	// ties are the steps that were as cheap as any into their state, when they were met.
	ties column[tie]
	ways func() []*big.Int
}

type tie struct {
	from, to uint32
	g        float64
}

// Routes is [Costs], at about half as much memory again.
func Routes[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (*RouteTable[S, A], error) {
	var steps []Successor[S, A]
	observe := options.Observer.Expanded
	options.Observer.Expanded = func(node Node[S], successors []Successor[S, A]) {
		steps = successors
		if observe != nil {
			observe(node, successors)
		}
	}
	all, err := newExhaustive(problem, options)
	if err != nil {
		return nil, err
	}
	t := &RouteTable[S, A]{}
	all.onEdge = func(from, to uint32, edge int, cost float64) {
		for t.actions.length <= to {
			t.actions.push(steps[edge].Action)
		}
		n := all.nodes.at(to)
		if n.parent == from && int(n.edgeMark>>markBits) == edge {
			*t.actions.at(to) = steps[edge].Action
		}
		g := all.nodes.at(from).g + cost
		if from != to && !below(n.g, g) {
			t.ties.push(tie{from, to, g})
		}
	}
	t.CostTable, err = all.tabulate(ctx)
	if err != nil {
		return nil, err
	}
	t.parents = make([]uint32, all.nodes.length)
	for id := range all.nodes.length {
		t.parents[id] = all.nodes.at(id).parent
	}
	t.ways = sync.OnceValue(t.countWays)
	return t, nil
}

// Path returns a cheapest route to state, if the table holds it.
func (t *RouteTable[S, A]) Path(state S) (plan Plan[S, A], ok bool) {
	plan.Cost, ok = t.Cost(state)
	if !ok {
		return plan, false
	}
	plan.Actions = []A{}
	for id := t.states.find(state); id != none; id = t.parents[id] {
		plan.States = append(plan.States, t.states.at(id))
		if t.parents[id] != none {
			plan.Actions = append(plan.Actions, *t.actions.at(id))
		}
	}
	slices.Reverse(plan.States)
	slices.Reverse(plan.Actions)
	return plan, true
}

// Ways counts the cheapest routes to state through the states of the table: 0 if it is not one of them, and nil if a
// cycle of no cost makes them endless. A step from a state to itself is no part of a route.
func (t *RouteTable[S, A]) Ways(state S) *big.Int {
	if _, ok := t.Cost(state); !ok {
		return new(big.Int)
	}
	ways := t.ways()[t.states.find(state)]
	if ways == nil {
		return nil
	}
	return new(big.Int).Set(ways)
}

// countWays adds up routes in topological order, which never comes to a state on or after a cycle.
func (t *RouteTable[S, A]) countWays() []*big.Int {
	onward := make([][]uint32, len(t.costs))
	waitingOn := make([]int, len(t.costs))
	for i := range t.ties.length {
		step := t.ties.at(i)
		if t.costs[step.to] != unsettled && !below(t.costs[step.to], step.g) {
			onward[step.from] = append(onward[step.from], step.to)
			waitingOn[step.to]++
		}
	}
	sums := make([]big.Int, len(t.costs))
	var ready []uint32
	for id, parent := range t.parents {
		if parent == none {
			sums[id].SetInt64(1)
		}
		if waitingOn[id] == 0 {
			ready = append(ready, uint32(id))
		}
	}
	ways := make([]*big.Int, len(t.costs))
	for ; len(ready) > 0; ready = ready[1:] {
		id := ready[0]
		ways[id] = &sums[id]
		for _, to := range onward[id] {
			sums[to].Add(&sums[to], ways[id])
			waitingOn[to]--
			if waitingOn[to] == 0 {
				ready = append(ready, to)
			}
		}
	}
	return ways
}
