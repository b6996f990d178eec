package search_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/search"
)

func TestKnownTrapsOfOptimalSearch(t *testing.T) {
	for _, c := range []struct {
		name, graph, goal, plan string
		h                       map[string]float64
		cost                    float64
	}{
		{"inconsistent heuristic", "S>A 2, S>B 5, A>B 1, B>T 6", "T", "ABT", map[string]float64{"A": 7}, 9},
		{"goal generated early", "S>T 9, S>A 2, A>T 3", "T", "AT", nil, 5},
		{"zero-cost cycle", "S>A 0, A>B 0, B>S 0, A>T 4", "T", "AT", nil, 4},
		{"start is the goal", "S>A 1, A>S 1", "S", "", nil, 0},
		{"first meeting is dearer", "S>M 4, M>T 4, S>T 7", "T", "T", nil, 7},
		{"infinite step", "S>T inf, S>A 1, A>T 1", "T", "AT", nil, 2},
	} {
		g := parseGraph(c.graph)
		g.goals, g.h = []string{c.goal}, c.h
		for _, algorithm := range []search.Algorithm{search.UCS, search.AStar, search.IDAStar, search.Anytime, search.Bidirectional} {
			if r := g.solve(t, options{Algorithm: algorithm}); r.Status != search.Solved || r.Cost != c.cost || strings.Join(r.Actions, "") != c.plan {
				t.Errorf("%s, %s: %+v", c.name, algorithm, r)
			}
		}
		if r := g.solve(t, options{Algorithm: search.AStar, AllPlans: 5}); r.PlanCount.Int64() != 1 {
			t.Errorf("%s: %v optimal plans", c.name, r.PlanCount)
		}
	}
}

func TestReopeningIgnoresOnlyNoise(t *testing.T) {
	for graph, want := range map[string]int64{
		"S>A 2, S>B 5, A>B 1, B>T 6":                          1,
		"S>A 2, S>B 3.0000000000001, A>B 1, B>T 7":            0,
		"S>A 1e12, S>B 1000000000002, A>B 1, B>T 10000000000": 1,
	} {
		g := parseGraph(graph)
		g.h = map[string]float64{"A": 7}
		if r := g.solve(t, options{Algorithm: search.AStar}); r.Reopened != want {
			t.Errorf("%s: reopened %d, want %d", graph, r.Reopened, want)
		}
	}
}

