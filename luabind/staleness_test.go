package luabind_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

// printed runs each line at a prompt, and returns all that they print.
func printed(t *testing.T, lines ...string) (output string, warnings []string) {
	t.Helper()
	var out strings.Builder
	problem := load(t, lines[0], luabind.Options{Stdout: &out})
	for _, line := range lines[1:] {
		if _, err := problem.Eval(t.Context(), line); err != nil {
			t.Fatal(err)
		}
	}
	return strings.Join(strings.Fields(out.String()), " "), problem.Warnings()
}

func TestNothingRememberedOutlivesWhatItCameFrom(t *testing.T) {
	t.Parallel()
	const setUp = `
		local up, deep = 1, { inner = { 1 } }
		G, Class = 1, { k = 1 }
		local object = setmetatable({}, { __index = Class })
		local function value() return up * 1000 + deep.inner[1] * 100 + G * 10 + object.k end
		function setUp(n) up = n end
		function setDeep(n) deep.inner[1] = n end
		function setInner(t) deep.inner = t end
		local memo = pac.memoize(value)
		local outer = pac.memoize(function() return memo() end)
		local database = pac.patternDatabase {
			getGoalStates = function() return { 0 } end,
			getPredecessors = function(n) return n == 0 and { { 1, "back", memo() } } or {} end,
		}
		function agree() return memo() == value() and outer() == value() and database(1) == value() end`
	changes := []string{
		"setUp(%d)", "setDeep(%d)", "G = %d", "rawset(_G, 'G', %d)", "Class.k = %d", "fresh = { %d } setInner(fresh)",
		"if fresh then fresh[1] = %d end", "if fresh then table.insert(fresh, 1, %d) end", "unrelated = %d",
		"pac.solve { start = 0, isGoalState = function() setDeep(%d) return true end }",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		lines := []string{setUp}
		for range 20 {
			change := fmt.Sprintf(changes[random.IntN(len(changes))], random.IntN(9))
			lines = append(lines, change+" assert(agree())")
		}
		if random.IntN(2) == 0 {
			lines = []string{strings.Join(lines, "\n")} // As one script, with no prompt between.
		}
		printed(t, lines...)
	}
}

func TestAMemoIsKeptThroughWhatItDoesNotRead(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, `
		others = 0
		local f = pac.memoize(function(n) print(n) return n end)
		for i = 1, 9 do f(i % 2) others = others + 1 end`)
	if got != "1 0" {
		t.Errorf("it was called for %s", got)
	}
}

func TestAMemoizedHeuristicTellsProblemsApart(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, `
		local edges = { A = { { "B", "AB", 1 }, { "C", "AC", 5 } }, B = { { "C", "BC", 1 } }, C = {} }
		local exact = pac.memoize(function(s, problem)
			return pac.solve(problem, { start = s, algo = "ucs" }).cost or math.huge
		end)
		for _, goal in ipairs { "B", "C" } do
			print(pac.solve {
				start = "A", heuristic = exact,
				getSuccessors = function(n) return edges[n] end, isGoalState = function(n) return n == goal end,
			}.cost)
		end`)
	if got != "1 2" {
		t.Error(got)
	}
}

func TestAMemoFollowsTheCallbacksThatItSearchesWith(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, `
		function isGoalState(n) return n == 3 end
		function getSuccessors(n) return { { n + 1, "on", 1 } } end
		cost = pac.memoize(function(n) return pac.solve { start = n }.cost end)
		print(cost(0))`,
		`function getSuccessors(n) return { { n + 1, "on", 2 } } end`, `print(cost(0))`)
	if got != "3 6" {
		t.Error(got)
	}
}

func TestEditingAHeuristicKeepsTheDatabaseThatItReads(t *testing.T) {
	t.Parallel()
	const script = `%s
		local distance = pac.patternDatabase {
			getGoalStates = function() print("building") return { 0 } end,
			getPredecessors = function(n) return n < 5 and { { n + 1, "back", 1 } } or {} end,
		}
		function heuristic(n) return distance(n) * %d end
		print(heuristic(2))`
	var out strings.Builder
	options := luabind.Options{Stdout: &out, Tables: new(luabind.TableCache)}
	load(t, fmt.Sprintf(script, "", 1), options)
	load(t, fmt.Sprintf(script, "-- A new first line.\n", 2), options)
	if out.String() != "building\n2\n4\n" {
		t.Errorf("%q", out.String())
	}
}

func TestMemoMindsTheClassesOfItsArguments(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, `
		A, B = {}, {}
		A.__index, B.__index = A, B
		function A:size() return 1 end
		function B:size() return 2 end
		sizeOf = pac.memoize(function(box) print("called") return box.item:size() end)
		function show(class) print(sizeOf { item = setmetatable({}, class) }) end`,
		"show(A) show(B) show(A)", "function A:size() return 3 end", "show(A)")
	if got != "called 1 called 2 1 called 3" {
		t.Error(got)
	}
}
