package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search"
)

func TestEveryScriptRunsWithNoFlagsInTheSandbox(t *testing.T) {
	t.Parallel()
	for _, name := range lab.ScriptNames() {
		if run := solved(t, open(t, lab.Source{Script: name, Sandbox: true}), lab.Request{Record: true}); len(run.Warnings) > 0 {
			t.Errorf("%s: %v", name, run.Warnings)
		}
	}
}

func TestEveryShippedHeuristicIsProved(t *testing.T) {
	t.Parallel()
	sources := []lab.Source{
		{Script: "position", Params: params("cost=east")},
		{Script: "position", Params: params("cost=west")},
		{Script: "puzzle", Params: params("tiles=1 2 0 3 4 5", "width=3")},
		{Script: "sokoban", Params: params("metric=pushes")},
	}
	for _, name := range lab.ScriptNames() {
		if name != "closest_dot" {
			sources = append(sources, lab.Source{Script: name})
		}
	}
	for _, layout := range []string{"tinyMaze", "closet", "crumbs"} {
		sources = append(sources, lab.Source{Script: "position", Layout: layout}, lab.Source{Script: "food", Layout: layout})
	}
	for _, layout := range []string{"closet", "citadel"} {
		sources = append(sources, lab.Source{Script: "corners", Layout: layout})
	}
	for _, source := range sources {
		name := strings.TrimSpace(source.Script + " " + source.Layout)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "puzzle" && len(source.Params) == 0 {
				skipUnlessThorough(t) // It has 181,440 states.
			}
			l := open(t, source)
			for _, heuristic := range l.Problem().Heuristics() {
				wantProved(t, l, heuristic)
			}
		})
	}
}

func TestOptimalAlgorithmsAgreeThroughLua(t *testing.T) {
	t.Parallel()
	for _, source := range []lab.Source{
		{Script: "position", Params: params("cost=west")}, {Script: "grid"}, {Script: "graph"},
		{Script: "puzzle", Params: params("tiles=3 4 5 0 1 2", "width=3")}, {Script: "pancakes"}, {Script: "missionaries"},
	} {
		l := open(t, source)
		optimum := float64(*solved(t, l, lab.Request{Algorithm: "ucs"}).Cost)
		for _, algorithm := range []string{"astar", "idastar", "anytime", "bidirectional"} {
			run := solved(t, l, lab.Request{Algorithm: algorithm, Record: true, RecordEntries: 1000})
			if run.Expect(optimum, tolerance.Noise); run.Reason != "" {
				t.Errorf("%s, %s: %s", source.Script, algorithm, run.Reason)
			}
		}
	}
}

func TestCheckFindsAHeuristicThatCountsTheBlank(t *testing.T) {
	t.Parallel()
	check := func(pairs ...string) *result.Check {
		l := open(t, lab.Source{Script: "puzzle", Params: params(pairs...), With: []string{"testdata/count_blank.lua"}})
		return l.Check(t.Context(), lab.CheckRequest{Heuristic: "blank", Limits: lab.Limits{MaxNodes: 5000}})
	}
	if v := check("tiles=1 0 2 3 4 5", "width=3").Violations[0]; v.Kind != search.Inadmissible || v.H != 2 || *v.TrueCost != 1 {
		t.Errorf("%+v", v)
	}
	large := check(sampleOrFull("tiles=1 4 2 3 7 5 6 0 8", "tiles=1 5 7 3 9 2 11 4 13 6 15 8 0 10 14 12"))
	if large.Status != result.Violated || large.InconsistentEdges == 0 || large.Complete {
		t.Error(text.CheckHeadline(large))
	}
}

func TestUnsolvableBoard(t *testing.T) {
	t.Parallel()
	source := lab.Source{Script: "puzzle", Params: params("tiles=0 2 1 3 4 5", "width=3")}
	if run := open(t, source).Solve(t.Context(), lab.Request{}); run.Status != result.Unsolvable || run.Expanded != 0 {
		t.Errorf("%s after %d", run.Status, run.Expanded)
	}
	source.With = []string{write(t, "no_parity_test.lua", "getStartStates = nil")}
	for _, algorithm := range []string{"bfs", "astar", "idastar", "iddfs"} {
		run := open(t, source).Solve(t.Context(), lab.Request{Algorithm: algorithm, Heuristic: map[bool]string{true: "manhattan"}[strings.HasSuffix(algorithm, "astar")]})
		if run.Status != result.Unsolvable || (run.Expanded != 360 && !strings.HasPrefix(algorithm, "id")) {
			t.Errorf("%s: %s after %d", algorithm, run.Status, run.Expanded)
		}
	}
}

