// Package textfile reads text as people save it.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes of text in one file.
const MaxSize = 128 << 20

// Decode reads all the text, honouring a byte order mark.
func Decode(name string, r io.Reader) (string, error) {
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxSize+1))
	if size > MaxSize {
		err = fmt.Errorf("%s is over the limit of %d MB", name, MaxSize>>20)
	}
	return text.String(), err
}

// Read is Decode for a file. With nil files there is no file at all.
func Read(files fs.FS, name string) (string, error) {
	if files == nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Decode(name, file)
}

// First reads the first of the names that is a file. If none is, the error
// matches fs.ErrNotExist.
func First(files fs.FS, names ...string) (name, text string, err error) {
	for _, name := range names {
		text, err := Read(files, name)
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrInvalid) && !errors.Is(err, syscall.EISDIR) && !errors.Is(err, syscall.ENOTDIR) {
			return name, text, err
		}
	}
	return "", "", &fs.PathError{Op: "open", Path: names[0], Err: fs.ErrNotExist}
}

// OS is the operating system's files. Unlike os.DirFS it takes any path.
type OS struct{}

// Open opens a file for reading.
func (OS) Open(name string) (fs.File, error) { return os.Open(name) }

// Lines yields each line with its number from 1, whatever the line ends, and
// without the space that ends it.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
			if number++; !yield(number, strings.TrimRight(line, " \t\u00a0\n")) {
				return
			}
		}
	}
}
