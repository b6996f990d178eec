package batch

import (
	"context"
	"fmt"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/machine"
	"github.com/pacrepl/pacrepl/internal/words"
)

const maxJobs = 2_000_000

var errTooManyJobs = fmt.Errorf("the batch is over the limit of %s; split the instances", words.Plural(maxJobs, "job"))

// job is one search of one instance.
type job struct {
	id       string
	instance *instance
	// search is an index into the survey's searches.
	search int
	// firstLimits, in a retry, are those that the job was first run under, and which its id stands for.
	firstLimits *batchfile.Limits
}

// listJobs gives the shard's jobs: instance by instance, and within each, search by search.
func (b *batch) listJobs(ctx context.Context) (jobs []job, err error) {
	searches := len(b.survey.Searches)
	if len(b.suite.instances)*searches > maxJobs {
		return nil, errTooManyJobs
	}
	// Identical rows are told apart by their number among themselves, in whatever shard.
	copies := map[string]int{}
	for index := range len(b.suite.instances) * searches {
		j := job{instance: &b.suite.instances[index/searches], search: index % searches}
		identity, err := b.label(j).identify(b.survey.Searches[j.search].Name)
		if err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if copies[identity]++; b.Shard.holds(index) {
			j.id = fmt.Sprintf("%s-%d", identity, copies[identity])
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

func (b *batch) label(j job) label {
	request := b.survey.Searches[j.search].Request
	l := label{
		Header:        batchfile.Header{Format: batchfile.Format, Job: j.id, ScriptDigest: b.script.contents},
		BuiltInDigest: b.script.builtIn,
		Script:        b.survey.ScriptFile,
		With:          b.Source.With,
		Instance:      b.suite.fields(*j.instance),
		Expected:      j.instance.expected,
		Settings:      batchfile.Settings{Set: b.Source.Params, Sandbox: b.Source.Sandbox, Settings: request.Settings},
	}
	l.Settings.Limits = batchfile.Limits{
		Timeout: request.Timeout.Seconds(), MaxNodes: request.MaxNodes, MaxMemory: request.MaxMemory,
	}
	if j.firstLimits != nil {
		l.Retry = new(l.Settings.Limits)
		l.Settings.Limits = *j.firstLimits
	}
	if l.Expected != nil {
		l.Settings.Tolerance = b.suite.tolerance
		l.Rounding = j.instance.rounding
	}
	return l
}

func (b *batch) newWorker() *Worker {
	return &Worker{Command: WorkerCommand, Output: b.console.Err.Out}
}

// limits share the machine's default memory among the workers, unless the user chose.
func (b *batch) limits(workers int) lab.Limits {
	const leastMemory = 16_000_000
	limits := b.Flags.Limits
	if limits.MaxMemory == 0 {
		limits.MaxMemory = max(machine.DefaultMemoryLimit()/int64(workers), leastMemory)
	}
	return limits
}

// runJobs writes each job's line as it finishes.
func (b *batch) runJobs(ctx context.Context, jobs []job, write func(line []byte) error) error {
	limits := b.limits(max(min(b.Workers, len(jobs)), 1))
	began := time.Now()
	return Pool[[]byte]{
		Size:      b.Workers,
		NewWorker: b.newWorker,
		Do: func(ctx context.Context, w *Worker, i int) ([]byte, error) {
			return b.runJob(ctx, w, jobs[i], limits)
		},
		Keep:         func(i int, line []byte) error { return b.keep(jobs[i], line, write) },
		ShowProgress: func() { b.console.Live.Show(b.summary.progress(time.Since(began))) },
	}.Run(ctx, len(jobs))
}

func (b *batch) keep(j job, line []byte, write func(line []byte) error) error {
	r, err := parseResult(line)
	if err == nil {
		err = write(line)
	}
	if err == nil {
		b.count(j, r)
		b.warnOfEdits(j, r.Inputs)
	}
	return err
}

func (b *batch) orderFor(in instance, limits lab.Limits) order {
	return order{Source: b.suite.source(b.Source, in), Limits: limits, MapSize: b.suite.mapSize(in), Out: b.Out}
}

func (b *batch) runJob(ctx context.Context, w *Worker, j job, limits lab.Limits) (line []byte, err error) {
	spec := b.survey.Searches[j.search]
	task := &jobOrder{Label: b.label(j), Request: spec.Request, ScriptFile: b.survey.ScriptFile}
	task.AllowsSuboptimal = b.AllowsSuboptimal
	// The order's limits cover loading and searching together.
	task.Request.Limits = lab.Limits{MaxNodes: limits.MaxNodes}
	began := time.Now()
	o := b.orderFor(*j.instance, limits)
	o.Job = task
	answer, err := w.ask(ctx, o)
	if err != nil || answer.Stopped == nil {
		return answer.Line, err
	}
	run := spec.stopped(*answer.Stopped)
	run.Seconds = time.Since(began).Seconds()
	task.Label.Inputs = answer.Inputs
	if answer.Inputs == nil {
		// The worker died with what it knew, so the surveyed instance's files stand in.
		layout := b.digests.Of(layoutFile(o.Source.Layout))
		task.Label.Inputs = &batchfile.Inputs{Layout: layout, Files: b.survey.Inputs.Files}
	}
	return task.line(run)
}
