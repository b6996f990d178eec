package repl

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// probe calls ask with the state that a Lua expression gives, or with the start.
func (s *session) probe(ctx context.Context, expression string, ask func(*luabind.Problem, luabind.Value) error) error {
	ctx, cancel := s.Defaults.Apply(ctx)
	defer cancel()
	problem := s.Console.Lab.Problem()
	defer problem.Begin(ctx)()
	var state luabind.Value
	if expression == "" {
		state = problem.GetStartState()
	} else if evaluate, err := problem.Expression(expression); err != nil {
		return err
	} else if state, err = evaluate(luabind.Value{}); err != nil {
		return err
	}
	if state == (luabind.Value{}) {
		return cmp.Or(problem.Err(), errors.New("nil is not a state; a state is a Lua expression, so a string needs quotes"))
	}
	return ask(problem, state)
}

func (s *session) start(ctx context.Context, _ string) error {
	return s.probe(ctx, "", func(problem *luabind.Problem, first luabind.Value) error {
		starts := problem.GetStartStates()
		if len(starts) == 0 {
			starts = []luabind.Value{first}
		}
		for _, state := range starts {
			board, err := problem.Format(state)
			if err != nil {
				return err
			}
			if s.Console.Out.Verbatim(state.String()); board != state.String() {
				s.Console.Out.Verbatim(board)
			}
		}
		return problem.Err()
	})
}

func (s *session) successors(ctx context.Context, expression string) error {
	return s.probe(ctx, expression, func(problem *luabind.Problem, state luabind.Value) error {
		if steps := problem.GetSuccessors(state); problem.Err() == nil {
			s.Console.Out.Successors(steps)
		}
		return problem.Err()
	})
}

func (s *session) goal(ctx context.Context, expression string) error {
	return s.probe(ctx, expression, func(problem *luabind.Problem, state luabind.Value) error {
		if isGoal := problem.IsGoalState(state); problem.Err() == nil {
			s.Console.Out.Verbatim(strconv.FormatBool(isGoal))
		}
		return problem.Err()
	})
}

func (s *session) estimates(ctx context.Context, expression string) error {
	return s.probe(ctx, expression, func(problem *luabind.Problem, state luabind.Value) error {
		var rows [][]string
		var failures []error
		for _, name := range problem.Heuristics() {
			heuristic, _ := problem.Heuristic(name)
			h := heuristic.Estimate(state)
			if fallible, ok := heuristic.(search.Fallible); ok && fallible.Err() != nil {
				failures = append(failures, fallible.Err())
			} else {
				rows = append(rows, []string{name, result.Number(h).String()})
			}
		}
		if s.Console.Out.Table(nil, rows); rows == nil && failures == nil {
			s.Console.Out.Say("There is no heuristic yet: define a function named heuristic.")
		}
		return errors.Join(failures...)
	})
}
