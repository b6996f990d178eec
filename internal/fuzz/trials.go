package fuzz

import (
	"context"
	"iter"
	"sync"
)

// Trial is a case, and what was found out about it.
type Trial[F any] struct {
	Case
	Finding F
	Fails   bool
}

// Judge tries one case. Many calls may run at once.
type Judge[F any] func(ctx context.Context, c Case) (finding F, fails bool)

type running[F any] struct {
	Trial[F]
	// done is closed at the end. isWhole says that nothing cut the trial short.
	done    chan struct{}
	isWhole bool
}

// Try judges cases on so many threads, and yields the trials in the cases' order, until ctx is done. Trials that
// have run ahead of the last one wanted are cancelled, so the number of threads changes nothing.
func Try[F any](ctx context.Context, threads int, cases iter.Seq[Case], judge Judge[F]) iter.Seq[Trial[F]] {
	const aheadEach = 4
	return func(yield func(Trial[F]) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var workers sync.WaitGroup
		waiting := make(chan *running[F], threads*aheadEach)
		defer workers.Wait()
		defer close(waiting)
		defer cancel()
		for range threads {
			workers.Go(func() {
				for r := range waiting {
					r.run(ctx, judge)
				}
			})
		}
		var pending []*running[F]
		yieldOldest := func() bool {
			oldest := pending[0]
			pending = pending[1:]
			<-oldest.done
			return oldest.isWhole && yield(oldest.Trial)
		}
		for c := range cases {
			r := &running[F]{Trial: Trial[F]{Case: c}, done: make(chan struct{})}
			waiting <- r
			pending = append(pending, r)
			if len(pending) == cap(waiting) && !yieldOldest() {
				return
			}
		}
		for len(pending) > 0 {
			if !yieldOldest() {
				return
			}
		}
	}
}

func (r *running[F]) run(ctx context.Context, judge Judge[F]) {
	defer close(r.done)
	if ctx.Err() == nil {
		r.Finding, r.Fails = judge(ctx, r.Case)
	}
	r.isWhole = ctx.Err() == nil
}

// Shrink takes the first smaller case that still fails, again and again, until there is none or ctx is done.
func Shrink[F any](ctx context.Context, threads int, source Source, failure Trial[F], judge Judge[F]) Trial[F] {
	hasPassed := map[string]bool{}
	for hasShrunk := true; hasShrunk; {
		hasShrunk = false
		untried := func(yield func(Case) bool) {
			for c := range source.Smaller(failure.Case) {
				if !hasPassed[c.identity()] && !yield(c) {
					return
				}
			}
		}
		for trial := range Try(ctx, threads, untried, judge) {
			if trial.Fails {
				failure = trial
				hasShrunk = true
				break
			}
			hasPassed[trial.identity()] = true
		}
	}
	return failure
}
