package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

func TestWeakPlansAreBestPlansWithTheirEstimates(t *testing.T) {
	t.Parallel()
	seen := map[bool]int{}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 20))
		m := newMaze(random, objective(0))
		m.drawEstimates(random)
		v, err := search.Check(t.Context(), m, m, search.CheckOptions{MaxNodes: int64(seed % 2)})
		if err != nil {
			t.Fatal(err)
		}
		if v.Quality != nil && len(v.WeakPlans) != len(v.Quality.Weakest) {
			t.Fatalf("seed %d: %+v has the plans %+v", seed, v.Quality, v.WeakPlans)
		}
		var sizes []float64
		for _, plan := range v.WeakPlans {
			seen[v.Complete]++
			best := m.plansFrom(plan.State)[0].loss
			isWeak := plan.H < best && plan.TrueCost == best && !slices.Contains(sizes, best)
			if (v.Complete && !isWeak) || (!v.Complete && !slices.Contains(m.starts, plan.State)) {
				t.Fatalf("seed %d: %+v, where the best plan costs %v", seed, plan, best)
			}
			sizes = append(sizes, best)
			wantTrueSteps(t, m, plan)
		}
	}
	if seen[true] < 20 || seen[false] < 20 {
		t.Errorf("too few plans, by whether the space was whole: %v", seen)
	}
}

func wantTrueSteps(t *testing.T, m *maze, plan search.EstimatedPlan[int, int]) {
	t.Helper()
	at, cost := plan.State, 0.0
	for _, step := range plan.Steps {
		isReal := slices.Contains(m.GetSuccessors(at), step.Successor)
		isShort := m.Estimate(at)-m.Estimate(step.State) < step.Cost
		if !isReal || step.H != m.Estimate(step.State) || step.FallsShort != isShort {
			t.Fatalf("%+v is false in %+v", step, plan)
		}
		at, cost = step.State, cost+step.Cost
	}
	if !m.IsGoalState(at) || cost != plan.TrueCost {
		t.Fatalf("%+v ends at %d, for %v", plan, at, cost)
	}
}
