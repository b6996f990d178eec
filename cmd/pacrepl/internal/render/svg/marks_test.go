package svg_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func TestMarksLastAsLongAsTheirStates(t *testing.T) {
	t.Parallel()
	with := scenetest.Write(t, "marks.lua", `function getMarks(s)
  return { { 4, 1 }, { x = s.x + 1, y = 1, kind = "box" }, s.x > 1 and { 2, 1, "<key>" } or { 99, 99 } }
end`)
	picture := draw(t, "run", "position", "-l", "%%%%%%/%P . %/%%%%%%", "--set", "goal=3,1", "--with", with)
	for _, wanted := range []string{
		`class="marks" data-from="0" data-until="3"><path class="food" stroke-width="0.56" d="M4.5 1.5h0"/>`,
		`class="marks" data-from="0" data-until="1"><g transform="translate(2.5 1.5) scale(1)"><path class="box"`,
		`class="marks absent" data-from="1" data-until="2"><g transform="translate(3.5 1.5)`,
		`class="marks absent" data-from="1" data-until="3"><g transform="translate(2.5 1.5)`,
		`translate(3.5 1.5) scale(1)"><g class="goal">`,
	} {
		if !strings.Contains(picture, wanted) {
			t.Errorf("the picture lacks %s", wanted)
		}
	}
	expectText(t, picture, "<key>", "box", "food")
}

func TestFaultyMarksCostOnlyTheMarks(t *testing.T) {
	t.Parallel()
	with := scenetest.Write(t, "marks.lua", `function getMarks() return { "here" } end`)
	output := string(scenetest.Pacrepl(t, "run", "corners", "--with", with, "--json", "--svg", with+".svg"))
	if !strings.Contains(output, `"cost":74`) || !strings.Contains(output, "getMarks must return points") {
		t.Errorf("the result is %s", output)
	}
}
