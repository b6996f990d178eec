package luabind_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func TestFaultsAreNamed(t *testing.T) {
	t.Parallel()
	successor := func(step string) string { return "function getSuccessors(s) return {" + step + "} end" }
	for source, want := range map[string]string{
		"function getSuccessors(s)\n return s.food.x end":                                                    "test.lua:5: attempt to index field 'food' (a nil value)\n  5 | return s.food.x end\nin getSuccessors, called with state {n=0}\nstack traceback:",
		"function getSuccessors(s) s.n = 9; return {} end":                                                   "test.lua:4: getSuccessors changed the state it was given, to {n=9}",
		"function isGoalState(s) s.seen = true end":                                                          "isGoalState changed the state",
		"function heuristic(s) kept = s; s.n = nil; return 0 end":                                            "heuristic changed the state",
		"function getStartState() return {n = 0, v = {1}} end function isGoalState(s) table.remove(s.v) end": "isGoalState changed the state",
		"function heuristic(s) return 0/0 end":                                                               "heuristic returned nan as its estimate",
		"function heuristic(s) return -1 end":                                                                "heuristic returned -1 as its estimate",
		"function heuristic(s) end":                                                                          "heuristic returned nil as its estimate",
		"function heuristic(s) error({code = 7}) end":                                                        "test.lua:4: error: {code=7}",
		"function getSuccessors(s) end":                                                                      "must return a list of {state, action, cost}, but returned nil",
		"isGoalState = nil":                                                                                  "isGoalState is not defined",
		"defaults = {algorithm = 'bfs'}":                                                                     `unknown key "algorithm"; choose from algo`,
		"defaults = {heuristic = 'best'}":                                                                    `unknown heuristic "best"; choose from null`,
		"function best() return 0 end defaults = {heuristic = 'best'}":                                       "or name that function bestHeuristic",
		"function getPlan() return {'up', 'down'} end":                                                       `action 2, "down", is not legal`,
		"function getPlan() return {'up'} end":                                                               "does not end at a goal",
		"function heuristic(s) return pac.solve{isGoalState = function(t)\nreturn t.a.b end}.cost end":       "test.lua:5: attempt to index field 'a'",
		"function heuristic(s) return pac.solve{heuristic = heuristic}.cost end":                             "nested more than 100 deep",
		successor("{n = 1}"):                                                                                 "but item 1 is {n=1}",
		successor("[2] = {1, 'a'}"):                                                                          "no gaps or names, but it has the key 2",
		successor("{1, 'a', '2'}"):                                                                           `returned "2" as a cost`,
		successor("{1, 'a', cost = 2}"):                                                                      "the cost third",
		successor("{1, print}"):                                                                              "action is a function",
		successor("{{a = {0, 0/0}}, 'a'}"):                                                                   "state.a[2] is NaN",
		successor("{{['b c'] = print}, 'a'}"):                                                                `state["b c"] is a function`,
		"local t = {a = {}}; t.a.b = t\n" + successor("{t, 'a'}"):                                            "state.a.b leads back to state, a cycle",
		"local t = {}; for _ = 1, 300 do t = {t} end\n" + successor("{t, 'a'}"):                              "nested more than 200 deep",
		"local t = {}; for _ = 1, 60 do t = {t, t} end\n" + successor("{t, 'a'}"):                            "over the limit of 16 MB",
	} {
		if _, err := trySolve(t, load(t, counting+source, luabind.Options{})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v\nwant %s", source, err, want)
		}
	}
}

func TestErrorsWorkWithIsAndAs(t *testing.T) {
	t.Parallel()
	_, err := trySolve(t, load(t, counting+`function getSuccessors(s) return {{1, "a", -2}} end`, luabind.Options{}))
	fault, ok := errors.AsType[*luabind.Error](err)
	if !ok || !errors.Is(err, search.ErrNegativeCost) || fault.File != "test.lua" || fault.Line != 4 || fault.Callback != "getSuccessors" || fault.State.String() != "{n=0}" {
		t.Errorf("%#v", err)
	}
	if _, err := luabind.Compile("a.lua", "if x then"); !errors.Is(err, luabind.ErrIncomplete) {
		t.Error(err)
	}
}

func TestCheckReportsFaultsOfTheScript(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]search.ViolationKind{
		`function getSuccessors(s) s.n = s.n + 1; return {{s, "up"}} end`:       search.Mutation,
		`function getSuccessors(s) return {{{n = s.n + 1}, "up", 1 - s.n}} end`: search.NegativeCost,
		`function getSuccessors(s) return {{{n = math.random(3)}, "any"}} end`:  search.Nondeterministic,
		`function heuristic(s) return s.n == 1 and math.huge or 0 end`:          search.Inadmissible,
		`function heuristic(s) return 1 end`:                                    search.Inadmissible,
	} {
		problem := load(t, counting+source, luabind.Options{})
		heuristic, _ := problem.Heuristic("")
		if v, err := search.Check(t.Context(), problem, heuristic, search.CheckOptions{}); err != nil || len(v.Violations) == 0 || v.Violations[0].Kind != want {
			t.Errorf("%s: %+v, %v", source, v, err)
		}
	}
}

