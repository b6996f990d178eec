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
	searches := []Options[S, A]{{Algorithm: Greedy}, {Algorithm: Beam}, {Algorithm: WeightedAStar, Weight: 3}, {Algorithm: DFS}}
	allowance := sp.huntAllowance / int64(len(searches)+1)
	for _, options := range searches {
		if options.MaxNodes = allowance; options.Algorithm.UsesHeuristic() {
			options.Heuristic = sp.heuristic
		}
		sp.addPlan(ctx, options)
	}
	random := rand.New(rand.NewPCG(1, 1))
	spent := newBudget(ctx, 0.1)
	id := uint32(0)
	for step := int64(1); step <= allowance && sp.vertices.length > 0 && spent() == "" && sp.proceed(); step++ {
		sp.visit(id)
		if v := sp.vertices.at(id); v.edgeCount == 0 || step%walkLength == 0 {
			id = random.Uint32N(sp.vertices.length)
		} else {
			id = sp.edges.at(v.firstEdge + random.Uint32N(v.edgeCount)).to
		}
	}
}

func (sp *Space[S, A]) addPlan(ctx context.Context, options Options[S, A]) {
	s, err := New(sp.problem, options)
	if err != nil || !sp.proceed() {
		return
	}
	for spent := newBudget(ctx, 0.08); spent() == "" && s.Step(ctx, progressStride); {
	}
	result, err := s.Result()
	if err != nil {
		// The fault is real, but the search that met it has kept no route there.
		sp.fail(err)
		sp.noteFlaw(none)
	}
	for _, state := range result.States {
		if id := sp.states.find(state); id != none {
			sp.visit(id)
		}
	}
}
