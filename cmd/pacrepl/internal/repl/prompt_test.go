package repl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/repl"
	"github.com/pacrepl/pacrepl/search"
)

const counting = `local goal = 4
function getStartState() return 0 end
function isGoalState(n) return n == goal end
function getSuccessors(n) return {{n + 1, "on"}} end
`

var tinyMaze = lab.Source{Script: "position", Layout: "tinyMaze"}

// transcript is both streams of a session in which lines may fail.
func transcript(t *testing.T, source lab.Source, lines ...string) string {
	t.Helper()
	var out strings.Builder
	streams := repl.Streams{In: strings.NewReader(strings.Join(lines, "\n")), Out: &out, Err: &out}
	c := console.New(&out, &out)
	defer c.Lab.Close()
	repl.Run(t.Context(), repl.Config{Streams: streams, Console: c, Source: source})
	return out.String()
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		_, after, isThere := strings.Cut(rest, part)
		if !isThere {
			t.Fatalf("no %q in its place in:\n%s", part, text)
		}
		rest = after
	}
}

func scriptOf(t *testing.T, text string) lab.Source {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("p.lua", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return lab.Source{Script: "p.lua"}
}

// saving is a line that writes a file, and is not kept.
func saving(path, text string) string {
	return fmt.Sprintf("do local f = io.open(%q, 'w') f:write(%q) f:close() end", path, text)
}

func TestAChangedFileIsReloaded(t *testing.T) {
	edited := strings.Replace(counting, "4", "7", 1)
	out := transcript(t, scriptOf(t, counting), "kept = 42", saving("p.lua", counting), ":solve",
		saving("p.lua", edited), ":solve", ":solve", "kept")
	wantInOrder(t, out, "cost 4", "Reloaded, as p.lua changed.", "cost 7", "cost 7", "42")
	if strings.Count(out, "Reloaded") != 1 {
		t.Errorf("reloaded without a change:\n%s", out)
	}
	for _, command := range []string{":check --max-nodes 9", ":compare bfs", ":heat", ":step", ":goal 7"} {
		wantInOrder(t, transcript(t, scriptOf(t, counting), saving("p.lua", edited), command), "Reloaded")
	}
}

func TestABrokenFileStopsOneCommand(t *testing.T) {
	out := transcript(t, scriptOf(t, counting), saving("p.lua", "x = = 1"), ":solve", ":solve",
		saving("p.lua", strings.Replace(counting, "4", "7", 1)), ":solve")
	wantInOrder(t, out, "syntax error", "was not run", "as it was before", "cost 4", "Reloaded", "cost 7")
}

func TestSolveFrom(t *testing.T) {
	out := transcript(t, scriptOf(t, counting), ":solve --from '1 + 2'", ":step", ":solve", ":solve --from nothing",
		"function heuristic(_, problem) return 10 * problem:getStartState() end", ":step --from 2")
	wantInOrder(t, out, "cost 1", "expand 1: 3", "cost 4", "--from nothing: nil is not a state", "expand 1: 2  g=0 h=20")
}

func TestStepScoresEverySuccessor(t *testing.T) {
	for _, algorithm := range []string{"astar", "idastar"} {
		out := transcript(t, tinyMaze, ":step 2 manhattan "+algorithm)
		wantInOrder(t, out, "South  1  g=1 h=7 f=8", "expand 2", "g=2 h=8 f=10")
	}
}

func TestBackIsAsIfTheStepsWereNeverMade(t *testing.T) {
	const mark = "print('mark')"
	for _, algorithm := range search.Algorithms() {
		after := func(lines ...string) string {
			out := transcript(t, tinyMaze, append(lines, mark, ":frontier", ":path", ":step")...)
			return out[strings.Index(out, "mark"):]
		}
		want := after(":step 2 " + string(algorithm))
		got := after(":step 5 "+string(algorithm), ":back", ":back 2")
		if got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", algorithm, got, want)
		}
		out := transcript(t, tinyMaze, ":step "+string(algorithm), ":continue", ":back", ":back 9999", ":back", ":frontier")
		wantInOrder(t, out, "Back at expansion", "Back at the start", "no step to undo")
	}
}

func TestBackRefusesAnotherCourse(t *testing.T) {
	out := transcript(t, scriptOf(t, counting), ":step 3", "function getStartState() return 1 end", ":back", ":step")
	wantInOrder(t, out, "another course", "expand 4: 3")
}

func TestHelpKnowsAllOfPac(t *testing.T) {
	names, _ := enter(t, lab.Source{}, "for name in pairs(pac) do print(name) end")
	for name := range strings.FieldsSeq(names) {
		out, _ := enter(t, lab.Source{}, ":help pac."+name)
		wantInOrder(t, out, "pac."+name+"(")
	}
	out := transcript(t, lab.Source{}, ":help mst", ":help pac.Set", ":help getSuccessors", ":help back", ":help nope")
	wantInOrder(t, out, "): number\n  A minimum spanning", "union(", "getSuccessors(state", "undo", "no help on")
}

func TestPrintShowsEveryEntry(t *testing.T) {
	out, _ := enter(t, lab.Source{}, "t = {} for i = 1, 5000 do t[i] = i end", "print(t)")
	wantInOrder(t, out, "4999,", "5000,")
}

func TestAScriptsLocalsCanBeRead(t *testing.T) {
	source := scriptOf(t, counting+`local calls, list, shared = 0, {7}, 1
shared = 2
_G.shared = "global"
local function bump() calls = calls + list[1] return shared end
function call() bump() end`)
	wantLastLine(t, source, "4\t7", "goal, list[1]")
	wantLastLine(t, source, "14", "function get() return calls end", "call()", "bump()", ":reload", "get()")
	wantLastLine(t, source, `"global"`, "shared")
	wantLastLine(t, source, "5", "local goal = goal + 1", "goal")
	wantLastLine(t, source, "true", ":goal goal")
	wantInOrder(t, transcript(t, source, "goal = 9", "goal", ":solve"), "new global", "9", "cost 4")
	wantInOrder(t, transcript(t, source, "function heuristic(n) return goal - n end", ":save h.lua"), "in it: goal.")
}

func TestALocalThatNoFunctionUsesCanBeRead(t *testing.T) {
	source := scriptOf(t, "local a, b, c = 1, {2}, 0\nfor i = 1, 3 do c = c + i end -- no line end")
	wantLastLine(t, source, "1\t{2}\t6", "a, b, c")
	wantLastLine(t, scriptOf(t, counting+"return 1"), "4", "goal")
}
