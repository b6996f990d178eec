package search

import (
	"iter"
	"math"
	"math/bits"
	"sync/atomic"
)

// The search asks for answers some way ahead of where it is, in batches. Workers take the farthest first, while the
// search itself works out the nearest as it comes to them, so it never waits, and the two sides meet wherever their
// speeds make them. An answer that is late, or that failed, is simply not used.

// task is what is to be found out about a state.
type task uint8

const (
	testAndExpand task = iota
	expandOnly
	expandBackward
	estimateOnly
)

// lookahead is one source of states that will soon be needed, and the answers that have been asked for.
type lookahead[S comparable, A any] struct {
	task task
	// needsEstimates says that each new successor will be estimated.
	needsEstimates bool
	states         *store[S]
	// upcoming yields ids in about the order that they will be needed, and isWanted rules out any that are stale.
	upcoming iter.Seq[uint32]
	isWanted func(id uint32) bool

	// asked is indexed by a hash of the id, and belongs to one team.
	asked []request[S, A]
	team  *team[S, A]
	taken int
	round uint32
}

type request[S comparable, A any] struct {
	id uint32
	// round is the refill in which it was made.
	round  uint32
	answer *answer[S, A]
}

// answer is written by whoever moves its status on from waiting.
type answer[S comparable, A any] struct {
	status atomic.Uint32
	batch  *batch[S, A]
	state  S

	isGoal bool
	steps  []Successor[S, A]
	hashes []uint32
	// estimates are the successors', with NaN for any not worked out; or for estimateOnly, the state's.
	estimates []float64
}

const (
	waiting = iota
	claimed
	answered
)

type batch[S comparable, A any] struct {
	source  *lookahead[S, A]
	answers []answer[S, A]
	// The answers' slices are parts of these.
	steps     []Successor[S, A]
	hashes    []uint32
	estimates []float64

	isFinished atomic.Bool
	// Only the search touches these. retired counts the answers that it is done with.
	retired   int
	isTouched bool
}

// expect says that the next calls will be about the state with an id.
func (c *caller[S, A]) expect(source *lookahead[S, A], id uint32) {
	if c.threads > 1 {
		c.takeAnswer(source, id)
	}
}

func (c *caller[S, A]) takeAnswer(source *lookahead[S, A], id uint32) {
	c.retireAnswer()
	t := c.muster()
	if t == nil {
		return
	}
	if source.team != t {
		source.join(t)
	}
	r := source.requestFor(id)
	if r.answer != nil && r.id == id {
		c.taken = r.answer
		r.answer = nil
		if !c.taken.status.CompareAndSwap(waiting, claimed) && c.taken.status.Load() == answered {
			c.ready = c.taken
			source.touch(c.taken.batch)
		}
	}
	if source.taken%(t.window/2) == 0 {
		source.refill(t, id)
	}
	source.taken++
}

func (c *caller[S, A]) retireAnswer() {
	if c.taken != nil && c.team != nil {
		c.team.retire(c.taken.batch)
	}
	c.taken, c.ready = nil, nil
}

// answerFor is the answer that is ready for a state, if it can still be trusted.
func (c *caller[S, A]) answerFor(state S) *answer[S, A] {
	if c.ready == nil || c.ready.state != state || !c.team.isCurrent() {
		return nil
	}
	return c.ready
}

// estimateAhead is the estimate of a successor of the state last expanded, or else NaN.
func (c *caller[S, A]) estimateAhead(edge int) float64 {
	if c.expandedAhead == nil || c.expandedAhead != c.ready || !c.team.isCurrent() {
		return math.NaN()
	}
	return c.ready.estimates[edge]
}

func (l *lookahead[S, A]) join(t *team[S, A]) {
	l.team = t
	l.taken = 0
	l.asked = make([]request[S, A], 8<<bits.Len(uint(t.window)))
	l.states.shareIndex()
}

func (l *lookahead[S, A]) requestFor(id uint32) *request[S, A] {
	return &l.asked[uint64(id)*goldenRatio>>32&uint64(len(l.asked)-1)]
}

// touch starts a whole batch's slots on their way into the cache, so that the misses overlap.
func (l *lookahead[S, A]) touch(b *batch[S, A]) {
	if b.isTouched || !b.isFinished.Load() {
		return
	}
	b.isTouched = true
	for _, hash := range b.hashes {
		l.states.touch(hash)
	}
}

// refill asks for whatever is in the window and has not been asked for.
func (l *lookahead[S, A]) refill(t *team[S, A], current uint32) {
	const roundsKept = 16
	l.round++
	round := l.round
	var batches []*batch[S, A]
	var b *batch[S, A]
	seen := 0
	for id := range l.upcoming {
		seen++
		if seen > t.window {
			break
		}
		r := l.requestFor(id)
		isInUse := r.answer != nil && (r.id == id || round-r.round < roundsKept)
		if isInUse || id == current || !l.isWanted(id) {
			continue
		}
		if b == nil || len(b.answers) == cap(b.answers) {
			b = t.newBatch(l)
			batches = append(batches, b)
		}
		b.answers = append(b.answers, answer[S, A]{batch: b, state: l.states.at(id)})
		*r = request[S, A]{id, round, &b.answers[len(b.answers)-1]}
	}
	t.post(batches)
}

// idsBetween yields those from one place up to another, as they are when it is asked.
func idsBetween(first, end *uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for id := *first; id < *end && yield(id); id++ {
		}
	}
}
