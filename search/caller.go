package search

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// caller takes every answer of a problem and its heuristic. It validates
// them and notes why work must stop; after that every call answers
// with nothing, so loops need only look at halted between steps.
type caller[S comparable, A any] struct {
	problem   SearchProblem[S, A]
	heuristic Heuristic[S]
	traits    Traits[S]
	// The problem and the heuristic, where they are Fallible.
	fallibleProblem, fallibleHeuristic Fallible

	ctx    context.Context //nolint:containedctx // Set for the length of one public call.
	halted bool
	limit  Limit
	err    error
	// stopped is the failure of the call that a limit cut short.
	stopped error

	polls         uint32
	estimates     int64
	heuristicTime time.Duration

	crew[S, A]
}

func newCaller[S comparable, A any](problem SearchProblem[S, A], heuristic Heuristic[S]) caller[S, A] {
	c := caller[S, A]{problem: problem, heuristic: heuristic, traits: traitsOf(problem)}
	c.fallibleProblem, _ = problem.(Fallible)
	c.fallibleHeuristic, _ = heuristic.(Fallible)
	return c
}

func (c *caller[S, A]) begin(ctx context.Context) (end func()) {
	c.ctx = ctx
	budget.AwaitMemoryGuard(ctx)
	c.beginCrew(ctx)
	endProblem, endHeuristic := doNothing, doNothing
	if c.fallibleProblem != nil {
		endProblem = c.fallibleProblem.Begin(ctx)
	}
	if c.fallibleHeuristic != nil {
		endHeuristic = c.fallibleHeuristic.Begin(ctx)
	}
	return func() {
		c.disband()
		endHeuristic()
		endProblem()
	}
}

// doNothing is not a literal, which in a generic method would be allocated.
func doNothing() {}

func (c *caller[S, A]) stop(limit Limit) {
	if !c.halted {
		c.halted, c.limit = true, limit
	}
}

func (c *caller[S, A]) fail(err error) {
	if c.ctx.Err() != nil {
		c.stop(LimitOf(c.ctx)) // The call was cut short; it did not go wrong.
		c.stopped = cmp.Or(c.stopped, err)
	} else if !c.halted {
		c.halted, c.err = true, err
	}
}

// proceed reports whether work may go on.
func (c *caller[S, A]) proceed() bool {
	if !c.halted && c.ctx.Err() != nil {
		c.stop(LimitOf(c.ctx))
	}
	return !c.halted
}

// proceedOften is proceed for loops whose turns take nanoseconds.
func (c *caller[S, A]) proceedOften() bool {
	c.polls++
	return !c.halted && (c.polls%1024 != 0 || c.proceed())
}

func (c *caller[S, A]) reserve(bytes int64) bool {
	const idsRunOut = 1 << 35
	if bytes >= idsRunOut || c.halted || ReserveMemory(c.ctx, bytes) != nil {
		c.stop(LimitMemory)
	}
	return !c.halted
}

func (c *caller[S, A]) succeeded(source Fallible) bool {
	if source != nil {
		if err := source.Err(); err != nil {
			c.fail(err)
		}
	}
	return !c.halted
}

func (c *caller[S, A]) starts() []S {
	var starts []S
	if many, ok := c.problem.(MultiStart[S]); ok {
		starts = many.GetStartStates()
	} else {
		starts = []S{c.problem.GetStartState()}
	}
	if !c.succeeded(c.fallibleProblem) {
		return nil
	}
	return starts
}

func (c *caller[S, A]) isGoal(state S) bool {
	if c.halted {
		return false
	}
	if a := c.answerFor(state); a != nil && a.batch.source.task == testAndExpand {
		return a.isGoal
	}
	isGoal := c.problem.IsGoalState(state)
	return c.succeeded(c.fallibleProblem) && isGoal
}

func (c *caller[S, A]) successors(state S) []Successor[S, A] {
	if c.halted {
		return nil
	}
	c.expandedAhead = c.answerFor(state)
	if c.expandedAhead != nil && !c.expandedAhead.isGoal {
		return c.expandedAhead.steps
	}
	c.expandedAhead = nil
	return c.validated(state, c.problem.GetSuccessors(state))
}

func (c *caller[S, A]) predecessors(backward Reversible[S, A], state S) []Successor[S, A] {
	c.expandedAhead = c.answerFor(state)
	if c.expandedAhead != nil {
		return c.expandedAhead.steps
	}
	return c.validated(state, backward.GetPredecessors(state))
}

// hashesOf appends those of the latest successors.
func (c *caller[S, A]) hashesOf(steps []Successor[S, A], states *store[S], hashes []uint32) []uint32 {
	if c.expandedAhead != nil && len(steps) > 0 {
		return append(hashes, c.expandedAhead.hashes...)
	}
	for i := range steps {
		hashes = append(hashes, states.hash(steps[i].State))
	}
	// In a loop of their own, the cache misses overlap.
	for _, hash := range hashes {
		states.touch(hash)
	}
	return hashes
}

func (c *caller[S, A]) validated(state S, steps []Successor[S, A]) []Successor[S, A] {
	if !c.succeeded(c.fallibleProblem) {
		return nil
	}
	for i := range steps {
		if cost := steps[i].Cost; cost < 0 || math.IsNaN(cost) {
			kind := ErrInvalidNumber
			if cost < 0 {
				kind = ErrNegativeCost
			}
			c.fail(faultf(kind, "the step %v from state %v costs %v; a cost must be 0 or more", steps[i].Action, state, cost))
			return nil
		}
	}
	return steps
}

// Reading the clock costs as much as a cheap heuristic, so one of those is only
// sampled. The stride is prime so as not to fall in step with a branching factor.
const (
	cheapEstimate  = 2 * time.Microsecond
	timedEstimates = 16
	timingStride   = 31
)

func (c *caller[S, A]) estimate(state S) float64 {
	if c.heuristic == nil || c.halted {
		return 0
	}
	var h float64
	c.estimates++
	isCheap := c.estimates > timedEstimates && c.heuristicTime < time.Duration(c.estimates)*cheapEstimate
	if isCheap && c.estimates%timingStride != 0 {
		h = c.heuristic.Estimate(state)
	} else {
		began := time.Now()
		h = c.heuristic.Estimate(state)
		spent := time.Since(began)
		if isCheap {
			spent *= timingStride
		}
		c.heuristicTime += spent
	}
	if !c.succeeded(c.fallibleHeuristic) {
		return 0
	}
	if h < 0 || math.IsNaN(h) {
		c.fail(faultf(ErrInvalidNumber, "the heuristic gives %v for state %v; an estimate must be 0 or more", h, state))
		return 0
	}
	return h
}
