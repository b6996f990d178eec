package search_test

import (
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
