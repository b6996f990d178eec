package search_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// trip is a place, fuel of which more is better, and a colour that makes no difference.
type trip struct{ at, fuel, colour int }

type road struct {
	from, to, fuel int
	cost           float64
}

// tour is a random problem whose key and dominance are sound by construction.
type tour struct {
	roads  []road
	places int
	traits search.Traits[trip]
}

func (t *tour) GetStartState() trip         { return trip{fuel: 4} }
func (t *tour) IsGoalState(s trip) bool     { return s.at == t.places-1 }
func (t *tour) Traits() search.Traits[trip] { return t.traits }

func (t *tour) GetSuccessors(s trip) (steps []search.Successor[trip, int]) {
	for i, r := range t.roads {
		if r.from == s.at && r.fuel <= s.fuel {
			next := trip{r.to, s.fuel - r.fuel, (s.colour + i) % 2}
			steps = append(steps, search.Successor[trip, int]{State: next, Action: i, Cost: r.cost})
		}
	}
	return steps
}

// randomTour takes its traits from the seed's low bits. A reward always burns fuel, so no cycle gains.
func randomTour(seed uint64) *tour {
	random := rand.New(rand.NewPCG(seed, 14))
	t := &tour{places: 2 + random.IntN(5)}
	t.traits.Maximize = seed&1 != 0
	if seed&2 != 0 {
		t.traits.Key = func(s trip) trip { return trip{at: s.at, fuel: s.fuel} }
	}
	if seed&4 != 0 {
		t.traits.Dominance = func(s trip) (trip, []float64) { return trip{at: s.at}, []float64{float64(s.fuel)} }
	}
	for range random.IntN(4 * t.places) {
		r := road{random.IntN(t.places), random.IntN(t.places), random.IntN(3), float64(random.IntN(4))}
		if t.traits.Maximize && r.fuel == 0 {
			r.cost = 0
		}
		t.roads = append(t.roads, r)
	}
	return t
}

// best tries every path that repeats no state but for its colour. It is not ok if none reaches a goal.
func (t *tour) best(s trip, path []trip) (total float64, ok bool) {
	s.colour = 0
	if t.IsGoalState(s) || slices.Contains(path, s) {
		return 0, t.IsGoalState(s)
	}
	for _, step := range t.GetSuccessors(s) {
		rest, reaches := t.best(step.State, append(path, s))
		isBetter := !ok || (rest+step.Cost > total) == t.traits.Maximize
		if reaches && isBetter {
			total, ok = rest+step.Cost, true
		}
	}
	return total, ok
}

// looseBound is admissible, and rarely consistent.
func (t *tour) looseBound(s trip) float64 {
	exact, _ := t.best(s, nil)
	if t.traits.Maximize {
		return exact + float64((s.at+s.colour)%3)
	}
	return exact * float64((s.at+s.colour)%3) / 2
}

func TestEveryTraitAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(1600) {
		problem := randomTour(seed)
		want, isSolvable := problem.best(problem.GetStartState(), nil)
		for _, algorithm := range search.Algorithms() {
			options := search.Options[trip, int]{Algorithm: algorithm}
			if algorithm.UsesHeuristic() && seed&8 != 0 {
				options.Heuristic = search.HeuristicFunc(problem.looseBound)
			}
			r, err := search.Solve(t.Context(), problem, options)
			mustServe := algorithm == search.AStar || algorithm == search.UCS || algorithm == search.DFBnB
			if errors.Is(err, search.ErrOptions) && !mustServe {
				continue
			}
			isOptimal := r.Guarantee == search.Optimal || r.Guarantee == search.OptimalIfAdmissible
			isRight := err == nil && (r.Status == search.Solved) == isSolvable && (!isOptimal || r.Cost == want)
			if !isRight || (mustServe && isSolvable && !isOptimal) {
				t.Fatalf("seed %d, %s: %v, %+v; want %v, %v", seed, algorithm, err, r, want, isSolvable)
			}
		}
	}
}

func kindsOf(t *testing.T, problem *tour, h func(trip) float64) (kinds []search.ViolationKind) {
	t.Helper()
	verdict, err := search.Check(t.Context(), problem, search.HeuristicFunc(h), search.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range verdict.Violations {
		kinds = append(kinds, v.Kind)
		if v.Kind != search.UnsoundKey && v.Kind != search.UnsoundDominance {
			continue
		}
		own, ok := problem.best(v.State, nil)
		other, _ := problem.best(v.Other, nil)
		if other != v.OtherTrueCost || (ok && own != v.TrueCost) || (!ok && !math.IsInf(v.TrueCost, 1)) {
			t.Fatalf("%+v, but the true costs are %v and %v", v, own, other)
		}
	}
	return kinds
}

func TestCheckRefutesOnlyTraitsThatAreWrong(t *testing.T) {
	refuted := map[search.ViolationKind]int{}
	for seed := range uint64(400) {
		problem := randomTour(seed)
		for _, kind := range kindsOf(t, problem, problem.looseBound) {
			if kind != search.NoGoal && kind != search.Inconsistent {
				t.Fatalf("seed %d: a sound problem is %s", seed, kind)
			}
		}
		problem.traits.Key = func(s trip) trip { return trip{at: s.at} }
		problem.traits.Dominance = func(s trip) (trip, []float64) { return trip{at: s.at}, []float64{-float64(s.fuel)} }
		kinds := kindsOf(t, problem, func(trip) float64 { return 0 })
		for _, kind := range kinds {
			refuted[kind]++
		}
		reward, _ := problem.best(problem.GetStartState(), nil)
		if problem.traits.Maximize && reward > 0 && !slices.Contains(kinds, search.Inadmissible) {
			t.Fatalf("seed %d: 0 passes as a bound on %v", seed, reward)
		}
	}
	if refuted[search.UnsoundKey] == 0 || refuted[search.UnsoundDominance] == 0 {
		t.Error(refuted)
	}
}

func TestCycleThatGainsRewardIsShown(t *testing.T) {
	expectRewardCycle(t, []road{{0, 1, 0, 1}, {1, 2, 0, 0}, {1, 0, 0, 0}})
	expectRewardCycle(t, []road{{0, 1, 0, 1}, {2, 2, 0, 0}, {1, 0, 0, 0}}) // No goal lies beyond this one.
}

func expectRewardCycle(t *testing.T, roads []road) {
	t.Helper()
	problem := &tour{places: 3, roads: roads}
	problem.traits.Maximize = true
	const want = "a cycle gains reward without end: {0 4 0} -> {1 4 0} -> {0 4 0}"
	for _, algorithm := range []search.Algorithm{search.AStar, search.DFBnB} {
		_, err := search.Solve(t.Context(), problem, search.Options[trip, int]{Algorithm: algorithm})
		if !errors.Is(err, search.ErrRewardCycle) || err.Error() != want {
			t.Errorf("%s: %v", algorithm, err)
		}
	}
	if _, err := search.Check(t.Context(), problem, nil, search.CheckOptions{}); !errors.Is(err, search.ErrRewardCycle) {
		t.Errorf("check: %v", err)
	}
}
