package luabind_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func smallBudget() luabind.Options {
	return luabind.Options{
		MaxMemory: 2 << 20,
		Funcs:     map[string]luabind.Func{"text": luabind.FuncOf(func(n int) string { return strings.Repeat("x", n) })},
		Functions: map[string]lua.LGFunction{"share": func(state *lua.LState) int { state.CheckTable(1); return 0 }},
	}
}

func TestSandboxHasAMemoryBudgetByDefault(t *testing.T) {
	t.Parallel()
	_, err := tryLoad(t, `pcall(string.rep, "x", 5e8)`, luabind.Options{})
	if !errors.Is(err, search.ErrMemoryLimit) {
		t.Error(err)
	}
}

// Each script holds 10 MB or more if it is let run to its end.
func TestEveryWayOfHoldingMemoryCounts(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		`f = pac.memoize(function(i) return i end) for i = 1, 2e5 do f(i) end`,
		`local s = "x" for i = 1, 24 do s = s .. s end`,
		`local t = {} for i = 1, 1e6 do t[i] = i end`,
		`local t = {} for i = 1, 1e6 do t[-i] = i end`,
		`local t for i = 1, 1e6 do t = {t} end`,
		`local t for i = 1, 1e6 do t = setmetatable({}, t) end`,
		`local f for i = 1, 1e6 do local g = f f = function() return g end end`,
		`t = {} local s = ("x"):rep(900) for i = 1, 2e4 do t[i] = s .. i end`,
		`t = {} for i = 1, 2e4 do t[i] = ("%99d%99d%99d%99d%99d%99d"):format(i, i, i, i, i, i) end`,
		`t = {} for i = 1, 200 do t[i] = ("x"):rep(1e5):sub(1, 10) end`,
		`t = {} for i = 1, 200 do t[i] = text(1e5) end`,
		`t = {} local s = ("x"):rep(1e5) for i = 1, 200 do t[i] = pac.key{s, i} end`,
		`t = {} for i = 1, 200 do t[i] = pac.set{8e5 + i} end`,
		`t = {} share(t) for i = 1, 200 do t[i] = ("x"):rep(1e5) end`,
		`t = {} for i = 1, 5e3 do t[i] = coroutine.wrap(print) end`,
		`t = {} for i = 1, 99 do t[i] = coroutine.wrap(function(s) coroutine.yield() end) t[i](("x"):rep(2e5)) end`,
		`local t = {} coroutine.wrap(function() for i = 1, 200 do t[i] = ("x"):rep(1e5) end end)()`,
		`local function f(n) local s = ("x"):rep(1e5) return n > 0 and f(n - 1) and s end f(200)`,
		`f = pac.memoize(function(i) return ("x"):rep(1e5) end) for i = 1, 200 do f(i) end`,
		`pac.solve{start = 0, maxNodes = 1e6, isGoalState = function() end,
		  getSuccessors = function(n) return {{n + 1, 1}} end}`,
	} {
		_, err := tryLoad(t, source, smallBudget())
		if !errors.Is(err, search.ErrMemoryLimit) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestGarbageAndSharingDoNotCount(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		`for i = 1, 200 do local s = ("x"):rep(3e5) .. i end`,
		`for i = 1, 2e5 do local t = {i, {}, function() return i end} end`,
		`t = {} local s = ("x"):rep(1e6) for i = 1, 1e3 do t[i] = s:sub(i) end`,
		`for i = 1, 1e3 do coroutine.wrap(function() coroutine.yield() end)() end`,
	} {
		if _, err := tryLoad(t, source, smallBudget()); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestOnlyTheGreedySearchStops(t *testing.T) {
	t.Parallel()
	const long = counting + "function isGoalState(s) return s.n == 2000 end\n"
	const junk = `("x"):rep(1e4)`
	for source, want := range map[string]search.Limit{
		`function heuristic(s, problem) problem.heuristicInfo.last = ` + junk + ` return 0 end`: "",
		`function heuristic(s, problem) problem.heuristicInfo[s.n] = ` + junk + ` return 0 end`: search.LimitMemory,
		`function getPlan() local t = {} for i = 1, 2000 do t[i] = ` + junk + ` end end`:        search.LimitMemory,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			problem := load(t, long+source, smallBudget())
			result, err := trySolve(t, problem)
			if err != nil || result.Limit != want || (want == "") != (result.Status == search.Solved) {
				t.Errorf("%s: %s %s, %v", source, result.Status, result.Limit, err)
			}
			again, err := search.Solve(t.Context(), problem, luabind.SearchOptions{})
			if err != nil || again.Cost != 2000 {
				t.Errorf("%s, afterwards: %s, %v", source, again.Status, err)
			}
		})
	}
}

func TestAClosedRuntimeIsFreed(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		`kept = coroutine.wrap(function() coroutine.yield() end) kept() function getPlan() return nil end`,
		`function getPlan(problem) kept = problem return pac.solve {}.actions end`,
	} {
		output := &strings.Builder{}
		held := weak.Make(output)
		problem, err := compiled(t, counting+source).Load(t.Context(), luabind.Options{Stdout: output})
		if err != nil {
			t.Fatal(err)
		}
		_, err = problem.Plan(t.Context(), luabind.SearchOptions{})
		problem.Close()
		const mostCollections = 20
		for i := 0; i < mostCollections && held.Value() != nil; i++ {
			runtime.GC()
		}
		if err != nil || held.Value() != nil {
			t.Errorf("%s: its output is still held, or %v", source, err)
		}
	}
}
