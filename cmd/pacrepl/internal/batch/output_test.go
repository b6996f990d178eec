package batch

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

type unsupportedLock struct{}

func (unsupportedLock) TryLock() (bool, error) { return false, errors.ErrUnsupported }
func (unsupportedLock) Close() error           { return nil }

func TestOutputGoesOnWithoutLocks(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "out")
	var warnings []string
	warn := func(more ...string) { warnings = append(warnings, more...) }
	for finished := range 2 {
		file, err := openOutput(path, "d", unsupportedLock{}, acceptAll, warn)
		if err != nil || len(file.results) != finished {
			t.Fatalf("got %+v, %v; want %d results", file, err, finished)
		}
		err = writeLine(file, []byte(strings.TrimSpace(storedLine)))
		if err := errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	if len(warnings) != 2 || !strings.Contains(warnings[0], "cannot lock "+path) {
		t.Errorf("got the warnings %q", warnings)
	}
}
