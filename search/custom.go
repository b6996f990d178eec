package search

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// Custom is an algorithm of the caller's own, which a search counts, limits and observes like any other. It is called
// once for each run. Each call of resume then goes on until the algorithm has ended, or [CustomRun.ShouldPause].
// An algorithm that ends without adopting a plan has found none.
type Custom[S comparable, A any] func(run *CustomRun[S, A]) (resume func() (hasEnded bool, err error))

// CustomRun is how a [Custom] algorithm asks about the problem. Once HasStopped, the answers mean nothing, and the
// algorithm must end.
//
// The search cannot see the algorithm's own frontier. To the Observer, a state waits from when an expansion reaches it
// until it is expanded, and its G is that of the best route seen so far.
type CustomRun[S comparable, A any] struct {
	search *Search[S, A]
	resume func() (hasEnded bool, err error)
	starts []S
	// searchedFrom has the starts that the algorithm has expanded.
	searchedFrom []S
	// reached has the states of the present pass, in the order of their first routes. places finds one there.
	reached []reachedState[S]
	places  map[S]int
	record  expansion[S, A]
}

type reachedState[S comparable] struct {
	state               S
	g, h                float64
	isStart, isExpanded bool
}

func (r *CustomRun[S, A]) start(starts []S) {
	r.starts = slices.Clone(starts)
	r.places = map[S]int{}
	for _, state := range r.starts {
		r.reach(state, 0)
		r.reached[r.places[state]].isStart = true
	}
	r.resume = r.search.options.Custom(r)
}

func (r *CustomRun[S, A]) advance() {
	hasEnded, err := r.resume()
	if err != nil {
		r.search.fail(err)
	} else if hasEnded {
		r.search.finish()
	}
}

func (r *CustomRun[S, A]) waiting() iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		for _, known := range r.reached {
			if !known.isExpanded && !yield(r.search.node(known.state, known.g, known.h, testAndExpand)) {
				return
			}
		}
	}
}

// reach notes a route to a state.
func (r *CustomRun[S, A]) reach(state S, g float64) {
	s := r.search
	place, isKnown := r.places[state]
	if !isKnown {
		place = len(r.reached)
		r.places[state] = place
		r.reached = append(r.reached, reachedState[S]{state: state, g: g, h: s.estimate(state)})
		s.stored++
	}
	if s.options.MaxStates > 0 && s.stored > s.options.MaxStates {
		s.stop(LimitMemory)
	}
	known := &r.reached[place]
	if isKnown && g >= known.g {
		return
	}
	known.g = g
	if !known.isExpanded && !s.halted {
		s.queued(state, g, known.h, testAndExpand)
	}
}

func (r *CustomRun[S, A]) beginPass() {
	r.reached = r.reached[:0]
	clear(r.places)
	r.search.restarted()
}

// Context is that of the present call of resume.
func (r *CustomRun[S, A]) Context() context.Context { return r.search.ctx }

// HasStopped reports whether a limit or an error has ended the search.
func (r *CustomRun[S, A]) HasStopped() bool { return !r.search.proceed() }

// ShouldPause reports whether [Search.Step] has had its expansions.
func (r *CustomRun[S, A]) ShouldPause() bool { return r.search.result.Expanded >= r.search.pauseAt }

// Starts are the states at which a plan may begin.
func (r *CustomRun[S, A]) Starts() []S { return r.starts }

// IsGoalState asks the problem.
func (r *CustomRun[S, A]) IsGoalState(state S) bool { return r.search.isGoal(state) }

// GetSuccessors is one expansion. It leaves out the steps that are never taken. The next call may reuse the slice.
func (r *CustomRun[S, A]) GetSuccessors(state S) []Successor[S, A] {
	_, isKnown := r.places[state]
	if !isKnown {
		r.beginPass()
		r.reach(state, 0)
	}
	place := r.places[state]
	from := r.reached[place]
	record := r.search.expand(state, from.g, from.h, &r.record)
	if record == nil {
		return nil
	}
	r.reached[place].isExpanded = true
	if from.isStart && !from.isExpanded {
		r.searchedFrom = append(r.searchedFrom, state)
	}
	steps := slices.DeleteFunc(slices.Clone(record.steps), func(step Successor[S, A]) bool {
		return isNeverTaken(step.Cost)
	})
	for _, step := range steps {
		r.reach(step.State, from.g+r.search.traits.loss(step.Cost))
	}
	return steps
}

// Estimate is the heuristic's, or 0 if the search has none. The heuristic is asked once for each state that is reached.
func (r *CustomRun[S, A]) Estimate(state S) float64 {
	s := r.search
	if s.heuristic == nil {
		return 0
	}
	place, isKnown := r.places[state]
	if isKnown {
		return s.traits.loss(r.reached[place].h)
	}
	return s.traits.loss(s.estimate(state))
}

// Solve runs another search as a part of this one, which counts, limits and observes it.
func (r *CustomRun[S, A]) Solve(
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (Result[S, A], error) {
	s := r.search
	total := &s.result.Stats
	options.Observer = s.options.Observer
	if options.Observer.Progress != nil {
		options.Observer.Progress = func(stats Stats, f float64) {
			stats.Expanded += total.Expanded
			s.options.Observer.Progress(stats, f)
		}
	}
	left := s.options.MaxNodes - total.Expanded
	isCapped := s.options.MaxNodes > 0 && (options.MaxNodes == 0 || left <= options.MaxNodes)
	if isCapped && left == 0 {
		s.stop(LimitNodes)
		return Result[S, A]{}, nil
	}
	if isCapped {
		options.MaxNodes = left
	}
	r.beginPass()
	r.searchedFrom = nil
	result, err := Solve(ctx, problem, options)
	total.Expanded += result.Expanded
	total.Generated += result.Generated
	total.Reopened += result.Reopened
	s.heuristicTime += result.HeuristicTime
	if isCapped && result.Limit == LimitNodes {
		s.stop(LimitNodes)
	}
	return result, err
}

// Adopt replays actions through the problem, and makes them the search's plan. It begins at a start that the algorithm
// has expanded, if there is one. No actions are a plan only if that is a goal.
// The error completes the sentence "The algorithm ...".
func (r *CustomRun[S, A]) Adopt(actions []A) error {
	s := r.search
	starts := r.searchedFrom
	if len(starts) == 0 {
		starts = r.starts
	}
	plan, legal := follow(s.problem, starts, actions, s.problem.IsGoalState)
	switch {
	case !s.succeeded():
	case legal < len(actions):
		return fmt.Errorf("returned a plan whose action %d, %v, is not legal there", legal+1, actions[legal])
	case plan.States == nil && len(actions) > 0:
		return errors.New("returned a plan that does not end at a goal")
	case isNeverTaken(plan.Cost):
		return faultf(ErrInvalidNumber, "returned a plan whose total overflowed")
	default:
		s.result.Plan = plan
	}
	return nil
}
