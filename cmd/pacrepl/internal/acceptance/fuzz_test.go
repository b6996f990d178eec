package acceptance_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
)

func labOf(tb testing.TB, source lab.Source) *lab.Lab {
	tb.Helper()
	l := &lab.Lab{}
	tb.Cleanup(l.Close)
	if _, err := l.Load(tb.Context(), source); err != nil {
		tb.Fatal(err)
	}
	return l
}

func withGuesses(script string) lab.Source {
	return lab.Source{Script: script, With: []string{"testdata/fuzz/" + script + ".lua"}}
}

func isWrong(heuristic string) bool { return strings.HasPrefix(heuristic, "wrong") }

func isSound(heuristic string) bool { return !isWrong(heuristic) }

func fuzzing(heuristic string, instances int, seed uint64, threads int) lab.CheckRequest {
	return lab.CheckRequest{
		Heuristic: heuristic,
		Limits:    lab.Limits{Threads: budget.Threads{Count: threads}},
		Fuzzing:   lab.Fuzzing{Instances: instances, Seed: seed},
	}
}

func TestFuzzingRefutesEveryWrongHeuristicOnASmallInstance(t *testing.T) {
	t.Parallel()
	for _, script := range []string{"food", "corners", "puzzle", "pancakes"} {
		l := labOf(t, withGuesses(script))
		wrong := slices.DeleteFunc(slices.Clone(l.Problem().Heuristics()), isSound)
		for _, name := range sampleOrFull(wrong[:1], wrong) {
			t.Run(script+"/"+name, func(t *testing.T) {
				found := l.Check(t.Context(), fuzzing(name, 1000, 1, 8))
				if found.Status != result.Violated {
					t.Fatal(found.Outcome)
				}
				wantSmall(t, name, found.Instance.Layout)
				source := withGuesses(script)
				source.Layout = found.Instance.LayoutFlag
				source.Params = found.Instance.Set
				plain := labOf(t, source).Check(t.Context(), lab.CheckRequest{Heuristic: name})
				if plain.Status != result.Violated {
					t.Errorf("a plain check of %+v gives %v", found.Instance, plain.Outcome)
				}
			})
		}
	}
}

func wantSmall(t *testing.T, heuristic, layout string) {
	t.Helper()
	if layout == "" || heuristic == "wrongCacheKey" { // That one needs coordinates of two digits.
		return
	}
	cells := (strings.Count(layout, "\n") - 2) * (strings.Index(layout, "\n") - 2)
	if cells > 20 || strings.Count(layout, ".") > 4 {
		t.Errorf("the maze is large:\n%s", layout)
	}
}

func TestFuzzingPassesSoundHeuristics(t *testing.T) {
	t.Parallel()
	sources := []lab.Source{
		withGuesses("food"), withGuesses("corners"),
		{Script: "position"}, {Script: "puzzle"}, {Script: "pancakes"}, {Script: "missionaries"}, {Script: "jugs"},
	}
	for _, source := range sources {
		l := labOf(t, source)
		sound := slices.DeleteFunc(append(slices.Clone(l.Problem().Heuristics()), "null"), isWrong)
		for _, name := range sampleOrFull(sound[:1], sound) {
			found := l.Check(t.Context(), fuzzing(name, 20, 2, 2))
			if found.Status != result.Passed || found.Instances+found.Skipped-found.Skips.Unsolvable != 20 {
				t.Errorf("%s with %s: %v, %+v", source.Script, name, found.Outcome, found.Trials)
			}
		}
	}
}

func TestFuzzingFindsTheSameOnAnyNumberOfThreads(t *testing.T) {
	t.Parallel()
	l := labOf(t, withGuesses("food"))
	one := l.Check(t.Context(), fuzzing("wrongStraightFarthest", 1000, 5, 1))
	eight := l.Check(t.Context(), fuzzing("wrongStraightFarthest", 1000, 5, 8))
	isSame := one.Instance.Layout == eight.Instance.Layout && maps.Equal(one.Instance.Set, eight.Instance.Set)
	if !isSame || *one.Trials != *eight.Trials {
		t.Errorf("one thread finds %+v, and eight %+v", one.Instance, eight.Instance)
	}
}
