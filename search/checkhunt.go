package search

import (
	"context"
	"math/rand/v2"
)

const walkLength = 1000

// hunt adds far-off states to a space that could not be finished. Any edge can
// refute consistency, so it takes long random walks. Only a route to a goal can
// refute admissibility, so it also searches for plans. It adds real edges only,
// so whatever they refute is certain.
func (sp *Space[S, A]) hunt(ctx context.Context) {
	searches := []Options[S, A]{
		{Algorithm: Greedy}, {Algorithm: Beam}, {Algorithm: WeightedAStar, Weight: 3}, {Algorithm: DFS},
	}
	allowance := sp.huntAllowance / int64(len(searches)+1)
	for _, options := range searches {
		options.MaxNodes = allowance
		sp.addPlan(ctx, options, sp.work.traits)
	}
	if sp.work.traits.Key != nil || sp.work.traits.Dominance != nil {
		for _, options := range searches[1:] {
			options.MaxNodes = allowance / 2
			sp.addPlan(ctx, options, Traits[S]{Maximize: sp.work.traits.Maximize}) // A rule may hide every plan.
		}
		sp.growAroundGoals(allowance, newBudget(ctx, 0.1))
	}
	random := rand.New(rand.NewPCG(1, 1))
	spent := newBudget(ctx, 0.1)
	id := uint32(0)
	for step := int64(1); step <= allowance && sp.size() > 0 && spent() == "" && sp.work.proceed(); step++ {
		sp.visit(id)
		graph := sp.edges.graph()
		if graph.Degree(id) == 0 || step%walkLength == 0 {
			id = random.Uint32N(sp.size())
		} else {
			id = graph.Edge(id, random.Uint32N(graph.Degree(id))).To
		}
	}
}

func (sp *Space[S, A]) addPlan(ctx context.Context, options Options[S, A], traits Traits[S]) {
	if options.Algorithm.UsesHeuristic() {
		options.Heuristic = sp.work.heuristic
	}
	s, err := New(sp.work.problem, options)
	if err != nil || !sp.work.proceed() {
		return
	}
	s.acceptsInfiniteGoals, s.traits = true, traits
	s.strategy = s.newStrategy()
	for spent := newBudget(ctx, 0.08); spent() == "" && s.Step(ctx, progressStride); {
	}
	if s.err != nil {
		// The fault is real, but the search that met it has kept no route there.
		sp.work.fail(s.err)
		sp.work.isHeuristicAtFault = s.isHeuristicAtFault
		sp.noteFlaw(none)
	}
	for _, state := range s.result.States {
		id := sp.kernel.states.Find(state)
		if id != none {
			sp.visit(id)
		}
	}
}
