package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/pacrepl/pacrepl/internal/render/page"
	"github.com/pacrepl/pacrepl/internal/render/svg"
	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
)

func (f *Flags) wantsFiles() bool { return f.HTML != "" || f.SVG != "" }

// WriteFiles writes --html and --svg for a command that ended with status, and returns its status now.
func (c *Console) WriteFiles(ctx context.Context, flags *Flags, status result.Status, subject result.Subject) result.Status {
	if !flags.wantsFiles() || status == result.Failed {
		return status
	}
	subject = c.Lab.Illustrate(ctx, subject, flags.MaxMemory)
	c.Live.Done()
	for _, file := range []struct {
		path  string
		write func(io.Writer, []*result.Run, *result.Check, text.Shading) error
	}{{flags.HTML, page.Write}, {flags.SVG, svg.Write}} {
		if file.path == "" {
			continue
		}
		var contents bytes.Buffer
		err := file.write(&contents, subject.Runs, subject.Check, flags.Shading)
		if err == nil {
			err = WriteWhole(file.path, contents.Bytes())
		}
		if err != nil {
			c.Err.Error(err.Error())
			status = result.Failed
		} else {
			c.asides(flags).Say("Wrote %s.", file.path)
		}
	}
	return status
}

// WriteWhole replaces a file all at once, or not at all.
func WriteWhole(path string, contents []byte) error {
	info, statErr := os.Stat(path)
	if statErr == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, contents, 0) // A device or a pipe must not be replaced.
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	if err := atomic.WriteFile(path, bytes.NewReader(contents)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if statErr != nil {
		return os.Chmod(path, 0o644)
	}
	return nil
}
