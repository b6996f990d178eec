package batch

import (
	"context"
	"sync"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/machine"
)

const progressInterval = 250 * time.Millisecond

type finishedJob struct {
	job
	line []byte
}

func (b *batch) newWorker() *Worker {
	return &Worker{Command: WorkerCommand, Chatter: b.console.Err.Out}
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

// runJobs writes each job's line as it finishes. No worker outlives it.
func (b *batch) runJobs(ctx context.Context, jobs []job, write func(line []byte) error) error {
	if len(jobs) == 0 {
		return nil
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	queue, finished := make(chan job, len(jobs)), make(chan finishedJob)
	for _, j := range jobs {
		queue <- j
	}
	close(queue)
	count := min(b.Workers, len(jobs))
	limits := b.limits(count)
	var workers sync.WaitGroup
	defer workers.Wait()
	for range count {
		workers.Go(func() {
			if err := b.work(ctx, limits, queue, finished); err != nil {
				fail(err)
			}
		})
	}
	ticker, began := time.NewTicker(progressInterval), time.Now()
	defer ticker.Stop()
	for left := len(jobs); left > 0; {
		select {
		case done := <-finished:
			if err := b.keep(done, write); err != nil {
				fail(err)
				return err
			}
			left--
		case <-ticker.C:
			b.console.Live.Show(b.summary.progress(time.Since(began)))
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (b *batch) keep(done finishedJob, write func(line []byte) error) error {
	r, err := parseResult(done.line)
	if err == nil {
		err = write(done.line)
	}
	if err == nil {
		b.count(done.job, r)
		b.warnOfEdits(done.job, r.Inputs)
	}
	return err
}

func (b *batch) work(ctx context.Context, limits lab.Limits, queue <-chan job, finished chan<- finishedJob) error {
	w := b.newWorker()
	defer w.Stop()
	for j := range queue {
		line, err := b.runJob(ctx, w, j, limits)
		if err != nil {
			return err
		}
		select {
		case finished <- finishedJob{j, line}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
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
		task.Label.Inputs = &inputs{Layout: b.digests.of(layoutFile(o.Source.Layout)), Files: b.survey.Inputs.Files}
	}
	return task.line(run)
}
