package search_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// twoFaced takes its goal list and its predecessors from another graph.
type twoFaced struct {
	*digraph
	back *digraph
}

func (g twoFaced) GetGoalStates() []string             { return g.back.goals }
func (g twoFaced) GetPredecessors(state string) []step { return g.back.GetPredecessors(state) }

func TestCheckHoldsPredecessorsToSuccessors(t *testing.T) {
	for back, want := range map[string]search.ViolationKind{
		"S>A 1, A>T 1, S>T 5":               "",
		"S>A 1, A>T 1, S>T 5, U>A 1, T>S 1": "",
		"S>A 1, S>T 5":                      search.WrongPredecessors,
		"S>A 1, A>T 9, S>T 5":               search.WrongPredecessors,
		"S>A 1, A>T 1, S>T 5, A>S 1":        search.WrongPredecessors,
	} {
		got := firstKind(t, twoFaced{parseGraph("S>A 1, A>T 1, S>T 5, S>T 7"), parseGraph(back)}, nil)
		if got != want {
			t.Errorf("%s: %q, want %q", back, got, want)
		}
	}
}

func TestBidirectionalIsRightUnlessCheckRefutesIt(t *testing.T) {
	stopped, misled := 0, 0
	for seed := range uint64(3000) {
		g, back := randomGraph(seed), randomGraph(seed)
		switch fault := seed / 10 % 4; {
		case fault == 0:
			back.goals = back.goals[1:]
		case fault == 1 && len(back.arcs) > 0:
			back.arcs = back.arcs[1:]
		case fault == 2 && len(back.arcs) > 0:
			back.arcs[0].cost += 3
		}
		problem := twoFaced{g, back}
		v, err := search.Check(t.Context(), problem, nil, search.CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		isRefuted := slices.ContainsFunc(v.Violations, func(v search.Violation[string, string]) bool {
			return v.Kind == search.WrongGoals || v.Kind == search.WrongPredecessors
		})
		r, err := search.Solve(t.Context(), problem, options{Algorithm: search.Bidirectional})
		if r.Status != search.Solved {
			r.Cost = math.Inf(1)
		}
		switch {
		case seed/10%4 == 3 && (isRefuted || err != nil):
			t.Fatalf("seed %d: true hooks are blamed: %v, %v", seed, v.Violations, err)
		case errors.Is(err, search.ErrNondeterministic):
			stopped++
		case err != nil:
			t.Fatal(err)
		case near(r.Cost, g.optimum(false)):
		case !isRefuted || !slices.Contains(r.Assumes, search.AssumesPredecessors):
			t.Fatalf("seed %d: cost %v, assumes %v, refuted %t", seed, r.Cost, r.Assumes, isRefuted)
		default:
			misled++
		}
	}
	if stopped == 0 || misled == 0 {
		t.Errorf("%d searches met a contradiction, and %d were misled", stopped, misled)
	}
}
