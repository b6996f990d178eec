package search

import (
	"context"
	"iter"
	"math"
	"time"
)

// Solve searches until it has an outcome. With an error, only the result's
// statistics mean anything.
func Solve[S comparable, A any](ctx context.Context, problem SearchProblem[S, A], options Options[S, A]) (Result[S, A], error) {
	s, err := New(problem, options)
	if err != nil {
		return Result[S, A]{}, err
	}
	s.Step(ctx, math.MaxInt64)
	return s.Result()
}

// Search is a search in progress. It belongs to one goroutine at a time.
type Search[S comparable, A any] struct {
	caller[S, A]
	options  Options[S, A]
	strategy strategy[S]
	started  bool
	stored   int64
	result   Result[S, A]
	closest  Node[S]
	trail    trail[S, A]
	cutoff   cutoff[S]
	// hasOverflowed says that some route was lost, as its cost was not finite.
	hasOverflowed bool
}

// strategy is what sets one algorithm apart.
type strategy[S comparable] interface {
	start(starts []S)
	// advance does a bounded piece of work, with at most one expansion.
	advance()
	// frontier yields the waiting states, the next one first.
	frontier() iter.Seq[Node[S]]
}

// New prepares a search, without calling the problem yet.
func New[S comparable, A any](problem SearchProblem[S, A], options Options[S, A]) (*Search[S, A], error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	s := new(blankSearch(problem, options))
	if err := options.refusal(s.traits); err != nil {
		return nil, err
	}
	if err := s.chooseStrategy(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Search[S, A]) chooseStrategy() error {
	options := &s.options
	switch options.Algorithm {
	case DFBnB:
		s.strategy = newBranchAndBound(s)
	case DFS:
		s.strategy = &depthFirst[S, A]{graph: newGraph(s)}
	case BFS:
		s.strategy = &breadthFirst[S, A]{graph: newGraph(s)}
	case UCS, AStar, Greedy, WeightedAStar:
		switch {
		case s.traits.Maximize:
			s.strategy = newMaximize(s)
		case options.Best > 0:
			s.strategy = &bestPlans[S, A]{search: s}
		case options.AllPlans > 0:
			s.strategy = newAllPlans(s)
		default:
			s.strategy = newBestFirst(s)
		}
	case DFSPath, IDDFS, IDAStar:
		s.strategy = newDeepening(s)
	case Beam:
		s.strategy = newBeam(s, options.Width)
	case Anytime:
		s.strategy = newAnytime(s)
	case Bidirectional:
		reversible, ok := s.problem.(Reversible[S, A])
		if !ok {
			return faultf(ErrOptions, "%s needs a problem with GetGoalStates and GetPredecessors", Bidirectional)
		}
		s.strategy = newBidirectional(s, reversible)
	}
	return nil
}

// blankSearch has no strategy yet.
func blankSearch[S comparable, A any](problem SearchProblem[S, A], options Options[S, A]) Search[S, A] {
	return Search[S, A]{caller: newCaller(problem, options.Heuristic), options: options, closest: Node[S]{H: math.Inf(1)}}
}

// Step makes up to n more expansions and reports whether the search can go on.
// With n zero it only queues the starts. A search that ctx stops has ended.
func (s *Search[S, A]) Step(ctx context.Context, n int64) bool {
	if s.halted {
		return false
	}
	s.work(ctx, n)
	if s.halted && s.options.RouteToClosest {
		s.replayClosest(ctx)
	}
	return !s.halted
}

func (s *Search[S, A]) work(ctx context.Context, n int64) {
	defer s.begin(ctx)()
	began, before := time.Now(), s.result.Expanded
	if !s.started {
		s.started = true
		s.strategy.start(s.givenStarts())
	}
	for s.result.Expanded-before < n && s.proceed() {
		s.strategy.advance()
	}
	s.result.Elapsed += time.Since(began)
}

// Frontier yields the states that wait to be expanded, the next one first.
func (s *Search[S, A]) Frontier() iter.Seq[Node[S]] { return s.strategy.frontier() }

// Result is the outcome, or the statistics so far with the status Running.
func (s *Search[S, A]) Result() (Result[S, A], error) {
	result := s.result
	result.HeuristicTime = min(s.heuristicTime, result.Elapsed)
	if !s.halted || s.err != nil {
		return Result[S, A]{Stats: result.Stats}, s.err
	}
	if s.hasOverflowed && result.States == nil && (s.limit == "" || s.limit == LimitWidth) {
		return Result[S, A]{Stats: result.Stats}, errOverflow
	}
	result.Limit = s.limit
	result.Stopped = s.stopped
	result.Concurrency = s.concurrency
	switch {
	case result.States != nil:
		result.Status = Solved
		return result, nil
	case s.limit == LimitInterrupt:
		result.Status = Interrupted
	case s.limit != "":
		result.Status = Limited
	default:
		result.Status = Unsolvable
	}
	if closest := s.closest; s.heuristic != nil && !isInfinite(closest.H) {
		result.Closest = &closest
	}
	return result, nil
}

// finish ends the search of its own accord, with whatever plan it holds.
func (s *Search[S, A]) finish() {
	if s.result.States == nil && s.wasCutOff() {
		s.stop(LimitCost)
	}
	s.stop("")
}

// adopt replays a route and makes it the search's plan.
func (s *Search[S, A]) adopt(route []waypoint[S], guarantee Guarantee) bool {
	s.retireAnswer() // A plan is replayed through the problem itself.
	plan := s.replay(route)
	if guarantee == FewestSteps && (s.cutoff.isCertain || s.cutoff.beyond != nil) {
		guarantee = NoGuarantee // A dearer plan may be shorter.
	}
	if !s.halted {
		s.result.Plan, s.result.Guarantee = plan, guarantee
	}
	return !s.halted
}

func (s *Search[S, A]) finishWith(route []waypoint[S], guarantee Guarantee) {
	s.adopt(route, guarantee)
	s.finish()
}

// optimality is the guarantee of an algorithm that is exact when its heuristic is admissible.
func (s *Search[S, A]) optimality() Guarantee {
	if s.heuristic == nil {
		return Optimal
	}
	return OptimalIfAdmissible
}

const progressStride = 64

// expand counts an expansion and returns the node's successors, or its
// predecessors if backward is not nil.
func (s *Search[S, A]) expand(node Node[S], backward Reversible[S, A]) []Successor[S, A] {
	if s.isOutOfReach(node) {
		return nil
	}
	stats := &s.result.Stats
	if s.options.MaxNodes > 0 && stats.Expanded >= s.options.MaxNodes {
		s.stop(LimitNodes)
	}
	if s.halted {
		return nil
	}
	var steps []Successor[S, A]
	if backward != nil {
		steps = s.predecessors(backward, node.State)
	} else {
		steps = s.successors(node.State)
	}
	if s.halted {
		return nil
	}
	for i := range steps {
		s.noteSum(node.G, steps[i].Cost)
	}
	stats.Expanded++
	stats.Generated += int64(len(steps))
	if node.H < s.closest.H {
		s.closest = node
	}
	observer := &s.options.Observer
	if observer.Expanded != nil {
		observer.Expanded(node, steps)
	}
	if observer.Progress != nil && stats.Expanded%progressStride == 0 {
		observer.Progress(*stats, node.G+node.H)
	}
	if s.options.MaxCost != nil {
		return s.affordable(node.G, steps)
	}
	return steps
}

func (s *Search[S, A]) noteSum(a, b float64) {
	if overflows(a, b) {
		s.hasOverflowed = true
	}
}

// isDeadEnd reports whether the heuristic rules out a state met for the first time.
func (s *Search[S, A]) isDeadEnd(node Node[S]) bool {
	if !isInfinite(node.H) || s.traits.Maximize {
		s.noteSum(node.G, node.H)
		return false
	}
	s.result.DeadEnds++
	s.discarded(node)
	return true
}

func (s *Search[S, A]) queued(node Node[S]) {
	if observe := s.options.Observer.Queued; observe != nil {
		observe(node)
	}
}

func (s *Search[S, A]) discarded(node Node[S]) {
	if observe := s.options.Observer.Discarded; observe != nil {
		observe(node)
	}
}

func (s *Search[S, A]) restarted() {
	if observe := s.options.Observer.Restarted; observe != nil {
		observe()
	}
}
