package batch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type unsupportedLock struct{}

func (unsupportedLock) TryLock() (bool, error) { return false, errors.ErrUnsupported }
func (unsupportedLock) Close() error           { return nil }

func TestOutputGoesOnWithoutLocks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var warnings []string
	warn := func(more ...string) { warnings = append(warnings, more...) }
	for finished := range 2 {
		file, results, err := openOutput(path, "d", unsupportedLock{}, func(*record) error { return nil }, warn)
		if err != nil || len(results) != finished {
			t.Fatalf("got %v, %v; want %d results", results, err, finished)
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

func TestAFileIsDigestedOnceUntilItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map")
	var digests fileDigests
	for _, step := range []struct {
		text, digested string
		modified       int64
	}{{"one", "one", 1000}, {"two", "one", 1000}, {"two", "two", 2000}, {"three", "three", 2000}} {
		modified := time.Unix(step.modified, 0)
		err := errors.Join(os.WriteFile(path, []byte(step.text), 0o666), os.Chtimes(path, modified, modified))
		if err != nil || digests.of(path) != digest([]byte(step.digested)) {
			t.Errorf("%+v: got another digest, or the error %v", step, err)
		}
	}
}
