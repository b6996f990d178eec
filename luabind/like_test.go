package luabind_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/graphfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/scripts"
	"github.com/pacrepl/pacrepl/search"
)

// studentSearch is right for whatever model its RANK suits. The cases below edit it.
const studentSearch = `
function mineSearch(problem, heuristic)
  local start = problem.getStartState()
  local frontier, closed = { { state = start, path = {}, g = 0, f = 0 } }, {}
  while #frontier > 0 do
    local best = 1
    for i, node in ipairs(frontier) do if node.f < frontier[best].f then best = i end end
    local node = table.remove(frontier, best)
    if problem.isGoalState(node.state) then return node.path end
    if not closed[node.state] then
      closed[node.state] = true
      for _, step in ipairs(problem.getSuccessors(node.state)) do
        local state, g = step[1], node.g + step[3]
        local path = { unpack(node.path) }
        path[#path + 1] = step[2]
        table.insert(frontier, { state = state, path = path, g = g, f = RANK })
      end
    end
  end
end`

var ranks = map[search.Algorithm]string{
	search.DFS: "-#path", search.BFS: "#path", search.UCS: "g", search.AStar: "g + heuristic(state, problem)",
}

// edit replaces each text with the one after it.
type edit []string

func (e edit) of(t *testing.T, source string) string {
	t.Helper()
	for i := 0; i < len(e); i += 2 {
		if !strings.Contains(source, e[i]) {
			t.Fatalf("there is no %q to replace", e[i])
		}
		source = strings.ReplaceAll(source, e[i], e[i+1])
	}
	return source
}

const (
	push     = "table.insert(frontier, { state = state, path = path, g = g, f = RANK })"
	lateTest = "if problem.isGoalState(node.state) then return node.path end"
)

var (
	testsWhenQueued  = edit{push, "if problem.isGoalState(state) then return path end " + push}
	closesWhenQueued = edit{
		"if not closed[node.state] then", "do",
		push, "if not closed[state] then closed[state] = true " + push + " end",
	}
)

func seedCount() uint64 {
	if testing.Short() {
		return 1
	}
	return 10
}