func TestCheckRefutesPairingBoxesInSortedOrder(t *testing.T) {
	t.Parallel()
	level := write(t, "level.xsb", "#####\n#@$.#\n#---#\n#---#\n#.$-#\n#####\n")
	l := open(t, lab.Source{Script: "sokoban", Params: params("file=" + level), With: []string{"testdata/sorted_pairs.lua"}})
	wantCost(t, solved(t, l, lab.Request{Heuristic: "matching"}), 6)
	if c := l.Check(t.Context(), lab.CheckRequest{Heuristic: "sorted"}); c.InadmissibleStates == 0 || c.Violations[0].H != 8 || *c.Violations[0].TrueCost != 6 {
		t.Error(text.CheckHeadline(c))
	}
}

func TestHugeMazeSolvesWithDistancesOnDemand(t *testing.T) {
	t.Parallel()
	side := sampleOrFull(500, 2000)
	border, floor := strings.Repeat("%", side)+"\n", strings.Repeat(" ", side-3)
	maze := border + "%" + floor + "P%\n" + strings.Repeat("% "+floor+"%\n", side-4) + "%." + floor + "%\n" + border
	exact := write(t, "exact.lua", "function exactHeuristic(s, p) return p.layout:distance(p.layout.food[1], s) end")
	l := open(t, lab.Source{Script: "position", Layout: write(t, "huge.lay", maze), With: []string{exact}})
	wantCost(t, solved(t, l, lab.Request{Heuristic: "exact", Settings: lab.Settings{Ties: "deep"}}), float64(2*(side-3)))
}

const (
	sampleGraph = "# roads\nA B 2\nB C 1.5\nA C 4\nstart: A\ngoal: C\n"
	sampleLevel = "; one\n\n#####\n#@$.#\n#####\n\n; two\n######\n#@$ .#\n######\n"
)

func TestGraphsAndLevelsReadHoweverTheyAreSaved(t *testing.T) {
	t.Parallel()
	for name, resave := range map[string]func(string) string{
		"plain":            strings.Clone,
		"CRLF and BOM":     func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		"blank lines":      func(s string) string { return "\n\n" + s + "\n\n" },
		"no final newline": strings.TrimSpace,
	} {
		t.Run(name, func(t *testing.T) {
			graph := lab.Source{Script: "graph", Params: params("file=" + write(t, "g.txt", resave(sampleGraph))), Sandbox: true}
			wantCost(t, solved(t, open(t, graph), lab.Request{}), 3.5)
			level := lab.Source{Script: "sokoban", Params: params("file="+write(t, "l.xsb", resave(sampleLevel)), "level=2")}
			wantCost(t, solved(t, open(t, level), lab.Request{}), 2)
		})
	}
}

// fuzzReader wants any text solved, or refused in the script's own words.
func fuzzReader(f *testing.F, script string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var l lab.Lab
		defer l.Close()
		_, err := l.Load(t.Context(), lab.Source{Script: script, Params: params("file=" + write(t, "input", text))})
		message := fmt.Sprint(err)
		if err == nil {
			message = l.Solve(t.Context(), lab.Request{Limits: lab.Limits{MaxNodes: 200}}).Error
		}
		if first, _, _ := strings.Cut(message, "\n"); strings.Contains(first, "internal error") || strings.Contains(first, "attempt to") || strings.Contains(first, "bad argument") {
			t.Error(message)
		}
	})
}

func FuzzGraph(f *testing.F) {
	fuzzReader(f, "graph", sampleGraph, "", "A", "A B x", "h: A", "A B -1\nstart: A\ngoal: B", "start:\nA,B")
}

func FuzzSokoban(f *testing.F) {
	fuzzReader(f, "sokoban", sampleLevel, "", "#", "#@#", "#@$.", "###\n#@#\n###", "####\n#@x#\n####", "###\n#@#\n###$.")
}