func TestLikelyMistakesGiveWarnings(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"local function heuristic(s) return 0 end":                                                       "test.lua: heuristic is never used",
		"function manhattan_heuristic(s) return 0 end":                                                   "test.lua: manhattan_heuristic is never used",
		"local function heuristic(s) return 0 end options = {heuristic = heuristic}":                     "",
		"local OTHER = {n = -1}\nfunction isGoalState(s) return s == OTHER or pac.equal(s, {n = 3}) end": "",
	} {
		problem := load(t, counting+source, luabind.Options{})
		_, err := trySolve(t, problem)
		if got := strings.Join(problem.Warnings(), "\n"); err != nil || !strings.HasPrefix(got, want) || (want == "") != (got == "") {
			t.Errorf("%s: %q, %v", source, got, err)
		}
	}
}

func TestStatesAreComparedByValue(t *testing.T) {
	t.Parallel()
	r := solve(t, counting+`function isGoalState(s) return s.n == 5 end
		function getSuccessors(s) return {{{n = (s.n + 1) % 3}, "on"}} end`)
	if r.Status != search.Unsolvable || r.Expanded != 3 {
		t.Errorf("%+v", r)
	}
	wantValues(t, load(t, "", luabind.Options{}), map[string]string{
		"pac.equal({a = 1, b = {2}}, {b = {2}, a = 1})":      "true",
		"pac.equal({0}, {-0}), pac.equal({1}, {'1'})":        "true false",
		"pac.equal({1, nil, 3}, {[3] = 3, [1] = 1})":         "true",
		"pac.equal({[{1}] = 2}, {[{1}] = 2})":                "true",
		"pac.equal({}, pac.set()), pac.equal(nil, nil)":      "false true",
		"pac.key({x = 1, y = 2}) == pac.key({y = 2, x = 1})": "true",
	})
}

func TestKeptTablesAreNeverReused(t *testing.T) {
	t.Parallel()
	r := solve(t, counting+`local kept = {}
		function isGoalState(s)
			if s.n % 7 == 0 then kept[s.n] = s end
			for n, state in pairs(kept) do assert(state.n == n) end
			return s.n == 500
		end`)
	if r.Cost != 500 {
		t.Errorf("%+v", r)
	}
}

func TestMetatablesComeBack(t *testing.T) {
	t.Parallel()
	for name, class := range map[string]string{
		"one class":        "Even",
		"a class by value": "n % 2 == 0 and Even or Odd",
		"a fresh one each": "{__index = {parity = function() return n % 2 end}}",
	} {
		r := solve(t, fmt.Sprintf(`
			local Even = {__index = {parity = function(self) return self.n %% 2 end}}
			local Odd = {__index = {parity = function() return 1 end}}
			local function new(n) return {n = n, inner = setmetatable({n = n}, %s), plain = {}} end
			function getStartState() return new(0) end
			function isGoalState(s)
				assert(s.inner:parity() == s.n %% 2 and getmetatable(s) == nil and getmetatable(s.plain) == nil)
				return s.n == 400
			end
			function getSuccessors(s) return {{new(s.n + 1), "up"}, {new(0), "back"}} end`, class))
		if r.Expanded != 400 {
			t.Errorf("%s: %+v", name, r.Stats)
		}
	}
}

func TestDefaultHeuristic(t *testing.T) {
	t.Parallel()
	const a, b = "function aHeuristic() return 0 end\n", "function bHeuristic() return 0 end\n"
	for source, want := range map[string]string{
		"": "<nil>", a: "a", a + b: "<nil>", a + "heuristic = aHeuristic": "heuristic",
		a + b + "heuristic = aHeuristic; defaults = {heuristic = 'bHeuristic'}": "b",
	} {
		if h, err := load(t, source, luabind.Options{}).Heuristic(""); err != nil || fmt.Sprint(h) != want {
			t.Errorf("%q: %v, %v", source, h, err)
		}
	}
}

func TestHeuristicCanUseTheProblem(t *testing.T) {
	t.Parallel()
	r := solve(t, counting+`function getSuccessors(s) return {{{n = s.n + 1}, "up"}, {{n = s.n + 2}, "jump", 3}} end
		function heuristic(s, problem)
			assert(problem.getStartState().n == 0 and problem:isGoalState({n = 3}) and problem:getSuccessors(s)[1][3] == 1)
			assert(problem:getCostOfActions({"jump", "up"}) == 4 and problem.getCostOfActions({"fly"}) == math.huge)
			problem.heuristicInfo.calls = (problem.heuristicInfo.calls or 0) + 1
			return pac.solve(problem, {start = s, maxNodes = 20}).cost or math.huge
		end`)
	if r.Cost != 3 || r.Expanded != 3 {
		t.Errorf("%+v", r)
	}
}

func TestSeveralStarts(t *testing.T) {
	t.Parallel()
	if r := solve(t, counting+"function getStartStates() return {{n = 0}, {n = 2}} end"); r.Cost != 1 || r.States[0].String() != "{n=2}" {
		t.Errorf("%+v", r)
	}
}

func TestPlanCountsAndLimitsItsSearches(t *testing.T) {
	t.Parallel()
	if r := solve(t, counting+"function getPlan() pac.solve{}; return pac.solve{}.actions end"); r.Cost != 3 || r.Expanded != 6 {
		t.Errorf("%+v", r)
	}
	if r := solve(t, counting+"function getPlan() while true do pcall(pac.solve, {}) end end"); r.Limit != search.LimitNodes || r.Expanded != 10_000 {
		t.Errorf("%+v", r)
	}
}
