package lab_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const counting = `
local goal = pac.param("goal", 4)
function getStartState() return 1 end
function isGoalState(n) return n == goal end
function getSuccessors(n) return n < 9 and { { n + 1, "one", 2 }, { n + 2, "two", 3 } } or {} end
function formatState(n) return ("*"):rep(n) end
function soundHeuristic(n) return n < goal and 2 or 0 end
function highHeuristic(n) return n < goal and 9 or 0 end
`

func writeFile(t *testing.T, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func loaded(t *testing.T, source lab.Source) *lab.Lab {
	t.Helper()
	l := &lab.Lab{}
	t.Cleanup(l.Close)
	if _, err := l.Load(t.Context(), source); err != nil {
		t.Fatal(err)
	}
	return l
}

func countingLab(t *testing.T) *lab.Lab {
	t.Helper()
	return loaded(t, lab.Source{Script: writeFile(t, "counting.lua", counting)})
}

func TestSolveReturnsThePlanAndItsBoards(t *testing.T) {
	t.Parallel()
	run := countingLab(t).Solve(t.Context(), lab.Request{Algorithm: "ucs"})
	if run.Status != result.Solved || *run.Cost != 5 || !slices.Equal(run.Boards, []string{"*", "**", "****"}) {
		t.Errorf("got %+v", run)
	}
}

func TestAFailedLoadKeepsTheOldProblem(t *testing.T) {
	t.Parallel()
	l := countingLab(t)
	if _, err := l.Load(t.Context(), lab.Source{Script: writeFile(t, "broken.lua", "error('no')")}); err == nil {
		t.Fatal("the broken script loaded")
	}
	run := l.Solve(t.Context(), lab.Request{Algorithm: "ucs"})
	if run.Status != result.Solved {
		t.Errorf("got %+v", run.Outcome)
	}
}

func TestCompareFlagsWhatTheVerdictsExplain(t *testing.T) {
	t.Parallel()
	comparison := countingLab(t).Compare(t.Context(), lab.Request{}, nil, nil)
	var verdicts []string
	for _, verdict := range comparison.Verdicts {
		verdicts = append(verdicts, fmt.Sprint(verdict.Heuristic, " ", verdict.Status, " ", verdict.Dominates))
	}
	want := []string{"null proved []", "sound proved [null]", "high violated []"}
	if !slices.Equal(verdicts, want) {
		t.Errorf("got %q, want %q", verdicts, want)
	}
}

func TestAnIllustratedCheckHasItsSearchDrawn(t *testing.T) {
	t.Parallel()
	l := countingLab(t)
	check := l.Check(t.Context(), lab.CheckRequest{Heuristic: "high"})
	subject := l.Illustrate(t.Context(), result.Subject{Check: check}, lab.Illustration{})
	if len(subject.Runs) != 1 || subject.Runs[0].Heuristic != "high" {
		t.Fatalf("got %+v", subject.Runs)
	}
	for _, entry := range subject.Runs[0].Recording.Entries {
		n, _ := entry.State.Number()
		if entry.Board != strings.Repeat("*", int(n)) {
			t.Errorf("state %v is drawn as %q", entry.State, entry.Board)
		}
	}
}

func TestSteppingEndsAsSolvingDoes(t *testing.T) {
	t.Parallel()
	l := countingLab(t)
	request := lab.Request{Heuristic: "sound", Record: true, RecordEntries: 100}
	stepper, err := l.NewStepper(request)
	for err == nil && stepper.Run == nil {
		err = stepper.Step(t.Context(), 1, "")
	}
	if err != nil {
		t.Fatal(err)
	}
	whole := l.Solve(t.Context(), request)
	if stepper.Run.Expanded != whole.Expanded || !slices.Equal(stepper.Run.Actions, whole.Actions) {
		t.Errorf("stepping gave %+v, and solving %+v", stepper.Run, whole)
	}
}

func TestInputsAreThoseOfTheLatestLoad(t *testing.T) {
	t.Parallel()
	data := writeFile(t, "data.txt", "1\n")
	reader := writeFile(t, "reader.lua", fmt.Sprintf("io.open(%q):close()", data))
	l := loaded(t, lab.Source{Script: reader})
	if !slices.Contains(l.Inputs(), data) || !slices.Contains(l.Inputs(), reader) {
		t.Errorf("got %q", l.Inputs())
	}
	if _, err := l.Load(t.Context(), lab.Source{Script: "jugs"}); err != nil {
		t.Fatal(err)
	}
	if len(l.Inputs()) != 0 || !slices.Contains(l.EverRead(), data) {
		t.Errorf("after another load, the inputs are %q, and those ever read %q", l.Inputs(), l.EverRead())
	}
}
