package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// keyedLadder has steps only to higher states, and a key that is drawn at random.
type keyedLadder struct {
	steps      [][]search.Successor[int, int]
	keys       []int
	hasRewards bool
}

func (l keyedLadder) GetStartState() int                               { return 0 }
func (l keyedLadder) IsGoalState(n int) bool                           { return n == len(l.steps) }
func (l keyedLadder) GetSuccessors(n int) []search.Successor[int, int] { return l.steps[n] }

func (l keyedLadder) Traits() search.Traits[int] {
	return search.Traits[int]{Maximize: l.hasRewards, Key: func(n int) int { return l.keys[n] }}
}

func TestPartOfACheckRefutesOnlyWhatTheWholeDoes(t *testing.T) {
	const size = 14
	refuted := map[bool]int{}
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := keyedLadder{steps: make([][]search.Successor[int, int], size), hasRewards: seed%2 == 0}
		for n := range size {
			l.keys = append(l.keys, n)
			for i := range 3 {
				to := min(n+1+random.IntN(4), size)
				cost := float64(1 + random.IntN(9))
				l.steps[n] = append(l.steps[n], search.Successor[int, int]{State: to, Action: i, Cost: cost})
			}
		}
		l.keys = append(l.keys, size)
		l.keys[1+random.IntN(size-1)] = 1 + random.IntN(size-1)
		refutes := func(options search.CheckOptions) bool {
			v, err := search.Check(t.Context(), l, nil, options)
			if err != nil {
				t.Fatal(err)
			}
			isOfKey := func(v search.Violation[int, int]) bool { return v.Kind == search.UnsoundKey }
			return slices.ContainsFunc(v.Violations, isOfKey)
		}
		if !refutes(search.CheckOptions{MaxNodes: 2, HuntNodes: 25 + int64(seed%20)}) {
			continue
		}
		refuted[l.hasRewards]++
		if !refutes(search.CheckOptions{}) {
			t.Errorf("seed %d: a sound key is refuted", seed)
		}
	}
	if len(refuted) < 2 {
		t.Errorf("refutations, by whether there are rewards: %v", refuted)
	}
}
