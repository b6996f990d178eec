package repl_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

func TestEveryFunctionOfPacHasAnExampleThatRuns(t *testing.T) {
	const problem = `
function getStartState() return { town = 1, fuel = 1 } end
function isGoalState() return true end
function getSuccessors() return {} end
`
	names, _ := enter(t, lab.Source{}, "for name in pairs(pac) do print(name) end")
	for name := range strings.FieldsSeq(names) {
		help, _ := enter(t, lab.Source{}, ":help pac."+name)
		_, example, _ := strings.Cut(help, "\nExample:\n")
		if !strings.Contains(example, "pac."+name) {
			t.Errorf("pac.%s has no example in examples.txt", name)
			continue
		}
		source := scriptOf(t, problem+example)
		for file, text := range map[string]string{"roads.txt": "A B 1\n", "levels.xsb": "#####\n#@$.#\n#####\n"} {
			err := os.WriteFile(file, []byte(text), 0o600)
			if err != nil {
				t.Fatal(err)
			}
		}
		out := transcript(t, source, "print('loaded', isGoalState())")
		_, printed, _ := strings.Cut(example, "--> ")
		if !strings.HasPrefix(out, printed) || strings.Contains(out, "error") || !strings.Contains(out, "loaded\ttrue") {
			t.Errorf("the example of pac.%s gives:\n%s", name, out)
		}
	}
}

func TestHelpGivesTheFieldsOfATableArgument(t *testing.T) {
	out := transcript(t, lab.Source{}, ":help pac.solve")
	wantInOrder(t, out, "Fields of pac.Search:", "maxNodes?: integer", "ties?: ", "Example:")
}

func TestAStoppedRunPointsToTheCommandOfTheREPL(t *testing.T) {
	wantInOrder(t, transcript(t, tinyMaze, ":solve --max-nodes 2"), "smaller search: :suggest\n")
}
