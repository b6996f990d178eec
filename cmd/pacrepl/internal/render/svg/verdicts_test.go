package svg_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

const faultyHeuristics = `
function boomHeuristic(s) return s.nope.x end
function bigHeuristic(s, problem) return 3 * tourHeuristic(s, problem) + (#s.left > 0 and 3 * s.x or 0) end`

func TestPicturesSayWhatTheTerminalSays(t *testing.T) {
	t.Parallel()
	with := scenetest.Write(t, "faulty.lua", faultyHeuristics)
	comparison := draw(t, "compare", "corners", "--with", with, "-H", "manhattan,tour,boom,big")
	expectText(t, comparison, "tour: consistent; dominates manhattan.", "big: inadmissible and inconsistent.",
		"cost 81 (not optimal)", "astar with boom", "faulty.lua:2: attempt to index")
	check := draw(t, "check", "corners", "--with", with, "-H", "big")
	expectText(t, check, "not optimal: there is a plan of cost 74")
	if strings.Contains(comparison+check, "optimal if") {
		t.Error("a picture offers a guarantee that is known not to hold")
	}
}

func TestMoreWorkLooksLikeMore(t *testing.T) {
	t.Parallel()
	for _, shading := range [][]string{nil, {"--shade", "order"}, {"--shade", "count"}} {
		picture := draw(t, append([]string{"compare", "corners", "-H", "manhattan,tour"}, shading...)...)
		weak, strong, _ := strings.Cut(picture, "astar with tour")
		const noneIsDarkest = `class="shade shade5" d=""`
		if strings.Contains(weak, noneIsDarkest) || !strings.Contains(strong, noneIsDarkest) {
			t.Errorf("with %v, the darkest shade is not the weak heuristic's alone", shading)
		}
	}
}

func TestCounterexampleHasTheDotsOfItsState(t *testing.T) {
	t.Parallel()
	layout := scenetest.Write(t, "row.lay", "%%%%%%\n%P...%\n%%%%%%\n")
	with := scenetest.Write(t, "late.lua", `function lateHeuristic(s) return #s.dots == 1 and s.x == 3 and 9 or 0 end`)
	picture := draw(t, "check", "food", "-l", layout, "--with", with, "-H", "late")
	example, _, _ := strings.Cut(picture, "Reached from the start")
	if !strings.Contains(example, `d="M4.5 1.5h0"`) || strings.Contains(example, "M2.5 1.5h0") {
		t.Errorf("the counterexample should have the last dot alone:\n%s", example)
	}
}

func TestNumbersKeepTheirDifference(t *testing.T) {
	t.Parallel()
	graph := scenetest.Write(t, "close.txt", "start: A\ngoal: C\nA B 2000\nB C 1\nh: A 2001.001\nh: B 7.45e-8\n")
	picture := draw(t, "check", "graph", "--set", "file="+graph)
	expectText(t, picture, "h = 2001.001, true cost 2001", "0 + 2001.001 = 2001.001", "7.45e-08")
}
