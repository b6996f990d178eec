package repl

import (
	"context"
	"errors"
	"strconv"

	"github.com/pacrepl/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	shownFrontier = 20
	// mostTraced is the most steps that are each printed.
	mostTraced = 20
)

// begin makes sure of a search in progress: by default the latest one, from its start.
func (s *session) begin() (err error) {
	if s.isStepping() {
		return nil
	}
	flags := s.Defaults
	if s.request.Algorithm != "" || s.request.Heuristic != "" {
		flags.Request = s.request
	}
	s.stepper, err = s.Console.Lab.NewStepper(s.Console.Request(&flags))
	if err != nil {
		s.stepper = nil
	}
	return err
}

func (s *session) step(ctx context.Context, argument string) error {
	flags, words, err := s.parse(argument, (*console.Flags).BindSearch)
	if err != nil {
		return err
	}
	count, names := int64(1), []string{}
	for _, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err != nil {
			names = append(names, word)
		} else if count = n; n < 1 {
			return errors.New("the number of steps must be above 0")
		}
	}
	if len(names) > 0 || flags.Algorithm != "" || flags.Heuristic != "" {
		if err := s.nameSearch(flags, names); err != nil {
			return err
		}
		s.request, s.stepper = flags.Request, nil
	}
	return s.advance(ctx, flags, count, "")
}

func (s *session) finish(ctx context.Context, _ string) error {
	return s.advance(ctx, &s.Defaults, lab.Forever, "")
}

func (s *session) until(ctx context.Context, condition string) error {
	return s.advance(ctx, &s.Defaults, lab.Forever, condition)
}

func (s *session) advance(ctx context.Context, flags *console.Flags, count int64, condition string) error {
	if err := s.begin(); err != nil {
		return err
	}
	stepper, out := s.stepper, s.Console.Out
	s.subject = result.Subject{}
	stride := count
	if count <= mostTraced {
		stride = 1
	}
	for ; count > 0 && stepper.Run == nil; count -= stride {
		if err := stepper.Step(ctx, stride, condition); err != nil {
			return err
		}
		if stepper.Run == nil {
			out.Expansion(stepper.Last)
		}
	}
	if run := stepper.Run; run != nil {
		if s.remember(run); condition != "" && run.Status != result.Failed {
			defer out.Say("The search ended before it expanded a state for which the condition holds.")
		}
		return outcomeError(s.Console.ShowRun(ctx, flags, run))
	}
	history := result.History{Recording: stepper.Recording()}
	out.Board(stepper.Board(ctx))
	out.Stepped(s.Console.Lab.Problem().Layout(), history.Recording, history.Route())
	return nil
}

func (s *session) frontier(ctx context.Context, argument string) error {
	most, err := strconv.Atoi(argument)
	if argument == "" {
		most = shownFrontier
	} else if err != nil || most < 1 {
		return errors.New("usage: :frontier [n]")
	}
	if s.stepper == nil {
		if err := s.begin(); err != nil {
			return err
		} else if err := s.stepper.Step(ctx, 0, ""); err != nil {
			return err
		}
	}
	if run := s.stepper.Run; run != nil && run.Status == result.Failed {
		return errors.New(run.Error)
	}
	s.Console.Out.Frontier(s.stepper.Frontier(most))
	return nil
}

func (s *session) history() (result.History, error) {
	switch {
	case s.stepper != nil:
		return result.History{Recording: s.stepper.Recording(), Run: s.stepper.Run}, nil
	case s.run != nil:
		return result.History{Recording: s.run.Recording, Run: s.run}, nil
	}
	return result.History{}, errNoSearch
}

func (s *session) path(context.Context, string) error {
	history, err := s.history()
	if err != nil {
		return err
	}
	route := history.Route()
	if route == nil {
		return errors.New("no route was recorded: the search has expanded nothing yet, or outgrew its recording")
	}
	s.Console.Out.Route(route)
	return nil
}

func (s *session) why(ctx context.Context, expression string) error {
	history, err := s.history()
	if err != nil {
		return err
	}
	return s.probe(ctx, expression, func(_ *luabind.Problem, state luabind.Value) error {
		s.Console.Out.Why(history, state)
		return nil
	})
}
