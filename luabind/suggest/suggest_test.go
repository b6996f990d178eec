package suggest_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/luabind/suggest"
	"github.com/pacrepl/pacrepl/search"
)

const towers = `
function getStartState() return { heights = { 0, 0, 0, 0 } } end
function isGoalState(s) local h = s.heights return h[1] + h[2] + h[3] + h[4] == 20 end
function getSuccessors(s)
  local steps = {}
  for i, height in ipairs(s.heights) do
    local after = pac.copy(s)
    after.heights[i] = math.min(height + 1, 5)
    steps[i] = { after, i, i == 4 and pac.param("last", 1) or 1 }
  end
  return steps
end`

const words = `
function getStartState() return "||||" end
function isGoalState(s) return #s == 20 end
function getSuccessors(s)
  local steps = {}
  for at, part in s:gmatch("()(x*)|") do
    if #part < 4 then steps[#steps + 1] = { s:sub(1, at - 1) .. "x" .. s:sub(at), at } end
  end
  return steps
end`

const pieces = `
function getStartState() return "ABCD....." end
function isGoalState(s) return s:sub(1, 5) == "....." end
function getSuccessors(s)
  local steps = {}
  for at = 1, #s do
    for to = at + 1, math.min(at + 2, #s) do
      local piece = s:sub(at, at)
      if piece ~= "." and s:sub(to, to) == "." then
        steps[#steps + 1] = { s:sub(1, at - 1) .. "." .. s:sub(at + 1, to - 1) .. piece .. s:sub(to + 1), at .. to }
      end
    end
  end
  return steps
end`

// In the hike, a class hides a resource two levels down, beside a field that nothing reads.
const hike = `
local Hiker = {}
Hiker.__index = Hiker
function Hiker:moved(by, water)
  return setmetatable({ at = self.at + by, pack = { water = water }, last = by }, Hiker)
end
function getStartState() return setmetatable({ at = 0, pack = { water = 40 }, last = 0 }, Hiker) end
function isGoalState(s) return s.at >= 60 end
function getSuccessors(s)
  local steps = {}
  for by = 1, 3 do
    local water = s.pack.water - (s.at * 7 + by) % 3
    if water >= 0 then steps[#steps + 1] = { s:moved(by, water), by, 1 + (s.at * by) % 4 } end
  end
  return steps
end`

const courier = `
function getStartState() return { served = 0, time = 0 } end
function isGoalState(s) return s.served == 30 end
function getSuccessors(s)
  local steps = {}
  for takes = 1, 6 do
    local time = math.max(s.time + takes, 2 * s.served + s.served % 3 * 4)
    if time < 150 then steps[takes] = { { served = s.served + 1, time = time }, takes, time - s.time } end
  end
  return steps
end`

const knight = `
function getStartState() return 101 end
function isGoalState(n) return n == 2525 end
function getSuccessors(n)
  local steps = {}
  for _, jump in ipairs { 102, 201, 98, 199, -102, -201, -98, -199 } do
    local x, y = math.floor((n + jump) / 100), (n + jump) % 100
    if x >= 1 and x <= 25 and y >= 1 and y <= 25 then steps[#steps + 1] = { n + jump, jump } end
  end
  return steps
end
function across(n) return 25 - math.floor(n / 100) end
function up(n) return 25 - n % 100 end
`

