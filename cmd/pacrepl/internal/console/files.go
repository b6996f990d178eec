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

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/dot"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/page"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/svg"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func (f *Flags) wantsFiles() bool { return f.HTML != "" || f.SVG != "" || f.DOT != "" }

// CheckOutputs refuses flags that would overwrite an input, or one output with another.
func (c *Console) CheckOutputs(flags *Flags) error {
	type file struct{ flag, path string }
	outputs := []file{
		{"--html", flags.HTML}, {"--svg", flags.SVG}, {"--dot", flags.DOT}, {"--save-layout", flags.SaveLayout},
	}
	taken := map[string]file{}
	for _, output := range outputs {
		if output.path == "" {
			continue
		}
		if err := c.checkOutput(output.flag, output.path); err != nil {
			return err
		}
		other, isTaken := taken[filepath.Clean(output.path)]
		if isTaken {
			return fmt.Errorf("%s and %s both name %s; give each a file of its own", other.flag, output.flag, other.path)
		}
		taken[filepath.Clean(output.path)] = output
	}
	if flags.SaveLayout != "" && flags.Instances == 0 && !flags.Shrink {
		return errors.New("--save-layout writes the maze that --fuzz or --shrink finds; give one of those too")
	}
	return nil
}

func (c *Console) checkOutput(flag, path string) error {
	_, err := os.Stat(path)
	switch {
	case c.Lab.HasRead(path):
		return fmt.Errorf("%s was read as input, and is left alone; write to another file", path)
	case err == nil && filepath.Ext(path) == ".lua":
		return fmt.Errorf("%s is a script, and is left alone; write to another file", path)
	case strings.HasPrefix(path, "--"):
		return fmt.Errorf("%s needs a file's name, but was given %s", flag, path)
	}
	return nil
}

// WriteFiles writes --html, --svg and --dot for a command that ended with status, and returns its status now.
func (c *Console) WriteFiles(
	ctx context.Context, flags *Flags, status result.Status, subject result.Subject,
) result.Status {
	if !flags.wantsFiles() || status == result.Failed {
		return status
	}
	subject = c.Lab.Illustrate(ctx, subject, lab.Illustration{MaxMemory: flags.MaxMemory, NeedsGraphs: flags.DOT != ""})
	c.Live.Done()
	c.Err.Warnings(subject.Warnings)
	// A callback may have read more files since the load.
	if err := c.CheckOutputs(flags); err != nil {
		c.Err.Error(err.Error())
		return result.Failed
	}
	err := errors.Join(
		c.render(flags, flags.HTML, page.Write, subject),
		c.render(flags, flags.SVG, svg.Write, subject),
		c.render(flags, flags.DOT, dot.Write, subject),
	)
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

type renderer func(io.Writer, result.Subject, text.Shading) error

func (c *Console) render(flags *Flags, path string, write renderer, subject result.Subject) error {
	if path == "" {
		return nil
	}
	var contents bytes.Buffer
	if err := write(&contents, subject, flags.Shading); err != nil {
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
