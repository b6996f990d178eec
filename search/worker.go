package search

import (
	"context"
	"math"
	"slices"
)

// worker answers with a fork, on a goroutine of its own.
type worker[S comparable, A any] struct {
	caller[S, A]
	fork Fork[S, A]
	end  func()
	// recent are the hashes of states that it has estimated, which the search may not have stored yet.
	recent [1 << 12]uint32
}

// begin also follows a failure, which it clears.
func (w *worker[S, A]) begin(ctx context.Context) {
	estimates, heuristicTime := w.estimates, w.heuristicTime
	w.caller = newCaller(w.fork.Problem, w.fork.Heuristic)
	w.estimates, w.heuristicTime = estimates, heuristicTime
	w.end = w.caller.begin(ctx)
}

// answerAll goes from the far end, towards the search.
func (w *worker[S, A]) answerAll(b *batch[S, A]) {
	for i := len(b.answers) - 1; i >= 0 && w.ctx.Err() == nil; i-- {
		a := &b.answers[i]
		if !a.status.CompareAndSwap(waiting, claimed) {
			continue
		}
		if w.answer(b, a) {
			a.status.Store(answered)
		} else {
			w.end()
			w.begin(w.ctx)
		}
	}
	b.isFinished.Store(true)
}

func (w *worker[S, A]) answer(b *batch[S, A], a *answer[S, A]) (ok bool) {
	defer func() {
		if recover() != nil { // If the search comes to this state, it will meet the panic for itself.
			ok = false
		}
	}()
	var steps []Successor[S, A]
	switch b.source.task {
	case estimateOnly:
		b.estimates = append(b.estimates, w.estimate(a.state))
		a.estimates = b.estimates[len(b.estimates)-1:]
		return !w.halted && w.heuristic != nil
	case expandBackward:
		backward, _ := w.problem.(Reversible[S, A])
		steps = w.predecessors(backward, a.state)
	case testAndExpand:
		a.isGoal = w.isGoal(a.state)
		if a.isGoal {
			return !w.halted
		}
		fallthrough
	case expandOnly:
		steps = w.successors(a.state)
	}
	first := len(b.steps)
	b.steps = append(b.steps, steps...)
	b.hashes = slices.Grow(b.hashes, len(steps))[:len(b.steps)]
	b.estimates = slices.Grow(b.estimates, len(steps))[:len(b.steps)]
	a.steps = slices.Clip(b.steps[first:])
	a.hashes = b.hashes[first:]
	a.estimates = b.estimates[first:]
	for i, step := range a.steps {
		a.hashes[i] = b.source.states.hash(step.State)
		a.estimates[i] = math.NaN()
	}
	if w.heuristic != nil && b.source.needsEstimates {
		w.estimateNew(b.source.states, a)
	}
	return !w.halted
}

// estimateNew goes by hashes alone. If it is wrong about a state, the search makes that estimate itself.
func (w *worker[S, A]) estimateNew(states *store[S], a *answer[S, A]) {
	for i, hash := range a.hashes {
		recent := &w.recent[hash%uint32(len(w.recent))]
		if *recent != hash && !states.mayHold(hash) && !isInfinite(a.steps[i].Cost) {
			*recent = hash
			a.estimates[i] = w.estimate(a.steps[i].State)
		}
	}
}
