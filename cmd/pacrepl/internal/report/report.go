// Package report sums up the output of batch, and runs nothing.
//
// Each line is read into a small row, which names its instance and its search by number. When all are in, the rows
// are settled into configurations, with one row for each job, and then counted.
package report

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Config says what to read and what to write.
type Config struct {
	Files []string
	// SameScript takes all lines to be of one script, whatever their digests.
	SameScript bool
	// Scatter is empty, or two configurations by their numbers in the table.
	Scatter        []int
	CSV, HTML, SVG string
	JSON           bool
}

func (c *Config) wantsPlots() bool { return c.HTML != "" || c.SVG != "" }

// Run reads the files, writes those asked for, and prints the report.
func Run(ctx context.Context, out *console.Console, config Config) (result.Status, error) {
	if err := errors.Join(config.checkScatter(), config.checkOutputs()); err != nil {
		return result.Failed, err
	}
	out.YieldStdout(config.CSV, config.HTML, config.SVG)
	// A read from a pipe may block.
	report, err := console.Await(ctx, func() (*result.Report, error) { return config.build(ctx) })
	if ctx.Err() != nil {
		if config.JSON {
			return result.Interrupted, result.WriteJSON(out.Out.Out, result.Failure(ctx, ctx.Err()))
		}
		out.Err.Say("Interrupted: no file is written.")
		return result.Interrupted, nil
	}
	if err != nil {
		return result.Failed, err
	}
	written, err := config.writeFiles(report)
	if err != nil {
		return result.Failed, err
	}
	asides := out.Out
	if config.JSON {
		asides = out.Err
		out.Out.Err = result.WriteJSON(out.Out.Out, report)
	} else {
		out.Err.Warnings(report.Warnings)
		out.Out.Report(report)
	}
	for _, path := range written {
		asides.Say("Wrote %s.", path)
	}
	return report.Status, out.Out.Err
}

func (c *Config) checkScatter() error {
	switch {
	case len(c.Scatter) == 0:
		return nil
	case len(c.Scatter) != 2 || c.Scatter[0] == c.Scatter[1] || min(c.Scatter[0], c.Scatter[1]) < 1:
		return errors.New("--scatter takes two configurations by their numbers in the table, such as 1,3")
	case !c.wantsPlots() && !c.JSON:
		return errors.New("--scatter chooses what --html, --svg and --json compare; give one of those too")
	}
	return nil
}

func (c *Config) build(ctx context.Context) (*result.Report, error) {
	lines := newCollection(c.SameScript)
	for _, name := range c.Files {
		if err := lines.readFile(ctx, name); err != nil {
			return nil, err
		}
	}
	if len(lines.rows) == 0 {
		return nil, fmt.Errorf("there is nothing to report: %s", strings.Join(lines.warnings, "\n"))
	}
	report := lines.summarise()
	report.Files = c.Files
	pair := []int{1, 2}
	if len(c.Scatter) > 0 {
		pair = c.Scatter
		highest := max(pair[0], pair[1])
		if highest > len(report.Configurations) {
			found := words.Plural(len(report.Configurations), "configuration")
			return nil, fmt.Errorf("--scatter names number %d, but the report has %s", highest, found)
		}
	}
	if len(report.Configurations) > 1 {
		lines.addPair(report, pair[0]-1, pair[1]-1)
	}
	if c.wantsPlots() {
		lines.addPlots(report, pair[0]-1, pair[1]-1)
	}
	return report, nil
}
