package lab

import (
	"crypto/sha256"
	"maps"
	"os"
	"slices"
)

// largestDigested bounds what is read again before every command.
const largestDigested = 1 << 20

// version tells one content of a file from another. It is zero for a file that is gone.
type version struct {
	digest         [sha256.Size]byte
	size, modified int64
}

// versionOf goes by content where it can, since two saves may fall in one tick of the file system's clock.
func versionOf(path string) version {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return version{}
	}
	if info.Size() > largestDigested {
		return version{size: info.Size(), modified: info.ModTime().UnixNano()}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return version{}
	}
	return version{digest: sha256.Sum256(content)}
}

// Versions are files as they were at some time, by path.
type Versions map[string]version

// Versions are the files of the latest load as they were read. Those that its script reads later join them.
func (l *Lab) Versions() Versions { return l.inputs.versions }

// Now is the same files as they are now.
func (v Versions) Now() Versions {
	now := Versions{}
	for path := range v {
		now[path] = versionOf(path)
	}
	return now
}

// Differing lists the files that are not the same in other.
func (v Versions) Differing(other Versions) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(path string) bool { return v[path] == other[path] })
}
