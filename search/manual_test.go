package search_test

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// twins has two ways to its goal, through states that are alike.
func twins(traits search.Traits[int]) *maze {
	to := func(states ...int) (steps []search.Successor[int, int]) {
		for _, state := range states {
			steps = append(steps, search.Successor[int, int]{State: state, Action: state, Cost: 1})
		}
		return steps
	}
	return &maze{
		steps: [][]search.Successor[int, int]{to(1, 2), to(3), to(3), nil}, starts: []int{0},
		isGoal: []bool{false, false, false, true}, estimates: make([]float64, 4), traits: traits,
	}
}

// tryOut says, as the manual's table does, whether a search takes some options and traits.
func tryOut(t *testing.T, options mazeOptions, traits search.Traits[int]) string {
	t.Helper()
	queued := map[int]bool{}
	options.Observer.Queued = func(n search.Node[int]) { queued[n.State] = true }
	found, err := search.Solve(t.Context(), twins(traits), options)
	switch {
	case errors.Is(err, search.ErrOptions):
		return "no"
	case err != nil || found.Cost != 2:
		t.Fatalf("%+v: %+v, %v", options, found, err)
	case (traits.Key != nil || traits.Dominance != nil) && queued[1] && queued[2]:
		return "unused"
	}
	return "yes"
}

func TestManualSaysWhatEachAlgorithmDoes(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../docs/algorithms.md")
	if err != nil {
		t.Fatal(err)
	}
	var plain search.Traits[int]
	key := func(n int) int { return []int{0, 1, 1, 3}[n] }
	dominance := func(n int) (int, []float64) { return key(n), []float64{0} }
	either := func(answers ...string) string { return strings.Join(slices.Compact(answers), " or ") }
	for _, a := range search.Algorithms() {
		alone := mazeOptions{Algorithm: a}
		cells := []string{
			tryOut(t, mazeOptions{Algorithm: a, Heuristic: twins(plain)}, plain),
			tryOut(t, alone, search.Traits[int]{Maximize: true}),
			either(tryOut(t, alone, search.Traits[int]{Key: key}),
				tryOut(t, alone, search.Traits[int]{Dominance: dominance})),
			tryOut(t, mazeOptions{Algorithm: a, MaxCost: new(2.0)}, plain),
			either(tryOut(t, mazeOptions{Algorithm: a, AllPlans: 2}, plain),
				tryOut(t, mazeOptions{Algorithm: a, Best: 2}, plain)),
		}
		abilities := "| `" + string(a) + "` | " + strings.Join(cells, " | ") + " |"
		if !strings.Contains(string(manual), abilities) {
			t.Errorf("the manual lacks %s", abilities)
		}
		guarantee := regexp.MustCompile("(?m)^. `" + string(a) + "` .*. `" + string(a.Guarantee()) + "` .")
		if !guarantee.Match(manual) {
			t.Errorf("the manual does not give %s the guarantee %s", a, a.Guarantee())
		}
	}
}
