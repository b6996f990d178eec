package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/layouts"
)

// inputs are digests of what a job read, apart from the script and its --with files.
type inputs struct {
	// Layout stands apart from its path, since a scenario and its map may be moved together.
	Layout string            `json:"layout,omitempty"`
	Files  map[string]string `json:"files,omitempty"`
}

// fileDigests reads a file again only when it seems to have changed. The zero value is ready.
type fileDigests struct {
	mutex sync.Mutex
	known map[string]digestedFile
}

type digestedFile struct {
	info   fs.FileInfo
	digest string
}

// of is empty for what is not a readable file.
func (d *fileDigests) of(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	last, isKnown := d.known[path]
	if isKnown && looksUnchanged(last.info, info) {
		return last.digest
	}
	sum, err := digestFile(path, info.Size())
	if err != nil {
		return ""
	}
	if d.known == nil {
		d.known = map[string]digestedFile{}
	}
	d.known[path] = digestedFile{info, sum}
	return sum
}

func looksUnchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// digestFile stops at the stated size, so that the ever-changing files of /proc count as empty.
func digestFile(path string, size int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, size))
	return hex.EncodeToString(hash.Sum(nil)[:digestSize]), err
}

// add digests the paths that are new, and not among except.
func (in *inputs) add(digests *fileDigests, paths, except []string) {
	for _, path := range paths {
		if in.Files[path] != "" || slices.Contains(except, path) {
			continue
		}
		sum := digests.of(path)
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
