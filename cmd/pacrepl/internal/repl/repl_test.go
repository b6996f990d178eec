package repl_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/repl"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// enter runs a session in which every line must succeed.
func enter(t *testing.T, source lab.Source, lines ...string) (stdout, stderr string) {
	t.Helper()
	var out, complaints strings.Builder
	streams := repl.Streams{In: strings.NewReader(strings.Join(lines, "\n")), Out: &out, Err: &complaints}
	c := console.New(&out, &complaints)
	defer c.Lab.Close()
	status := repl.Run(t.Context(), repl.Config{Streams: streams, Console: c, Source: source})
	if status != result.Solved {
		t.Fatalf("%q failed: %s", lines, complaints.String())
	}
	return strings.TrimSpace(out.String()), complaints.String()
}

func wantLastLine(t *testing.T, source lab.Source, want string, lines ...string) {
	t.Helper()
	out, complaints := enter(t, source, lines...)
	last := out[strings.LastIndex(out, "\n")+1:]
	if last != want || complaints != "" {
		t.Errorf("%q gave %q and %q, want %q", lines, last, complaints, want)
	}
}

func TestTypedLinesMeanTheSameLiveReloadedAndSaved(t *testing.T) {
	const bump = "W = 1|function bump() W = W + 4 return W end|"
	for _, c := range []struct{ name, lines, want string }{
		{"a call", bump + "bump()", "5"},
		{"a call in a sum", bump + "1 + bump() -- note", "5"},
		{"a list of calls", bump + "bump(), bump()", "9"},
		{"a call in brackets", bump + "f = bump|(f)()", "5"},
		{"a return", bump + "return bump()|W = W + 1", "6"},
		{"a call in a loop", bump + "for _ = 1, 2 do bump() end", "9"},
		{"an alias", "t = {}|add = table.insert|add(t, 7)|W = t[1]", "7"},
		{"a hidden counter", "do local n = 0 function up() n = n + 1 return n end end|up()|W = up()", "2"},
		{"a local table", "local t = {}|table.insert(t, 3)|W = t[1]", "3"},
		{"a second local", "local n = 1|local function first() return n end|local n = 2|W = first() .. n", "12"},
		{"a local from its namesake", "local n = 1|local n = n + 1|W = n", "2"},
		{"a shared local", "local n = 1 function get() return n end|n = 3|W = get()", "3"},
		{"a local set by a call", "local n|function set() n = 4 end|set()|W = n", "4"},
		{"a local over a global", "n = 1|function get() return n end|local n = 2|W = get() .. n", "12"},
		{"a recursive local", "local function f(n) return n < 2 and 1 or n * f(n - 1) end|W = f(4)", "24"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			lines := strings.Split(c.lines, "|")
			wantLastLine(t, lab.Source{}, c.want, append(lines, ":save saved.lua", "print(W)")...)
			wantLastLine(t, lab.Source{}, c.want, append(lines, ":reload", "print(W)")...)
			wantLastLine(t, lab.Source{With: []string{"saved.lua"}}, c.want, "print(W)")
		})
	}
}

func TestLinesThatChangeNothingAreNotSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	definitions := []string{
		"twice = pac.memoize(function(n) return 2 * n end)",
		"function fill() problem.heuristicInfo.seen = true end",
		"twice = twice",
	}
	idle := []string{"twice(2)", "fill()", "print(1)", "for i = 1, 2 do print(i) end", "table.sort({2, 1})", "twice"}
	enter(t, lab.Source{}, append(append(definitions, idle...), ":save saved.lua")...)
	saved, err := os.ReadFile("saved.lua")
	if err != nil || string(saved) != strings.Join(definitions, "\n\n")+"\n" {
		t.Errorf("saved %q, %v", saved, err)
	}
}

func TestCommandsSeeLocals(t *testing.T) {
	maze := lab.Source{Script: "position", Layout: "tinyMaze"}
	wantLastLine(t, maze, "true", "local corner = {x = 1, y = 1}", ":goal corner")
	wantLastLine(t, lab.Source{}, "mine  3", "local n = 3", "local function mineHeuristic() return n end", ":h 0")
}

func TestDefinitionsOutliveTheFirstLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	_, notice := enter(t, lab.Source{}, "early = 1", ":load jugs", "late = 2", ":save saved.lua")
	if !strings.Contains(notice, ":save FILE still writes it") {
		t.Errorf("the notice is %q", notice)
	}
	wantLastLine(t, lab.Source{With: []string{"saved.lua"}}, "3", "early + late")
}
