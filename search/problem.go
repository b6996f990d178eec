package search

import (
	"context"
	"errors"
	"fmt"
)

// SearchProblem is a state space with states S, compared by ==, and actions A.
// Its methods must give the same answer each time they are asked.
//
// States whose type is a string, or a struct of one string, are stored packed,
// with no pointers for the garbage collector to follow.
type SearchProblem[S comparable, A any] interface {
	GetStartState() S
	IsGoalState(state S) bool
	// GetSuccessors may return the same slice each time, refilled.
	GetSuccessors(state S) []Successor[S, A]
}

// Successor is one step out of a state. Cost must not be NaN, nor negative unless it is
// a reward ([Traits]); a step of infinite cost is never taken.
type Successor[S comparable, A any] struct {
	State  S
	Action A
	Cost   float64
}

// MultiStart is a problem that may begin in any of several states. The search
// asks it in place of GetStartState.
type MultiStart[S comparable] interface {
	GetStartStates() []S
}

func startsOf[S comparable, A any](problem SearchProblem[S, A]) []S {
	many, hasMany := problem.(MultiStart[S])
	if hasMany {
		return many.GetStartStates()
	}
	return []S{problem.GetStartState()}
}

// Reversible is a problem that [Bidirectional] can search from both ends.
type Reversible[S comparable, A any] interface {
	GetGoalStates() []S
	// GetPredecessors lists the steps into state: each holds the state that the
	// step leaves.
	GetPredecessors(state S) []Successor[S, A]
}

// Fallible is a problem or heuristic whose methods can fail or run for long,
// as those written in Lua can.
type Fallible interface {
	// Begin clears Err, and makes calls obey ctx until end is called.
	Begin(ctx context.Context) (end func())
	// Err is the first failure since Begin. The search asks after every call.
	Err() error
}

// Heuristic estimates the cheapest cost from a state to a goal. An estimate
// must not be negative or NaN; +Inf marks a dead end, and is an error at a goal.
type Heuristic[S comparable] interface {
	Estimate(state S) float64
}

// Renewable is a heuristic that remembers things about its search, as one written in Lua may.
// [Search.Restart], and a search with Options.Starts, use a renewed one in its place.
type Renewable[S comparable] interface {
	// Renew returns the same heuristic with nothing remembered. starts is nil if they are the problem's own.
	Renew(starts []S) Heuristic[S]
}

// HeuristicFunc makes a Heuristic of a function.
func HeuristicFunc[S comparable](estimate func(S) float64) Heuristic[S] {
	return heuristicFunc[S](estimate)
}

type heuristicFunc[S comparable] func(S) float64

func (estimate heuristicFunc[S]) Estimate(state S) float64 { return estimate(state) }

// Errors returned by this package match one of these under [errors.Is], unless
// they come from a [Fallible].
var (
	ErrOptions          = errors.New("invalid options")
	ErrNegativeCost     = errors.New("negative cost")
	ErrInvalidNumber    = errors.New("invalid cost or estimate")
	ErrNondeterministic = errors.New("the problem contradicts itself")
	// ErrRewardCycle is a cycle that gains reward, so that there may be no best plan.
	ErrRewardCycle = errors.New("a cycle gains reward")
	// ErrMutation is for a Fallible to wrap when a method changed the state it
	// was given. Check reports it as a violation.
	ErrMutation = errors.New("a callback changed its state")
)

// errOverflow is a route of finite steps whose cost is not finite.
var errOverflow = faultf(ErrInvalidNumber, "the sum of costs overflowed; for a step that is never taken, use infinity")

// fault has its own message and matches a sentinel.
type fault struct {
	kind    error
	message string
}

func (f *fault) Error() string { return f.message }
func (f *fault) Unwrap() error { return f.kind }

func faultf(kind error, format string, args ...any) error {
	return &fault{kind, fmt.Sprintf(format, args...)}
}
