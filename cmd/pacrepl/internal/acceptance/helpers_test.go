// Package acceptance_test holds the built-in scripts to published answers. The
// public data is found through PACREPL_TESTDATA; tests that need it skip without.
package acceptance_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// isThorough asks for the slow suites in full. Otherwise each runs on a sample.
var isThorough = os.Getenv("PACREPL_THOROUGH") == "1"

func sampleOrFull[T any](sample, full T) T {
	if isThorough {
		return full
	}
	return sample
}

func skipUnlessThorough(t *testing.T) {
	t.Helper()
	if !isThorough {
		t.Skip("it is slow, and PACREPL_THOROUGH is not 1")
	}
}

func data(t *testing.T, path string) string {
	t.Helper()
	root := os.Getenv("PACREPL_TESTDATA")
	if root == "" {
		t.Skip("PACREPL_TESTDATA is not set")
	}
	return filepath.Join(root, path)
}

func courseLayout(t *testing.T, name string) string {
	t.Helper()
	return data(t, "cs188/layouts/"+name+".lay")
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rows reads a tab-separated file, but for its first line.
func rows(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	for _, line := range strings.Split(strings.TrimSpace(read(t, path)), "\n")[1:] {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func params(pairs ...string) map[string]string {
	params := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		params[name] = value
	}
	return params
}

func open(t *testing.T, source lab.Source) *lab.Lab {
	t.Helper()
	l := &lab.Lab{}
	t.Cleanup(l.Close)
	reload(t, l, source)
	return l
}

func reload(t *testing.T, l *lab.Lab, source lab.Source) {
	t.Helper()
	if _, err := l.Load(t.Context(), source); err != nil {
		t.Fatal(err)
	}
}

func solved(t *testing.T, l *lab.Lab, request lab.Request) *result.Run {
	t.Helper()
	run := l.Solve(t.Context(), request)
	if run.Status != result.Solved {
		t.Fatalf("%v: %s", l.Source(), text.RunHeadline(run))
	}
	return run
}

func wantCost(t *testing.T, run *result.Run, cost float64) {
	t.Helper()
	if float64(*run.Cost) != cost {
		t.Errorf("%s costs %s, want %v", text.Label(run), run.Cost, cost)
	}
}

func wantProved(t *testing.T, l *lab.Lab, heuristic string) {
	t.Helper()
	if check := l.Check(t.Context(), lab.CheckRequest{Heuristic: heuristic}); check.Status != result.Proved {
		t.Errorf("%v: %s", l.Source(), text.CheckHeadline(check))
	}
}
