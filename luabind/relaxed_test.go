package luabind_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// randomRelaxation holds pac.relaxed to Bellman and Ford on a random graph. With rewards the graph has no cycles.
const randomRelaxation = `
	math.randomseed(%d)
	local isMax, N = %t, 12
	defaults = { objective = isMax and "max" or "min" }
	local sign, edges, goals, best = isMax and -1 or 1, {}, {}, {}
	for n = 1, N do
		edges[n], goals[n] = {}, math.random(5) == 1
		best[n] = goals[n] and 0 or math.huge
		for i = 1, (goals[n] or n == N) and 0 or math.random(0, 3) do
			edges[n][i] = { math.random(isMax and n + 1 or 1, N), math.random(isMax and -3 or 0, 5) }
		end
	end
	for _ = 1, N do for n = 1, N do for _, e in ipairs(edges[n]) do
		best[n] = math.min(best[n], sign * e[2] + best[e[1]])
	end end end
	function getStartState() return { n = 1, age = 0 } end
	function isGoalState(s) return goals[s.n] end
	function getSuccessors(s)
		local steps = {}
		for i, e in ipairs(edges[s.n]) do steps[i] = { { n = e[1], age = s.age + 1 }, i, e[2] } end
		return steps
	end
	local function simplify(s) return { n = s.n, age = 0 } end
	local whole = pac.relaxed { simplify = simplify }
	local cut = pac.relaxed { simplify = simplify, maxNodes = math.random(4) }
	for n = N, 1, -1 do
		assert(sign * whole { n = n, age = 7 } == best[n], "not exact")
		assert(sign * cut { n = n } <= best[n], "no bound")
	end
	local function consistent(s)
		for _, e in ipairs(edges[s.n]) do assert(sign * cut(s) <= sign * (e[2] + cut { n = e[1] }), "inconsistent") end
		assert(sign * whole(s) == best[s.n], "not exact in a search")
		return whole(s)
	end
	for n = 1, N do
		local found = pac.solve { start = { n = n, age = 0 }, heuristic = consistent, getStateKey = simplify }
		assert(sign * (found.cost or sign * math.huge) == best[n], "wrong plan")
	end`

func TestRelaxedAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range 200 {
		load(t, fmt.Sprintf(randomRelaxation, seed, seed%2 == 1), luabind.Options{})
	}
}

const relaxedLine = `
	local Class = { __index = { at = function(s) return s.n end } }
	local function new(n, age) return setmetatable({ n = n, age = age }, Class) end
	GOAL = 300
	function simplify(s) return new(s:at(), 0) end
	heuristic = pac.relaxed { simplify = simplify }
	function getStartState() return new(0, 0) end
	function isGoalState(s) return s:at() == GOAL end
	function getSuccessors(s) return { { new(s:at() + 1, s.age + 1), "on", 1 } } end`

func TestRelaxedFollowsEdits(t *testing.T) {
	t.Parallel()
	const show = "print(heuristic(getStartState()))"
	got, _ := printed(t, relaxedLine, show, "GOAL = 5", show, "function isGoalState(s) return s.n == 2 end", show)
	if got != "300 5 2" {
		t.Errorf("the estimates were %s", got)
	}
}

func TestRelaxedTablesAreSharedUntilTheProblemChanges(t *testing.T) {
	t.Parallel()
	isBuilt := false
	options := luabind.Options{Tables: new(luabind.TableCache), TableProgress: func(int64) { isBuilt = true }}
	for i, edit := range []string{"", " unrelated = 1", " GOAL = 200"} {
		isBuilt = false
		_, err := trySolve(t, load(t, relaxedLine+edit, options))
		if err != nil || isBuilt != (i != 1) {
			t.Errorf("after %q: built %t, error %v", edit, isBuilt, err)
		}
	}
}

func TestRelaxedServesThreadsAndSubmissions(t *testing.T) {
	t.Parallel()
	alone, _ := onThreads(t, relaxedLine, 1)
	together, _ := onThreads(t, relaxedLine, 3)
	if alone != together {
		t.Errorf("one thread saw %s, and three %s", alone, together)
	}
	const submission = `heuristic = pac.relaxed { simplify = function(s) return { n = s.n, age = 0 } end }`
	problem := submit(t, relaxedLine, submission, luabind.Options{})
	result, err := trySolve(t, problem)
	if err != nil || result.Cost != 300 || problem.SubmissionExpansions() != 300 {
		t.Errorf("cost %v, %d expansions, error %v", result.Cost, problem.SubmissionExpansions(), err)
	}
}

func TestRelaxedExplainsMistakes(t *testing.T) {
	t.Parallel()
	for fields, want := range map[string]string{
		"":                                  "needs the function simplify",
		"simplify = simplify, maxNodes = 0": "whole number above 0",
		"simplify = function() end":         "simplify returned a state that cannot be used",
		"simplify = heuristicOf":            "looked up by one of the functions that build it",
		"simplify = simplify, cost = function() return -1 end": "cost returned -1",
	} {
		const use = " function heuristicOf(s) return h(s) end h = pac.relaxed { %s } h(getStartState())"
		_, err := tryLoad(t, relaxedLine+fmt.Sprintf(use, fields), luabind.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func TestRelaxedProblemsAddUp(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script, with string
		cost         float64
		expanded     int64
	}{
		{"puzzles/msa.lua", "natural/msa_pairs.lua", 179, 126},
		{"fresh/hanoi4.lua", "natural/hanoi4_groups.lua", 41, 26_573},
	} {
		with := []*luabind.Script{must(luabind.CompileFile("../bench/" + c.with))}
		problem := load(t, string(must(os.ReadFile("../bench/"+c.script))), luabind.Options{With: with})
		result, err := search.Solve(t.Context(), problem, must(problem.SearchOptions("", "")))
		if err != nil || result.Status != search.Solved || result.Cost != c.cost || result.Expanded != c.expanded {
			t.Errorf("%s: cost %v in %d expansions, error %v", c.script, result.Cost, result.Expanded, err)
		}
	}
}

func TestRelaxedIsSoundBeyondASimplifiedGoal(t *testing.T) {
	t.Parallel()
	const fetchKey = `
		defaults = { objective = %q }
		function getStartState() return { n = 0, key = false } end
		function isGoalState(s) return s.n == 2 and s.key end
		function getSuccessors(s)
			local steps = {}
			for n = math.max(s.n - 1, 0), math.min(s.n + 1, 4) do
				steps[#steps + 1] = { { n = n, key = s.key or n == 4 }, n, %d }
			end
			return steps
		end
		heuristic = pac.relaxed { simplify = function(s) return { n = s.n, key = true } end }`
	for objective, amount := range map[string]int{"min": 1, "max": -1} {
		problem := load(t, fmt.Sprintf(fetchKey, objective, amount), luabind.Options{})
		v := must(search.Check(t.Context(), problem, must(problem.Heuristic("")), search.CheckOptions{}))
		if v.Admissible != search.Proved || (objective == "min" && v.Consistent != search.Proved) {
			t.Errorf("%s: admissible %v, consistent %v", objective, v.Admissible, v.Consistent)
		}
	}
}
