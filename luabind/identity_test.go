package luabind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func TestTwoTablesNeverHaveOneText(t *testing.T) {
	t.Parallel()
	const frame = `local owners = {}
		function getStartState() return { n = 0 } end
		function isGoalState(s) return s.n == 400 end
		function getSuccessors(s)
			if s.n %% 100 == 0 then collectgarbage() end
			local t = { s.n }
			local text = %[1]s
			assert(not owners[text] and text == %[1]s)
			owners[text] = s.n
			return { { { n = s.n + 1 }, "up" } }
		end`
	wantOutcomes(t, frame, map[string]string{
		"tostring(s)":      "cost 400",
		"tostring(t)":      "cost 400",
		`("%s"):format(s)`: "cost 400",
	})
}

func TestAnInnerTableThatStepsShareHasItsLastContents(t *testing.T) {
	t.Parallel()
	const source = `function getStartState() return { at = { 0 } } end
		function isGoalState(s) return s.at[1] == 2 end
		function getSuccessors(s)
			local at, steps = {}, {}
			for i = 1, 2 do at[1] = s.at[1] + i; steps[i] = { { at = at }, "go", i } end
			return steps
		end
		assert(getSuccessors(getStartState())[1][1].at[1] == 2) -- as in plain Lua`
	wantOutcomes(t, "%s", map[string]string{source: "cost 1"})
}

func TestAStateOfAnotherClassIsNoticedLateInASearch(t *testing.T) {
	t.Parallel()
	const frame = `local walk, ride = { price = 2 }, { price = 1 }
		local Walk, Ride = { __index = walk }, { __index = ride }
		local function step(n, class) return { setmetatable({ n = n }, class), "on" } end
		function getStartState() return setmetatable({ n = 0 }, Walk) end
		function isGoalState(s) return s.n == 17000 end
		function getSuccessors(s) return { step(s.n + 1, Walk), s.n == 16900 and %s or nil } end`
	const slip = "only in what it inherits (price)"
	for step, want := range map[string]string{
		"step(s.n + 1, Ride)":               slip,
		"step(s.n - 9, Ride)":               slip,
		"step(s.n - 9, { __index = ride })": slip,
		"step(17000, Ride)":                 "cost 16901",
	} {
		problem := load(t, fmt.Sprintf(frame, step), luabind.Options{})
		options, err := problem.SearchOptions("ucs", "")
		if err != nil {
			t.Fatal(err)
		}
		result, err := search.Solve(t.Context(), problem, options)
		got := fmt.Sprint("cost ", result.Cost, err)
		if !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", step, got, want)
		}
	}
}

func TestACostInThePlaceOfAnActionEarnsAWarning(t *testing.T) {
	t.Parallel()
	const frame = counting + `local edge, costs, disc = { weight = 4 }, { 2 }, 3
		function getSuccessors(s) local to = { n = s.n + 1 }; return { %s } end`
	for step, wantsWarning := range map[string]bool{
		"{ to, 1.5 }":             true,
		"{ to, edge.weight }":     true,
		"{ to, 2 * costs[1] }":    true,
		"{ to, disc }":            false,
		"{ to, 1.5, 1 }":          false,
		"{ to, edge.weight, 1 }":  false,
		`{ to, "w" .. costs[1] }`: false,
	} {
		problem := load(t, fmt.Sprintf(frame, step), luabind.Options{})
		result, err := trySolve(t, problem)
		warnings := strings.Join(problem.Warnings(), "\n")
		if err != nil || result.Cost != 3 || strings.Contains(warnings, "taken as the action") != wantsWarning {
			t.Errorf("%s: cost %v, %v, %q", step, result.Cost, err, warnings)
		}
	}
}
