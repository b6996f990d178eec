package svg_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func drawGraph(t *testing.T, lines string) string {
	t.Helper()
	return draw(t, "run", "graph", "--set", "file="+scenetest.Write(t, "graph.txt", "start: A\ngoal: C\n"+lines))
}

func TestMapKeepsItsShapeWithNorthUp(t *testing.T) {
	t.Parallel()
	picture := drawGraph(t, "A B 3\nB C 4\nat: A -10 0\nat: B -7 0\nat: C -7 4\n")
	var x, y []float64
	place := regexp.MustCompile(`<circle class="body" cx="(\S+)" cy="(\S+)" r="8"`)
	for _, found := range place.FindAllStringSubmatch(picture, -1) {
		across, _ := strconv.ParseFloat(found[1], 64)
		down, _ := strconv.ParseFloat(found[2], 64)
		x, y = append(x, across), append(y, down)
	}
	if len(x) != 3 || y[0] != y[1] || x[1] != x[2] || (x[1]-x[0])/(y[1]-y[2]) != 0.75 || x[1] < x[0] {
		t.Errorf("the places are at x %v and y %v", x, y)
	}
	expectText(t, picture, "A 0+0=0", "B 3+0=3", "C 7+0=7", "3 4", "goal")
}

func TestMapShowsWhichWayRoadsGo(t *testing.T) {
	t.Parallel()
	const places = "at: A 0 0\nat: B 1 1\nat: C 2 0\n"
	for roads, wanted := range map[string]int{
		"A B 1\nB A 1\nB C 1\nC B 1\n": 0,
		"A B 1\nB A 1\nB C 1\n":        1,
		"A B 1\nB A 2\nB C 1\n":        3,
	} {
		heads := regexp.MustCompile(`class="road-heads" d="[^"]*`).FindString(drawGraph(t, roads+places))
		if got := strings.Count(heads, "M"); got != wanted {
			t.Errorf("%q has %d arrowheads, not %d", roads, got, wanted)
		}
	}
}

func TestAwkwardMaps(t *testing.T) {
	t.Parallel()
	for lines, phrase := range map[string]string{
		"A C 1\nat: A 5 5\nat: C 5 5\n":               "2 states",
		"A C 1\nat: A 0 0\nat: C 1e-320 0\n":          "C",
		"A C 1\nat: A -1e149 0\nat: C 1e149 0\n":      "C 1+0=1",
		"A <b> 1\n<b> C 1\nat: A 0 0\nat: C 1 1\n":    `"<b>" has no position`,
		"A <b> 1\nC A 1\nat: A 0 0\nat: <b> 0 1\n":    "<b> 1+0=1",
		"A C 1\nA C 2\nC C 3\nat: A 0 0\nat: C 1 1\n": "1, 2",
	} {
		expectText(t, drawGraph(t, lines), phrase)
	}
}

func TestASharedPlaceHasOnlyWhatItsNamesShare(t *testing.T) {
	t.Parallel()
	const lines = `
A "Bank north" 1
A "Bank south" 2
at: A 0 0
at: "Bank north" 1 1
at: "Bank south" 1 1
C A 1
`
	expectText(t, drawGraph(t, lines), "Bank …")
}

func TestACrowdedMapIsDrawnLarger(t *testing.T) {
	t.Parallel()
	lines := "at: A 0 0\nat: C 100 60\nA C 1\n"
	for i := range 12 {
		lines += fmt.Sprintf("A Town%d 1\nat: Town%[1]d %d %d\n", i, 40+3*(i%4), 20+3*(i/4))
	}
	widthOf := func(picture string) float64 {
		found := regexp.MustCompile(`<circle class="ring" cx="(\S+)"`).FindStringSubmatch(picture)
		x, _ := strconv.ParseFloat(found[1], 64)
		return x
	}
	sparse, crowded := widthOf(drawGraph(t, "at: A 0 0\nat: C 100 60\nA C 1\n")), widthOf(drawGraph(t, lines))
	if crowded <= sparse {
		t.Errorf("the goal is at x = %v on a crowded map, and at %v on a sparse one", crowded, sparse)
	}
}

func TestBackwardSearchHasSquares(t *testing.T) {
	t.Parallel()
	picture := draw(t, scenetest.Towns("run", "-a", "bidirectional")...)
	expectText(t, picture, "Quarley 0 to goal", "expanded, backward", "on the frontier, backward")
}
