package console

import (
	"context"
	"errors"
	"fmt"
	"io"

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
	err := CheckOutputs(c.Lab.EverRead(),
		Output{Flag: "--html", Path: flags.HTML}, Output{Flag: "--svg", Path: flags.SVG},
		Output{Flag: "--dot", Path: flags.DOT}, Output{Flag: "--save-layout", Path: flags.SaveLayout})
	if err != nil {
		return err
	}
	if flags.SaveLayout != "" && flags.Instances == 0 && !flags.Shrink {
		return errors.New("--save-layout writes the maze that --fuzz or --shrink finds; give one of those too")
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
	err := c.CheckOutputs(flags)
	if err == nil {
		err = errors.Join(
			c.render(flags, flags.HTML, page.Write, subject),
			c.render(flags, flags.SVG, svg.Write, subject),
			c.render(flags, flags.DOT, dot.Write, subject),
		)
	}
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
	shaded := func(out io.Writer, subject result.Subject) error { return write(out, subject, flags.Shading) }
	if err := Write(path, subject, shaded); err != nil {
		return err
	}
	c.asides(flags).Say("Wrote %s.", path)
	return nil
}
