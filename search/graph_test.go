package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

type (
	step    = search.Successor[string, string]
	options = search.Options[string, string]
	result  = search.Result[string, string]
)

type arc struct {
	from, to, name string
	cost           float64
}

// digraph is a problem given by its edges, with brute-force oracles beside it.
type digraph struct {
	arcs          []arc
	starts, goals []string
	h             map[string]float64
}

// parseGraph reads "S>A 2, A>T 3", with start S and goal T.
func parseGraph(text string) *digraph {
	g := &digraph{starts: []string{"S"}, goals: []string{"T"}}
	for item := range strings.SplitSeq(text, ", ") {
		cost, _ := strconv.ParseFloat(item[4:], 64)
		g.arcs = append(g.arcs, arc{item[:1], item[2:3], item[2:3], cost})
	}
	return g
}

// randomGraph has zero costs, parallel edges and loops, and an admissible
// heuristic that is rarely consistent. Odd seeds have real-valued costs.
func randomGraph(seed uint64) *digraph {
	random := rand.New(rand.NewPCG(seed, 0))
	size := 2 + random.IntN(9)
	pick := func() string { return strconv.Itoa(random.IntN(size)) }
	g := &digraph{starts: []string{"0"}, goals: []string{strconv.Itoa(size - 1)}, h: map[string]float64{}}
	if seed%5 == 0 {
		g.starts, g.goals = append(g.starts, pick()), append(g.goals, pick())
	}
	for i := range random.IntN(4 * size) {
		cost := float64(random.IntN(5))
		if seed%2 == 1 {
			cost *= random.Float64()
		}
		g.arcs = append(g.arcs, arc{pick(), pick(), fmt.Sprint("e", i), cost})
	}
	toGoal := g.toGoal(false)
	for i := range size {
		state := strconv.Itoa(i)
		if cost, ok := toGoal[state]; ok {
			g.h[state] = cost * float64(random.IntN(3)) / 2
		} else if random.IntN(2) == 0 {
			g.h[state] = math.Inf(1)
		}
	}
	return g
}

func (g *digraph) GetStartState() string         { return g.starts[0] }
func (g *digraph) GetStartStates() []string      { return g.starts }
func (g *digraph) GetGoalStates() []string       { return g.goals }
func (g *digraph) IsGoalState(state string) bool { return slices.Contains(g.goals, state) }
func (g *digraph) Estimate(state string) float64 { return g.h[state] }

func (g *digraph) GetSuccessors(state string) (steps []step) {
	for _, a := range g.arcs {
		if a.from == state {
			steps = append(steps, step{State: a.to, Action: a.name, Cost: a.cost})
		}
	}
	return steps
}

func (g *digraph) GetPredecessors(state string) (steps []step) {
	for _, a := range g.arcs {
		if a.to == state {
			steps = append(steps, step{State: a.from, Action: a.name, Cost: a.cost})
		}
	}
	return steps
}

// bellmanFord gives each state's distance from the sources.
func bellmanFord(sources []string, arcs []arc) map[string]float64 {
	distance := map[string]float64{}
	for _, source := range sources {
		distance[source] = 0
	}
	for range arcs {
		for _, a := range arcs {
			from, reached := distance[a.from]
			if to, known := distance[a.to]; reached && (!known || from+a.cost < to) {
				distance[a.to] = from + a.cost
			}
		}
	}
	return distance
}

func (g *digraph) toGoal(inSteps bool) map[string]float64 {
	var reversed []arc
	for _, a := range g.arcs {
		if inSteps {
			a.cost = 1
		}
		reversed = append(reversed, arc{from: a.to, to: a.from, cost: a.cost})
	}
	return bellmanFord(g.goals, reversed)
}

func (g *digraph) optimum(inSteps bool) float64 {
	best, toGoal := math.Inf(1), g.toGoal(inSteps)
	for _, start := range g.starts {
		if cost, ok := toGoal[start]; ok {
			best = min(best, cost)
		}
	}
	return best
}

// follow checks that a plan is a walk in the graph, and returns where it ends.
func (g *digraph) follow(t *testing.T, plan search.Plan[string, string]) string {
	t.Helper()
	at, cost := plan.States[0], 0.0
	for i, action := range plan.Actions {
		found := slices.IndexFunc(g.arcs, func(a arc) bool { return a.from == at && a.name == action })
		if found < 0 || g.arcs[found].to != plan.States[i+1] {
			t.Fatalf("%v is no walk in %v", plan, g.arcs)
		}
		at, cost = g.arcs[found].to, cost+g.arcs[found].cost
	}
	if cost != plan.Cost {
		t.Fatalf("%v costs %v", plan, cost)
	}
	return at
}

func (g *digraph) solve(t *testing.T, o options) result {
	t.Helper()
	if o.Algorithm.UsesHeuristic() {
		o.Heuristic = g
	}
	r, err := search.Solve(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-9 }

// funcs is a problem given by its functions.
type funcs[S comparable] struct {
	start S
	goal  func(S) bool
	next  func(S) []S
}

func (f funcs[S]) GetStartState() S         { return f.start }
func (f funcs[S]) IsGoalState(state S) bool { return f.goal(state) }

func (f funcs[S]) GetSuccessors(state S) (steps []search.Successor[S, int]) {
	for i, next := range f.next(state) {
		steps = append(steps, search.Successor[S, int]{State: next, Action: i, Cost: 1})
	}
	return steps
}

func counter(goal int, next func(int) int) funcs[int] {
	return funcs[int]{goal: func(n int) bool { return n == goal }, next: func(n int) []int { return []int{next(n)} }}
}

type cell struct{ x, y int }

// openGrid runs corner to corner, with moves in the order North, South, East, West.
func openGrid(size int) (funcs[cell], search.Heuristic[cell]) {
	next := func(c cell) []cell {
		return slices.DeleteFunc([]cell{{c.x, c.y + 1}, {c.x, c.y - 1}, {c.x + 1, c.y}, {c.x - 1, c.y}},
			func(n cell) bool { return min(n.x, n.y) < 0 || max(n.x, n.y) >= size })
	}
	return funcs[cell]{goal: func(c cell) bool { return c == cell{size - 1, size - 1} }, next: next},
		search.HeuristicFunc(func(c cell) float64 { return float64(2*(size-1) - c.x - c.y) })
}

// forward lists the algorithms that need no predecessors.
func forward() []search.Algorithm {
	return slices.DeleteFunc(search.Algorithms(), func(a search.Algorithm) bool { return a == search.Bidirectional })
}
