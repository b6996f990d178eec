package luabind_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const endlessSearch = `{start = 0, isGoalState = function() end, getSuccessors = function(n) return {{n + 1, "on"}} end}`

func TestDeadlineEndsAnything(t *testing.T) {
	for _, endless := range []string{
		"while true do pcall(function() while true do end end) end",
		"coroutine.wrap(function() while true do end end)()",
		`("a"):rep(3000):find(".-.-.-b")`,
		"while true do pcall(pac.solve, " + endlessSearch + ") end",
		`pac.patternDatabase{getGoalStates = function() return {0} end, getPredecessors = function(n) return {{n + 1, "on"}} end}(1)`,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		script, _ := luabind.Compile("test.lua", endless)
		if _, err := script.Load(ctx, luabind.Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("loading %s: %v", endless, err)
		}
		cancel()
		problem := load(t, counting+"function isGoalState() "+endless+" end", luabind.Options{})
		ctx, cancel = context.WithTimeout(t.Context(), 20*time.Millisecond)
		if r, err := search.Solve(ctx, problem, luabind.SearchOptions{}); err != nil || r.Limit != search.LimitTime {
			t.Errorf("searching %s: %+v, %v", endless, r, err)
		}
		cancel()
		wantValues(t, problem, map[string]string{"getStartState()": "{n=0}"})
	}
}

func TestMemoryLimitCoversLua(t *testing.T) {
	for _, greedy := range []string{
		"local s = 'x'; while true do s = s .. s end",
		"local t = {}; while true do t[#t + 1] = {x = #t} end",
		"local t = {}; for i = 1, 1e10 do t[i] = i end",
		"pcall(string.rep, 'x', 9e8)",
	} {
		ctx, stop := search.WithMemoryLimit(t.Context(), 60<<20)
		script, _ := luabind.Compile("test.lua", greedy)
		if _, err := script.Load(ctx, luabind.Options{}); !errors.Is(err, search.ErrMemoryLimit) {
			t.Errorf("%s: %v", greedy, err)
		}
		stop()
	}
}

func TestCloseLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	problem := load(t, counting+`held = {}
		function heuristic() held[#held + 1] = coroutine.wrap(function() coroutine.yield(0) end); return held[#held]() end`, luabind.Options{})
	if _, err := trySolve(t, problem); err != nil || runtime.NumGoroutine() <= before {
		t.Fatalf("no coroutine is suspended: %v", err)
	}
	if problem.Close(); runtime.NumGoroutine() > before {
		t.Errorf("%d goroutines, from %d", runtime.NumGoroutine(), before)
	}
}
