package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// sharedTour is a tour that is large enough for threads to start.
type sharedTour struct{ *tour }

// newSharedTour has roads that lead only onward, so that one sweep gives the true totals.
func newSharedTour(seed uint64) *sharedTour {
	random := rand.New(rand.NewPCG(seed, 15))
	t := randomTour(seed)
	t.places = 150
	t.roads = nil
	for from := range t.places - 1 {
		t.roads = append(t.roads, road{from, from + 1, 0, float64(random.IntN(4))})
		for range 2 {
			to := min(from+1+random.IntN(5), t.places-1)
			t.roads = append(t.roads, road{from, to, random.IntN(2), float64(random.IntN(9))})
		}
	}
	return &sharedTour{tour: t}
}

func (t *sharedTour) GetSuccessors(s trip) []search.Successor[trip, int] {
	runtime.Gosched()
	return t.tour.GetSuccessors(s)
}

func (t *sharedTour) Fork(context.Context, search.Heuristic[trip]) (search.Fork[trip, int], error) {
	return search.Fork[trip, int]{Problem: t.tour}, nil
}

// sweep works out the best total from the goal backwards.
func (t *sharedTour) sweep() float64 {
	toGo := map[trip]float64{}
	for at := t.places - 2; at >= 0; at-- {
		for fuel := range t.GetStartState().fuel + 1 {
			here := trip{at: at, fuel: fuel}
			for i, step := range t.tour.GetSuccessors(here) {
				total := step.Cost + toGo[trip{at: step.State.at, fuel: step.State.fuel}]
				if i == 0 || (total > toGo[here]) == t.traits.Maximize {
					toGo[here] = total
				}
			}
		}
	}
	return toGo[t.GetStartState()]
}

func TestEveryTraitAndQuestionIsTheSameOnEightThreads(t *testing.T) {
	questions := []search.Options[trip, int]{{Best: 3}, {MaxCost: new(40.0)}, {MaxCost: new(900.0)}}
	for _, algorithm := range search.Algorithms() {
		questions = append(questions, search.Options[trip, int]{Algorithm: algorithm})
	}
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			mostThreads := 0
			for _, options := range questions {
				options.MaxNodes = 5000
				mostThreads = max(mostThreads, solveBothWays(t, seed, options))
			}
			if mostThreads < 2 {
				t.Error("no threads started")
			}
		})
	}
}

// solveBothWays returns how many threads were used.
func solveBothWays(t *testing.T, seed uint64, options search.Options[trip, int]) int {
	t.Helper()
	problem := newSharedTour(seed)
	one, err := search.Solve(t.Context(), problem.tour, options)
	if errors.Is(err, search.ErrOptions) {
		return 0
	}
	eight, errOfEight := search.Solve(withThreads(t, 8), problem, options)
	describe := func(r search.Result[trip, int]) string {
		return fmt.Sprint(r.Status, r.Limit, r.Plan, r.Plans, r.Expanded, r.Generated)
	}
	if err != nil || errOfEight != nil || describe(one) != describe(eight) {
		const format = "%+v: one thread gives %s, %v; eight give %s, %v"
		t.Errorf(format, options, describe(one), err, describe(eight), errOfEight)
	}
	if eight.Guarantee == search.Optimal && eight.Cost != problem.sweep() {
		t.Errorf("%+v: got %v, want %v", options, eight.Cost, problem.sweep())
	}
	return eight.Threads
}
