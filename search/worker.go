package search

import (
	"context"
	"math"
)

// worker fills in expansions with a fork, on a goroutine of its own.
type worker[S comparable, A any] struct {
	caller[S, A]
	fork Fork[S, A]
	end  func()
	// recent are the hashes of states that it has estimated, which the search may not have stored yet.
	recent [1 << 12]uint32
}

// Begin also follows a failure, which it clears.
func (w *worker[S, A]) Begin(ctx context.Context) {
	w.halted, w.limit, w.err = false, "", nil
	w.end = w.begin(ctx)
}

func (w *worker[S, A]) End() { w.end() }

func (w *worker[S, A]) Do(record *expansion[S, A]) (isUsable bool) {
	defer func() {
		// If the search comes to a state that failed or panicked, it will meet the fault for itself.
		if recover() != nil || w.halted {
			isUsable = false
			w.End()
			w.Begin(w.ctx)
		}
	}()
	if record.task == estimateOnly {
		record.estimates = append(record.estimates, w.estimate(record.state))
		return w.heuristic != nil
	}
	record.isGoal = record.task == testAndExpand && w.isGoal(record.state)
	if record.isGoal {
		return true
	}
	record.steps = append(record.steps, w.steps(record.state, record.task == expandBackward)...)
	record.hashSteps()
	for edge := range record.steps {
		record.estimates = append(record.estimates, w.estimateIfNew(record, edge))
	}
	return true
}

// estimateIfNew goes by hashes alone. If it is wrong about a state, the search makes that estimate itself.
func (w *worker[S, A]) estimateIfNew(record *expansion[S, A], edge int) float64 {
	step, hash := &record.steps[edge], record.hashes[edge]
	recent := &w.recent[hash%uint32(len(w.recent))]
	isWanted := w.heuristic != nil && record.wantsEstimates && !isNeverTaken(step.Cost)
	if !isWanted || *recent == hash || record.states.MayHold(hash) {
		return math.NaN()
	}
	*recent = hash
	return w.estimate(step.State)
}

// reset makes a record, which may hold an earlier one, that of a state about which nothing is known yet.
func (e *expansion[S, A]) reset(state S, like *expansion[S, A]) {
	*e = expansion[S, A]{
		state: state, task: like.task, states: like.states, wantsEstimates: like.wantsEstimates,
		steps: e.steps[:0], hashes: e.hashes[:0], estimates: e.estimates[:0],
	}
	e.states.Share()
}
