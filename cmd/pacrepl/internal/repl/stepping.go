package repl

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	shownFrontier = 20
	// mostTraced is the most steps that are each printed.
	mostTraced = 20
)

// begin makes sure of a search in progress: by default the latest one, from its start.
func (s *session) begin(ctx context.Context) (err error) {
	if s.isStepping() {
		return nil
	}
	flags := s.Defaults
	if s.request.Algorithm != "" || s.request.Heuristic != "" {
		flags.Request = s.request.Request
	}
	if err := s.startAt(ctx, &flags, s.request.from); err != nil {
		return err
	}
	s.stepper, err = s.Console.Lab.NewStepper(s.Console.Request(&flags))
	if err != nil {
		s.stepper = nil
	}
	return err
}

func (s *session) step(ctx context.Context, argument string) error {
	var from string
	flags, words, err := s.parse(argument, withFrom((*console.Flags).BindSearch, &from))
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
	if len(names) > 0 || flags.Algorithm != "" || flags.Heuristic != "" || from != "" {
		if err := s.nameSearch(flags, names); err != nil {
			return err
		}
		if err := s.startAt(ctx, flags, from); err != nil {
			return err
		}
		s.request, s.stepper = searchRequest{flags.Request, from}, nil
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
	if err := s.begin(ctx); err != nil {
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
			out.Step(stepper.Last, stepper.Estimates(ctx))
		}
	}
	if run := stepper.Run; run != nil {
		if s.remember(run); condition != "" && run.Status != result.Failed {
			defer out.Say("The search ended before it expanded a state for which the condition holds.")
		}
		return outcomeError(s.Console.ShowRun(ctx, flags, run))
	}
	s.drawStepped(ctx)
	return nil
}

func (s *session) drawStepped(ctx context.Context) {
	history := result.History{Recording: s.stepper.Recording()}
	s.Console.Out.Board(s.stepper.Board(ctx))
	s.Console.Out.Stepped(s.Console.Lab.Problem().Layout(), history.Recording, history.Route())
}

func (s *session) back(ctx context.Context, argument string) error {
	count, err := strconv.ParseInt(cmp.Or(argument, "1"), 10, 64)
	if err != nil || count < 1 {
		return errors.New("usage: :back [n]")
	}
	if s.stepper == nil || (s.isStepping() && s.stepper.Last.Number == 0) {
		return errors.New("there is no step to undo; try :step")
	}
	earlier, err := s.stepper.Back(ctx, count)
	if err != nil {
		return err
	}
	s.stepper = earlier
	s.run = nil
	s.subject = result.Subject{}
	if earlier.Last.Number == 0 {
		s.Console.Out.Say("Back at the start: nothing is expanded.")
		return nil
	}
	s.Console.Out.Say("Back at expansion %d.", earlier.Last.Number)
	s.Console.Out.Step(earlier.Last, earlier.Estimates(ctx))
	s.drawStepped(ctx)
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
		if err := s.begin(ctx); err != nil {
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
