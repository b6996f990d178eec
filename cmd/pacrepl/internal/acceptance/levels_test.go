package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

func TestSokobanSolvesTheLevelThatWasAskedFor(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"#1\n\n#####\n#@$.#\n#####\n\n#2\n\n######\n#@$ .#\n######\n",
		"5#|#@$.#|5#\n6#|#pb-.#|6#",
		"#####\n#@x.#\n#####\n\n6#\n#@$-.#\n6#",
		"#####\n#@$.#\n#####\n\n######\n#@$ .#\n******",
		"<SokobanLevels><Level/><Level><L>######</L><L>#@$ .#</L><L>######</L></Level></SokobanLevels>",
	} {
		source := lab.Source{Script: "sokoban", Params: params("file="+write(t, "l.sok", text), "level=2"), Sandbox: true}
		wantCost(t, solved(t, open(t, source), lab.Request{}), 2)
	}
}

func TestLevelsAsAScriptSeesThem(t *testing.T) {
	t.Parallel()
	l := open(t, lab.Source{})
	const both = `pac.levels("5#|#@$.#|5#\n6#|#+$-*#|6#")`
	wantEvaluated(t, l, map[string]string{
		"#" + both: "2",
		"(function(l) return l.line, l.width, l.height, l.player.x, l.boxes[2].x, l.targets[1].y end)(" +
			both + "[2])": "2 6 3 1 4 1",
	})
	for expression, want := range map[string]string{
		`pac.levels("5#|#@$.#|5#\n", 2)`: "there is no level 2: the file has 1",
		`pac.levels("\n5#|#@$$#|5#")`:    "inline:2: level 1 has 2 boxes and 0 targets",
	} {
		_, err := l.Eval(t.Context(), expression)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v, want %s", expression, err, want)
		}
	}
}
