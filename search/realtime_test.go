package search_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

func TestSearchFromAGivenStartAgreesWithBellmanFord(t *testing.T) {
	for seed := range uint64(300) {
		g := randomGraph(seed)
		want, isSolvable := g.toGoal(false)["1"]
		r, err := search.Solve(t.Context(), g, options{Starts: []string{"1"}})
		isSolvable = isSolvable && !math.IsInf(want, 1)
		if err != nil || (r.Status == search.Solved) != isSolvable || (isSolvable && !near(r.Cost, want)) {
			t.Fatalf("seed %d: %+v, %v; want %v", seed, r, err, want)
		}
	}
}

func TestStepForResumes(t *testing.T) {
	want, _ := search.Solve(t.Context(), newField(20), search.Options[int, int]{})
	s, _ := search.New(newField(20), search.Options[int, int]{})
	pauses := 0
	for s.StepFor(t.Context(), 0) {
		pauses++
	}
	got, err := s.Result()
	if err != nil || pauses == 0 || got.Cost != want.Cost || got.Expanded != want.Expanded {
		t.Errorf("after %d pauses: %+v, %v", pauses, got.Stats, err)
	}
}

func TestStateBudgetStopsASearch(t *testing.T) {
	for budget, want := range map[int64]search.Limit{50: search.LimitMemory, 400: ""} {
		r, err := search.Solve(t.Context(), newField(20), search.Options[int, int]{MaxStates: budget})
		if err != nil || r.Limit != want {
			t.Errorf("room for %d of 400 states gives %q, %v", budget, r.Limit, err)
		}
	}
}

func TestRestartGivesWhatANewSearchGives(t *testing.T) {
	for seed := range uint64(100) {
		g := randomGraph(seed)
		for _, algorithm := range search.Algorithms() {
			s, _ := search.New(g, options{Algorithm: algorithm})
			s.Step(t.Context(), math.MaxInt64)
			first, _ := s.Result()
			before := fmt.Sprint(first.Plan)
			s.Restart("1")
			s.Step(t.Context(), math.MaxInt64)
			got, _ := s.Result()
			want, _ := search.Solve(t.Context(), g, options{Algorithm: algorithm, Starts: []string{"1"}})
			isSame := fmt.Sprint(got.Status, got.Plan, got.Expanded) == fmt.Sprint(want.Status, want.Plan, want.Expanded)
			if !isSame || fmt.Sprint(first.Plan) != before {
				t.Fatalf("seed %d, %s: got %+v, want %+v", seed, algorithm, got, want)
			}
		}
	}
}

// corridor is 40 steps long, and allocates nothing itself.
type corridor struct{ steps [1]search.Successor[int, int] }

func (*corridor) GetStartState() int     { return 0 }
func (*corridor) IsGoalState(n int) bool { return n == 40 }

func (c *corridor) GetSuccessors(n int) []search.Successor[int, int] {
	c.steps[0] = search.Successor[int, int]{State: n + 1, Cost: 1}
	return c.steps[:]
}

func TestRestartedSearchAllocatesLittleButItsPlan(t *testing.T) {
	s, _ := search.New(&corridor{}, search.Options[int, int]{})
	ctx := t.Context()
	allocations := testing.AllocsPerRun(20, func() {
		s.Restart()
		s.Step(ctx, math.MaxInt64)
	})
	const planRouteAndCall = 6
	if allocations > planRouteAndCall {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkRestart(b *testing.B) {
	s, _ := search.New(&corridor{}, search.Options[int, int]{})
	b.ReportAllocs()
	for b.Loop() {
		s.Restart()
		s.Step(b.Context(), math.MaxInt64)
	}
}
