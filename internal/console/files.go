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
	"strings"

	"github.com/natefinch/atomic"

	"github.com/pacrepl/pacrepl/internal/render/page"
	"github.com/pacrepl/pacrepl/internal/render/svg"
	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
)

func (f *Flags) wantsFiles() bool { return f.HTML != "" || f.SVG != "" }

// CheckOutputs refuses flags that would overwrite an input, or one output with another.
func (c *Console) CheckOutputs(flags *Flags) error {
	for _, path := range []string{flags.HTML, flags.SVG, flags.SaveLayout} {
		if c.Lab.HasRead(path) {
			return fmt.Errorf("%s was read as input, and is left alone; write to another file", path)
		}
		_, err := os.Stat(path)
		if err == nil && filepath.Ext(path) == ".lua" {
			return fmt.Errorf("%s is a script, and is left alone; write to another file", path)
		}
		if strings.HasPrefix(path, "--") {
			return fmt.Errorf("--html, --svg and --save-layout need a file's name, but were given %s", path)
		}
	}
	if flags.SaveLayout != "" && flags.Instances == 0 && !flags.Shrink {
		return errors.New("--save-layout writes the maze that --fuzz or --shrink finds; give one of those too")
	}
	isSaved := func(path string) bool { return path != "" && filepath.Clean(path) == filepath.Clean(flags.SaveLayout) }
	if isSaved(flags.HTML) || isSaved(flags.SVG) {
		return fmt.Errorf("a picture and --save-layout both name %s; give each a file of its own", flags.SaveLayout)
	}
	if flags.HTML != "" && filepath.Clean(flags.HTML) == filepath.Clean(flags.SVG) {
		return fmt.Errorf("--html and --svg both name %s; give each a file of its own", flags.HTML)
	}
	return nil
}

// WriteFiles writes --html and --svg for a command that ended with status, and returns its status now.
func (c *Console) WriteFiles(
	ctx context.Context, flags *Flags, status result.Status, subject result.Subject,
) result.Status {
	if !flags.wantsFiles() || status == result.Failed {
		return status
	}
	subject = c.Lab.Illustrate(ctx, subject, flags.MaxMemory)
	c.Live.Done()
	// A callback may have read more files since the load.
	if err := c.CheckOutputs(flags); err != nil {
		c.Err.Error(err.Error())
		return result.Failed
	}
	err := errors.Join(c.render(flags, flags.HTML, page.Write, subject), c.render(flags, flags.SVG, svg.Write, subject))
	if err != nil {
		c.Err.Error(err.Error())
		return result.Failed
	}
	return status
}

// saveLayout writes --save-layout, and has the instance's command name that file.
func (c *Console) saveLayout(flags *Flags, instance *result.Instance) error {
	if flags.SaveLayout == "" {
		return nil
	}
	if instance == nil {
		c.Err.Warnings([]string{flags.SaveLayout + " is not written: no instance was found to fail"})
		return nil
	}
	if instance.Layout == "" {
		return fmt.Errorf("%s is not written: the instance has no maze", flags.SaveLayout)
	}
	if err := c.CheckOutputs(flags); err != nil {
		return err
	}
	if err := WriteWhole(flags.SaveLayout, []byte(instance.Layout)); err != nil {
		return err
	}
	instance.LayoutFlag = flags.SaveLayout
	return nil
}

type renderer func(io.Writer, []*result.Run, *result.Check, text.Shading) error

func (c *Console) render(flags *Flags, path string, write renderer, subject result.Subject) error {
	if path == "" {
		return nil
	}
	var contents bytes.Buffer
	if err := write(&contents, subject.Runs, subject.Check, flags.Shading); err != nil {
		return err
	}
	if err := WriteWhole(path, contents.Bytes()); err != nil {
		return err
	}
	c.asides(flags).Say("Wrote %s.", path)
	return nil
}

// WriteWhole replaces a file's contents all at once, or not at all. It follows links, and keeps the file's mode.
func WriteWhole(path string, contents []byte) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, contents, 0) // A device or a pipe must not be replaced.
	}
	isNew := err != nil
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	target, err := touch(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := atomic.WriteFile(target, bytes.NewReader(contents)); err != nil {
		if isNew {
			_ = os.Remove(target)
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// touch lets the system create the file, so that it follows links and applies the umask. It returns the real path.
func touch(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return "", err
	}
	if err := file.Close(); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
