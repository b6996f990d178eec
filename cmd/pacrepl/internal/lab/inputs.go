package lab

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

// inputs is the operating system's files, noting each that is asked for.
type inputs struct {
	// mutex is for fuzzing, which loads on many threads.
	mutex sync.Mutex
	// read and missing are those of the latest load, and of its script since. Each in read is as it was first read.
	read    Versions
	missing map[string]bool
	// ever are those that any load has read.
	ever map[string]bool
}

// begin starts the record of a new load.
func (in *inputs) begin() {
	in.read = Versions{}
	in.missing = map[string]bool{}
	if in.ever == nil {
		in.ever = map[string]bool{}
	}
}

func (in *inputs) Open(name string) (fs.File, error) {
	in.NoteRead(name) // First, so that a save in between counts as a change.
	return textfile.OS{}.Open(name)
}

// NoteRead also hears of the files that a trusted script opens with io.
func (in *inputs) NoteRead(name string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	info, err := os.Stat(name)
	_, wasRead := in.read[name]
	if err != nil {
		in.missing[name] = true
	} else if info.Mode().IsRegular() && !wasRead {
		in.read[name] = textfile.Version(name)
		in.ever[name] = true
	}
}

// allowedFiles are the only ones that exist for a sandboxed script.
type allowedFiles struct {
	files fs.FS
	names []string
}

func (a allowedFiles) Open(name string) (fs.File, error) {
	if !slices.Contains(a.names, name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return a.files.Open(name)
}

// Inputs are the files that the latest load, and the script since, have read.
func (l *Lab) Inputs() []string { return slices.Sorted(maps.Keys(l.inputs.read)) }

// EverRead lists the files that any load has read.
func (l *Lab) EverRead() []string { return slices.Collect(maps.Keys(l.inputs.ever)) }

// Versions are files as they were at some time, by path.
type Versions map[string]string

// Versions are the files of the latest load as they were read. Those that its script reads later join them.
func (l *Lab) Versions() Versions { return l.inputs.read }

// Now is the same files as they are now.
func (v Versions) Now() Versions {
	now := Versions{}
	for path := range v {
		now[path] = textfile.Version(path)
	}
	return now
}

// Differing lists the files that are not the same in other.
func (v Versions) Differing(other Versions) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(path string) bool { return v[path] == other[path] })
}
