package batch

import (
	"fmt"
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
		if sum := digests.Of(path); sum != "" {
			in.Files[path] = sum
		}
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

func (f *firstFile) Open(name string) (fs.File, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return nil, fs.ErrNotExist
	}
	f.path = name
	return nil, fs.ErrExist
}

// checkOutput refuses an output file that the command names as an input. Only a worker sees what the script reads.
func (b *batch) checkOutput() error {
	if console.IsSameFile(b.Out, os.Stderr) {
		return fmt.Errorf("--out %s is also standard error, whose messages would spoil it; name another file", b.Out)
	}
	named := map[string]bool{b.Instances: true}
	for i := range b.suite.instances {
		_, file := b.layoutOf(&b.suite.instances[i])
		named[file] = true
	}
	out := console.Output{Flag: "--out", Path: b.Out, MayHoldAnything: true}
	return console.CheckOutputs(slices.Collect(maps.Keys(named)), out)
}
