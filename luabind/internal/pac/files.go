package pac

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// fileArg reads the file that the first argument names.
func (lib *Library) fileArg(f *vm.Frame) string {
	text, err := lib.config.ReadText(f.TextArg(1))
	if errors.Is(err, fs.ErrNotExist) && !lib.config.Trusted {
		f.Fail("%v, or the sandbox does not allow it", err)
	} else if err != nil {
		f.FailWith(err)
	}
	return text
}

// fileOrTextArg lets text of several lines stand for a file that holds it.
func (lib *Library) fileOrTextArg(f *vm.Frame) (file, text string) {
	file = f.TextArg(1)
	if strings.Contains(file, "\n") {
		return "inline", file
	}
	return file, lib.fileArg(f)
}

// lines is pac.lines.
func (lib *Library) lines(f *vm.Frame) vm.Value {
	list := f.NewTable(0)
	for _, line := range textfile.Lines(lib.fileArg(f)) {
		f.Append(list, vm.Text(line))
		f.Poll()
	}
	return list.Value()
}
