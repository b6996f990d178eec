// Package console is the commands that the command line and the REPL share:
// their flags, and showing what the lab returns.
package console

import (
	"context"
	"io"
	"os"
	"strconv"

	"golang.org/x/term"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// Console is a lab and the streams on which it reports.
type Console struct {
	Lab *lab.Lab
	// Out and Err are printers for standard output and standard error.
	Out, Err *text.Printer
	Live     *text.LiveLine
	// RecordEntries is the room for entries in a recording that no flag asked for.
	RecordEntries int
	// IsREPL says that advice should name the REPL's commands.
	IsREPL bool

	stdout, stderr io.Writer
	// script is the last that Load was asked for, even if it failed.
	script string
}

// New makes a console with an empty lab.
func New(stdout, stderr io.Writer) *Console {
	c := &Console{Lab: &lab.Lab{}, stdout: stdout, stderr: stderr}
	c.Prepare(&Flags{})
	return c
}

// Prepare readies the streams for one command. The window may have changed size since the last.
func (c *Console) Prepare(flags *Flags) {
	c.Live = text.NewLiveLine(newPrinter(c.stderr))
	c.Out, c.Err = newPrinter(c.stdout), newPrinter(c.stderr)
	c.Out.Out, c.Err.Out = c.Live.Above(c.stdout), c.Live.Above(c.stderr)
	c.YieldStdout(flags.HTML, flags.SVG, flags.DOT, flags.SaveLayout, flags.Save)
	c.Lab.Progress, c.Lab.Stdout, c.Lab.Stderr = nil, c.asides(flags).Out, c.Err.Out
	if c.Err.IsTerminal {
		c.Lab.Progress = c.Live.Update
	}
	c.Err.Warnings(flags.dropped)
	flags.dropped = nil
}

// asides takes what is said along the way, which must stay out of JSON and of a cost printed alone.
func (c *Console) asides(flags *Flags) *text.Printer {
	if flags.JSON || flags.Quiet {
		return c.Err
	}
	return c.Out
}

func newPrinter(out io.Writer) *text.Printer {
	const narrowest = 20
	p := &text.Printer{Out: out, Width: 120, Height: 40}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil {
		p.Width = max(columns, narrowest)
	}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.IsTerminal, p.Colour = true, os.Getenv("NO_COLOR") == ""
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			p.Width, p.Height = max(width, narrowest), height
		}
	}
	return p
}

// Load loads a problem under the flags' limits.
func (c *Console) Load(ctx context.Context, source lab.Source, flags *Flags) (outcome result.Outcome, ok bool) {
	ctx, cancel := flags.Apply(ctx)
	defer cancel()
	defer c.Live.Done()
	c.script = source.Script
	warnings, err := c.Lab.Load(ctx, source)
	if err != nil {
		return result.LoadFailure(ctx, err), false
	}
	c.Err.Warnings(warnings)
	return outcome, true
}

// emit writes a report as JSON or, unless it is only an error, as text.
func emit[T any](c *Console, flags *Flags, value T, outcome result.Outcome, text func(T)) result.Status {
	c.Live.Done()
	c.Live.EndLine()
	switch {
	case flags.JSON:
		c.Out.Err = result.WriteJSON(c.Out.Out, value)
	case outcome.Status == result.Failed:
		c.Err.Error(outcome.Error)
	default:
		text(value)
	}
	if c.Out.Err != nil {
		c.Err.Error(c.Out.Err.Error())
		return result.Failed
	}
	return outcome.Status
}
