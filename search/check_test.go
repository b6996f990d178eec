package search_test

import (
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

func firstKind[S comparable, A any](t *testing.T, problem search.SearchProblem[S, A], h search.Heuristic[S]) search.ViolationKind {
	t.Helper()
	v, err := search.Check(t.Context(), problem, h, search.CheckOptions{MaxNodes: 100})
	if err != nil {
		t.Fatal(err)
	}
	if len(v.Violations) == 0 {
		return ""
	}
	return v.Violations[0].Kind
}

func TestCheckFindsFaultsOfTheProblem(t *testing.T) {
	calls := 0
	erratic := func(int) int { calls++; return calls % 5 }
	increment := func(n int) int { return n + 1 }
	for name, c := range map[string][2]search.ViolationKind{
		"negative cost off the plan": {search.NegativeCost, firstKind(t, parseGraph("S>A 2, S>B 5, B>A -4, A>T 1"), nil)},
		"no goal":                    {search.NoGoal, firstKind(t, parseGraph("S>A 1"), nil)},
		"erratic successors":         {search.Nondeterministic, firstKind(t, counter(9, erratic), nil)},
		"erratic heuristic": {search.Nondeterministic, firstKind(t, counter(9, increment),
			search.HeuristicFunc(func(n int) float64 { return float64(erratic(n)) }))},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: %q, want %q", name, c[1], c[0])
		}
	}
}

func TestRoundingNoiseIsNoViolation(t *testing.T) {
	g := parseGraph("S>A 0.1, A>T 0.7")
	g.h = map[string]float64{"S": 0.8, "A": 0.7}
	if kind := firstKind(t, g, g); kind != "" {
		t.Error(kind)
	}
}

func TestUnfinishedSpaceIsNeverProved(t *testing.T) {
	grid, manhattan := openGrid(300)
	v, err := search.Check(t.Context(), grid, manhattan, search.CheckOptions{MaxNodes: 100})
	if err != nil || v.Finding() != search.Unknown || v.Complete || v.Limit != search.LimitNodes || v.Admissible != search.Unknown {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestHuntFindsAFaultFarFromTheStart(t *testing.T) {
	grid, manhattan := openGrid(300)
	oneTooMany := search.HeuristicFunc(func(c cell) float64 { return manhattan.Estimate(c) + 1 })
	if kind := firstKind(t, grid, oneTooMany); kind != search.Inadmissible {
		t.Errorf("got %q", kind)
	}
}

func TestOneSpaceRanksHeuristics(t *testing.T) {
	grid, manhattan := openGrid(10)
	space, _ := search.Explore(t.Context(), grid, search.CheckOptions{})
	strong, _ := space.Check(t.Context(), manhattan)
	across, _ := space.Check(t.Context(), search.HeuristicFunc(func(c cell) float64 { return float64(9 - c.x) }))
	up, _ := space.Check(t.Context(), search.HeuristicFunc(func(c cell) float64 { return float64(9 - c.y) }))
	if !strong.Dominates(across) || across.Dominates(strong) || across.Dominates(up) || strong.Dominates(strong) {
		t.Error("wrong dominance")
	}
	if q := across.Quality; q.MeanH != 4.5 || q.MeanTrueCost != 9 || q.Perfect != (search.Effort{AtLeast: 18, AtMost: 99}) || q.Weakest[0].TrueCost-q.Weakest[0].H != 9 {
		t.Errorf("%+v", q)
	}
}
