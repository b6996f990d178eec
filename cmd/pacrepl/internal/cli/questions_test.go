package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/cli"
)

const (
	stairs = `function getStartState() return 0 end
function getSuccessors(n) return n < 99 and { { n + 1, "step", 1 }, { n + 2, "leap", 3 } } or {} end
`
	stairsWithGoal = stairs + `function isGoalState(n) return n == 50 end
function heuristic(n) return math.max(50 - n, 0) end
function formatState(n) return "stair " .. n end
`
)

func TestQuestions(t *testing.T) {
	for _, c := range []struct {
		script, args string
		code         int
		want         string
	}{
		{stairs, "explore", 0, "Explored 101 states"},
		{stairs, "explore --json --max-cost 1", 3, `{"status":"limit","limit":"cost","states":2,"complete":false,` +
			`"histogram":[{"cost":0,"states":1},{"cost":1,"states":1}],"farthest":{"state":1,"cost":1,"actions":["step"]}`},
		{stairs + `defaults = { objective = "max" }`, "explore --json", 2, "rewards"},
		{stairsWithGoal, "run --json --max-cost 49", 3, `"limit":"cost"`},
		{stairsWithGoal, "run --json --max-nodes 2", 3, `"closest":{"state":1,"g":1,"h":49,"actions":["step"]}`},
		{stairsWithGoal, "run --json --best 3", 0, `"planCosts":[50,51,51]`},
		{stairsWithGoal, "run -q --best 2 --max-cost 51", 0, "^50\n51\n$"},
		{stairsWithGoal, "run", 0, "Add --states"},
		{stairsWithGoal, "run --states", 0, "stair 50"},
	} {
		file := filepath.Join(t.TempDir(), "stairs.lua")
		if err := os.WriteFile(file, []byte(c.script), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr strings.Builder
		code := cli.Main(t.Context(), append(strings.Fields(c.args), file), &stdout, &stderr, nil)
		if code != c.code || !strings.Contains("^"+stdout.String()+"$", c.want) {
			t.Errorf("%s: exit %d, want %d and %q in\n%s%s", c.args, code, c.code, c.want, &stdout, &stderr)
		}
	}
}