func fuzzed(t *testing.T, source string, how luabind.FuzzOptions) *luabind.FuzzResult {
	t.Helper()
	found, err := compiled(t, source).Fuzz(t.Context(), luabind.Options{}, how)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func searchFor(t *testing.T, model search.Algorithm, change edit) string {
	t.Helper()
	return strings.ReplaceAll(change.of(t, studentSearch), "RANK", ranks[model])
}

func TestRightSearchesPass(t *testing.T) {
	t.Parallel()
	const recursive = `function mineSearch(problem)
		local seen, path = {}, {}
		local function visit(state)
			if problem:isGoalState(state) then return true end
			seen[state] = true
			for _, step in ipairs(problem:getSuccessors(state)) do
				table.insert(path, step[2])
				if not seen[step[1]] and visit(step[1]) then return true end
				table.remove(path)
			end
		end
		return visit(problem:getStartState()) and path or {}
	end`
	styles := map[search.Algorithm][]string{
		search.DFS: {recursive},
		search.BFS: {searchFor(t, search.BFS, closesWhenQueued), searchFor(t, search.BFS, testsWhenQueued)},
		search.UCS: {
			searchFor(t, search.AStar, nil), searchFor(t, search.UCS, edit{"RANK", "problem.getCostOfActions(path)"}),
		},
	}
	for model := range ranks {
		lastOfEquals := edit{"node.f < frontier", "node.f <= frontier"}
		anyOrder := edit{"table.insert(frontier, ", "table.insert(frontier, math.random(#frontier + 1), "}
		for _, change := range []edit{nil, lastOfEquals, anyOrder} {
			styles[model] = append(styles[model], searchFor(t, model, change))
		}
		for i, source := range styles[model] {
			found := fuzzed(t, source, luabind.FuzzOptions{LikeAlgorithm: model, Instances: 300, Seed: uint64(i)})
			if found.Failure != nil || found.Checked != 300 {
				t.Errorf("%s, style %d: %+v, %+v", model, i, found, found.Failure)
			}
		}
	}
}

func TestWrongSearchesAreRefutedOnSmallGraphs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		model  search.Algorithm
		change edit
		says   string
	}{
		"ucs tests the goal early": {search.UCS, testsWhenQueued, "you tested for the goal when G was queued"},
		"A* tests the goal early":  {search.AStar, testsWhenQueued, "you tested for the goal when G was queued"},
		"no closed set":            {search.BFS, edit{"closed[node.state] = true", ""}, "a second time"},
		"the start is never closed": {
			search.BFS, edit{"closed[node.state] = true", "closed[node.state] = node.state ~= start"},
			"S a second time",
		},
		"a stack for a queue":        {search.BFS, edit{"RANK", "-#path"}, " step"},
		"a queue for a stack":        {search.DFS, edit{"RANK", "#path"}, "was waiting deeper"},
		"dfs closes when it queues":  {search.DFS, closesWhenQueued, "was waiting deeper"},
		"a cheaper route is ignored": {search.UCS, closesWhenQueued, " had found "},
		"ucs counts steps":           {search.UCS, edit{"RANK", "#path"}, "cost"},
		"ucs ranks by the last step": {search.UCS, edit{"RANK", "step[3]"}, "cost"},
		"h is added up":              {search.AStar, edit{"RANK", "node.f + step[3] + heuristic(state)"}, ""},
		"h is left out":              {search.AStar, edit{"RANK", "g"}, "g + h"},
		"h is the parent's":          {search.AStar, edit{"RANK", "g + heuristic(node.state)"}, "g + h"},
		"g is left out":              {search.AStar, edit{"RANK", "heuristic(state)"}, ""},
		"one list of actions":        {search.BFS, edit{"{ unpack(node.path) }", "node.path"}, "cannot be taken"},
		"the plan is reversed": {
			search.DFS, edit{"path[#path + 1] = step[2]", "table.insert(path, 1, step[2])"}, "",
		},
		"states for actions": {search.DFS, edit{"= step[2]", "= state"}, "cannot be taken"},
		"the goal is expanded": {
			search.UCS, edit{lateTest, "", "closed[node.state] = true", "closed[node.state] = true " +
				"local steps = problem.getSuccessors(node.state) " + lateTest,
				"ipairs(problem.getSuccessors(node.state))", "ipairs(steps)"}, "which is the goal",
		},
		"it stops at a dead end": {
			search.DFS, edit{"if not closed[node.state] then", "if closed[node.state] then return else"}, "no plan",
		},
		"the closed set is global": {
			search.BFS, edit{"frontier, closed = ", "frontier = ", "function mine", "closed = {} function mine"},
			"failed a second",
		},
		"a copy is closed": {
			search.BFS, edit{"closed[node.state] = true", "closed[pac.copy(node.state)] = 1"}, "tables",
		},
		"a node for a state": {search.BFS, edit{"isGoalState(node.state)", "isGoalState(node)"}, "no state"},
		"a million for infinity": {
			search.UCS, edit{"if node.f < frontier[best].f", "if node.f < math.min(frontier[best].f, 999999)"}, "cost",
		},
		"the engine does the work": {
			search.UCS, edit{"local start =", "pac.solve(problem) local start ="}, "must be your own",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := searchFor(t, c.model, c.change)
			for seed := range seedCount() {
				failure := fuzzed(t, source, luabind.FuzzOptions{LikeAlgorithm: c.model, Seed: seed}).Failure
				if failure == nil || failure.Mistake == nil {
					t.Fatalf("seed %d: %+v", seed, failure)
				}
				graph, err := graphfile.Parse("graph", failure.Graph, graphfile.Options{})
				said := failure.Mistake.Message + failure.Condition
				if err != nil || len(graph.Nodes) > 6 || !strings.Contains(said, c.says) {
					t.Errorf("seed %d: %v\n%s%s", seed, err, failure.Graph, said)
				}
			}
		})
	}
}

func TestACapOnDepthIsRefutedJustPastIt(t *testing.T) {
	t.Parallel()
	source := searchFor(t, search.BFS, edit{"if not closed[", "if #node.path < 20 and not closed["})
	failure := fuzzed(t, source, luabind.FuzzOptions{LikeAlgorithm: search.BFS}).Failure
	if failure == nil {
		t.Fatal("it passed")
	}
	graph, err := graphfile.Parse("graph", failure.Graph, graphfile.Options{})
	if err != nil || len(graph.Nodes) != 22 {
		t.Errorf("%v\n%s", err, failure.Graph)
	}
}

func TestAnErrorThatNeedsTableStatesSaysSo(t *testing.T) {
	t.Parallel()
	source := searchFor(t, search.BFS, edit{"closed[node.state]", "closed['' .. node.state]"})
	failure := fuzzed(t, source, luabind.FuzzOptions{LikeAlgorithm: search.BFS}).Failure
	if failure == nil || failure.Err == nil || !strings.Contains(failure.Condition, "tables") {
		t.Errorf("%+v", failure)
	}
}

