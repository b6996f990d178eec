package textfile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// Digest is a short name for some contents. Batch output stores these.
func Digest(contents []byte) string {
	sum := sha256.Sum256(contents)
	return shorten(sum[:])
}

func shorten(sum []byte) string { return hex.EncodeToString(sum[:12]) }

// digestFile is empty if the file cannot be read. It stops at the stated size, so that the ever-changing files of
// /proc count as empty.
func digestFile(path string, info fs.FileInfo) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, info.Size())); err != nil {
		return ""
	}
	return shorten(hash.Sum(nil))
}

func sizeAndTime(info fs.FileInfo) string { return fmt.Sprint(info.Size(), info.ModTime().UnixNano()) }

// Version tells one content of a file from another, and is empty for what is not a readable file.
// It reads a small file, since two saves may fall in one tick of the file system's clock.
func Version(path string) string {
	const largestRead = 1 << 20
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return ""
	case info.Size() > largestRead:
		return sizeAndTime(info)
	}
	return digestFile(path, info)
}

// Digests reads a file again only when its size or time has changed. The zero value is ready.
type Digests struct {
	mutex sync.Mutex
	known map[string]digestedFile
}

type digestedFile struct {
	info   fs.FileInfo
	digest string
}

// Of is the Digest of a file, and is empty for what is not a readable file.
func (d *Digests) Of(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	last := d.known[path]
	if last.digest != "" && os.SameFile(last.info, info) && sizeAndTime(last.info) == sizeAndTime(info) {
		return last.digest
	}
	if d.known == nil {
		d.known = map[string]digestedFile{}
	}
	d.known[path] = digestedFile{info, digestFile(path, info)}
	return d.known[path].digest
}
