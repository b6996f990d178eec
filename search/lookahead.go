package search

import (
	"context"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search/internal/parallel"
)

const (
	// warmUp is how long work runs alone before it is worth more threads.
	warmUp = 40 * time.Millisecond
	// forkShare is the part of the time so far that making forks may take.
	forkShare = 0.04
	// batchTime is long enough to make handing a batch over cheap.
	batchTime    = 250 * time.Microsecond
	maxBatchSize = 128
	// mostMemoryShare is the part of the memory limit past which nothing more is spent on workers.
	mostMemoryShare = 0.3
)

// lookahead is a caller's workers, which fill in expansions before it needs them. They last for one public call.
type lookahead[S comparable, A any] struct {
	// threads are those allowed. Their Count is 0 once there can be no more than one.
	threads        budget.Threads
	began, nextTry time.Time
	turns          int
	pool           *parallel.Pool[expansion[S, A]]
	workers        []*worker[S, A]
	concurrency    Concurrency
	// ready is a worker's record of the state whose turn it is, if there is one.
	ready *expansion[S, A]
}

func (c *caller[S, A]) beginLookahead() {
	c.lookahead = lookahead[S, A]{concurrency: c.concurrency}
	c.concurrency.Threads = max(c.concurrency.Threads, 1)
	_, canFork := c.problem.(Concurrent[S, A])
	if canFork && c.concurrency.Hindrance == nil {
		c.threads = budget.ThreadsOf(c.ctx)
	}
	if c.threads.Count < 2 {
		return
	}
	c.began = time.Now()
	c.nextTry = c.began.Add(warmUp)
	if c.concurrency.Threads > 1 { // An earlier part of the same work has been long enough.
		c.nextTry = c.began.Add(warmUp / 20)
	}
}

// turnTo says that the next calls will be about the state with an id.
func (c *caller[S, A]) turnTo(
	window *parallel.Window[expansion[S, A]], source parallel.Source[expansion[S, A]], id uint32,
) {
	c.releaseReady()
	c.adjustWorkers()
	if c.pool != nil {
		c.ready = c.pool.Take(window, source, id)
	}
}

// releaseReady makes the next calls go to the problem itself.
func (c *caller[S, A]) releaseReady() {
	c.ready = nil
	if c.pool != nil {
		c.pool.Release()
	}
}

// readyFor is a worker's record of a state, if there is one and it can still be trusted.
func (c *caller[S, A]) readyFor(state S) *expansion[S, A] {
	if c.ready == nil || c.ready.state != state || !c.areForksCurrent() {
		return nil
	}
	return c.ready
}

// estimateStep estimates the state of one step in a record, which may be nil, unless a worker has done so.
func (c *caller[S, A]) estimateStep(state S, record *expansion[S, A], edge int) float64 {
	isAnswered := record != nil && record == c.ready && c.heuristic != nil && !math.IsNaN(record.estimates[edge])
	if isAnswered && record.hasEstimates && !c.halted && c.areForksCurrent() {
		return record.estimates[edge]
	}
	return c.estimate(state)
}

// classOfStep gives a rule's key and resources for a state. A worker may have them, if an edge of the ready record
// leads there.
func (c *caller[S, A]) classOfStep(r *rule[S], state S, edge int) (key S, resources []float64) {
	record := c.ready
	if record == nil || len(record.classes) <= edge*ruleKinds || record.steps[edge].State != state {
		return r.classify(state)
	}
	known := &record.classes[edge*ruleKinds+r.kind]
	if !known.isKnown || !c.areForksCurrent() {
		return r.classify(state)
	}
	return known.key, record.resources[known.from:known.to]
}

// areForksCurrent asks the oldest fork.
func (c *caller[S, A]) areForksCurrent() bool {
	isCurrent := c.workers[0].fork.IsCurrent
	return isCurrent == nil || isCurrent()
}

// adjustWorkers stops workers that are out of date, and starts more when the work has run long enough.
func (c *caller[S, A]) adjustWorkers() {
	const stride = 64
	c.turns++
	if c.pool != nil && !c.areForksCurrent() {
		c.stopWorkers()
		c.nextTry = time.Now().Add(time.Since(c.began) / 2)
	}
	hasAll := len(c.workers) == c.threads.Count-1
	looksAtClock := c.turns <= stride || c.turns%stride == 0
	if hasAll || !looksAtClock || (!c.threads.StartsAtOnce && time.Now().Before(c.nextTry)) {
		return
	}
	spent := max(time.Since(c.began), 1)
	c.nextTry = time.Now().Add(spent / 2)
	if budget.MemoryShare(c.ctx) < mostMemoryShare {
		c.startWorkers(spent)
	}
	if c.pool == nil { // The problem is slow to copy, and each try that runs out of time is wasted.
		c.nextTry = time.Now().Add(4 * spent)
	}
}

// startWorkers adds as many as can be forked in a small share of the time spent.
func (c *caller[S, A]) startWorkers(spent time.Duration) {
	allowed := max(time.Duration(float64(spent)*forkShare), time.Millisecond)
	batchSize := min(max(int(batchTime*time.Duration(c.turns)/spent), 1), maxBatchSize)
	if c.threads.StartsAtOnce {
		allowed, batchSize = time.Hour, 2
	}
	ctx, cancel := context.WithTimeout(c.ctx, allowed)
	defer cancel()
	source, _ := c.problem.(Concurrent[S, A])
	for len(c.workers) < c.threads.Count-1 && ctx.Err() == nil {
		fork, err := source.Fork(ctx, c.heuristic)
		if err != nil && ctx.Err() == nil {
			c.concurrency.Hindrance = err
			c.stopWorkers()
			c.threads.Count = 0
		}
		if err != nil {
			return
		}
		if c.pool == nil {
			c.pool = parallel.NewPool[expansion[S, A]](WithThreads(c.ctx, 1), c.threads.Count, batchSize)
		}
		w := newWorker(fork)
		w.traits.Maximize = c.traits.Maximize
		c.workers = append(c.workers, w)
		c.pool.Add(w)
		c.concurrency.Threads = max(c.concurrency.Threads, 1+len(c.workers))
	}
}

func (c *caller[S, A]) stopWorkers() {
	if c.pool == nil {
		return
	}
	c.pool.Close()
	for _, w := range c.workers {
		// Time in the heuristic stays a part of the time that passed.
		c.heuristicTime += w.heuristicTime / time.Duration(1+len(c.workers))
		if w.fork.Close != nil {
			w.fork.Close()
		}
	}
	c.pool, c.workers, c.ready = nil, nil, nil
}
