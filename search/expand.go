package search

import (
	"math"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

// task is what is to be found out about a state.
type task uint8

const (
	testAndExpand task = iota
	expandOnly
	expandBackward
	estimateOnly
	testOnly
)

// expansion is the record of what was found out about one state, by the search itself or by a worker.
type expansion[S comparable, A any] struct {
	state S
	task  task
	// states is the store that the hashes are for.
	states *store.States[S]
	// wantsEstimates says that the search will estimate each new successor.
	wantsEstimates bool
	// wantsClasses says that it will ask the problem's key and dominance about them.
	wantsClasses bool
	// hasEstimates is false if the worker has no heuristic, and so gave the least loss for each.
	hasEstimates bool

	isGoal bool
	steps  []Successor[S, A]
	hashes []uint32
	// estimates are a worker's: those of the successors, with NaN for any that it left; for estimateOnly, the state's.
	estimates []float64
	// classes are a worker's, ruleKinds of them for each step.
	classes   []class[S]
	resources []float64

	// subtree, if set, is a worker's whole job.
	subtree *subtree[S, A]
}

// class is what one rule says of a state. from and to mark its part of the record's resources.
type class[S comparable] struct {
	key      S
	from, to int32
	isKnown  bool
}

func (e *expansion[S, A]) hashSteps() {
	e.hashes = e.hashes[:0]
	for i := range e.steps {
		e.hashes = append(e.hashes, e.states.Hash(e.steps[i].State))
	}
}

// prefetch lets the cache misses of the look-ups overlap.
func (e *expansion[S, A]) prefetch() { e.states.Prefetch(e.hashes) }

const progressStride = 64

// expand counts an expansion and returns its record: a worker's if one is ready, and else own, filled in.
// It returns nil if the state is not to be expanded after all, or if the search has stopped.
func (s *Search[S, A]) expand(state S, g, h float64, own *expansion[S, A]) *expansion[S, A] {
	stats := &s.result.Stats
	if s.isTooDear(g+h) && s.row.takesEstimateAsBound() {
		s.dropped.byCost = true
		s.dropped.byHeuristic = true
		return nil
	}
	if s.options.MaxNodes > 0 && stats.Expanded >= s.options.MaxNodes {
		s.stop(LimitNodes)
	}
	record := s.readyFor(state)
	if record == nil || record.isGoal || record.task == testOnly {
		record = own
		record.steps = s.steps(state, own.task == expandBackward)
	}
	if s.halted {
		return nil
	}
	stats.Expanded++
	stats.Generated += int64(len(record.steps))
	observer := &s.options.Observer
	if observer.Expanded != nil {
		observer.Expanded(s.node(state, g, h, own.task), record.steps)
	}
	if observer.Progress != nil && stats.Expanded%progressStride == 0 {
		node := s.node(state, g, h, own.task)
		observer.Progress(*stats, node.G+node.H)
	}
	return record
}

// lossAfter adds a step's cost to a loss. It also notes what the sum means for rounding and overflow.
func (s *Search[S, A]) lossAfter(g, cost float64) float64 {
	sum := g + s.traits.loss(cost)
	if cost < 0 || s.rounding.Scale > 0 {
		s.rounding.Scale = max(s.rounding.Scale, min(math.Abs(g), math.MaxFloat64), math.SmallestNonzeroFloat64)
	}
	if isNeverTaken(sum) {
		s.dropped.byOverflow = true
	}
	return sum
}

func (s *Search[S, A]) isTooDear(loss float64) bool {
	return s.options.MaxCost != nil && s.rounding.Below(*s.options.MaxCost, loss)
}

// judgeEstimate follows the first estimate of a state, and returns the one to go by: +Inf drops it as a dead end.
func (s *Search[S, A]) judgeEstimate(state S, g, h float64) float64 {
	switch {
	case !isInfinite(h):
		s.dropped.byOverflow = s.dropped.byOverflow || isInfinite(g+h)
	case !s.isGoal(state):
		s.result.DeadEnds++
		s.dropped.byHeuristic = true
		s.discarded(state, g, h, testAndExpand)
	case s.acceptsInfiniteGoals:
		return 0
	default:
		const format = "the heuristic gives an infinite estimate, which marks a dead end, for the goal %v; " +
			"at a goal it should give 0"
		s.blameHeuristic(faultf(ErrInvalidNumber, format, state))
	}
	return h
}

// node turns losses back into what the problem and the heuristic gave.
func (s *Search[S, A]) node(state S, g, h float64, task task) Node[S] {
	if s.heuristic == nil {
		h = 0
	}
	return Node[S]{State: state, G: s.traits.loss(g), H: s.traits.loss(h), Backward: task == expandBackward}
}

func (s *Search[S, A]) queued(state S, g, h float64, task task) {
	if s.options.Observer.Queued != nil {
		s.options.Observer.Queued(s.node(state, g, h, task))
	}
}

func (s *Search[S, A]) discarded(state S, g, h float64, task task) {
	if s.options.Observer.Discarded != nil {
		s.options.Observer.Discarded(s.node(state, g, h, task))
	}
}

func (s *Search[S, A]) restarted() {
	if s.options.Observer.Restarted != nil {
		s.options.Observer.Restarted()
	}
}
