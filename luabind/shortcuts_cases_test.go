package luabind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/scripts"
	"github.com/pacrepl/pacrepl/search"
)

func TestAMemoAnswersAsItsFunctionWould(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ source, want string }{
		"any number of classes": {`
			local cost, wrong = pac.memoize(function(o) return o:cost() end), 0
			for i = 1, 300 do
				local class = { __index = { cost = function() return i end } }
				if cost(setmetatable({}, class)) ~= i then wrong = wrong + 1 end
			end
			print(wrong)`, "0"},
		"classes that look alike": {`
			local Cat, Dog = {}, {}
			local isCat = pac.memoize(function(o) return getmetatable(o) == Cat end)
			print(isCat(setmetatable({}, Cat)), isCat(setmetatable({}, Dog)))`, "true false"},
		"one table twice": {`
			local same, t = pac.memoize(rawequal), {}
			print(same(t, t), same({}, {}))`, "true false"},
		"a change that it makes itself": {`
			local scale = 1
			local f = pac.memoize(function(n) if n == 0 then scale = 2 end return n * scale end)
			print(f(1), f(0), f(1))`, "1 0 2"},
		"equal arguments get one table": {`
			local town = pac.memoize(function() return {} end)
			town({ row = 1, col = 2 }).name = "Elm"
			print(town({ col = 2, row = 1 }).name)`, "Elm"},
		"more memos than watchers": {`
			local towns = {}
			for i = 1, 40 do towns[i] = pac.memoize(function() return {} end) towns[i]().n = i end
			print(towns[1]().n, towns[35]().n, towns[40]().n)`, "1 35 40"},
	} {
		got, _ := printed(t, c.source)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAMemoThatCannotRememberSaysSo(t *testing.T) {
	t.Parallel()
	got, warnings := printed(t, `calls = 0 local f = pac.memoize(function(n) calls = calls + 1 return n end)
		print(f(1), f(1), f(1), calls)`)
	if got != "1 1 1 3" || len(warnings) != 1 || !strings.Contains(warnings[0], "called every time") {
		t.Errorf("a counter gives %s, and %q", got, warnings)
	}
	for _, body := range []string{"ids = (ids or 0) + 1 return ids", "return math.random()"} {
		_, err := tryLoad(t, "local f = pac.memoize(function() "+body+" end) f() f()", luabind.Options{})
		if err == nil || !strings.Contains(err.Error(), "two answers for the same arguments") {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestKeysDoNotDependOnWhatWasPackedFirst(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, `
		local late, early = pac.key { keyOrderB = 1 }, pac.key { keyOrderA = 1 }
		local innerLate, innerEarly = pac.key { { keyOrderD = 1 } }, pac.key { { keyOrderC = 1 } }
		print(early < late, innerEarly < innerLate, pac.key { a = 1, b = 2 } == pac.key { b = 2, a = 1 })`)
	if got != "true true true" {
		t.Error(got)
	}
}

func TestAStateThatIsNeverExpandedCostsNoMemory(t *testing.T) {
	for _, endless := range []string{
		"local t = {} while true do t[#t + 1] = {} end",
		"local f while true do local g = f f = function() return g end end",
		"local s = ('x'):rep(9e8)",
	} {
		problem := load(t, counting+"function getSuccessors() "+endless+" end", luabind.Options{Trusted: true})
		ctx, stop := budget.WithMemoryLimit(t.Context(), 600<<20)
		fork, err := problem.Fork(ctx, nil)
		if err != nil {
			t.Fatal(err)
		}
		fallible := fork.Problem.(search.Fallible)
		end := fallible.Begin(ctx)
		fork.Problem.GetSuccessors(problem.GetStartState())
		if fallible.Err() == nil || ctx.Err() != nil {
			t.Errorf("%s: the fork ends with %v, and the search with %v", endless, fallible.Err(), ctx.Err())
		}
		end()
		fork.Close()
		stop()
	}
}

// solveBuiltIn runs a built-in script with its default heuristic, on threads.
func solveBuiltIn(t *testing.T, name string, options luabind.Options) (memoHits, sharedDatabases int) {
	t.Helper()
	script, err := luabind.CompileFS(scripts.Files, name+".lua")
	if err != nil {
		t.Fatal(err)
	}
	return solveOnThreads(t, name, script, options)
}

func solveOnThreads(
	t *testing.T, name string, script *luabind.Script, options luabind.Options,
) (memoHits, sharedDatabases int) {
	t.Helper()
	problem, err := script.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer problem.Close()
	searchOptions, err := problem.SearchOptions("astar", "")
	if err != nil {
		t.Fatal(err)
	}
	searchOptions.MaxNodes = 300
	ctx := budget.WithThreads(t.Context(), budget.Threads{Count: 2, StartsAtOnce: true})
	r, err := search.Solve(ctx, problem, searchOptions)
	if err != nil || r.Threads != 2 || r.Hindrance != nil || len(problem.Warnings()) > 0 {
		t.Errorf("%s: %s", name, fmt.Sprint(err, r.Concurrency, problem.Warnings()))
	}
	return problem.ShortcutsTaken()
}

func TestTheBenchmarksRunOnThreads(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"fresh/hanoi4", "fresh/klotski", "fresh/watersort", "workloads/fifteen"} {
		script, err := luabind.CompileFile("../bench/" + name + ".lua")
		if err != nil {
			t.Fatal(err)
		}
		solveOnThreads(t, name, script, luabind.Options{})
	}
}

func TestBuiltInScriptsTakeTheirShortcuts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"corners", "pancakes", "position", "sokoban"} {
		solveBuiltIn(t, name, luabind.Options{})
	}
	memoHits, _ := solveBuiltIn(t, "food", luabind.Options{})
	if memoHits == 0 {
		t.Error("food's memos remembered nothing")
	}
	tables := new(luabind.TableCache)
	for row, tiles := range []string{"8 0 6 5 4 7 2 3 1", "3 1 2 6 4 5 7 8 0"} {
		_, shared := solveBuiltIn(t, "puzzle", luabind.Options{Tables: tables, Params: map[string]string{"tiles": tiles}})
		if shared != 2*row {
			t.Errorf("row %d found %d of its two databases built", row+1, shared)
		}
	}
}
