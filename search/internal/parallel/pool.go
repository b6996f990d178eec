// Package parallel does jobs on other goroutines just before one goroutine needs them.
//
// The owner asks for jobs some way ahead of where it is, in batches. Workers take the farthest first, while the owner
// does the nearest itself as it comes to them. So it never waits, and the two sides meet wherever their speeds make
// them. A job that is late, or that failed, is simply not used.
package parallel

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Pool is the workers, and the batches that wait for them. All its methods belong to the owner's goroutine.
type Pool[J any] struct {
	ctx     context.Context //nolint:containedctx // The workers'.
	cancel  context.CancelFunc
	running sync.WaitGroup
	workers int
	// reach is how many jobs ahead the owner asks for.
	batchSize, reach int
	spare            []*batch[J]
	// taken is the job that the owner is at.
	taken *slot[J]

	mutex  sync.Mutex
	posted sync.Cond
	// waiting has the farthest batch last.
	waiting []*batch[J]
	// backlog is the length of waiting, to be read without the mutex.
	backlog atomic.Int32
}

// slot's job is written by whoever moves its status on from unclaimed.
type slot[J any] struct {
	status atomic.Uint32
	batch  *batch[J]
	job    J
}

const (
	unclaimed = iota
	claimed
	done
)

type batch[J any] struct {
	slots      []slot[J]
	isFinished atomic.Bool
	// Only the owner touches these two. released counts the jobs that it is done with.
	released     int
	isPrefetched bool
}

// NewPool returns a pool with no workers yet, sized for so many threads in all.
func NewPool[J any](ctx context.Context, threads, batchSize int) *Pool[J] {
	const batchesEach = 4
	p := &Pool[J]{batchSize: batchSize, reach: batchesEach * threads * batchSize}
	p.ctx, p.cancel = context.WithCancel(ctx)
	p.posted.L = &p.mutex
	return p
}

// Worker does jobs. Its methods are called on one goroutine of its own.
type Worker[J any] interface {
	Begin(ctx context.Context)
	// Do reports whether the job's result may be used.
	Do(job *J) bool
	End()
}

// Add starts a worker.
func (p *Pool[J]) Add(worker Worker[J]) {
	p.workers++
	p.running.Go(func() {
		worker.Begin(p.ctx)
		defer worker.End()
		for b := p.next(); b != nil; b = p.next() {
			p.doBatch(worker, b)
			runtime.Gosched() // While a collection waits for a processor, every store of a pointer is slower.
		}
	})
}

// doBatch goes from the far end, towards the owner.
func (p *Pool[J]) doBatch(worker Worker[J], b *batch[J]) {
	for i := len(b.slots) - 1; i >= 0 && p.ctx.Err() == nil; i-- {
		s := &b.slots[i]
		if s.status.CompareAndSwap(unclaimed, claimed) && worker.Do(&s.job) {
			s.status.Store(done)
		}
	}
	b.isFinished.Store(true)
}

// Close waits for the workers to end.
func (p *Pool[J]) Close() {
	p.mutex.Lock()
	p.cancel()
	p.posted.Broadcast()
	p.mutex.Unlock()
	p.running.Wait()
}

// next is a worker's next batch, or nil once the pool is closing.
func (p *Pool[J]) next() *batch[J] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for len(p.waiting) == 0 && p.ctx.Err() == nil {
		p.posted.Wait()
	}
	if p.ctx.Err() != nil {
		return nil
	}
	b := p.waiting[len(p.waiting)-1]
	p.waiting = p.waiting[:len(p.waiting)-1]
	p.backlog.Store(int32(len(p.waiting)))
	return b
}

// WantsWork reports whether a worker could soon be idle.
func (p *Pool[J]) WantsWork() bool { return int(p.backlog.Load()) < 3*p.workers }

// Post gives out a job that delivers its own results, to be done after those that wait.
func (p *Pool[J]) Post(job J) {
	b := &batch[J]{slots: []slot[J]{{job: job}}}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.waiting = slices.Insert(p.waiting, 0, b)
	p.backlog.Store(int32(len(p.waiting)))
	p.posted.Signal()
}

func (p *Pool[J]) post(batches []*batch[J]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// Drop those that the owner has gone through by itself, and the oldest if it has gone another way.
	p.waiting = slices.DeleteFunc(p.waiting, func(b *batch[J]) bool {
		isSpent := b.released == len(b.slots)
		if isSpent {
			p.spare = append(p.spare, b)
		}
		return isSpent
	})
	p.waiting = append(p.waiting, batches...)
	p.waiting = slices.Delete(p.waiting, 0, max(0, len(p.waiting)-8*p.reach/p.batchSize))
	p.backlog.Store(int32(len(p.waiting)))
	for range min(len(batches), p.workers) {
		p.posted.Signal()
	}
}

// newBatch has no slots yet. Those that it gains hold earlier jobs, whose memory serves again.
func (p *Pool[J]) newBatch() *batch[J] {
	if len(p.spare) == 0 {
		return &batch[J]{slots: make([]slot[J], 0, p.batchSize)}
	}
	b := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	*b = batch[J]{slots: b.slots[:0]}
	return b
}

// Release says that the owner is done with the job that Take last returned.
func (p *Pool[J]) Release() {
	if p.taken == nil {
		return
	}
	b := p.taken.batch
	p.taken = nil
	b.released++
	if b.released == len(b.slots) && b.isFinished.Load() {
		p.spare = append(p.spare, b)
	}
}
