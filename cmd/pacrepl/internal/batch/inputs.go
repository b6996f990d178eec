package batch

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
)

// addInputs digests the paths that are new, and not among except.
func addInputs(in *batchfile.Inputs, digests *textfile.Digests, paths, except []string) {
	for _, path := range paths {
		if in.Files[path] != "" || slices.Contains(except, path) {
			continue
		}
		sum := digests.Of(path)
		if sum == "" {
			continue
		}
		if in.Files == nil {
			in.Files = map[string]string{}
		}
		in.Files[path] = sum
	}
}

// layoutFile is the file that a layout's name stands for. It is empty for one that is built in or missing.
func layoutFile(name string) string {
	if name == "" {
		return ""
	}
	var probe firstFile
	_, _ = layouts.Find(&probe, name) // Only where it looked matters.
	return probe.path
}

// firstFile ends a search at the first file that exists, without reading it.
type firstFile struct{ path string }

var errFileFound = errors.New("found")

func (f *firstFile) Open(name string) (fs.File, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return nil, fs.ErrNotExist
	}
	f.path = name
	return nil, errFileFound
}

// checkOutput refuses an output file that is among the inputs.
func checkOutput(path string, inputs []string) error {
	return console.CheckOutputs(inputs, console.Output{Flag: "--out", Path: path, IsAppended: true})
}

// namedFiles are the inputs that the command names. Only a worker sees those that the script reads.
func (b *batch) namedFiles() []string {
	named := map[string]bool{b.Instances: true}
	for i := range b.suite.instances {
		_, file := b.layoutOf(&b.suite.instances[i])
		named[file] = true
	}
	return slices.Collect(maps.Keys(named))
}
