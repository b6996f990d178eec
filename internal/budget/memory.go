package budget

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// ErrMemoryLimit is the cause of a context that [WithMemoryLimit] cancelled.
var ErrMemoryLimit = errors.New("memory limit reached")

const (
	memoryPollInterval = 3 * time.Millisecond
	// fastestGrowth is more bytes a second than a heap can grow by.
	fastestGrowth = 16 << 30
	// Past this share of the limit there is no time to wait for a collection.
	overshootShare = 1.25
	// Above this share of the limit, collecting again would be all the process does.
	liveShare = 0.9
	// Above this share of the limit, what is only kept in case gives way.
	spareShare = 0.75
)

type memoryGuard struct {
	limit  float64
	cancel context.CancelCauseFunc
	// ready is closed once the heap that was there at the start has been judged.
	ready chan struct{}
}

type memoryGuardKey struct{}

// WithMemoryLimit returns a context that is cancelled once the heap of the
// whole process, garbage aside, nears bytes. Call stop to end its goroutine.
func WithMemoryLimit(parent context.Context, bytes int64) (ctx context.Context, stop context.CancelFunc) {
	watched, cancel := context.WithCancelCause(parent)
	guard := &memoryGuard{float64(bytes), cancel, make(chan struct{})}
	mayBeGarbage := heapInUse() > guard.limit/2
	if !mayBeGarbage {
		close(guard.ready)
	}
	var workers sync.WaitGroup
	workers.Go(func() {
		if mayBeGarbage {
			// An earlier search's garbage must not count, and on a busy machine it can outlive one collection.
			runtime.GC()
			guard.collect()
			close(guard.ready)
		}
		guard.watch(watched, &workers)
	})
	return context.WithValue(watched, memoryGuardKey{}, guard), func() {
		cancel(nil)
		workers.Wait()
	}
}

// Reserve asks before one large allocation whether it fits under the
// limit of ctx. If not, it cancels ctx and returns [ErrMemoryLimit].
func Reserve(ctx context.Context, bytes int64) error {
	guard, limited := ctx.Value(memoryGuardKey{}).(*memoryGuard)
	if !limited || heapInUse()+float64(bytes) <= guard.limit {
		return nil
	}
	dropSpares()
	runtime.GC()
	if heapInUse()+float64(bytes) <= guard.limit {
		return nil
	}
	guard.cancel(ErrMemoryLimit)
	return ErrMemoryLimit
}

// AwaitMemoryGuard keeps a short search from slipping past a limit that was exceeded from the start.
func AwaitMemoryGuard(ctx context.Context) {
	guard, limited := ctx.Value(memoryGuardKey{}).(*memoryGuard)
	if limited {
		select {
		case <-guard.ready:
		case <-ctx.Done():
		}
	}
}

// collect cancels unless a collection leaves room to work in.
func (g *memoryGuard) collect() {
	runtime.GC()
	if heapInUse() > g.limit*spareShare && dropSpares() {
		runtime.GC()
	}
	if heapInUse() > g.limit*liveShare {
		g.cancel(ErrMemoryLimit)
	}
}

func (g *memoryGuard) watch(ctx context.Context, workers *sync.WaitGroup) {
	timer := time.NewTimer(memoryPollInterval)
	defer timer.Stop()
	var collecting atomic.Bool
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		used := heapInUse()
		// Waking costs the search time, so it sleeps for as long as the limit cannot be reached.
		safe := time.Duration((g.limit - used) / fastestGrowth * float64(time.Second))
		timer.Reset(min(max(safe, memoryPollInterval), time.Second))
		switch {
		case used > g.limit*overshootShare:
			g.cancel(ErrMemoryLimit)
		case (used > g.limit || used > g.limit*liveShare && dropSpares()) && collecting.CompareAndSwap(false, true):
			workers.Go(func() {
				defer collecting.Store(false)
				g.collect()
			})
		}
	}
}

// MemoryShare is how much of the limit of ctx is in use, or 0 with no limit.
func MemoryShare(ctx context.Context) float64 {
	if guard, limited := ctx.Value(memoryGuardKey{}).(*memoryGuard); limited {
		return heapInUse() / guard.limit
	}
	return 0
}

func heapInUse() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
