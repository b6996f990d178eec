package textfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

func TestAFileIsDigestedOnceUntilItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map")
	var digests textfile.Digests
	for _, step := range []struct {
		text, digested string
		modified       int64
	}{{"one", "one", 1000}, {"two", "one", 1000}, {"two", "two", 2000}, {"three", "three", 2000}} {
		modified := time.Unix(step.modified, 0)
		err := errors.Join(os.WriteFile(path, []byte(step.text), 0o666), os.Chtimes(path, modified, modified))
		if err != nil || digests.Of(path) != textfile.Digest([]byte(step.digested)) {
			t.Errorf("%+v: got another digest, or the error %v", step, err)
		}
	}
}
