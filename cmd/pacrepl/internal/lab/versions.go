package lab

import (
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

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