func TestBadNumbersAreRefused(t *testing.T) {
	_, err := search.Solve(t.Context(), parseGraph("S>A 2, S>B 5, B>A -4, A>T 9"), options{})
	if !errors.Is(err, search.ErrNegativeCost) || !strings.Contains(err.Error(), "state B") {
		t.Errorf("negative cost: %v", err)
	}
	for _, h := range []float64{-1, math.NaN()} {
		g := parseGraph("S>A 1, A>T 1")
		g.h = map[string]float64{"A": h}
		if _, err := search.Solve(t.Context(), g, options{Heuristic: g}); !errors.Is(err, search.ErrInvalidNumber) {
			t.Errorf("h = %v: %v", h, err)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	g := parseGraph("S>T 1")
	for _, o := range []options{
		{Algorithm: "best"}, {Algorithm: search.BFS, Heuristic: g}, {Ties: "lifo"}, {Weight: 2}, {Width: 3},
		{Algorithm: search.WeightedAStar, Weight: 0.5}, {MaxNodes: -1}, {Algorithm: search.DFS, AllPlans: 1},
	} {
		if _, err := search.New(g, o); !errors.Is(err, search.ErrOptions) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}

func TestOutcomesAreDistinct(t *testing.T) {
	endless, ring := counter(7, func(n int) int { return n + 2 }), counter(7, func(n int) int { return (n + 2) % 10 })
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expired, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	for _, algorithm := range forward() {
		o := search.Options[int, int]{Algorithm: algorithm, MaxNodes: 100}
		if r, _ := search.Solve(t.Context(), endless, o); r.Status != search.Limited || r.Limit != search.LimitNodes || r.Expanded != 100 {
			t.Errorf("%s, endless: %+v", algorithm, r)
		}
		repeats := algorithm == search.IDDFS || algorithm == search.IDAStar || algorithm == search.Anytime
		if r, _ := search.Solve(t.Context(), ring, o); r.Status != search.Unsolvable || (r.Expanded != 5 && !repeats) {
			t.Errorf("%s, ring: %+v", algorithm, r)
		}
		if r, _ := search.Solve(cancelled, endless, o); r.Status != search.Interrupted {
			t.Errorf("%s, cancelled: %+v", algorithm, r)
		}
		if r, _ := search.Solve(expired, endless, o); r.Status != search.Limited || r.Limit != search.LimitTime {
			t.Errorf("%s, expired: %+v", algorithm, r)
		}
	}
}

func TestEndlessSpaceHitsTheMemoryLimit(t *testing.T) {
	ctx, stop := search.WithMemoryLimit(t.Context(), 40<<20)
	defer stop()
	words := funcs[string]{goal: func(string) bool { return false }, next: func(s string) []string { return []string{s + "a", s + "b"} }}
	if r, err := search.Solve(ctx, words, search.Options[string, int]{}); err != nil || r.Limit != search.LimitMemory || r.Expanded < 10_000 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTies(t *testing.T) {
	grid, manhattan := openGrid(10)
	for ties, want := range map[search.Ties]int64{search.FIFO: 99, search.Deep: 18} {
		if r, _ := search.Solve(t.Context(), grid, search.Options[cell, int]{Heuristic: manhattan, Ties: ties}); r.Cost != 18 || r.Expanded != want {
			t.Errorf("%s: cost %v, expanded %d", ties, r.Cost, r.Expanded)
		}
	}
}

func TestPlanOfAMillionSteps(t *testing.T) {
	const length = 1_000_000
	for _, algorithm := range []search.Algorithm{search.DFS, search.DFSPath, search.BFS, search.AStar} {
		r, _ := search.Solve(t.Context(), counter(length, func(n int) int { return n + 1 }), search.Options[int, int]{Algorithm: algorithm})
		if len(r.Actions) != length || r.States[length] != length {
			t.Errorf("%s: %d actions", algorithm, len(r.Actions))
		}
	}
}

func TestTextStatesOfEverySizeSurviveTheStore(t *testing.T) {
	sizes := []int{0, 1, 511, 512, 65534, 65535, 3, 65536, 200_000, 2}
	next := map[string][]string{}
	for i, size := range sizes[1:] {
		next[strings.Repeat("x", sizes[i])] = []string{"", strings.Repeat("x", size)}
	}
	chain := funcs[string]{goal: func(s string) bool { return s == "xx" }, next: func(s string) []string { return next[s] }}
	if r, err := search.Solve(t.Context(), chain, search.Options[string, int]{}); err != nil || r.Expanded != int64(len(sizes)-1) {
		t.Errorf("expanded %d, %v", r.Expanded, err)
	}
}

func TestHeuristicIsAskedOnceAState(t *testing.T) {
	grid, _ := openGrid(8)
	asked := map[cell]int{}
	erratic := search.HeuristicFunc(func(c cell) float64 {
		asked[c]++
		return float64((c.x * c.y) % 2 * (14 - c.x - c.y))
	})
	if _, err := search.Solve(t.Context(), grid, search.Options[cell, int]{Heuristic: erratic}); err != nil || len(asked) == 0 {
		t.Fatal(err)
	}
	for c, times := range asked {
		if times != 1 {
			t.Errorf("%v was estimated %d times", c, times)
		}
	}
}

func TestPlansAreCountedBeyondThoseListed(t *testing.T) {
	grid, manhattan := openGrid(40)
	r, _ := search.Solve(t.Context(), grid, search.Options[cell, int]{Heuristic: manhattan, AllPlans: 3})
	if want := new(big.Int).Binomial(78, 39); len(r.Plans) != 3 || r.PlanCount.Cmp(want) != 0 {
		t.Errorf("listed %d, counted %v, want %v", len(r.Plans), r.PlanCount, want)
	}
}

func TestDeepeningEndsOnAnOpenGridWithNoGoal(t *testing.T) {
	grid, _ := openGrid(15)
	grid.goal = func(cell) bool { return false }
	for _, algorithm := range []search.Algorithm{search.IDDFS, search.IDAStar} {
		if r, _ := search.Solve(t.Context(), grid, search.Options[cell, int]{Algorithm: algorithm, MaxNodes: 1e6}); r.Status != search.Unsolvable {
			t.Errorf("%s: %s", algorithm, r.Status)
		}
	}
}

// realTree is a binary tree whose every step has a cost of its own.
type realTree struct{}

func (realTree) GetStartState() uint64     { return 1 }
func (realTree) IsGoalState(n uint64) bool { return n >= 1<<13 }

func (realTree) GetSuccessors(n uint64) []search.Successor[uint64, int] {
	random := rand.New(rand.NewPCG(n, 0))
	return []search.Successor[uint64, int]{{State: 2 * n, Cost: 1 + random.Float64()}, {State: 2*n + 1, Cost: 1 + random.Float64()}}
}

func TestIDAStarCopesWithRealCosts(t *testing.T) {
	ucs, _ := search.Solve(t.Context(), realTree{}, search.Options[uint64, int]{Algorithm: search.UCS})
	ida, _ := search.Solve(t.Context(), realTree{}, search.Options[uint64, int]{Algorithm: search.IDAStar})
	if ida.Cost != ucs.Cost || ida.Expanded > 10*ucs.Expanded {
		t.Errorf("cost %v in %d expansions; UCS has %v in %d", ida.Cost, ida.Expanded, ucs.Cost, ucs.Expanded)
	}
}

func TestBeamThatGivesUpIsNotUnsolvable(t *testing.T) {
	g := parseGraph("S>A 1, S>B 2, B>T 1")
	g.h = map[string]float64{"S": 3, "B": 1}
	if r := g.solve(t, options{Algorithm: search.Beam, Width: 1}); r.Status != search.Limited || r.Limit != search.LimitWidth || r.Closest.State != "A" {
		t.Errorf("%+v", r)
	}
}

func TestAnytimeKeepsItsBestPlanWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var first float64
	o := search.Options[uint64, int]{Algorithm: search.Anytime}
	o.Observer.Improved = func(plan search.Plan[uint64, int], _ float64) {
		first = plan.Cost
		cancel()
	}
	r, _ := search.Solve(ctx, realTree{}, o)
	if r.Status != search.Solved || r.Limit != search.LimitInterrupt || r.Guarantee != search.Bounded || r.Cost != first || r.LowerBound >= r.Cost {
		t.Errorf("%+v", r)
	}
}

func TestPlanThatDoesNotReplayIsAnError(t *testing.T) {
	calls := 0
	drifting := counter(3, func(int) int { calls++; return calls })
	if _, err := search.Solve(t.Context(), drifting, search.Options[int, int]{}); !errors.Is(err, search.ErrNondeterministic) {
		t.Error(err)
	}
}

// line allocates nothing itself, so all that is measured is the engine's.
type line struct {
	steps [2]search.Successor[int, int]
}

func (*line) GetStartState() int     { return 0 }
func (*line) IsGoalState(n int) bool { return n < 0 }

func (l *line) GetSuccessors(n int) []search.Successor[int, int] {
	l.steps = [2]search.Successor[int, int]{{State: n + 1, Cost: 1}, {State: n + 2, Cost: 2.5}}
	return l.steps[:]
}

func TestEngineAllocatesNothingPerExpansion(t *testing.T) {
	const expansions = 200_000
	allocations := testing.AllocsPerRun(1, func() {
		_, _ = search.Solve(t.Context(), &line{}, search.Options[int, int]{MaxNodes: expansions})
	})
	if allocations > expansions/500 {
		t.Errorf("%v allocations in %d expansions", allocations, expansions)
	}
}
