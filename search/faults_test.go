package search_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

func TestOverflowIsOneErrorEverywhere(t *testing.T) {
	g := &digraph{
		starts: []string{"A"},
		goals:  []string{"D"},
		arcs:   []arc{{"A", "B", "to B", 1e308}, {"B", "C", "to C", 1e308}, {"C", "D", "to D", 1}},
	}
	failures := map[string]error{}
	for _, algorithm := range search.Algorithms() {
		_, failures[string(algorithm)] = search.Solve(t.Context(), g, options{Algorithm: algorithm})
	}
	_, failures["costs"] = search.Costs(t.Context(), g, options{})
	_, failures["check"] = search.Check[string, string](t.Context(), g, nil, search.CheckOptions{})
	for name, err := range failures {
		if !errors.Is(err, search.ErrInvalidNumber) || !strings.Contains(err.Error(), "overflowed") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOverflowOffThePlanIsHarmless(t *testing.T) {
	g := &digraph{
		starts: []string{"A"},
		goals:  []string{"D"},
		arcs: []arc{
			{"A", "X", "to X", 1e308}, {"X", "Y", "to Y", 1e308},
			{"A", "B", "to B", 1}, {"B", "C", "to C", 1}, {"C", "D", "to D", 1},
		},
	}
	for _, algorithm := range search.Algorithms() {
		found, err := search.Solve(t.Context(), g, options{Algorithm: algorithm})
		if err != nil || found.Cost != 3 {
			t.Errorf("%s: cost %v, %v", algorithm, found.Cost, err)
		}
	}
}

func TestMemoryLimitThatIsAlreadyExceededStopsAShortSearch(t *testing.T) {
	live := make([]byte, 40<<20)
	ctx, stop := search.WithMemoryLimit(t.Context(), 10<<20)
	defer stop()
	found, err := search.Solve(ctx, stairs{}, search.Options[int, string]{})
	if err != nil || found.Limit != search.LimitMemory {
		t.Errorf("%+v, %v", found, err)
	}
	runtime.KeepAlive(live)
}

func TestDeadEndsAreCountedApartFromTheWeakest(t *testing.T) {
	g := &digraph{starts: []string{"A"}, goals: []string{"G"}, arcs: []arc{{"A", "X", "to X", 1}, {"A", "G", "to G", 5}}}
	v, err := search.Check[string, string](t.Context(), g, nil, search.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if q := v.Quality; q.DeadEnds != 1 || len(q.Weakest) != 1 || q.Weakest[0].State != "A" {
		t.Errorf("%+v", q)
	}
}

func TestInterruptedCheckTellsWhatItHadFound(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	endless := counter(-1, func(n int) int {
		if n == 100 {
			interrupt()
		}
		return n + 1
	})
	jumpy := search.HeuristicFunc(func(n int) float64 { return float64(n % 2 * 9) })
	v, err := search.Check(ctx, endless, jumpy, search.CheckOptions{})
	if err != nil || v.Limit != search.LimitInterrupt || v.Consistent != search.Refuted {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestLargeRewardsThatCancelHideNoBetterPlan(t *testing.T) {
	m := &maze{starts: []int{0}, isGoal: []bool{false, false, false, true}, traits: search.Traits[int]{Maximize: true}}
	m.steps = [][]search.Successor[int, int]{
		{{State: 1, Cost: 1e12}, {State: 3, Cost: 0.5}}, {{State: 2, Cost: 0.55}}, {{State: 3, Cost: -1e12}}, nil,
	}
	found, err := search.Solve(t.Context(), m, mazeOptions{})
	if err != nil || len(found.Actions) != 3 {
		t.Errorf("%+v, %v", found, err)
	}
}
