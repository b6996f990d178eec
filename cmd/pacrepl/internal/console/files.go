package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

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
	if flags.SaveLayout != "" && flags.Instances == 0 && !flags.Shrink && flags.Like == "" {
		return errors.New("--save-layout writes the maze that --fuzz or --shrink finds; give one of those too")
	}
	return nil
}

// errorOf says why a command has no result to draw, or is empty.
func errorOf(outcome result.Outcome) string {
	if outcome.StoppedAt != nil && outcome.StoppedAt.IsLoading {
		return "The search never began. " + text.Stop(outcome)
	}
	return outcome.Error
}

// WriteFiles writes --html, --svg and --dot for a command that ended with status, and returns its status now.
// They show an error too, so that no file of an earlier run is taken for this one's.
func (c *Console) WriteFiles(
	ctx context.Context, flags *Flags, status result.Status, subject result.Subject,
) result.Status {
	if !flags.wantsFiles() {
		return status
	}
	subject = c.illustrate(ctx, flags, subject)
	// A callback may have read more files since the load.
	err := c.CheckOutputs(flags)
	if err != nil && err.Error() == subject.Error { // That refusal has been shown.
		return status
	}
	if err == nil {
		err = errors.Join(
			c.render(flags, format{Output{Flag: "--html", Path: flags.HTML}, page.Opening, page.Write}, subject),
			c.render(flags, format{Output{Flag: "--svg", Path: flags.SVG}, svg.Opening, svg.Write}, subject),
			c.render(flags, format{Output{Flag: "--dot", Path: flags.DOT}, dot.Opening, dot.Write}, subject),
		)
	}
	if err != nil {
		c.Err.Error(err.Error())
		return result.Failed
	}
	return status
}

// illustrate adds what only the script can tell, unless an error has left no search to draw.
func (c *Console) illustrate(ctx context.Context, flags *Flags, subject result.Subject) result.Subject {
	subject.Script = cmp.Or(c.Lab.Source().Script, c.script)
	if subject.Error != "" {
		neverBegan := func(run *result.Run) bool { return run.Expanded == 0 }
		subject.Runs = slices.DeleteFunc(slices.Clone(subject.Runs), neverBegan)
	}
	if c.Lab.Problem() == nil || (subject.Error != "" && len(subject.Runs) == 0) {
		return subject
	}
	subject = c.Lab.Illustrate(ctx, subject, lab.Illustration{MaxMemory: flags.MaxMemory, NeedsGraphs: flags.DOT != ""})
	c.Live.Done()
	c.Err.Warnings(subject.Warnings)
	return subject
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

// format is an output, how every such file begins, and what writes it.
type format struct {
	Output
	opening string
	write   func(io.Writer, result.Subject, text.Shading) error
}

func (c *Console) render(flags *Flags, f format, subject result.Subject) error {
	if f.Path == "" {
		return nil
	}
	// A script that failed may not have come to all of its inputs, so only a file of this format is known to be none.
	if subject.Error != "" || c.Lab.Problem() == nil {
		f.Heading = []string{f.opening}
		err := CheckOutputs(nil, f.Output)
		if err != nil {
			c.Err.Warnings([]string{err.Error()})
			return nil
		}
	}
	shaded := func(out io.Writer, subject result.Subject) error { return f.write(out, subject, flags.Shading) }
	if err := Write(f.Path, subject, shaded); err != nil {
		return err
	}
	if subject.Error != "" {
		c.Err.Say("Wrote %s, with the error.", f.Path)
	} else {
		c.asides(flags).Say("Wrote %s.", f.Path)
	}
	return nil
}