func compile(t *testing.T, source string) *luabind.Script {
	t.Helper()
	script, err := luabind.Compile("test.lua", source)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func solveWith(t *testing.T, source, lua string, params map[string]string) luabind.Result {
	t.Helper()
	load := luabind.Options{With: []*luabind.Script{compile(t, lua)}, Params: params}
	problem, err := compile(t, source).Load(t.Context(), load)
	if err != nil {
		t.Fatalf("%v\n%s", err, lua)
	}
	defer problem.Close()
	options, err := problem.SearchOptions("", "")
	if err != nil {
		t.Fatal(err)
	}
	found, err := search.Solve(t.Context(), problem, options)
	if err != nil {
		t.Fatalf("%v\n%s", err, lua)
	}
	return found
}

func TestSuggestionsKeepTheCostAndShrinkTheSearch(t *testing.T) {
	cases := map[string]struct {
		source, want string
		params       map[string]string
	}{
		"all items":     {source: towers, want: "pac.sorted(state.heights)"},
		"some items":    {source: towers, want: "{ 1, 2, 3 }", params: map[string]string{"last": "2"}},
		"from bfs":      {source: towers + " defaults = { algo = 'bfs' }", want: "defaults.algo"},
		"rewards":       {source: towers + " defaults = { objective = 'max' }" + noIdling, want: "pac.sorted"},
		"parts":         {source: words, want: `sortedParts(state, "(.-)%|")`},
		"names":         {source: pieces, want: `renamed(state, "ABCD")`},
		"a resource":    {source: hike, want: "state.pack.water"},
		"a clock":       {source: courier, want: "-state.time"},
		"a factor":      {source: knight + "function heuristic(n) return across(n) + up(n) end", want: "/ 3)"},
		"another's own": {source: knight + twoHeuristics, want: "math.max("},
	}
	for name, c := range cases {
		for _, maxNodes := range []int64{0, 5} {
			t.Run(fmt.Sprint(name, maxNodes), func(t *testing.T) {
				if !isThorough() && maxNodes > 0 && name != "a clock" {
					t.Skip("the sampled attack is slow; set PACREPL_THOROUGH=1")
				}
				load := luabind.Options{Params: c.params}
				options := suggest.IgnoringTime(suggest.Options{MaxNodes: maxNodes})
				report, err := suggest.Find(unhurried(t), compile(t, c.source), load, options)
				if err != nil || !strings.Contains(report.Lua, c.want) {
					t.Fatalf("%v, %+v", err, report)
				}
				first, last := report.Suggestions[0], report.Suggestions[len(report.Suggestions)-1]
				if (first.Evidence == suggest.Proved) != (maxNodes == 0) || first.States == 0 {
					t.Errorf("the evidence is %+v", first)
				}
				best := solveWith(t, c.source, "defaults = defaults or {} defaults.heuristic = 'null'", c.params)
				for _, s := range report.Suggestions {
					alone := solveWith(t, c.source, s.Lua, c.params)
					if alone.Cost != best.Cost && s.Kind != suggest.Option {
						t.Errorf("cost %v, not %v, with\n%s", alone.Cost, best.Cost, s.Lua)
					}
				}
				all := solveWith(t, c.source, report.Lua, c.params)
				if all.Cost != best.Cost || all.Expanded != last.After.Expanded || all.Expanded >= best.Expanded {
					t.Errorf("%+v and %+v, with\n%s", all, last, report.Lua)
				}
			})
		}
	}
}

// noIdling takes out the steps that change nothing, which would gain reward for ever.
const noIdling = `
local all = getSuccessors
function getSuccessors(s)
  local steps = {}
  for _, step in ipairs(all(s)) do
    if not pac.equal(step[1], s) then steps[#steps + 1] = step end
  end
  return steps
end`

const twoHeuristics = `
function nearHeuristic(n) return n == 2524 and 1 or 0 end
function farHeuristic(n) return (across(n) + up(n)) / 3 end
defaults = { heuristic = "near" }`

func TestFindingNothingSaysWhatWasTried(t *testing.T) {
	report, err := suggest.Find(unhurried(t), compile(t, knight), luabind.Options{}, suggest.Options{})
	isOfSymmetry := func(sentence string) bool { return strings.HasPrefix(sentence, "Symmetry") }
	if err != nil || report.Suggestions != nil || !slices.ContainsFunc(report.Tried, isOfSymmetry) {
		t.Errorf("%v, %+v", err, report)
	}
}

func TestUnsoundRuleOfTheScriptIsRefused(t *testing.T) {
	source := knight + " function getStateKey(n) return n == 1313 and 102 or n end"
	_, err := suggest.Find(unhurried(t), compile(t, source), luabind.Options{}, suggest.Options{})
	if err == nil || !strings.Contains(err.Error(), "unsound") {
		t.Errorf("got %v", err)
	}
}

func TestInterruptKeepsTheReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := suggest.Options{Progress: func(string, int64) { cancel() }}
	report, err := suggest.Find(ctx, compile(t, towers), luabind.Options{}, options)
	if err != nil || report.Limit != search.LimitInterrupt || report.Suggestions != nil {
		t.Errorf("%v, %+v", err, report)
	}
}

// unhurried has so much time that no share of it runs out, however slow the machine.
func unhurried(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	t.Cleanup(cancel)
	return ctx
}

func isThorough() bool { return os.Getenv("PACREPL_THOROUGH") == "1" && !testing.Short() }
