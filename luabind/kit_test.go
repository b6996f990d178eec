package luabind_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/scripts"
	"github.com/pacrepl/pacrepl/search"
)

func TestMaze(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, `maze = pac.layout("tinyMaze")`, luabind.Options{}), map[string]string{
		"maze.start, maze.food, maze.corners[2]":                     "{x=5, y=5} {{x=1, y=1}} {x=1, y=5}",
		"maze:neighbours(maze.start)":                                `{{x=5, y=4, action="South"}, {x=4, y=5, action="West"}}`,
		"maze:isWall(2, 4), maze.isWall({1, 4}), maze:isWall(-1, 0)": "true false true",
		"maze:distance(maze.start, 1, 1), maze:distance(0, 0, 1, 1)": "8 math.huge",
		"maze:foodAt(1, 1), maze:foodAt(5, 5)":                       "1 nil",
		"maze:distances({{1, 1}, {2, 2}})":                           "{{0, 2}, {2, 0}}",
		"maze:isWall(1.5, 2)":                                        "bad argument to 'isWall'",
	})
}

func TestHeuristicCannotChangeTheLayout(t *testing.T) {
	t.Parallel()
	const sortsAtFirst = `maze = pac.layout("tinyMaze")
		function getStartState() table.sort(maze.corners, function(a, b) return a.y < b.y end) return {n = 0} end `
	for change, isRefused := range map[string]bool{
		"table.sort(list, function(a, b) return a.x > b.x end)": true, "table.remove(list)": true, "list[2] = list[1]": true,
		"table.remove(pac.copy(list))": false,
	} {
		problem := load(t, counting+sortsAtFirst+"function heuristic(_, problem) local list = problem.layout.corners\n"+change+"\nreturn 0 end", luabind.Options{})
		_, err := trySolve(t, problem)
		if fault, ok := errors.AsType[*luabind.Error](err); ok != isRefused || (ok && (fault.Line != 6 || !errors.Is(err, search.ErrMutation))) {
			t.Errorf("%s: %v", change, err)
		}
		wantValues(t, problem, map[string]string{"maze.corners": "{{x=1, y=1}, {x=5, y=1}, {x=1, y=5}, {x=5, y=5}}"})
	}
}

func TestParams(t *testing.T) {
	t.Parallel()
	given := map[string]string{"n": " 1e3", "b": "TRUE", "s": "007", "p": "(3, 4)", "l": "1 2,3", "bad": "x"}
	wantValues(t, load(t, "", luabind.Options{OptionalParams: given}), map[string]string{
		"pac.param('n', 1), pac.param('b', false), pac.param('s'), pac.param('other', 5)": `1000 true "007" 5`,
		"pac.param('p', {x = 0, y = 0}), pac.param('l', {})":                              "{x=3, y=4} {1, 2, 3}",
		"pac.param('bad', 1)":               `parameter bad=x: "x" is not a number`,
		"pac.param('bad', 'a', {'a', 'b'})": "parameter bad=x: choose from a, b",
		"pac.param('l', {x = 0, y = 0})":    "a point is two whole numbers",
	})
	options := luabind.Options{Params: map[string]string{"late": "1"}}
	load(t, "function getStartState() return pac.param('late', 0) end", options)
	if _, err := tryLoad(t, "pac.param('early') -- pac.param('late')", options); err == nil || !strings.Contains(err.Error(), "choose from early") {
		t.Error(err)
	}
	maze, _ := layouts.Find(nil, "tinyMaze")
	if _, err := tryLoad(t, counting, luabind.Options{Layout: maze}); err == nil {
		t.Error("a layout was accepted and not used")
	}
}

func TestSets(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, "a, b = pac.set{1, 900, 5}, pac.range(5)", luabind.Options{}), map[string]string{
		"a, #a, a:has(900), a:has(2), a:has(-1)":                                  "pac.set{1, 5, 900} 3 true false false",
		"a:without(900):with(2), a:without(nil)":                                  "pac.set{1, 2, 5} pac.set{1, 5, 900}",
		"a:intersection(b), b:difference(a):list()":                               "pac.set{1, 5} {2, 3, 4}",
		"#a:union(b), a:without(900) == pac.set{5, 1}, pac.range(0) == pac.set()": "6 true true",
		"a:with(1, 2)": "'with' takes one member", "pac.range(3, 5)": "'range' takes one number",
		"a[1]": "a set has no index", "ipairs(a)": "got set; its members are set:list()",
		"a:with(0.5)": "a set holds whole numbers",
	})
}

func TestSpanningTreeAndMatchingAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, `
		local function cheapestMatching(d, row, rows, free)
			if row > rows then return 0 end
			local best = math.huge
			for _, column in ipairs(free:list()) do
				best = math.min(best, d[row][column] + cheapestMatching(d, row + 1, rows, free:without(column)))
			end
			return best
		end
		local function cheapestTree(d, inside, outside)
			local best = #outside == 0 and 0 or math.huge
			for _, to in ipairs(outside:list()) do
				for _, from in ipairs(inside:list()) do
					best = math.min(best, d[from][to] + cheapestTree(d, inside:with(to), outside:without(to)))
				end
			end
			return best
		end
		function disagreements()
			local count = 0
			for _ = 1, 400 do
				local n, d, symmetric = math.random(5), {}, {}
				for i = 1, n do
					d[i], symmetric[i] = {}, {}
					for j = 1, n do d[i][j] = math.random(5) == 1 and math.huge or math.random(0, 20) end
				end
				for i = 1, n do
					for j = 1, n do symmetric[i][j] = math.min(d[i][j], d[j][i]) end
				end
				local rows = math.random(0, n)
				if pac.matching(d, pac.range(rows)) ~= cheapestMatching(d, 1, rows, pac.range(n)) then count = count + 1 end
				if pac.mst(d) ~= cheapestTree(symmetric, pac.set{1}, pac.range(n):without(1)) then count = count + 1 end
			end
			return count
		end`, luabind.Options{}), map[string]string{
		"disagreements()": "0",
		"pac.matching({{1}, {2}}), pac.mst({}, {})": "math.huge 0",
		"pac.mst({{0, 'x'}, {1, 0}})":               "[1][2] must be a number",
	})
}

