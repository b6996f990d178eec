package search

import (
	"context"
	"iter"
	"math"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

// CostTable holds the cheapest cost from the start to each state. Many
// goroutines may read it at once.
type CostTable[S comparable] struct {
	Stats
	// Limit says what cut the table short, if anything did. The costs that it
	// holds are exact even so.
	Limit  Limit
	states *store.States[S]
	costs  []float64
}

// unsettled is the cost of a state that was reached but not expanded.
const unsettled = -1

// Costs runs uniform-cost search over every reachable state, never asking for
// a goal. Of the options, it takes MaxNodes, MaxCost and Observer.
func Costs[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (*CostTable[S], error) {
	k, err := newExhaustive(problem, options)
	if err != nil {
		return nil, err
	}
	return tabulate(ctx, k)
}

// newExhaustive is the kernel of a UCS that knows no goal and no traits.
func newExhaustive[S comparable, A any](problem SearchProblem[S, A], given Options[S, A]) (*graphSearch[S, A], error) {
	options := Options[S, A]{Algorithm: UCS, MaxNodes: given.MaxNodes, MaxCost: given.MaxCost, Observer: given.Observer}
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	s := new(blankSearch(problem, options))
	s.traits = Traits[S]{}
	k := newGraphSearch(s, s.row, expandOnly)
	s.strategy = k
	return k, nil
}

func tabulate[S comparable, A any](ctx context.Context, k *graphSearch[S, A]) (*CostTable[S], error) {
	k.search.Step(ctx, math.MaxInt64)
	if k.search.err != nil {
		return nil, k.search.err
	}
	table := &CostTable[S]{Stats: k.search.result.Stats, Limit: k.search.limit, states: k.states}
	if table.Limit == "" && k.dropped.byCost {
		table.Limit = LimitCost
	}
	table.states.Freeze()
	table.costs = make([]float64, k.nodes.Len())
	for id := range k.nodes.Len() {
		n := k.nodes.At(id)
		switch {
		case n.mark() != closed:
			table.costs[id] = unsettled
		case isInfinite(n.g):
			return nil, errOverflow
		default:
			table.costs[id] = n.g
		}
	}
	return table, nil
}

// Cost returns the cheapest cost of reaching state, if the table holds it.
func (t *CostTable[S]) Cost(state S) (cost float64, ok bool) {
	id := t.states.Find(state)
	if id == none || t.costs[id] == unsettled {
		return 0, false
	}
	return t.costs[id], true
}

// All yields each state and its cost, in the order first reached.
func (t *CostTable[S]) All() iter.Seq2[S, float64] {
	return func(yield func(S, float64) bool) {
		for id, cost := range t.costs {
			if cost != unsettled && !yield(t.states.At(uint32(id)), cost) {
				return
			}
		}
	}
}