func TestASearchThatHoardsWithoutEndIsRefuted(t *testing.T) {
	t.Parallel()
	source := searchFor(t, search.BFS, edit{"return node.path", `local t = {} while 1 do t = {t, ("x"):rep(1e6)} end`})
	failure := fuzzed(t, source, luabind.FuzzOptions{LikeAlgorithm: search.BFS}).Failure
	if failure == nil || failure.Mistake == nil || failure.Mistake.Kind != "endless" {
		t.Errorf("%+v", failure)
	}
}

const studentCorners = `
local maze = pac.layout()
local function arrive(x, y, before)
  local seen = { unpack(before) }
  for i, corner in ipairs(maze.corners) do seen[i] = seen[i] or (corner.x == x and corner.y == y) end
  return { { x, y }, seen }
end
function getStartState() return arrive(maze.start.x, maze.start.y, { false, false, false, false }) end
function isGoalState(s) return s[2][1] and s[2][2] and s[2][3] and s[2][4] end
function getSuccessors(s)
  local steps = {}
  for action, by in pairs { up = { 0, 1 }, down = { 0, -1 }, left = { -1, 0 }, right = { 1, 0 } } do
    local x, y = s[1][1] + by[1], s[1][2] + by[2]
    if not maze:isWall { x = x, y = y } then steps[#steps + 1] = { arrive(x, y, s[2]), action, 1 } end
  end
  return steps
end`

func builtIn(t *testing.T, name string) string {
	t.Helper()
	source, err := fs.ReadFile(scripts.Files, name+".lua")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestWrongCornersProblemsAreRefutedOnSmallMazes(t *testing.T) {
	t.Parallel()
	model := compiled(t, builtIn(t, "corners"))
	right := fuzzed(t, studentCorners, luabind.FuzzOptions{LikeScript: model, Instances: 100})
	if right.Failure != nil || right.Checked != 100 {
		t.Errorf("%+v, %+v", right, right.Failure)
	}
	for name, change := range map[string]edit{
		"a start in a corner is missed": {"return arrive(maze.start.x, maze.start.y, {", "return ({ {maze.start.x, " +
			"maze.start.y}, {", "false }) end", "false } }) end"},
		"three corners will do":    {" and s[2][4]", ""},
		"any corner will do":       {"] and s[2]", "] or s[2]"},
		"corners are forgotten":    {"seen[i] or ", ""},
		"the list is shared":       {"{ unpack(before) }", "before"},
		"x and y are swapped":      {"corner.x == x and corner.y == y", "corner.x == y and corner.y == x"},
		"the steps have no action": {"s[2]), action, 1 }", "s[2]), 1 }"},
		"north is south":           {"up =", "South =", "down =", "North =", "left =", "West =", "right =", "East ="},
		"inner walls are ignored": {
			"not maze:isWall { x = x, y = y }", "x > 0 and y > 0 and x < maze.width - 1 and y < maze.height - 1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range seedCount() {
				how := luabind.FuzzOptions{LikeScript: model, Seed: seed}
				failure := fuzzed(t, change.of(t, studentCorners), how).Failure
				if failure == nil || failure.Mistake == nil {
					t.Fatalf("seed %d: %+v", seed, failure)
				}
				maze, err := layouts.Parse("maze", strings.NewReader(failure.Layout))
				if err != nil || (maze.Width-2)*(maze.Height-2) > 20 {
					t.Errorf("seed %d: %v\n%s", seed, err, failure.Layout)
				}
			}
		})
	}
}

func TestAPlanIsHeldToTheModelsUnderAnyTies(t *testing.T) {
	t.Parallel()
	closest := builtIn(t, "closest_dot")
	how := luabind.FuzzOptions{LikeScript: compiled(t, closest), Instances: 100}
	for want, change := range map[string]edit{
		"":            {"successors[i] = {", "successors[#maze:neighbours(state) + 1 - i] = {"},
		"next goal":   {`"bfs"`, `"dfs"`},
		"gets to its": {"#reached.dots < dotsBefore", "#reached.dots == 0"},
		"no plan":     {"return plan", "return nil"},
		"not end":     {"leg.states[#leg.states]", "leg.states[1]"},
		"you returned": {"while not problem:isGoalState(state) do", "for _ = 1, #maze.food + 1 do",
			"#reached.dots < dotsBefore", "#reached.dots < dotsBefore or dotsBefore == 0 and reached.x ~= state.x"},
	} {
		found := fuzzed(t, change.of(t, closest), how)
		got := fmt.Sprintf("%+v", found.Failure)
		if found.Failure != nil && found.Failure.Mistake != nil {
			got = found.Failure.Mistake.Message
		}
		if (found.Failure == nil) != (want == "") || !strings.Contains(got, want) || found.Checked == 0 {
			t.Errorf("%q: %s", change, got)
		}
	}
}
