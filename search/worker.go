package search

import (
	"context"
	"math"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

// worker fills in expansions with a fork, on a goroutine of its own.
type worker[S comparable, A any] struct {
	caller[S, A]
	fork Fork[S, A]
	end  func()
	// recent are the hashes of states that it has estimated, which the search may not have stored yet.
	recent      [1 << 12]uint32
	classifiers [ruleKinds]func(S) (S, []float64)
	subtreeWalk subtreeWalk[S, A]
}

func newWorker[S comparable, A any](fork Fork[S, A]) *worker[S, A] {
	w := &worker[S, A]{caller: newCaller(fork.Problem, fork.Heuristic), fork: fork}
	w.classifiers = w.traits.classifiers()
	w.subtreeWalk.path = store.NewPath[S, struct{}]()
	return w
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
	if record.subtree != nil {
		w.walk(record.subtree)
		return false
	}
	if record.task == estimateOnly {
		record.estimates = append(record.estimates, w.estimate(record.state))
		return w.heuristic != nil
	}
	asksMore := record.wantsClasses || (record.wantsEstimates && w.heuristic != nil)
	isFetched := false
	w.answer(record, func(_ S, hash uint32) bool {
		if asksMore && !isFetched {
			isFetched = true
			record.states.PrefetchShared(record.hashes)
		}
		return asksMore && w.seemsNew(record.states, hash)
	})
	return true
}

// answer fills in a record. It estimates and classifies the successors that isNew picks.
func (w *worker[S, A]) answer(record *expansion[S, A], isNew func(state S, hash uint32) bool) {
	record.isGoal = (record.task == testAndExpand || record.task == testOnly) && w.isGoal(record.state)
	if record.isGoal || record.task == testOnly {
		return
	}
	record.steps = append(record.steps, w.steps(record.state, record.task == expandBackward)...)
	record.hashSteps()
	record.hasEstimates = record.wantsEstimates && w.heuristic != nil
	for edge := range record.steps {
		step := &record.steps[edge]
		isWanted := !isNeverTaken(step.Cost) && isNew(step.State, record.hashes[edge])
		if record.wantsClasses {
			w.addClasses(record, step.State, isWanted)
		}
		h := math.NaN()
		if isWanted && record.hasEstimates {
			h = w.estimate(step.State)
		} else if isWanted {
			h = w.traits.leastLoss()
		}
		record.estimates = append(record.estimates, h)
	}
}

func (w *worker[S, A]) addClasses(record *expansion[S, A], state S, isWanted bool) {
	for _, classify := range w.classifiers {
		var found class[S]
		if isWanted && classify != nil && w.succeeded() {
			key, resources := classify(state)
			from := len(record.resources)
			record.resources = append(record.resources, resources...)
			found = class[S]{key, int32(from), int32(len(record.resources)), w.succeeded()}
		}
		record.classes = append(record.classes, found)
	}
}

// seemsNew goes by hashes alone. If it is wrong about a state, the search asks about that one itself.
func (w *worker[S, A]) seemsNew(states *store.States[S], hash uint32) bool {
	recent := &w.recent[hash%uint32(len(w.recent))]
	if *recent == hash || states.MayHold(hash) {
		return false
	}
	*recent = hash
	return true
}

// reset makes a record, which may hold an earlier one, that of a state about which nothing is known yet.
func (e *expansion[S, A]) reset(state S, like *expansion[S, A]) {
	*e = expansion[S, A]{
		state: state, task: like.task, states: like.states,
		wantsEstimates: like.wantsEstimates, wantsClasses: like.wantsClasses,
		steps: e.steps[:0], hashes: e.hashes[:0], estimates: e.estimates[:0],
		classes: e.classes[:0], resources: e.resources[:0],
	}
}
