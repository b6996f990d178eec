package console

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Request turns the flags into a search that records no more than will be shown.
func (c *Console) Request(flags *Flags) lab.Request {
	request := flags.Request
	request.RecordEntries = c.RecordEntries
	if flags.Animate || flags.wantsFiles() {
		request.RecordEntries = max(request.RecordEntries, lab.PageEntries)
	}
	request.Record = (!flags.JSON && !flags.Quiet) || request.RecordEntries > 0
	asides, began := c.asides(flags), time.Now()
	if flags.ShowTrace {
		request.Trace = asides.Expansion
	}
	request.Improved = func(cost, bound result.Number) {
		traits := result.TraitsOf(c.Lab.Problem().Traits())
		spell, elapsed := result.SentenceDigits(cost, bound).Format, words.Seconds(time.Since(began).Seconds())
		found := fmt.Sprintf("Plan of %s %s after %s", traits.Total(), spell(cost), elapsed)
		switch {
		case traits.IsReward() && bound <= math.MaxFloat64:
			found += "; upper bound " + spell(bound)
		case !traits.IsReward() && bound > 0:
			found += "; lower bound " + spell(bound)
		}
		asides.Say("%s.", found)
	}
	return request
}

// Solve searches, and shows nothing yet but a trace and progress.
func (c *Console) Solve(ctx context.Context, flags *Flags) *result.Run {
	run := c.Lab.Solve(ctx, c.Request(flags))
	if flags.ExpectCost != nil {
		run.Expect(*flags.ExpectCost, tolerance.Noise)
	}
	return run
}

// ShowRun reports a search, and writes the files that the flags ask for.
func (c *Console) ShowRun(ctx context.Context, flags *Flags, run *result.Run) result.Status {
	status := emit(c, flags, run, run.Outcome, func(run *result.Run) {
		if flags.Quiet {
			c.showCost(run)
			return
		}
		if flags.Animate {
			c.Out.Animate(ctx, run, flags.Shading)
		}
		c.showAbridged(flags, run)
		c.pointToSuggest(run)
	})
	return c.WriteFiles(ctx, flags, status, result.Subject{Runs: []*result.Run{run}, Error: errorOf(run.Outcome)})
}

// showCost keeps standard output for the cost of each plan, and tells of any failure on standard error.
func (c *Console) showCost(run *result.Run) {
	costs := run.PlanCosts
	if costs == nil && run.Cost != nil {
		costs = []result.Number{*run.Cost}
	}
	for _, cost := range costs {
		c.Out.Say("%s", cost.Exact())
	}
	if run.Status != result.Solved || run.Limit != "" {
		c.Err.RunSummary(run)
	} else {
		c.Err.Warnings(run.Warnings)
	}
}

func (c *Console) showAbridged(flags *Flags, run *result.Run) {
	if flags.ShowStates || len(run.Boards) == 0 || run.IsOnMaze() || c.Out.StatesFit(run) {
		c.Out.Run(run, flags.Shading)
		return
	}
	c.Out.RunSummary(run)
	c.Out.Say("Add --states to see the plan's states.")
}

// Check checks a heuristic. It shows nothing yet but progress and, if it is slow to end, its first counterexample.
func (c *Console) Check(ctx context.Context, flags *Flags) *result.Check {
	const patience = 300 * time.Millisecond
	if flags.Seed > 1 && flags.Instances == 0 && flags.Like == "" {
		c.Err.Warnings([]string{"--seed does nothing without --fuzz"})
	}
	var showing sync.WaitGroup
	ended, slow := make(chan struct{}), time.After(patience)
	defer showing.Wait()
	defer close(ended)
	out := *c.asides(flags)
	refuted := func(early *result.Check) {
		showing.Go(func() {
			select {
			case <-slow:
				out.EarlyCheck(early)
			case <-ended:
			}
		})
	}
	return c.Lab.Check(ctx, lab.CheckRequest{
		Heuristic: flags.Heuristic, Limits: flags.Limits, First: flags.First, Refuted: refuted, Fuzzing: flags.Fuzzing,
		Like: flags.Like, Algorithm: flags.Algorithm,
	})
}

// ShowCheck reports a check. Its page also replays A* with that heuristic.
func (c *Console) ShowCheck(ctx context.Context, flags *Flags, check *result.Check) result.Status {
	saveErr := c.saveLayout(flags, check.Instance)
	shown := check.Outcome
	if check.Instance != nil || check.Checks != nil { // There is more to show than an error.
		shown = result.Outcome{Status: result.Violated}
	}
	if shown.Status == result.Failed && !flags.JSON { // A warning may name the cause of the error.
		c.Err.Warnings(check.Warnings)
	}
	status := check.Status
	if emit(c, flags, check, shown, c.Out.Check) == result.Failed {
		status = result.Failed
	}
	if saveErr != nil {
		c.Err.Error(saveErr.Error())
		status = result.Failed
	}
	return c.WriteFiles(ctx, flags, status, result.Subject{Check: check, Error: errorOf(check.Outcome)})
}

// Compare runs a comparison, and shows nothing yet but progress.
func (c *Console) Compare(ctx context.Context, flags *Flags) *result.Comparison {
	request := c.Request(flags)
	request.Timeout, request.Improved = cmp.Or(request.Timeout, CompareTimeout), nil
	// Recording is counted in the times, so it is done only for a picture.
	request.Record = flags.Maps || flags.wantsFiles() || c.RecordEntries > 0
	request.RecordEntries = min(request.RecordEntries, lab.PageEntries)
	return c.Lab.Compare(ctx, request, flags.Algorithms, flags.Heuristics, flags.Tunings...)
}

// ShowComparison reports a comparison.
func (c *Console) ShowComparison(ctx context.Context, flags *Flags, comparison *result.Comparison) result.Status {
	status := emit(c, flags, comparison, comparison.Outcome, func(comparison *result.Comparison) {
		if flags.Maps {
			c.Out.Maps(comparison, flags.Shading)
		}
		c.Out.Comparison(comparison)
	})
	subject := comparison.Subject()
	subject.Error = errorOf(comparison.Outcome)
	return c.WriteFiles(ctx, flags, status, subject)
}

// Watch reports after every save, until ctx is done.
func (c *Console) Watch(ctx context.Context, source lab.Source, flags *Flags) error {
	isFirst := true
	return c.Lab.Watch(ctx, source, flags.Request, func(update *result.Update) {
		emit(c, flags, update, result.Outcome{}, func(update *result.Update) {
			if isFirst {
				c.Out.Say("Watching %s. Save to run it again; Ctrl-C stops.", source.Script)
			}
			isFirst = false
			c.Out.Say("\n[%s]", time.Now().Format(time.TimeOnly))
			c.Out.Update(update)
		})
	})
}

// Explore visits every reachable state, and shows nothing yet but progress.
func (c *Console) Explore(ctx context.Context, flags *Flags) *result.Exploration {
	return c.Lab.Explore(ctx, flags.Request)
}

// ShowExploration reports an exploration.
func (c *Console) ShowExploration(_ context.Context, flags *Flags, exploration *result.Exploration) result.Status {
	return emit(c, flags, exploration, exploration.Outcome, c.Out.Exploration)
}
