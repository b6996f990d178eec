package luabind_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// plain is a search of 14,400 states. A case defines visit.
const plain = `print("top level")
local side = 120
function make(x, y) return {x = x, y = y} end
function visit() return 1 end
function getStartState() return make(1, 1) end
function isGoalState(s) return s.x == side and s.y == side end
function getSuccessors(s)
  for _ = 1, 50 do end
  local out = {}
  if s.x < side then out[#out + 1] = {make(s.x + 1, s.y), "E", visit(s) + s.y % 3} end
  if s.y < side then out[#out + 1] = {make(s.x, s.y + 1), "N", 1 + s.x * s.y % 5} end
  return out
end
function slightHeuristic(s) return (side - s.x) / 8 end
`

// onThreads describes all that a user sees of a search.
func onThreads(t *testing.T, source string, threads int) (seen string, used search.Concurrency) {
	t.Helper()
	var printed bytes.Buffer
	problem := load(t, plain+source, luabind.Options{Stdout: &printed})
	options, err := problem.SearchOptions("astar", "slight")
	if err != nil {
		t.Fatal(err)
	}
	ctx := budget.WithThreads(t.Context(), budget.Threads{Count: threads, StartsAtOnce: true})
	r, err := search.Solve(ctx, problem, options)
	return fmt.Sprint(err, r.Status, r.Plan, r.Expanded, r.Generated, problem.Warnings(), &printed), r.Concurrency
}

func TestThreadsChangeNothingThatAUserSees(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ source, hindrance string }{
		"pure":   {},
		"prints": {source: `function visit(s) if s.x == s.y then print(s.x) end return 1 end`},
		"fails":  {source: `function visit(s) if s.x + s.y == 190 then error("at " .. s.x) end return 1 end`},
		"metatables": {source: `local P = {} P.__index = P
			function P:toll() return self.x % 4 end
			function make(x, y) return setmetatable({x = x, y = y}, P) end
			function visit(s) return s:toll() end`},
		"memoizes": {source: `local toll = pac.memoize(function(x) return x % 7 end)
			function visit(s) return toll(s.x) end`},
		"builds a database late": {source: `local far = pac.patternDatabase {
			  getGoalStates = function() print("building") return {0} end,
			  getPredecessors = function(n) return n < 200 and {{n + 1, "on", 1}} or {} end }
			function visit(s) return s.x > 90 and far(s.y) % 3 or 1 end`},
		"coroutines": {
			source:    `function visit(s) return coroutine.wrap(function() coroutine.yield(s.y % 2) end)() end`,
			hindrance: "test.lua:15: a callback calls 'wrap'",
		},
		"vouches for a cache": {source: `local cache = {} defaults = {threads = true}
			function visit(s) cache[s.x] = cache[s.x] or s.x % 5 return cache[s.x] end`},
		"declines":  {source: "defaults = {threads = false}", hindrance: "defaults.threads is false"},
		"rewards":   {source: `defaults = {objective = "max"} function slightHeuristic(s) return 9 * (240 - s.x - s.y) end`},
		"key":       {source: `function getStateKey(s) return {math.min(s.x, s.y), math.max(s.x, s.y)} end`},
		"dominance": {source: `function getDominance(s) return s.x, s.y end`},
		"counts": {
			source:    "local calls = 0\nfunction visit() calls = calls + 1 return calls % 3 end",
			hindrance: "test.lua:16: a callback changes 'calls'",
		},
		"starts counting late": {
			source:    "local calls = 0\nfunction visit(s) if s.x > 40 then calls = calls + 1 end return 1 end",
			hindrance: "test.lua:16: a callback changes 'calls'",
		},
		"draws": {
			source:    `math.randomseed(1) function visit() return math.random(1) end`,
			hindrance: "test.lua:15: a callback calls 'random'",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, _ := onThreads(t, c.source, 1)
			got, used := onThreads(t, c.source, 8)
			if got != want {
				t.Errorf("eight threads give\n%.300s\nand one\n%.300s", got, want)
			}
			if c.hindrance == "" && used.Hindrance != nil {
				t.Errorf("it was kept on one thread: %v", used.Hindrance)
			}
			if used.Hindrance != nil && !strings.HasPrefix(used.Hindrance.Error(), c.hindrance) {
				t.Errorf("the hindrance is %v", used.Hindrance)
			}
		})
	}
}

func TestForkRefusesAfterAnEffect(t *testing.T) {
	t.Parallel()
	const counter = "calls = 0\nfunction visit() calls = calls + 1 return 1 end"
	problem := load(t, plain+counter, luabind.Options{})
	defer problem.Begin(t.Context())()
	fork, err := problem.Fork(t.Context(), nil)
	if err != nil || !fork.IsCurrent() {
		t.Fatalf("before any effect: %v", err)
	}
	defer fork.Close()
	for range 2 { // A first call may set things up.
		problem.GetSuccessors(problem.GetStartState())
	}
	_, err = problem.Fork(t.Context(), nil)
	if err == nil || !strings.Contains(err.Error(), "test.lua:16") || fork.IsCurrent() {
		t.Errorf("after one: %v", err)
	}
}
