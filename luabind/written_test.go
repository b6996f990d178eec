package luabind_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func textbook(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile("testdata/textbook.lua")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// traced prepares a search, and lists its expansions as it makes them.
func traced(t *testing.T, p *luabind.Problem, algorithm string, order *[]luabind.Value) luabind.SearchOptions {
	t.Helper()
	options, err := p.SearchOptions(algorithm, "")
	if err != nil {
		t.Fatal(err)
	}
	options.Observer.Expanded = func(n search.Node[luabind.Value], _ []luabind.Successor) {
		*order = append(*order, n.State)
	}
	return options
}

func TestTextbookSearchesExpandAsTheEngineDoes(t *testing.T) {
	t.Parallel()
	pairs := map[string]string{"depthFirst": "dfs", "breadthFirst": "bfs", "uniformCost": "ucs", "aStarSearch": "astar"}
	for _, script := range []string{"position", "corners", "graph", "jugs"} {
		p := load(t, builtIn(t, script), luabind.Options{With: []*luabind.Script{compiled(t, textbook(t))}})
		for own, model := range pairs {
			var got, want []luabind.Value
			found, err := search.Solve(t.Context(), p, traced(t, p, own, &got))
			best, _ := search.Solve(t.Context(), p, traced(t, p, model, &want))
			isSame := slices.Equal(got, want) && slices.Equal(found.Actions, best.Actions) && found.Cost == best.Cost
			if err != nil || !isSame || found.Expanded != best.Expanded || found.Guarantee != search.NoGuarantee {
				t.Errorf("%s, %s: %v, %+v; want %+v", script, own, err, found.Stats, best.Stats)
			}
		}
	}
}

func TestWrittenSearchesAreSteppedSideBySide(t *testing.T) {
	t.Parallel()
	p := load(t, builtIn(t, "corners")+textbook(t), luabind.Options{})
	var orders [3][]luabind.Value
	var searches []*search.Search[luabind.Value, luabind.Value]
	for i := range orders {
		s, _ := search.New(p, traced(t, p, "breadthFirst", &orders[i]))
		searches = append(searches, s)
	}
	for turn := 1; turn <= 20; turn++ {
		searches[0].Step(t.Context(), 1)
		wantValues(t, p, map[string]string{"#getSuccessors(getStartState()) > 0": "true"})
		searches[1].Step(t.Context(), 3)
		if len(orders[0]) != turn || len(orders[1]) != 3*turn {
			t.Fatalf("after %d turns: %d and %d expansions", turn, len(orders[0]), len(orders[1]))
		}
	}
	waiting := slices.Collect(searches[0].Frontier())
	if len(waiting) == 0 || waiting[0].State != orders[1][20] {
		t.Errorf("the frontier is %v, but %v is next", waiting, orders[1][20])
	}
	for _, s := range searches {
		s.Step(t.Context(), math.MaxInt64)
	}
	if !slices.Equal(orders[0], orders[2]) || !slices.Equal(orders[1], orders[2]) {
		t.Error("stepping changed the order")
	}
}

func TestWhatAWrittenSearchMayDo(t *testing.T) {
	t.Parallel()
	const frame = counting + `defaults = { algo = "mine" }
		function heuristic(s) return 3 - s.n end
		local function after(problem, s) return problem.getSuccessors(s)[1][1] end
		function mineSearch(problem, h) local s, plan = problem.getStartState(), { "up", "up", "up" } %s end`
	wantOutcomes(t, frame, map[string]string{
		"return plan":                    "cost 3",
		"return":                         "unsolvable",
		"return {}":                      "unsolvable",
		"return false":                   "unsolvable",
		"return { 'up' }":                "test.lua:7: mineSearch returned a plan that does not end at a goal",
		"return { 'down' }":              `action 1, "down", is not legal`,
		"return 3":                       "must return a list of actions",
		"s.parent = s after(problem, s)": "test.lua:6: the state {n=0} has been changed",
		"coroutine.yield()":              "outside a coroutine",
		"error('oops')":                  "test.lua:7: oops",
		"while 1 do pcall(after, problem, s) end":                            "limit",
		"while 1 do coroutine.wrap(after)(problem, s) end":                   "limit",
		"assert(after(problem, s) == after(problem, { n = 0 })) return plan": "cost 3",
		"assert(({ [s] = 1 })[problem:getStartState()]) return plan":         "cost 3",
		"assert(h(s, problem) == 3 and h { n = 9 - 7 } == 1) return plan":    "cost 3",
		"assert(not coroutine.running()) return plan":                        "cost 3",
		"return pac.solve(problem, { heuristic = h }).actions":               "cost 3",
		"assert(problem.getCostOfActions(plan) == 3) return plan":            "cost 3",
	})
}

func TestGetPlanCountsItsOwnExpansionsAndItsSearches(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]int64{
		"return breadthFirstSearch(problem)":                                 3,
		"return pac.solve { algo = 'breadthFirst' }.actions":                 3,
		"return pac.solve(problem).actions":                                  3,
		"breadthFirstSearch(problem) return pac.solve {}.actions":            6,
		"problem.getCostOfActions { 'up' } return { 'up', 'up', 'up' }":      0,
		"problem.getSuccessors { n = 7 } return breadthFirstSearch(problem)": 4,
	} {
		found := solve(t, counting+textbook(t)+"function getPlan(problem) "+body+" end")
		if found.Cost != 3 || found.Expanded != want {
			t.Errorf("%s: cost %v, %d expansions; want %d", body, found.Cost, found.Expanded, want)
		}
	}
}

func TestAPlanBeginsAtTheStartThatWasSearched(t *testing.T) {
	t.Parallel()
	const twoStarts = `
		function getStartStates() return { "dear", "cheap" } end
		function isGoalState(s) return s == "goal" end
		function getSuccessors(s) return { { "goal", "go", s == "dear" and 9 or 1 } } end
	`
	for body, want := range map[string]float64{"uniformCostSearch(problem)": 9, "pac.solve {}.actions": 1} {
		found := solve(t, twoStarts+textbook(t)+"function getPlan(problem) return "+body+" end")
		if found.Cost != want {
			t.Errorf("%s: cost %v from %v; want %v", body, found.Cost, found.States, want)
		}
	}
}

func TestABuiltInAlgorithmKeepsItsName(t *testing.T) {
	t.Parallel()
	p := load(t, counting+"function bfsSearch() end function helper() end", luabind.Options{})
	for name, want := range map[string]search.Status{"bfs": search.Solved, "bfsSearch": search.Unsolvable} {
		options, _ := p.SearchOptions(name, "")
		found, err := search.Solve(t.Context(), p, options)
		if err != nil || found.Status != want {
			t.Errorf("%s: %v, %v", name, found.Status, err)
		}
	}
	_, _, err := p.Algorithm("helper")
	if err == nil || !strings.HasSuffix(err.Error(), "own bfsSearch") {
		t.Error(err)
	}
}
