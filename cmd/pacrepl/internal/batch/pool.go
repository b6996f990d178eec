package batch

import (
	"context"
	"sync"
	"time"
)

const progressInterval = 250 * time.Millisecond

// Pool runs tasks in worker processes, several at once.
type Pool[Task, Result any] struct {
	Size      int
	NewWorker func() *Worker
	// Do runs one task. An error from it, or from Keep, ends the whole run.
	Do func(context.Context, *Worker, Task) (Result, error)
	// Keep takes each result as it comes, and ShowProgress is called a few times a second. Both run in Run's goroutine.
	Keep         func(Task, Result) error
	ShowProgress func()
}

// Run returns when every task is kept, or one fails, or ctx is done. No worker outlives it.
func (p Pool[Task, Result]) Run(ctx context.Context, tasks []Task) error {
	type finishedTask struct {
		task   Task
		result Result
		err    error
	}
	queue := make(chan Task, len(tasks))
	for _, task := range tasks {
		queue <- task
	}
	close(queue)
	finished := make(chan finishedTask)
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range min(p.Size, len(tasks)) {
		workers.Go(func() {
			w := p.NewWorker()
			defer w.Stop()
			for task := range queue {
				value, err := p.Do(ctx, w, task)
				select {
				case finished <- finishedTask{task, value, err}:
				case <-ctx.Done():
					return
				}
				if err != nil {
					return
				}
			}
		})
	}
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for left := len(tasks); left > 0; {
		select {
		case done := <-finished:
			if done.err == nil {
				done.err = p.Keep(done.task, done.result)
			}
			if done.err != nil {
				return done.err
			}
			left--
		case <-ticker.C:
			p.ShowProgress()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
