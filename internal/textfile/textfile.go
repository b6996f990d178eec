// Package textfile reads text as people save it.
package textfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// MaxSize is the most bytes of text in one file.
const MaxSize = 128 << 20

// ErrFolder matches the error for a name that is a folder.
var ErrFolder = errors.New("is a folder")

// Decode reads all the text, honouring a byte order mark.
func Decode(name string, r io.Reader) (string, error) {
	return DecodeContext(context.Background(), name, r)
}

// DecodeContext is Decode within the time and memory limits of ctx.
func DecodeContext(ctx context.Context, name string, r io.Reader) (string, error) {
	return decode(ctx, name, r, 0)
}

// decode makes room for the expected bytes at once, since growing takes twice as much.
func decode(ctx context.Context, name string, r io.Reader, expected int64) (string, error) {
	if err := budget.Reserve(ctx, expected); err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(int(expected))
	decoded := transform.NewReader(stoppableReader{ctx, r}, unicode.BOMOverride(transform.Nop))
	size, err := io.Copy(&text, io.LimitReader(decoded, MaxSize+1))
	if size > MaxSize {
		err = fmt.Errorf("%s is over the limit of %d MB", name, MaxSize>>20)
	}
	return text.String(), err
}

type stoppableReader struct {
	ctx context.Context
	r   io.Reader
}

func (s stoppableReader) Read(p []byte) (int, error) {
	if s.ctx.Err() != nil {
		return 0, context.Cause(s.ctx)
	}
	return s.r.Read(p)
}

// Read is Decode for a file. With nil files there is no file at all.
func Read(files fs.FS, name string) (string, error) { return read(context.Background(), files, name) }

func read(ctx context.Context, files fs.FS, name string) (string, error) {
	if files == nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return decode(ctx, name, file, 0)
	}
	if info.IsDir() {
		return "", fmt.Errorf("%s %w", name, ErrFolder)
	}
	return decode(ctx, name, file, min(max(info.Size(), 0), MaxSize+1))
}

// First reads the first of the names that is a file. If none is, the error
// matches fs.ErrNotExist, and also ErrFolder if one was a folder.
func First(files fs.FS, names ...string) (name, text string, err error) {
	return FirstContext(context.Background(), files, names...)
}

// FirstContext is First within the time and memory limits of ctx.
func FirstContext(ctx context.Context, files fs.FS, names ...string) (name, text string, err error) {
	var folder error
	for _, name := range names {
		text, err := read(ctx, files, name)
		switch {
		case errors.Is(err, ErrFolder):
			folder = cmp.Or[error](folder, onlyFolderError{err})
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid), errors.Is(err, syscall.ENOTDIR):
		default:
			return name, text, err
		}
	}
	return "", "", cmp.Or[error](folder, &fs.PathError{Op: "open", Path: names[0], Err: fs.ErrNotExist})
}

// onlyFolderError lets a caller go on to look elsewhere, as for any missing file.
type onlyFolderError struct{ error }

func (e onlyFolderError) Unwrap() []error { return []error{e.error, fs.ErrNotExist} }

// OS is the operating system's files. Unlike os.DirFS it takes any path.
type OS struct{}

// Open opens a file for reading.
func (OS) Open(name string) (fs.File, error) { return os.Open(name) }

// Lines yields each line with its number from 1, whatever the line ends, and
// without the space that ends it.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := 1, text; rest != ""; number++ {
			line := rest
			end := strings.IndexAny(rest, "\r\n")
			switch {
			case end < 0:
				rest = ""
			case strings.HasPrefix(rest[end:], "\r\n"):
				line, rest = rest[:end], rest[end+2:]
			default:
				line, rest = rest[:end], rest[end+1:]
			}
			if !yield(number, strings.TrimRight(line, " \t\u00a0")) {
				return
			}
		}
	}
}

// IsAmong reports whether a file is one of others, under this name or another.
func IsAmong(path string, others []string) bool {
	wanted, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(info, wanted)
	})
}
