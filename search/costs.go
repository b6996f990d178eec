package search

import (
	"context"
	"iter"
	"math"
)

// CostTable holds the cheapest cost from the start to each state. Many
// goroutines may read it at once.
type CostTable[S comparable] struct {
	Stats
	// Limit says what cut the table short, if anything did. The costs that it
	// holds are exact even so.
	Limit  Limit
	states *store[S]
	costs  []float64
}

// unsettled is the cost of a state that was reached but not expanded.
const unsettled = -1

// Costs runs uniform-cost search over every reachable state, never asking for
// a goal. Of the options, it takes MaxNodes, MaxCost and Observer.
func Costs[S comparable, A any](ctx context.Context, problem SearchProblem[S, A], options Options[S, A]) (*CostTable[S], error) {
	all, err := newExhaustive(problem, options)
	if err != nil {
		return nil, err
	}
	return all.tabulate(ctx)
}

func newExhaustive[S comparable, A any](problem SearchProblem[S, A], given Options[S, A]) (exhaustive[S, A], error) {
	options := Options[S, A]{Algorithm: UCS, MaxNodes: given.MaxNodes, MaxCost: given.MaxCost, Observer: given.Observer}
	options, err := options.withDefaults()
	if err != nil {
		return exhaustive[S, A]{}, err
	}
	s := new(blankSearch(problem, options))
	s.traits = Traits[S]{}
	all := exhaustive[S, A]{newBestFirst(s)}
	all.ahead.task = expandOnly
	s.strategy = all
	return all, nil
}

func (e exhaustive[S, A]) tabulate(ctx context.Context) (*CostTable[S], error) {
	s := e.search
	s.Step(ctx, math.MaxInt64)
	if s.err != nil {
		return nil, s.err
	}
	table := &CostTable[S]{Stats: s.result.Stats, Limit: s.limit, states: e.states, costs: make([]float64, e.nodes.length)}
	table.states.reserve = nil // It would keep the whole search alive.
	for id := range e.nodes.length {
		table.costs[id] = unsettled
		if n := e.nodes.at(id); n.mark() == closed {
			table.costs[id] = n.g
		}
		if isInfinite(table.costs[id]) {
			return nil, errOverflow
		}
	}
	return table, nil
}

// Cost returns the cheapest cost of reaching state, if the table holds it.
func (t *CostTable[S]) Cost(state S) (cost float64, ok bool) {
	if id := t.states.find(state); id != none && t.costs[id] != unsettled {
		return t.costs[id], true
	}
	return 0, false
}

// All yields each state and its cost, in the order first reached.
func (t *CostTable[S]) All() iter.Seq2[S, float64] {
	return func(yield func(S, float64) bool) {
		for id, cost := range t.costs {
			if cost != unsettled && !yield(t.states.at(uint32(id)), cost) {
				return
			}
		}
	}
}

type exhaustive[S comparable, A any] struct{ *bestFirst[S, A] }

func (e exhaustive[S, A]) advance() {
	if id := e.peek(); id != none {
		e.expandBest(id, e.turnTo(id))
	} else {
		e.search.finish()
	}
}
