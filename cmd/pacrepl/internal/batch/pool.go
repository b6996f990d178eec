package batch

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const progressInterval = 250 * time.Millisecond

// Pool runs numbered tasks in worker processes, several at once.
type Pool[Result any] struct {
	Size      int
	NewWorker func() *Worker
	// Do runs one task. An error from it, or from Keep, ends the whole run.
	Do func(ctx context.Context, w *Worker, task int) (Result, error)
	// Keep takes each result as it comes, and ShowProgress is called a few times a second. Both run in Run's goroutine.
	Keep         func(task int, result Result) error
	ShowProgress func()
}

// Run returns when all count tasks are kept, or one fails, or ctx is done. No worker outlives it.
func (p Pool[Result]) Run(ctx context.Context, count int) error {
	finished := make(chan func() error)
	var started atomic.Int64
	next := func() int { return int(started.Add(1) - 1) }
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	for range min(p.Size, count) {
		workers.Go(func() {
			w := p.NewWorker()
			defer w.Stop()
			for task := next(); task < count && ctx.Err() == nil; task = next() {
				value, err := p.Do(ctx, w, task)
				if err != nil {
					fail(err)
					return
				}
				select {
				case finished <- func() error { return p.Keep(task, value) }:
				case <-ctx.Done():
				}
			}
		})
	}
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for left := count; left > 0; {
		select {
		case keep := <-finished:
			if err := keep(); err != nil {
				return err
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
