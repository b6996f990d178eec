package search

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// Solve searches until it has an outcome. With an error, only the result's
// statistics mean anything.
func Solve[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (Result[S, A], error) {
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
	row      *algorithmRow
	strategy strategy[S]
	started  bool
	// pauseAt is the count of expansions at which the present Step ends.
	pauseAt int64
	// stored counts states, for Options.MaxStates.
	stored   int64
	rounding tolerance.Rounding
	// acceptsInfiniteGoals is for a check, which wants the plan that refutes such an estimate.
	acceptsInfiniteGoals bool

	// result has the statistics and the plans. What is claimed of them comes from dropped and bound.
	result  Result[S, A]
	dropped dropped
	bound   bound
	closest closest[S, A]
}

// strategy is a kernel, or something that runs graph kernels.
type strategy[S comparable] interface {
	start(starts []S)
	// advance does a bounded piece of work, with at most one expansion.
	advance()
	// waiting yields the frontier, the next state first.
	waiting() iter.Seq[Node[S]]
}

// New prepares a search, without calling the problem yet.
func New[S comparable, A any](problem SearchProblem[S, A], options Options[S, A]) (*Search[S, A], error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	if options.Starts != nil {
		options.Heuristic = renewed(options.Heuristic, options.Starts)
	}
	s := new(blankSearch(problem, options))
	if err := options.checkProblem(problem, s.traits); err != nil {
		return nil, err
	}
	s.strategy = s.newStrategy()
	return s, nil
}

func renewed[S comparable](heuristic Heuristic[S], starts []S) Heuristic[S] {
	renewable, remembers := heuristic.(Renewable[S])
	if !remembers {
		return heuristic
	}
	return renewable.Renew(starts)
}

// blankSearch has no strategy yet.
func blankSearch[S comparable, A any](problem SearchProblem[S, A], options Options[S, A]) Search[S, A] {
	s := Search[S, A]{caller: newCaller(problem, options.Heuristic), options: options, row: options.row()}
	s.bound.loss = s.traits.leastLoss()
	s.closest.node.H = math.Inf(1)
	return s
}

func (s *Search[S, A]) newStrategy() strategy[S] {
	switch {
	case s.options.wantsSeveralPlans():
		return newSeveralPlans(s)
	case s.row.kernel == customKernel:
		return &CustomRun[S, A]{search: s}
	case s.row.kernel == treeKernel:
		return newTreeSearch(s)
	case s.row.kernel == beamsBesideGraph:
		return newAnytime(s)
	case s.row.kernel == graphsFromBothEnds:
		return newBidirectional(s)
	}
	return newGraphSearch(s, s.row, testAndExpand).withRules()
}

// Restart makes the search new again, from the given states. With none it takes the last that it was given, here or
// in Options.Starts, or else asks the problem again. A [Renewable] heuristic is renewed.
// Earlier results stay valid. A*, and the algorithms like it, use their memory again, so that a small search
// allocates little but its plan.
func (s *Search[S, A]) Restart(starts ...S) {
	options, strategy := s.options, s.strategy
	if len(starts) > 0 {
		options.Starts = starts
	}
	options.Heuristic = renewed(options.Heuristic, options.Starts)
	*s = blankSearch(s.problem, options)
	graph, isGraph := strategy.(*graphSearch[S, A])
	if isGraph && graph.clear() {
		s.strategy = graph
	} else {
		s.strategy = s.newStrategy()
	}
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

// StepFor is [Search.Step] for about so long, such as a frame's share, and for at least one expansion. The next call
// resumes the search. With Options.RouteToClosest, it also finds the route to the closest state so far.
func (s *Search[S, A]) StepFor(ctx context.Context, duration time.Duration) bool {
	const mostBetweenLooks = 8
	began := time.Now()
	for stride, made := int64(1), int64(0); s.Step(ctx, stride); {
		spent := time.Since(began)
		if spent >= duration {
			if s.options.RouteToClosest && s.closest.plan == nil {
				s.replayClosest(ctx)
			}
			return true
		}
		made += stride
		pace := spent/time.Duration(made) + 1
		stride = min(max(int64((duration-spent)/pace), 1), mostBetweenLooks)
	}
	return false
}

func (s *Search[S, A]) work(ctx context.Context, n int64) {
	defer s.begin(ctx)()
	began := time.Now()
	s.pauseAt = s.result.Expanded + min(n, math.MaxInt64-s.result.Expanded)
	if !s.started {
		s.started = true
		starts := s.options.Starts
		if starts == nil {
			starts = s.starts()
		}
		s.strategy.start(starts)
	}
	for s.result.Expanded < s.pauseAt && s.proceed() {
		s.strategy.advance()
	}
	s.result.Elapsed += time.Since(began)
}

// finish ends the search of its own accord, with whatever plan it holds.
func (s *Search[S, A]) finish() { s.stop("") }

// Frontier yields the states that wait to be expanded: the next one first, unless the algorithm is [Custom].
func (s *Search[S, A]) Frontier() iter.Seq[Node[S]] { return s.strategy.waiting() }

// Result is the outcome, or the statistics and the closest state so far with the status Running.
func (s *Search[S, A]) Result() (Result[S, A], error) {
	result := s.result
	result.HeuristicTime = min(s.heuristicTime, result.Elapsed)
	if !s.halted || s.err != nil {
		return s.withClosest(Result[S, A]{Stats: result.Stats}), s.err
	}
	if err := s.claim(&result); err != nil {
		return Result[S, A]{Stats: result.Stats}, err
	}
	result.Stopped = s.stopped
	result.Concurrency = s.concurrency
	return s.withClosest(result), nil
}
