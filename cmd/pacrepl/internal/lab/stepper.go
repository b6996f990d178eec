package lab

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Stepper is a recorded search that goes on only when told to.
type Stepper struct {
	attempt *attempt
	search  *search.Search[luabind.Value, luabind.Value]
	request Request
	// trail digests the first expansions, by which a replay is known to be the same search.
	trail []uint64
	// Last is the latest expansion.
	Last result.Expansion
	// Run is nil until the search ends.
	Run *result.Run
}

// NewStepper prepares a search. The request must ask for a recording with entries.
func (l *Lab) NewStepper(request Request) (*Stepper, error) {
	s := &Stepper{request: request}
	if request.Improved != nil {
		request.Improved = func(cost, bound result.Number) {
			if !l.isMuted {
				s.request.Improved(cost, bound)
			}
		}
	}
	request.Trace = func(e result.Expansion) {
		e.Successors = append(s.Last.Successors[:0], e.Successors...)
		s.Last = e
		s.extendTrail()
		if s.request.Trace != nil && !l.isMuted {
			s.request.Trace(e)
		}
	}
	var err error
	if s.attempt, err = l.prepare(request); err != nil {
		return nil, err
	}
	if s.attempt.run.Algorithm == scriptPlan {
		return nil, errors.New("getPlan cannot be stepped; name an algorithm")
	}
	s.search, err = search.New(s.attempt.problem, s.attempt.options)
	return s, err
}

// Recording is the search so far.
func (s *Stepper) Recording() *result.Recording { return s.attempt.run.Recording }

// Step makes up to n expansions. With a condition, it stops after expanding a
// state for which that Lua expression is true.
func (s *Stepper) Step(ctx context.Context, n int64, condition string) error {
	ctx, cancel := s.request.Apply(ctx)
	defer cancel()
	problem := s.attempt.lab.problem
	holds, err := problem.Expression("(" + cmp.Or(condition, "nil") + "\n) and true or nil")
	if err != nil {
		_, plainer := problem.Expression(condition)
		return cmp.Or(plainer, err)
	}
	stride := n
	if condition != "" {
		stride = 1
	}
	defer problem.Begin(ctx)()
	s.search.Step(ctx, 0) // Even with no step to make, the starts are queued.
	for ; n > 0 && s.search.Step(ctx, stride); n -= stride {
		if met, err := holds(s.Last.State); ctx.Err() == nil && (err != nil || met != (luabind.Value{})) {
			return err
		}
	}
	if found, err := s.search.Result(); err != nil || found.Status != search.Running {
		s.Run = s.attempt.report(ctx, found, err)
	}
	return nil
}

// Estimates are the h of each successor of the latest expansion, or NaN where the heuristic fails.
func (s *Stepper) Estimates(ctx context.Context) []result.Number {
	estimates := make([]result.Number, len(s.Last.Successors))
	heuristic := s.attempt.options.Heuristic
	if heuristic == nil {
		return estimates
	}
	ctx, cancel := s.request.Apply(ctx)
	defer cancel()
	recorder := s.attempt.recorder
	for i, step := range s.Last.Successors {
		index, isRecorded := recorder.latest[visit{step.State, s.Last.Backward}]
		if isRecorded {
			estimates[i] = recorder.Entries[index].H
		} else {
			estimates[i] = s.estimateAside(ctx, step.State)
		}
	}
	return estimates
}

// estimateAside asks in silence about a state that the search has not asked about.
func (s *Stepper) estimateAside(ctx context.Context, state luabind.Value) result.Number {
	defer s.attempt.lab.mute()()
	heuristic := s.attempt.options.Heuristic
	fallible, isFallible := heuristic.(search.Fallible)
	if isFallible {
		defer fallible.Begin(ctx)()
	}
	return result.Number(heuristic.Estimate(state))
}

// Board is the state last expanded, as formatState draws it, if it does.
func (s *Stepper) Board(ctx context.Context) string {
	ctx, cancel := s.request.Apply(ctx)
	defer cancel()
	view, done := s.attempt.lab.newViewer(ctx)
	defer done()
	return view.board(s.Last.State)
}

// Forever is a number of steps that never runs out.
const Forever = math.MaxInt64

// isRankedByH reports whether the search has ranked every state by h, and some otherwise than f would.
func isRankedByH(run *result.Run) (differsFromF bool) {
	for _, e := range run.Recording.Entries {
		if e.Rank != nil && e.Rank[0] != run.Loss(e.H) {
			return false
		}
		differsFromF = differsFromF || (e.Rank != nil && e.G+e.H != e.H)
	}
	return differsFromF
}

// Frontier returns the first waiting states.
func (s *Stepper) Frontier(most int) result.Frontier {
	run := s.attempt.run
	frontier := result.Frontier{
		Algorithm: s.attempt.options.Algorithm, Traits: run.Traits, HasBackward: run.Recording.HasBackward(),
	}
	frontier.IsUnordered = run.IsWritten
	frontier.IsByH = frontier.Algorithm.UsesHeuristic() && isRankedByH(run)
	for node := range s.search.Frontier() {
		frontier.Total++
		if frontier.Total <= most {
			frontier.Nodes = append(frontier.Nodes, result.NodeOf(node, s.attempt.hasH()))
		}
	}
	return frontier
}
