package luabind_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

const gridScript = `
grid = pac.grid("S.#é\n.9#.\n..9E\n")
function getStartState() return grid:find("S") end
function isGoalState(s) return grid:at(s) == "E" end
function getSuccessors(s)
  local steps = {}
  for i, n in ipairs(grid:neighbours(s)) do steps[i] = { { x = n.x, y = n.y }, n.action } end
  return steps
end
function heuristic(s) return grid:distance(s, grid:find("E")) end
`

func TestGridMethods(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, gridScript, luabind.Options{}), map[string]string{
		`grid.width, grid.height`:                                    "4 3",
		`grid:at(4, 1) == "é", grid:at(0, 1), grid:at{5, 1}`:         "true nil nil",
		`grid:find("E").x, grid:find("E").y, grid:find("?")`:         "4 3 nil",
		`#grid:findAll("9#"), grid:findAll("9")[2].x`:                "4 3",
		`grid:isWall(3, 1), grid:isWall(1, 1), grid:isWall(1, 0)`:    "true false true",
		`#grid:neighbours(2, 2), #grid:neighbours({2, 2}, 8)`:        "3 6",
		`grid:neighbours(2, 2, 8)[5].action == "SouthEast"`:          "true",
		`grid:distance(1, 1, 4, 1), grid:distance(1, 1, 3, 1) > 1e9`: "7 true",
		`pac.grid("#T%\n", {wall = "T"}):isWall(1, 1)`:               "false",
		`pac.grid("#T%\n", {wall = "#T"}):isWall(2, 1)`:              "true",
		`pac.grid("W@%\n"):distance(1, 1, 3, 1)`:                     "2",
		`grid:neighbours(2, 2, 6)`:                                   "4 or 8 neighbours, not 6",
		`grid:distance(1, 1, 2, 2, 8)`:                               "four directions",
		`pac.grid("a\n", {walls = "#"})`:                             "the only option is wall",
		`pac.grid("ab\nc\nde")`:                                      "inline:2:2: the grid is ragged",
	})
}

func TestGridIsDrawnOnButIsNoMaze(t *testing.T) {
	t.Parallel()
	problem := load(t, gridScript, luabind.Options{})
	at, ok, err := problem.Position(problem.GetStartState())
	if err != nil || !ok || problem.Layout().Character(at) != 'S' {
		t.Errorf("the start is drawn at %v, %v, %v", at, ok, err)
	}
	if problem.CanFuzz() {
		t.Error("a grid can be fuzzed as a maze")
	}
	script, _ := luabind.Compile("test.lua", gridScript)
	_, err = script.Fuzz(t.Context(), luabind.Options{}, luabind.FuzzOptions{})
	if err == nil || !strings.Contains(err.Error(), "has no maze") {
		t.Errorf("fuzzing gives %v", err)
	}
	maze, _ := layouts.Parse("maze", strings.NewReader("%%%\n%P%\n%%%"))
	_, err = tryLoad(t, gridScript, luabind.Options{Layout: maze})
	if err == nil || !strings.Contains(err.Error(), "takes no layout") {
		t.Errorf("a layout gives %v", err)
	}
}

func TestSubsetAgreesWithDifference(t *testing.T) {
	t.Parallel()
	problem := load(t, gridScript+`
local function setOf(mask)
  local set = pac.set()
  for i = 0, 4 do if math.floor(mask / 2 ^ i) % 2 == 1 then set = set:with(5 * i) end end
  return set
end
subsets = 0
for a = 0, 31 do for b = 0, 31 do
  local isSubset = setOf(a):subset(setOf(b))
  assert(isSubset == (#setOf(a):difference(setOf(b)) == 0))
  if isSubset then subsets = subsets + 1 end
end end`, luabind.Options{})
	wantValues(t, problem, map[string]string{`subsets`: "243", `pac.set():subset{1}`: "set expected"})
}

func TestGridOnThreads(t *testing.T) {
	t.Parallel()
	const source = `
local grid = pac.grid(string.rep("S" .. string.rep(".", 119) .. "\n", 120))
function visit(s) return #grid:neighbours(s, 8) + #grid:at(s) + grid:distance(s, grid:find("S")) % 3 end`
	alone, _ := onThreads(t, source, 1)
	together, used := onThreads(t, source, 4)
	if alone != together || !strings.HasPrefix(alone, "<nil>") || used.Hindrance != nil {
		t.Errorf("one thread gives %.200s, and four %.200s with %+v", alone, together, used)
	}
}

func TestSubmissionSeesTheGrid(t *testing.T) {
	t.Parallel()
	submission, err := luabind.Compile("mine.lua", `
function heuristic(s, problem) return problem.layout:distance(s, problem.layout:find("E")) end`)
	if err != nil {
		t.Fatal(err)
	}
	problem := load(t, gridScript, luabind.Options{Submission: submission})
	h, err := problem.Heuristic("heuristic")
	if err != nil {
		t.Fatal(err)
	}
	if got := h.Estimate(problem.GetStartState()); got != 5 {
		t.Errorf("the estimate is %v; want 5", got)
	}
}
