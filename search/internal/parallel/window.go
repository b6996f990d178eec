package parallel

import (
	"iter"
	"math/bits"
)

// Source describes jobs by their ids. Its methods are called on the owner's goroutine.
type Source[J any] interface {
	// Upcoming yields ids in about the order that they will be needed.
	Upcoming() iter.Seq[uint32]
	// IsWanted rules out an upcoming id that is stale.
	IsWanted(id uint32) bool
	// Describe makes a job, which may hold an earlier one, that of an id.
	Describe(id uint32, job *J)
	// Prefetch sees each job of a finished batch, shortly before it is needed.
	Prefetch(job *J)
}

// Window is the jobs that have been asked for from one source. The zero value is ready.
type Window[J any] struct {
	pool *Pool[J]
	// requests is indexed by a hash of the id.
	requests []request[J]
	taken    int
	round    uint32
}

type request[J any] struct {
	id uint32
	// round is the refill in which it was made.
	round uint32
	slot  *slot[J]
}

// Take returns the job of an id if a worker has done it, and else nil. It also asks for the jobs that come next.
func (p *Pool[J]) Take(w *Window[J], source Source[J], id uint32) (job *J) {
	p.Release()
	if w.pool != p {
		*w = Window[J]{pool: p, requests: make([]request[J], 8<<bits.Len(uint(p.reach)))}
	}
	r := w.requestFor(id)
	if r.slot != nil && r.id == id {
		p.taken = r.slot
		r.slot = nil
		isWorkers := !p.taken.status.CompareAndSwap(unclaimed, claimed)
		if isWorkers && p.taken.status.Load() == done {
			job = &p.taken.job
			prefetch(source, p.taken.batch)
		}
	}
	if w.taken%(p.reach/2) == 0 {
		w.refill(source, id)
	}
	w.taken++
	return job
}

// RefillSoon makes the next Take ask for more, since the source's upcoming ids have all changed.
func (w *Window[J]) RefillSoon() { w.taken = 0 }

func (w *Window[J]) requestFor(id uint32) *request[J] {
	const goldenRatio = 0x9E3779B97F4A7C15
	return &w.requests[uint64(id)*goldenRatio>>32&uint64(len(w.requests)-1)]
}

func prefetch[J any](source Source[J], b *batch[J]) {
	if b.isPrefetched || !b.isFinished.Load() {
		return
	}
	b.isPrefetched = true
	for i := range b.slots {
		source.Prefetch(&b.slots[i].job)
	}
}

// refill asks for whatever is within reach and has not been asked for.
func (w *Window[J]) refill(source Source[J], current uint32) {
	const roundsKept = 16
	w.round++
	var batches []*batch[J]
	var b *batch[J]
	seen := 0
	for id := range source.Upcoming() {
		seen++
		if seen > w.pool.reach {
			break
		}
		r := w.requestFor(id)
		isInUse := r.slot != nil && (r.id == id || w.round-r.round < roundsKept)
		if isInUse || id == current || !source.IsWanted(id) {
			continue
		}
		if b == nil || len(b.slots) == cap(b.slots) {
			b = w.pool.newBatch()
			batches = append(batches, b)
		}
		b.slots = b.slots[:len(b.slots)+1]
		s := &b.slots[len(b.slots)-1]
		s.status.Store(unclaimed)
		s.batch = b
		source.Describe(id, &s.job)
		*r = request[J]{id, w.round, s}
	}
	w.pool.post(batches)
}
