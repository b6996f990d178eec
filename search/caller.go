package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// caller takes every answer of a problem and its heuristic. It validates them and notes why work must stop; after that
// every call answers with nothing, so loops need only look at halted between steps.
type caller[S comparable, A any] struct {
	problem   SearchProblem[S, A]
	heuristic Heuristic[S]
	traits    Traits[S]
	// fallibleProblem and fallibleHeuristic are the same two, where they are Fallible.
	fallibleProblem, fallibleHeuristic Fallible

	ctx    context.Context //nolint:containedctx // Set for the length of one public call.
	halted bool
	limit  Limit
	err    error
	// isHeuristicAtFault says that err came from an estimate.
	isHeuristicAtFault bool
	// stopped is the failure of the call that a limit cut short.
	stopped error

	polls         uint32
	estimates     int64
	heuristicTime time.Duration

	lookahead[S, A]
}

func newCaller[S comparable, A any](problem SearchProblem[S, A], heuristic Heuristic[S]) caller[S, A] {
	c := caller[S, A]{problem: problem, heuristic: heuristic, traits: traitsOf(problem)}
	c.fallibleProblem, _ = problem.(Fallible)
	c.fallibleHeuristic, _ = heuristic.(Fallible)
	return c
}

// begin makes calls obey ctx until end is called.
func (c *caller[S, A]) begin(ctx context.Context) (end func()) {
	c.ctx = ctx
	budget.AwaitMemoryGuard(ctx)
	c.beginLookahead()
	endProblem, endHeuristic := doNothing, doNothing
	if c.fallibleProblem != nil {
		endProblem = c.fallibleProblem.Begin(ctx)
	}
	if c.fallibleHeuristic != nil {
		endHeuristic = c.fallibleHeuristic.Begin(ctx)
	}
	return func() {
		c.stopWorkers()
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
	} else if errors.Is(err, ErrMemoryLimit) { // The problem has a budget of its own.
		c.stop(LimitMemory)
		c.stopped = cmp.Or(c.stopped, err)
	} else if !c.halted {
		c.halted, c.err = true, err
	}
}

func (c *caller[S, A]) blameHeuristic(err error) {
	c.isHeuristicAtFault = c.isHeuristicAtFault || !c.halted
	c.fail(err)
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
	if bytes >= idsRunOut || c.halted || ReserveMemory(c.ctx, bytes) != nil || budget.Charge(c.ctx, bytes) != nil {
		c.stop(LimitMemory)
	}
	return !c.halted
}

// succeeded follows each call of the problem, and reports whether its answer may be used.
func (c *caller[S, A]) succeeded() bool {
	if c.fallibleProblem != nil {
		if err := c.fallibleProblem.Err(); err != nil {
			c.fail(err)
		}
	}
	return !c.halted
}

func (c *caller[S, A]) starts() []S {
	starts := startsOf(c.problem)
	if !c.succeeded() {
		return nil
	}
	return starts
}

func (c *caller[S, A]) isGoal(state S) bool {
	if c.halted {
		return false
	}
	ready := c.readyFor(state)
	if ready != nil && (ready.task == testAndExpand || ready.task == testOnly) {
		return ready.isGoal
	}
	isGoal := c.problem.IsGoalState(state)
	return c.succeeded() && isGoal
}

// steps returns the successors of a state or, if isBackward, its predecessors.
func (c *caller[S, A]) steps(state S, isBackward bool) []Successor[S, A] {
	if c.halted {
		return nil
	}
	var steps []Successor[S, A]
	if isBackward {
		reversible, _ := c.problem.(Reversible[S, A])
		steps = reversible.GetPredecessors(state)
	} else {
		steps = c.problem.GetSuccessors(state)
	}
	if !c.succeeded() {
		return nil
	}
	for i := range steps {
		cost := steps[i].Cost
		if math.IsNaN(cost) || (cost < 0 && !c.traits.Maximize) {
			c.fail(c.invalidStep(state, steps[i]))
			return nil
		}
	}
	return steps
}

func (c *caller[S, A]) invalidStep(from S, step Successor[S, A]) error {
	if c.traits.Maximize {
		return faultf(ErrInvalidNumber, "the reward of the step %v from state %v is not a number", step.Action, from)
	}
	kind := ErrInvalidNumber
	if step.Cost < 0 {
		kind = ErrNegativeCost
	}
	return faultf(kind, "the step %v from state %v costs %v; a cost must be 0 or more", step.Action, from, step.Cost)
}

// Reading the clock costs as much as a cheap heuristic, so one of those is only
// sampled. The stride is prime so as not to fall in step with a branching factor.
const (
	cheapEstimate  = 2 * time.Microsecond
	timedEstimates = 16
	timingStride   = 31
)

// estimate returns the loss that the heuristic expects from a state to a goal: +Inf at a dead end.
func (c *caller[S, A]) estimate(state S) float64 {
	if c.heuristic == nil || c.halted {
		return c.traits.leastLoss()
	}
	h := c.timedEstimate(state)
	var err error
	if c.fallibleHeuristic != nil {
		err = c.fallibleHeuristic.Err()
	}
	if err == nil && (math.IsNaN(h) || (h < 0 && !c.traits.Maximize)) {
		err = faultf(ErrInvalidNumber, "the heuristic gives %v for state %v; an estimate must be 0 or more", h, state)
	}
	if err != nil {
		c.blameHeuristic(err)
		return 0
	}
	return c.traits.loss(h)
}

func (c *caller[S, A]) timedEstimate(state S) float64 {
	c.estimates++
	isCheap := c.estimates > timedEstimates && c.heuristicTime < time.Duration(c.estimates)*cheapEstimate
	if isCheap && c.estimates%timingStride != 0 {
		return c.heuristic.Estimate(state)
	}
	began := time.Now()
	h := c.heuristic.Estimate(state)
	spent := time.Since(began)
	if isCheap {
		spent *= timingStride
	}
	c.heuristicTime += spent
	return h
}
