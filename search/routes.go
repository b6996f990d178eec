package search

import (
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/search/internal/digraph"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// RouteTable is a [CostTable] that also knows the cheapest routes. Many goroutines may read it at once.
type RouteTable[S comparable, A any] struct {
	*CostTable[S]
	parents []uint32
	actions store.Column[A]
	ways    func() []*big.Int
}

// Routes is [Costs], at about half as much memory again.
func Routes[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (*RouteTable[S, A], error) {
	k, err := newExhaustive(problem, options)
	if err != nil {
		return nil, err
	}
	t := &RouteTable[S, A]{}
	edges := recordEdges(k, tightSteps)
	k.expanded = func(from uint32, steps []Successor[S, A], targets []uint32) {
		edges.record(from, steps, targets)
		t.noteActions(k, from, steps, targets)
	}
	t.CostTable, err = tabulate(ctx, k)
	if err != nil {
		return nil, err
	}
	t.parents = make([]uint32, k.nodes.Len())
	for id := range k.nodes.Len() {
		t.parents[id] = k.nodes.At(id).parent
	}
	graph, rounding := *edges.graph(), k.search.rounding // Copies, so that the search itself can be collected.
	graph.Proceed = func() bool { return true }
	t.ways = sync.OnceValue(func() []*big.Int {
		tight := graph.Filter(func(from uint32, e digraph.Edge) bool {
			return t.costs[e.To] != unsettled && !rounding.Below(t.costs[e.To], t.costs[from]+e.Loss)
		})
		return tight.CountRoutes(func(id uint32) bool { return t.parents[id] == none })
	})
	return t, nil
}

// noteActions keeps the action of each step of an expansion that is now the way to its state.
func (t *RouteTable[S, A]) noteActions(k *graphSearch[S, A], from uint32, steps []Successor[S, A], targets []uint32) {
	for edge, to := range targets {
		if to == none {
			continue
		}
		for t.actions.Len() <= to {
			t.actions.Push(steps[edge].Action)
		}
		if k.nodes.At(to).parent == from && k.nodes.At(to).edge() == edge {
			*t.actions.At(to) = steps[edge].Action
		}
	}
}

// Path returns a cheapest route to state, if the table holds it.
func (t *RouteTable[S, A]) Path(state S) (plan Plan[S, A], ok bool) {
	plan.Cost, ok = t.Cost(state)
	if !ok {
		return plan, false
	}
	plan.Actions = []A{}
	for id := t.states.Find(state); id != none; id = t.parents[id] {
		plan.States = append(plan.States, t.states.At(id))
		if t.parents[id] != none {
			plan.Actions = append(plan.Actions, *t.actions.At(id))
		}
	}
	slices.Reverse(plan.States)
	slices.Reverse(plan.Actions)
	return plan, true
}

// Ways counts the cheapest routes to state through the states of the table: 0 if it is not one of them, and nil if a
// cycle of no cost makes them endless. Like actions into one state are one step, and a step from a state to
// itself is no part of a route.
func (t *RouteTable[S, A]) Ways(state S) *big.Int {
	if _, ok := t.Cost(state); !ok {
		return new(big.Int)
	}
	ways := t.ways()[t.states.Find(state)]
	if ways == nil {
		return nil
	}
	return new(big.Int).Set(ways)
}
