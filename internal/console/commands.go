package console

import (
	"cmp"
	"context"
	"time"

	"github.com/pacrepl/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/report"
)

// pageEntries is the room for entries in a recording that is replayed.
const pageEntries = 60_000

// Request turns the flags into a search that records no more than will be shown.
func (c *Console) Request(flags *Flags) lab.Request {
	request := flags.Request
	request.RecordEntries = c.RecordEntries
	if flags.Animate || flags.wantsFiles() {
		request.RecordEntries = max(request.RecordEntries, pageEntries)
	}
	request.Record = !flags.JSON || request.RecordEntries > 0
	asides, began := c.asides(flags), time.Now()
	if flags.ShowTrace {
		request.Trace = asides.Expansion
	}
	request.Improved = func(cost, lowerBound report.Number) {
		asides.Say("Plan of cost %s after %s; lower bound %s.", cost, report.Seconds(time.Since(began).Seconds()), lowerBound)
	}
	return request
}

// Solve searches, and shows nothing yet but a trace and progress.
func (c *Console) Solve(ctx context.Context, flags *Flags) *report.Run {
	run := c.Lab.Solve(ctx, c.Request(flags))
	if flags.ExpectCost != nil {
		lab.Expect(run, *flags.ExpectCost, lab.Noise)
	}
	return run
}

// ShowRun reports a search, and writes the files that the flags ask for.
func (c *Console) ShowRun(ctx context.Context, flags *Flags, run *report.Run) report.Status {
	status := emit(c, flags, run, run.Outcome, func(run *report.Run) {
		if flags.Animate {
			c.Out.Animate(ctx, run, flags.Shading)
		}
		c.Out.Run(run, flags.Shading)
	})
	return c.WriteFiles(ctx, flags, status, Subject{Runs: []*report.Run{run}})
}

// Check checks a heuristic, and shows nothing yet but progress.
func (c *Console) Check(ctx context.Context, flags *Flags) *report.Check {
	return c.Lab.Check(ctx, flags.Heuristic, flags.Limits)
}

// ShowCheck reports a check. Its page also replays A* with that heuristic.
func (c *Console) ShowCheck(ctx context.Context, flags *Flags, check *report.Check) report.Status {
	return c.WriteFiles(ctx, flags, emit(c, flags, check, check.Outcome, c.Out.Check), Subject{Check: check})
}

// Compare runs a comparison, and shows nothing yet but progress.
func (c *Console) Compare(ctx context.Context, flags *Flags) *report.Comparison {
	request := c.Request(flags)
	request.Timeout, request.Improved = cmp.Or(request.Timeout, CompareTimeout), nil
	// Recording is counted in the times, so it is done only for a picture.
	request.Record = flags.Maps || flags.wantsFiles() || c.RecordEntries > 0
	request.RecordEntries = min(request.RecordEntries, pageEntries)
	return c.Lab.Compare(ctx, request, flags.Algorithms, flags.Heuristics)
}

// ShowComparison reports a comparison.
func (c *Console) ShowComparison(ctx context.Context, flags *Flags, comparison *report.Comparison) report.Status {
	status := emit(c, flags, comparison, comparison.Outcome, func(comparison *report.Comparison) {
		if flags.Maps {
			c.Out.Maps(comparison, flags.Shading)
		}
		c.Out.Comparison(comparison)
	})
	return c.WriteFiles(ctx, flags, status, SubjectOf(comparison))
}

// Watch reports after every save, until ctx is done.
func (c *Console) Watch(ctx context.Context, source lab.Source, flags *Flags) error {
	isFirst := true
	return c.Lab.Watch(ctx, source, flags.Request, func(update *report.Update) {
		emit(c, flags, update, report.Outcome{}, func(update *report.Update) {
			if isFirst {
				c.Out.Say("Watching %s. Save to run it again; Ctrl-C stops.", source.Script)
			}
			isFirst = false
			c.Out.Say("\n[%s]", time.Now().Format(time.TimeOnly))
			c.Out.Update(update)
		})
	})
}
