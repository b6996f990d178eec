package search

import (
	"context"
	"slices"
	"sync"
	"time"
)

// team is the workers, and the batches that wait for them.
type team[S comparable, A any] struct {
	ctx     context.Context //nolint:containedctx // The workers'.
	cancel  context.CancelFunc
	workers sync.WaitGroup
	forks   []Fork[S, A]
	// window is how many states ahead the search asks for.
	batchSize, window int
	spare             []*batch[S, A]

	mutex  sync.Mutex
	posted sync.Cond
	// stack has the farthest batch last.
	stack         []*batch[S, A]
	heuristicTime time.Duration
}

func newTeam[S comparable, A any](ctx context.Context, threads, batchSize int) *team[S, A] {
	const batchesEach = 4
	t := &team[S, A]{batchSize: batchSize, window: batchesEach * threads * batchSize}
	t.ctx, t.cancel = context.WithCancel(WithThreads(ctx, 1))
	t.posted.L = &t.mutex
	return t
}

func (t *team[S, A]) add(fork Fork[S, A]) {
	t.forks = append(t.forks, fork)
	t.workers.Go(func() {
		w := &worker[S, A]{fork: fork}
		w.begin(t.ctx)
		for b := t.take(); b != nil; b = t.take() {
			w.answerAll(b)
		}
		w.end()
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.heuristicTime += w.heuristicTime
	})
}

// isCurrent asks the oldest fork.
func (t *team[S, A]) isCurrent() bool { return t.forks[0].IsCurrent == nil || t.forks[0].IsCurrent() }

// disband waits for the workers to end, and returns their time in the heuristic.
func (t *team[S, A]) disband() time.Duration {
	t.mutex.Lock()
	t.cancel()
	t.posted.Broadcast()
	t.mutex.Unlock()
	t.workers.Wait()
	for _, fork := range t.forks {
		if fork.Close != nil {
			fork.Close()
		}
	}
	return t.heuristicTime
}

// take is nil once the team is ending.
func (t *team[S, A]) take() *batch[S, A] {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for len(t.stack) == 0 && t.ctx.Err() == nil {
		t.posted.Wait()
	}
	if t.ctx.Err() != nil {
		return nil
	}
	b := t.stack[len(t.stack)-1]
	t.stack = t.stack[:len(t.stack)-1]
	return b
}

func (t *team[S, A]) post(batches []*batch[S, A]) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	// Drop those that the search has gone through by itself, and the oldest if it has gone another way.
	t.stack = slices.DeleteFunc(t.stack, func(b *batch[S, A]) bool {
		isDone := b.retired == len(b.answers)
		if isDone {
			t.spare = append(t.spare, b)
		}
		return isDone
	})
	t.stack = append(t.stack, batches...)
	t.stack = slices.Delete(t.stack, 0, max(0, len(t.stack)-8*t.window/t.batchSize))
	for range min(len(batches), len(t.forks)) {
		t.posted.Signal()
	}
}

func (t *team[S, A]) newBatch(source *lookahead[S, A]) *batch[S, A] {
	if len(t.spare) == 0 {
		return &batch[S, A]{source: source, answers: make([]answer[S, A], 0, t.batchSize)}
	}
	b := t.spare[len(t.spare)-1]
	t.spare = t.spare[:len(t.spare)-1]
	*b = batch[S, A]{
		source: source, answers: b.answers[:0], steps: b.steps[:0], hashes: b.hashes[:0], estimates: b.estimates[:0],
	}
	return b
}

// retire notes that the search is done with one of a batch's answers.
func (t *team[S, A]) retire(b *batch[S, A]) {
	b.retired++
	if b.retired == len(b.answers) && b.isFinished.Load() {
		t.spare = append(t.spare, b)
	}
}
