package batch_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/cli"
)

const actAsPacrepl = "BATCH_TEST_ACTS_AS_PACREPL"

func TestMain(m *testing.M) {
	if os.Getenv(actAsPacrepl) != "" {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr, interrupts))
	}
	os.Exit(m.Run())
}

// countScript costs n, after running the Lua in its act parameter.
const countScript = `
local n, act = pac.param("n", 1), pac.param("act", "")
function getStartState() return 0 end
function isGoalState(state)
  if state == 0 then assert(loadstring(act))() end
  return state == n
end
function getSuccessors(state) return state < 50 and { { state + 1, "up" } } or {} end
function gapHeuristic(state) return math.max(n - state, 0) end
`

// folder holds count.lua and a test's other files, and is where its commands run.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T, table string) folder {
	f := folder{t, t.TempDir()}
	f.write("count.lua", countScript)
	f.write("t.tsv", table)
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	path := filepath.Join(f.path, name)
	f.must(os.MkdirAll(filepath.Dir(path), 0o777))
	f.must(os.WriteFile(path, []byte(text), 0o666))
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(filepath.Join(f.path, name))
	f.must(err)
	return string(text)
}

func (f folder) executable() string {
	path, err := os.Executable()
	f.must(err)
	return path
}

func (f folder) program(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(f.Context(), name, args...)
	command.Dir, command.Env = f.path, append(os.Environ(), actAsPacrepl+"=1")
	return command
}

func (f folder) command(args string) *exec.Cmd {
	return f.program(f.executable(), strings.Fields("batch "+args)...)
}

// batch runs to the end, and checks the exit code.
func (f folder) batch(exitCode int, args string) (stdout, stderr string) {
	f.Helper()
	var out, errs bytes.Buffer
	command := f.command(args)
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); command.ProcessState.ExitCode() != exitCode {
		f.Fatalf("batch %s: %v, want exit code %d\n%s%s", args, err, exitCode, &out, &errs)
	}
	return out.String(), errs.String()
}

func (f folder) wantIn(text, part string) {
	f.Helper()
	if !strings.Contains(text, part) {
		f.Errorf("%q is not in:\n%s", part, text)
	}
}

type outputLine struct {
	Job, Status, Limit, Error, Algorithm, Heuristic string
	Instance                                        map[string]string
}

// wantLines compares one text for each line, in any order.
func (f folder) wantLines(output string, describe func(outputLine) string, want ...string) {
	f.Helper()
	got := f.describeLines(output, describe)
	if slices.Sort(want); !slices.Equal(got, want) {
		f.Errorf("got %q, want %q", got, want)
	}
}

func (f folder) describeLines(output string, describe func(outputLine) string) (texts []string) {
	f.Helper()
	for text := range strings.Lines(output) {
		var line outputLine
		f.must(json.Unmarshal([]byte(text), &line))
		texts = append(texts, describe(line))
	}
	slices.Sort(texts)
	return texts
}

func jobOf(line outputLine) string { return line.Job }

func outcomeOf(line outputLine) string {
	return strings.TrimSpace(line.Instance["n"] + " " + line.Status + " " + line.Limit)
}
