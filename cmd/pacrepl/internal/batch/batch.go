// Package batch runs a script over many instances, in worker processes.
//
// The parent runs no Lua. It reads the instances, has a worker survey the script,
// lists the jobs, skips those that the output file holds, and hands out the rest.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Config is one batch.
type Config struct {
	Source lab.Source
	// Flags give the searches and each job's limits. With no MaxMemory, the workers share the machine's default.
	Flags   console.Flags
	Layouts []string
	// Instances and Out are files, and Expect is a column. Each may be empty.
	Instances, Out, Expect string
	// Tolerance is nil for the default of the instances' format.
	Tolerance *float64
	// AllowsSuboptimal accepts a plan that is worse than expected, if it keeps its guarantee.
	AllowsSuboptimal bool
	// RetriesLimits runs only the jobs whose line in Out hit a limit.
	RetriesLimits bool
	// Workers is at least 1.
	Workers int
	Shard   Shard
}

type batch struct {
	Config
	console *console.Console
	suite   *suite
	survey  *survey
	script  scriptDigests
	summary summary

	digests textfile.Digests
	// layoutFiles are by name, and firstDigests by path. Only the goroutine of Run uses them.
	layoutFiles, firstDigests map[string]string
}

// Run runs a batch until it is finished or ctx is done, and shows its summary.
// An error is a fault of the whole batch; a job's own is in its line and the status.
func Run(ctx context.Context, c *console.Console, config Config) (result.Status, error) {
	if console.IsSameFile(config.Out, os.Stdout) {
		config.Out = ""
	}
	b := &batch{Config: config, console: c, layoutFiles: map[string]string{}, firstDigests: map[string]string{}}
	b.summary = summary{Outcome: result.Outcome{Status: result.Solved}, Searches: []searchTally{}, Warnings: []string{}}
	err := b.run(ctx)
	c.Live.Done()
	c.Live.EndLine()
	if err != nil && ctx.Err() != nil {
		b.summary.Status = result.Interrupted
	} else if err != nil {
		return result.Failed, err
	}
	out := c.Out
	if b.Out == "" {
		out = c.Err
	}
	if b.Flags.JSON {
		return b.summary.Status, result.WriteJSON(out.Out, b.summary)
	}
	b.summary.print(out)
	return b.summary.Status, nil
}

func (b *batch) run(ctx context.Context) (err error) {
	if err := b.checkRetryHasFile(); err != nil {
		return err
	}
	if b.suite, err = readSuite(&b.Config); err != nil {
		return err
	}
	if err := b.checkOutput(); err != nil {
		return err
	}
	if b.survey, err = b.surveyScript(ctx); err != nil {
		return err
	}
	if b.script, err = digestScript(b.survey.ScriptFile, b.Source.With); err != nil {
		return err
	}
	b.warn(b.survey.Warnings...)
	b.warn(b.suite.idleColumnWarnings(b.survey.Params, b.Source.Params)...)
	jobs, err := b.listJobs(ctx)
	if err != nil {
		return err
	}
	if b.Out == "" {
		b.summary.expect(b.survey.Searches, jobs)
		return b.runJobs(ctx, jobs, b.printLine)
	}
	return b.runIntoFile(ctx, jobs)
}

func (b *batch) runIntoFile(ctx context.Context, jobs []job) error {
	index := b.newJobIndex(jobs)
	check := b.staleLineCheck(index)
	file, err := openOutput(b.Out, b.script.contents, newLock(b.Out), check, b.warn)
	if err != nil {
		return err
	}
	pending, err := b.resume(file, index)
	if err == nil {
		err = b.runJobs(ctx, pending, func(line []byte) error { return writeLine(file, line) })
	}
	if errors.Is(err, console.ErrIsInput) {
		// Only a late job showed it. The finished lines go where they would have gone without --out.
		err = errors.Join(err, file.takeBack(b.printLine))
	}
	return errors.Join(err, file.Close())
}

func (b *batch) warn(warnings ...string) {
	b.summary.Warnings = append(b.summary.Warnings, warnings...)
	b.console.Err.Warnings(warnings)
}

// resume counts the jobs that the file has settled, and returns those to run.
func (b *batch) resume(file *outputFile, index *jobIndex) (pending []job, err error) {
	jobs := index.jobs
	if b.RetriesLimits {
		jobs, err = b.storedJobs(index, file.results)
		if err != nil {
			return nil, err
		}
	}
	b.summary.expect(b.survey.Searches, jobs)
	others := len(file.results)
	for _, j := range jobs {
		r, isStored := file.results[j.id]
		if isStored {
			others--
		}
		switch {
		case !isStored:
			pending = append(pending, j)
		case b.RetriesLimits && r.HitLimit():
			pending = append(pending, j)
			b.summary.Retried++
		default:
			r, err = b.judgeAgain(file, j, r)
			if err != nil {
				return nil, err
			}
			b.count(j, r)
			b.summary.Resumed++
		}
	}
	if others > 0 {
		b.warn(fmt.Sprintf("%s also holds %s of other instances, searches or settings%s: kept, but not counted here",
			b.Out, words.Plural(others, "job"), b.limitsHint()))
	}
	return pending, nil
}

func (b *batch) limitsHint() string {
	if b.RetriesLimits {
		return ""
	}
	return " (a limit such as --timeout is one, unless you add --retry limit)"
}

func (b *batch) printLine(line []byte) error {
	if b.console.Out.IsTerminal {
		line = []byte(words.Safe(string(line)))
	}
	return writeLine(b.console.Out.Out, line)
}

// writeLine makes one write, so that only the last line of a file can be torn.
func writeLine(w io.Writer, line []byte) error {
	_, err := w.Write(append(line, '\n'))
	return err
}
