// Package grade marks a class's heuristics, searches or problems. The parent runs no Lua:
// each submission has a worker process of its own.
package grade

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// Config is one marking.
type Config struct {
	Source lab.Source
	// Layouts are all checked, and the last is scored. With none, it is the script's own instance.
	Files, Layouts []string
	Heuristic      string
	// Like, if set, is the model that each file is held to, and there is no script. Algorithm may name the search.
	Like, Algorithm string
	// Points are for passing the checks, and one more is for each of the Thresholds that is met.
	Points     int
	Thresholds []int64
	// Limits are those of each step of a submission. With no Instances, there is no fuzzing.
	Limits  lab.Limits
	Fuzzing lab.Fuzzing
	// Workers is at least 1.
	Workers int
	JSON    bool
	// CSV and Gradescope are files to write, or empty.
	CSV, Gradescope string
}

// Run marks every file, and shows and writes the marks. An error is the teacher's to mend, and no submission's.
func Run(ctx context.Context, c *console.Console, config Config) (result.Status, error) {
	c.YieldStdout(config.CSV, config.Gradescope)
	if len(config.Layouts) == 0 {
		config.Layouts = []string{""}
	}
	grades := &result.Grades{Thresholds: append([]int64{}, config.Thresholds...), Submissions: []result.Mark{}}
	grades.Status = result.Graded
	grades.PassPoints, grades.Like = config.Points, config.Like
	err := config.prepare(ctx)
	if err == nil {
		err = config.markAll(ctx, c, grades)
	}
	c.Live.Done()
	switch {
	case ctx.Err() != nil:
		grades.Status = result.Interrupted
	case err != nil:
		return result.Failed, err
	default:
		// The marks are shown even so.
		if err := config.writeFiles(grades); err != nil {
			grades.Outcome = result.Outcome{Status: result.Failed, Error: err.Error()}
		}
	}
	if config.JSON {
		return grades.Status, result.WriteJSON(c.Out.Out, grades)
	}
	c.Out.Grades(grades)
	if grades.Error != "" {
		c.Err.Error(grades.Error)
	}
	return grades.Status, c.Out.Err
}

// prepare tries the script alone on every layout, so that its faults are not blamed on the class.
func (c *Config) prepare(ctx context.Context) error {
	w := newWorker()
	defer w.Stop()
	inputs := c.Files
	for _, layout := range c.Layouts {
		found, err := c.ask(ctx, w, c.order(surveying, "", layout))
		if err != nil {
			return err
		}
		if found.Status != result.Passed {
			return errors.New(strings.TrimPrefix(found.Feedback, "Error: "))
		}
		if !found.CanFuzz && c.Like == "" {
			c.Fuzzing.Instances = 0
		}
		inputs = append(found.Inputs, inputs...)
	}
	return c.checkOutputs(inputs)
}

func (c *Config) markAll(ctx context.Context, shown *console.Console, grades *result.Grades) error {
	marks := map[int]*result.Mark{}
	err := batch.Pool[*result.Mark]{
		Size:      c.Workers,
		NewWorker: newWorker,
		Do: func(ctx context.Context, w *batch.Worker, i int) (*result.Mark, error) {
			return c.mark(ctx, w, c.Files[i])
		},
		Keep: func(i int, mark *result.Mark) error {
			marks[i] = mark
			return nil
		},
		ShowProgress: func() { shown.Live.Show(fmt.Sprintf("marked %d of %d", len(marks), len(c.Files))) },
	}.Run(ctx, len(c.Files))
	for _, i := range slices.Sorted(maps.Keys(marks)) {
		grades.Submissions = append(grades.Submissions, *marks[i])
	}
	return err
}

func newWorker() *batch.Worker { return &batch.Worker{Command: WorkerCommand} }

// ask turns a crash or an overrun into a finding.
func (c *Config) ask(ctx context.Context, w *batch.Worker, o order) (finding, error) {
	// The worker limits its own processor time. The wall clock only ends a script that waits for ever.
	const slowestMachine, longestStep = 100, 24 * time.Hour
	patience := slowestMachine * min(max(c.Limits.Timeout, time.Second), longestStep)
	found, stopped, err := batch.Ask[finding](ctx, w, o, patience)
	if stopped != nil {
		return findingOf(*stopped), nil
	}
	if found.Fault != "" {
		return found, fmt.Errorf("%s: %s", o.instanceName(), found.Fault)
	}
	return found, err
}

func (c *Config) order(s step, file, layout string) order {
	o := order{Step: s, Source: c.Source, Heuristic: c.Heuristic, Limits: c.Limits, Fuzzing: c.Fuzzing}
	o.Like, o.Algorithm = c.Like, c.Algorithm
	o.Source.Submission = file
	o.Source.Layout = layout
	return o
}

func findingOf(outcome result.Outcome) finding {
	if outcome.Status == result.Failed {
		return finding{Status: result.Failed, Feedback: "Error: " + outcome.Error}
	}
	return finding{Status: result.Limited, Limit: outcome.Limit, Feedback: text.Stop(outcome)}
}
