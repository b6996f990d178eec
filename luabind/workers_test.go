package luabind_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// countingScript vouches for its counter, so each thread has its own, and the original's shows what it was spared.
const countingScript = `
defaults = { threads = true }
local counted = pac.param("counted", "")
calls = 0
local function count(name) if name == counted then calls = calls + 1 end end
local function stepsFrom(n)
  if n > 3000 then return {} end
  return { { 2 * n, "even", 1 + n % 2 }, { 2 * n + 1, "odd", 1 + n % 3 } }
end
function getStartState() return 1 end
function isGoalState(n) return n == 5999 end
function getSuccessors(n) count("successors") return stepsFrom(n) end
function getStateKey(n) count("key") return n end
function getDominance(n) count("dominance") return n, 1 end
function zeroHeuristic() return 0 end
relaxedHeuristic = pac.relaxed {
  simplify = function(n) return n end,
  cost = function(_, _, cost) count("cost") return cost / 2 end,
}
databaseHeuristic = pac.patternDatabase {
  getGoalStates = function() return { 1 } end,
  getPredecessors = function(n) count("predecessors") return stepsFrom(n) end,
}`

// countCalls returns a search's answer, and how often the original runtime ran one callback.
func countCalls(t *testing.T, algorithm, heuristic, counter string, threads int) (answer string, calls int) {
	t.Helper()
	ctx := budget.WithThreads(t.Context(), budget.Threads{Count: threads, StartsAtOnce: true})
	var printed strings.Builder
	letWorkersRun := func(int64) { runtime.Gosched() }
	p, err := compiled(t, countingScript).Load(ctx, luabind.Options{
		Stdout: &printed, Tables: new(luabind.TableCache), TableProgress: letWorkersRun,
		OptionalParams: map[string]string{"counted": counter},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	options, err := p.SearchOptions(algorithm, heuristic)
	if err != nil {
		t.Fatal(err)
	}
	options.Observer.Progress = func(search.Stats, float64) { runtime.Gosched() }
	r, err := search.Solve(ctx, p, options)
	if err != nil {
		t.Fatal(err)
	}
	if _, err = p.Eval(ctx, "print(calls)"); err != nil {
		t.Fatal(err)
	}
	calls, err = strconv.Atoi(strings.TrimSpace(printed.String()))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(r.Status, r.Plan, r.Expanded, r.Generated), calls
}

func TestWorkersSpareTheOriginalEachKindOfCall(t *testing.T) {
	for _, c := range []struct{ algorithm, heuristic, counter string }{
		{"idastar", "zero", "successors"},
		{"idastar", "zero", "key"},
		{"astar", "zero", "key"},
		{"astar", "zero", "dominance"},
		{"astar", "relaxed", "cost"},
		{"greedy", "database", "predecessors"},
	} {
		want, alone := countCalls(t, c.algorithm, c.heuristic, c.counter, 1)
		helped := alone
		for try := 0; try < 200 && helped == alone; try++ { // A busy machine may give the workers no turn.
			var got string
			got, helped = countCalls(t, c.algorithm, c.heuristic, c.counter, 3)
			if got != want {
				t.Fatalf("%v: one thread gives %s, and three %s", c, want, got)
			}
		}
		if helped >= alone {
			t.Errorf("%v: the original made %d calls alone, and %d with workers", c, alone, helped)
		}
	}
}