func TestMemoizeAndCosts(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, `
		sum = pac.memoize(function(t, n) return { t.a + (n or 0) } end)
		ring = pac.costs{start = 0, getSuccessors = function(n) return {{(n + 1) % 4, "on", 0.5}} end}
		total = 0
		for n, cost in ring:all() do total = total + n * cost end`, luabind.Options{}), map[string]string{
		"sum({a = 1}), sum({a = 1}, 2), rawequal(sum {a = 1}, sum {a = 1})": "{1} {3} true",
		"ring.count, ring.complete, ring:get(3), ring:get(9), total":        "4 true 1.5 nil 7",
		"pac.solve{start = 0, maxNodes = 3, isGoalState = function() end, getSuccessors = function(n) return {{n + 1, 'on'}} end, heuristic = function(n) return 9 - n end}.closest": "2",
		"pac.solve{method = 'bfs'}": `unknown key "method"`,
	})
}

func TestPatternDatabaseIsSharedButNeverStale(t *testing.T) {
	t.Parallel()
	const source = `
		local size, maze = pac.param("size", 5), pac.layout("tinyMaze")
		pac.param("unrelated", 0)
		local remembered = pac.memoize(function() return pac.param("early", 1) end)
		remembered()
		local function wrap(n) return %s end
		local distance = pac.patternDatabase{
			getGoalStates = function() print("built"); return {wrap(0)} end,
			getPredecessors = function(s) return {{wrap(((tonumber(s) or s[1]) + 1) %% size), "on", %s}} end,
		}
		print(distance(wrap(3)), distance(wrap(6)))`
	closet, _ := layouts.Find(nil, "closet")
	tables := new(luabind.TableCache)
	for _, c := range []struct {
		wrap, cost, param string
		layout            *layouts.Layout
		want              string
	}{
		{"n", "1", "", nil, "built 3 inf"},
		{"n", "1", "unrelated", closet, "3 inf"},
		{"n", "1", "size", nil, "built 3 6"},
		{"n", "2", "", nil, "built 6 inf"},
		{"{n}", "maze:distance(1, 1, 1, 3)", "", nil, "built 12 inf"},
		{"{n}", "maze:distance(1, 1, 1, 3)", "", nil, "12 inf"},
		{"{n}", "maze:distance(1, 1, 1, 3)", "", closet, "built 6 inf"},
		{"n", "pac.param('late', 1)", "", nil, "built 3 inf"},
		{"n", "pac.param('late', 1)", "late", nil, "built 27 inf"},
		{"n", "remembered()", "", nil, "built 3 inf"},
		{"n", "remembered()", "early", nil, "built 27 inf"},
	} {
		var out strings.Builder
		load(t, fmt.Sprintf(source, c.wrap, c.cost), luabind.Options{Stdout: &out, Tables: tables, Layout: c.layout, OptionalParams: map[string]string{c.param: "9"}})
		if got := strings.Join(strings.Fields(out.String()), " "); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestPatternDatabaseFollowsThePrompt(t *testing.T) {
	t.Parallel()
	problem := load(t, `cost, builds = 1, 0
		distance = pac.patternDatabase{
			getGoalStates = function() builds = builds + 1; return {0} end,
			getPredecessors = function(n) return {{(n + 1) % 5, "on", cost}} end,
		}`, luabind.Options{})
	for _, line := range [][2]string{{"distance(3)", "3"}, {"other = 1", ""}, {"distance(3), builds", "3 1"}, {"cost = 2", ""}, {"distance(3), builds", "6 2"}} {
		wantValues(t, problem, map[string]string{line[0]: line[1]})
	}
}

func TestSandboxReachesOnlyWhatTheHostGives(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"helper.lua": {Data: []byte("\ufeffreturn 7\r\n")}, "data.txt": {Data: []byte("a \r\nb")}}
	wantValues(t, load(t, "", luabind.Options{Files: files}), map[string]string{
		"require('helper'), pac.lines('data.txt')":             `7 {"a", "b"}`,
		"io.open, os.execute, os.getenv, require('os').remove": "nil nil nil nil",
		"pac.lines('doc.go')":                                  "the sandbox does not allow it",
		"dofile('../go.mod')":                                  "file does not exist",
	})
	wantValues(t, load(t, "", luabind.Options{Trusted: true}), map[string]string{"io.lines('doc.go')():sub(1, 10)": `"// Package"`})
}

func TestAnnotationsCoverThePacLibrary(t *testing.T) {
	t.Parallel()
	problem := load(t, "maze, set = pac.layout('tinyMaze'), getmetatable(pac.set()).__index", luabind.Options{})
	for _, table := range []string{"pac.", "maze.", "set."} {
		for _, name := range problem.Complete(table) {
			name = strings.TrimPrefix(name, table)
			if text := string(scripts.Annotations); !strings.Contains(text, "@field "+name+" ") && !strings.Contains(text, "function pac."+name+"(") {
				t.Errorf("%s%s is not annotated", table, name)
			}
		}
	}
}
