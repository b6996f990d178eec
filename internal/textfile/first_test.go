package textfile_test

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

var files = fstest.MapFS{"maze/notes": {}, "maze.lay": {Data: []byte("text")}}

func TestAFolderIsNamedOnlyIfNoFileWillDo(t *testing.T) {
	if _, text, err := textfile.First(files, "maze", "maze.lay"); text != "text" || err != nil {
		t.Errorf("%q, %v", text, err)
	}
	_, _, err := textfile.First(files, "other", "maze")
	if !errors.Is(err, textfile.ErrFolder) || !errors.Is(err, fs.ErrNotExist) || err.Error() != "maze is a folder" {
		t.Error(err)
	}
	if _, err := textfile.Read(files, "maze"); !errors.Is(err, textfile.ErrFolder) {
		t.Error(err)
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := textfile.FirstContext(ctx, files, "maze.lay"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestLinesTakeAnyLineEnd(t *testing.T) {
	var got []string
	for _, line := range textfile.Lines("a \r\n\r\rb\t\n\n c") {
		got = append(got, line)
	}
	if !slices.Equal(got, []string{"a", "", "", "b", "", " c"}) {
		t.Errorf("%q", got)
	}
}
