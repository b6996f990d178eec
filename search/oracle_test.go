package search_test

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

const randomGraphs = 1500

func TestEveryAlgorithmKeepsItsGuarantee(t *testing.T) {
	for _, algorithm := range search.Algorithms() {
		t.Run(string(algorithm), func(t *testing.T) {
			for seed := range uint64(randomGraphs) {
				g := randomGraph(seed)
				o := options{Algorithm: algorithm, Ties: []search.Ties{search.FIFO, search.Deep}[seed/2%2]}
				r, optimum := g.solve(t, o), g.optimum(false)
				if math.IsInf(optimum, 1) {
					if r.Status != search.Unsolvable {
						t.Fatalf("seed %d: %s with no path", seed, r.Status)
					}
					continue
				}
				if r.Status != search.Solved || !slices.Contains(g.starts, r.States[0]) || !g.IsGoalState(g.follow(t, r.Plan)) {
					t.Fatalf("seed %d: %+v", seed, r)
				}
				kept := r.Guarantee == search.NoGuarantee
				switch algorithm {
				case search.UCS, search.Bidirectional:
					kept = r.Guarantee == search.Optimal && near(r.Cost, optimum)
				case search.AStar, search.IDAStar, search.Anytime, search.DFBnB:
					kept = r.Guarantee == search.OptimalIfAdmissible && near(r.Cost, optimum)
				case search.BFS, search.IDDFS:
					kept = r.Guarantee == search.FewestSteps && float64(len(r.Actions)) == g.optimum(true)
				case search.WeightedAStar:
					kept = r.Guarantee == search.Bounded && r.LowerBound <= optimum+1e-9 && r.Cost <= 2*r.LowerBound+1e-9
				default:
				}
				if !kept {
					t.Fatalf("seed %d: optimum %v, got %+v", seed, optimum, r)
				}
			}
		})
	}
}

func TestSteppingGivesWhatSolvingGives(t *testing.T) {
	for _, algorithm := range search.Algorithms() {
		for seed := range uint64(100) {
			g, o := randomGraph(seed), options{Algorithm: algorithm}
			whole, _ := search.Solve(t.Context(), g, o)
			s, _ := search.New(g, o)
			for steps := int64(1); s.Step(t.Context(), 1); steps++ {
				if r, _ := s.Result(); r.Expanded != steps || r.Status != search.Running {
					t.Fatalf("%s, seed %d: %+v after %d steps", algorithm, seed, r, steps)
				}
			}
			if stepped, _ := s.Result(); !reflect.DeepEqual(stepped.Plan, whole.Plan) || stepped.Expanded != whole.Expanded {
				t.Fatalf("%s, seed %d: %+v, want %+v", algorithm, seed, stepped, whole)
			}
		}
	}
}

func TestCostsAgreeWithBellmanFord(t *testing.T) {
	for seed := range uint64(randomGraphs) {
		g := randomGraph(seed)
		table, err := search.Costs(t.Context(), g, options{})
		if err != nil {
			t.Fatal(err)
		}
		want := bellmanFord(g.starts, g.arcs)
		if got := maps.Collect(table.All()); !maps.EqualFunc(got, want, near) {
			t.Fatalf("seed %d: %v, want %v", seed, got, want)
		}
		cost, ok := table.Cost("1")
		if wanted, reached := want["1"]; ok != reached || !near(cost, wanted) {
			t.Fatalf("seed %d: Cost gives %v, %v", seed, cost, ok)
		}
	}
}

// optimalPlans tries every simple path.
func (g *digraph) optimalPlans() (plans []string) {
	optimum := g.optimum(false)
	var walk func(states []string, plan string, cost float64)
	walk = func(states []string, plan string, cost float64) {
		at := states[len(states)-1]
		if g.IsGoalState(at) {
			if near(cost, optimum) {
				plans = append(plans, plan)
			}
			return
		}
		for _, s := range g.GetSuccessors(at) {
			if !slices.Contains(states, s.State) {
				walk(append(states, s.State), plan+" "+s.Action, cost+s.Cost)
			}
		}
	}
	for _, start := range slices.Compact(slices.Clone(g.starts)) {
		walk([]string{start}, start, 0)
	}
	slices.Sort(plans)
	return plans
}

func TestAllPlansAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(randomGraphs) {
		g := randomGraph(seed)
		want := g.optimalPlans()
		var got []string
		for _, plan := range g.solve(t, options{Algorithm: search.AStar, AllPlans: 10000}).Plans {
			got = append(got, strings.Join(append(plan.States[:1], plan.Actions...), " "))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("seed %d: %q, want %q", seed, got, want)
		}
		if count := g.solve(t, options{Algorithm: search.UCS, AllPlans: 1}).PlanCount; count != nil && count.Int64() != int64(len(want)) {
			t.Fatalf("seed %d: counted %v, want %d", seed, count, len(want))
		}
	}
}

func TestCheckAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(randomGraphs) {
		g := randomGraph(seed)
		if seed%3 == 0 {
			g.h["1"] += float64(seed % 4)
		}
		var unitArcs []arc
		for _, a := range g.arcs {
			if !g.IsGoalState(a.from) {
				unitArcs = append(unitArcs, arc{from: a.from, to: a.to, cost: 1})
			}
		}
		depth, toGoal := bellmanFord(g.starts, unitArcs), g.toGoal(false)
		count := map[search.ViolationKind]int{}
		nearest := map[search.ViolationKind]float64{search.Inadmissible: 99, search.Inconsistent: 99}
		note := func(kind search.ViolationKind, state string) {
			count[kind]++
			nearest[kind] = min(nearest[kind], depth[state])
		}
		for state := range depth {
			if cost, ok := toGoal[state]; ok && g.h[state] > cost+1e-9 {
				note(search.Inadmissible, state)
			}
			for _, s := range g.GetSuccessors(state) {
				if !g.IsGoalState(state) && g.h[state] > s.Cost+g.h[s.State]+1e-9 {
					note(search.Inconsistent, state)
				}
			}
		}
		v, err := search.Check(t.Context(), g, g, search.CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		sound := len(count) == 0 && !math.IsInf(g.optimum(false), 1)
		if !v.Complete || v.States != len(depth) || v.InadmissibleStates != count[search.Inadmissible] ||
			v.InconsistentEdges != count[search.Inconsistent] || (v.Finding() == search.Proved) != sound {
			t.Fatalf("seed %d: %+v, want %v", seed, v, count)
		}
		for kind, steps := range nearest {
			if i := slices.IndexFunc(v.Violations, func(x search.Violation[string, string]) bool { return x.Kind == kind }); i >= 0 {
				x := v.Violations[i]
				g.follow(t, x.Onward)
				if g.follow(t, x.Path) != x.State || float64(len(x.Path.Actions)) != steps || x.Onward.Cost+x.NextH >= x.H {
					t.Fatalf("seed %d: %+v is not the nearest counterexample", seed, x)
				}
			}
		}
		if sound {
			expanded, effort := int(g.solve(t, options{Algorithm: search.AStar}).Expanded), v.Quality.Effort
			if expanded < effort.AtLeast || expanded > effort.AtMost {
				t.Fatalf("seed %d: A* expanded %d, outside %v", seed, expanded, effort)
			}
		}
	}
}
