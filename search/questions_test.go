package search_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// tangle is a small random graph. An action is its step's place, and the last state is the goal.
type tangle [][]search.Successor[int, int]

func newTangle(seed uint64, leastCost int) tangle {
	random := rand.New(rand.NewPCG(seed, 0))
	g := make(tangle, 2+random.IntN(6))
	for from := range g {
		for edge := range random.IntN(5) {
			step := search.Successor[int, int]{State: random.IntN(len(g)), Action: edge}
			step.Cost = float64(leastCost + random.IntN(3))
			g[from] = append(g[from], step)
		}
	}
	return g
}

func (g tangle) GetStartState() int                                   { return 0 }
func (g tangle) IsGoalState(state int) bool                           { return state == len(g)-1 }
func (g tangle) GetSuccessors(state int) []search.Successor[int, int] { return g[state] }
func (g tangle) GetGoalStates() []int                                 { return []int{len(g) - 1} }

func (g tangle) GetPredecessors(state int) (steps []search.Successor[int, int]) {
	for from := range g {
		for _, step := range g[from] {
			if step.State == state {
				step.State = from
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// routesTo tries every route that repeats no state. It returns their costs in order, and the states of the cheapest.
func (g tangle) routesTo(target int) (costs []float64, onBest []int) {
	states := map[float64][]int{}
	var walk func(route []int, cost float64)
	walk = func(route []int, cost float64) {
		at := route[len(route)-1]
		if at == target {
			costs = append(costs, cost)
			states[cost] = append(states[cost], route...)
			return
		}
		for _, step := range g[at] {
			if !slices.Contains(route, step.State) {
				walk(append(route, step.State), cost+step.Cost)
			}
		}
	}
	walk([]int{0}, 0)
	if costs == nil {
		return nil, nil
	}
	slices.Sort(costs)
	return costs, slices.Compact(slices.Sorted(slices.Values(states[costs[0]])))
}

func (g tangle) leads(actions []int, target int, cost float64) bool {
	at := 0
	for _, action := range actions {
		cost -= g[at][action].Cost
		at = g[at][action].State
	}
	return at == target && cost == 0
}

func TestQuestionBestPlans(t *testing.T) {
	for seed := range uint64(1000) {
		g := newTangle(seed, 0)
		want, _ := g.routesTo(len(g) - 1)
		best := 1 + int(seed%12)
		found, err := search.Solve(t.Context(), g, search.Options[int, int]{Best: best})
		var got []float64
		for i, plan := range found.Plans {
			got = append(got, plan.Cost)
			isSame := func(other search.Plan[int, int]) bool { return slices.Equal(other.Actions, plan.Actions) }
			if !g.leads(plan.Actions, len(g)-1, plan.Cost) || slices.ContainsFunc(found.Plans[:i], isSame) {
				t.Fatalf("seed %d: plan %d of %v is false or repeated", seed, i, found.Plans)
			}
		}
		if err != nil || !slices.Equal(got, want[:min(best, len(want))]) {
			t.Fatalf("seed %d: got %v, %v; want %d of %v", seed, got, err, best, want)
		}
	}
	_, err := search.Solve(t.Context(), newTangle(0, 0), search.Options[int, int]{Best: 2, Algorithm: search.BFS})
	if !errors.Is(err, search.ErrOptions) {
		t.Errorf("bfs gave %v", err)
	}
}

func TestQuestionMaxCostAndClosest(t *testing.T) {
	exact := []search.Algorithm{
		search.UCS, search.AStar, search.IDAStar, search.Anytime, search.DFBnB, search.Bidirectional,
	}
	for seed := range uint64(500) {
		g := newTangle(seed, 1)
		costs, _ := g.routesTo(len(g) - 1)
		most := float64(seed % 5)
		isWithin := costs != nil && costs[0] <= most
		for _, algorithm := range slices.Concat(exact, []search.Algorithm{search.DFS, search.BFS, search.Beam}) {
			options := search.Options[int, int]{Algorithm: algorithm, MaxCost: &most, RouteToClosest: true}
			if algorithm.UsesHeuristic() {
				options.Heuristic = search.HeuristicFunc(func(state int) float64 { return float64(len(g)-1-state) / 8 })
			}
			found, err := search.Solve(t.Context(), g, options)
			isWrong := err != nil || found.Cost > most
			if isWithin && slices.Contains(exact, algorithm) {
				isWrong = isWrong || found.Status != search.Solved || found.Cost != costs[0]
			} else if costs != nil && found.Status != search.Solved {
				isWrong = isWrong || found.Status != search.Limited || found.Limit != search.LimitCost
			}
			if found.Closest != nil {
				isWrong = isWrong || !g.leads(found.ToClosest.Actions, found.Closest.State, found.Closest.G)
			}
			if isWrong {
				t.Fatalf("seed %d, %s within %v: got %+v, %v; plans cost %v", seed, algorithm, most, found, err, costs)
			}
		}
	}
}

func TestQuestionRoutesAndStatesOnBestPlans(t *testing.T) {
	for seed := range uint64(500) {
		g := newTangle(seed, 1)
		most := float64(seed % 7)
		table, err := search.Routes(t.Context(), g, search.Options[int, int]{MaxCost: &most})
		if err != nil {
			t.Fatal(err)
		}
		isCut := false
		for state := range g {
			costs, _ := g.routesTo(state)
			isCut = isCut || (costs != nil && costs[0] > most)
			cheapest := slices.DeleteFunc(slices.Clone(costs), func(c float64) bool { return c > min(most, costs[0]) })
			plan, ok := table.Path(state)
			if table.Ways(state).Int64() != int64(len(cheapest)) || ok != (len(cheapest) > 0) {
				t.Fatalf("seed %d: %v ways to %d, want %d", seed, table.Ways(state), state, len(cheapest))
			}
			if ok && !g.leads(plan.Actions, state, costs[0]) {
				t.Fatalf("seed %d: %v is no cheapest route to %d", seed, plan, state)
			}
		}
		if isCut != (table.Limit == search.LimitCost) {
			t.Fatalf("seed %d: the limit is %q", seed, table.Limit)
		}
		_, want := g.routesTo(len(g) - 1)
		found, err := search.Solve(t.Context(), g, search.Options[int, int]{AllPlans: 1})
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(found.OnBestPlans)), want) {
			t.Fatalf("seed %d: got %v, %v; want %v", seed, found.OnBestPlans, err, want)
		}
	}
}
