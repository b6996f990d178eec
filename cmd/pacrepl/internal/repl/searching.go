package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

var (
	errNoSearch = errors.New("there is no search yet; try :solve or :step")
	errStepping = errors.New("the search is still being stepped; finish it with :continue first")
)

func (s *session) isStepping() bool { return s.stepper != nil && s.stepper.Run == nil }

// sortNames tells algorithms from heuristics, so that they may come in any order.
func (s *session) sortNames(words []string) (algorithms, heuristics []string, err error) {
	for _, word := range strings.FieldsFunc(strings.Join(words, ","), func(r rune) bool { return r == ',' }) {
		_, _, notAlgorithm := s.Console.Lab.Problem().Algorithm(word)
		_, notHeuristic := s.Console.Lab.Problem().Heuristic(word)
		switch {
		case notAlgorithm == nil && (notHeuristic != nil || len(algorithms) == 0):
			algorithms = append(algorithms, word)
		case notHeuristic == nil:
			heuristics = append(heuristics, word)
		default:
			return nil, nil, fmt.Errorf("%w\n%w", notAlgorithm, notHeuristic)
		}
	}
	return algorithms, heuristics, nil
}

// nameSearch takes at most one algorithm and one heuristic from words.
func (s *session) nameSearch(flags *console.Flags, words []string) error {
	algorithms, heuristics, err := s.sortNames(words)
	if err != nil {
		return err
	} else if len(algorithms) > 1 || len(heuristics) > 1 {
		return errors.New("name one algorithm and one heuristic at most; :compare takes several")
	}
	flags.Algorithm = cmp.Or(strings.Join(algorithms, ""), flags.Algorithm, s.Defaults.Algorithm)
	flags.Heuristic = cmp.Or(strings.Join(heuristics, ""), flags.Heuristic)
	algorithm, usesHeuristic, err := s.Console.Lab.Problem().Algorithm(flags.Algorithm)
	if err != nil || usesHeuristic {
		flags.Heuristic = cmp.Or(flags.Heuristic, s.Defaults.Heuristic)
	}
	defaults := s.Defaults.Tuning
	if flags.Algorithm != s.Defaults.Algorithm {
		defaults = defaults.For(algorithm)
	}
	flags.Tuning = flags.Or(defaults)
	return nil
}

func (s *session) parseSearch(argument string, bind func(*console.Flags, *pflag.FlagSet)) (*console.Flags, error) {
	flags, words, err := s.parse(argument, bind)
	if err != nil {
		return nil, err
	}
	return flags, s.nameSearch(flags, words)
}

func (s *session) solve(ctx context.Context, argument string) error {
	var from string
	flags, err := s.parseSearch(argument, withFrom((*console.Flags).BindRun, &from))
	if err != nil {
		return err
	}
	if s.source().Script == "" && len(s.Console.Lab.Typed()) == 0 {
		return errors.New("there is no problem yet; try :load corners, or type getStartState, isGoalState and getSuccessors")
	}
	if err := s.startAt(ctx, flags, from); err != nil {
		return err
	}
	run := s.Console.Solve(ctx, flags)
	if run.Status != result.Failed {
		s.request, s.stepper = searchRequest{flags.Request, from}, nil
		s.remember(run)
	}
	return outcomeError(s.Console.ShowRun(ctx, flags, run))
}

func (s *session) explore(ctx context.Context, argument string) error {
	var from string
	flags, words, err := s.parse(argument, withFrom((*console.Flags).BindExplore, &from))
	if err != nil {
		return err
	}
	if len(words) > 0 {
		return errors.New(":explore takes only flags, such as --max-cost 10 or --from '{x = 1, y = 3}'")
	}
	if err := s.startAt(ctx, flags, from); err != nil {
		return err
	}
	return outcomeError(s.Console.ShowExploration(ctx, flags, s.Console.Explore(ctx, flags)))
}

func (s *session) suggest(ctx context.Context, argument string) error {
	flags, words, err := s.parse(argument, (*console.Flags).BindSuggest)
	if err != nil {
		return err
	}
	if err := s.nameHeuristic(flags, words); err != nil {
		return err
	}
	found := s.Console.Suggest(ctx, flags)
	status := s.Console.ShowSuggestions(ctx, flags, found)
	if status == result.Suggested && flags.Save != "" && len(found.Suggestions) > 0 && !flags.JSON {
		s.Console.Out.Say("Or use it here: dofile(%q)", flags.Save)
	}
	return outcomeError(status)
}

func (s *session) remember(run *result.Run) {
	s.run, s.subject = run, result.Subject{Runs: []*result.Run{run}}
}

// nameHeuristic takes at most one heuristic from words.
func (s *session) nameHeuristic(flags *console.Flags, words []string) error {
	if len(words) > 1 {
		return errors.New("name one heuristic at most")
	}
	flags.Heuristic = cmp.Or(strings.Join(words, ""), flags.Heuristic, s.Defaults.Heuristic)
	return nil
}

func (s *session) check(ctx context.Context, argument string) error {
	flags, words, err := s.parse(argument, (*console.Flags).BindCheck)
	if err != nil {
		return err
	}
	if flags.Like != "" {
		flags.Algorithm = cmp.Or(strings.Join(words, " "), flags.Algorithm)
	} else {
		err = s.nameHeuristic(flags, words)
	}
	if err != nil {
		return err
	}
	check := s.Console.Check(ctx, flags)
	if check.Status != result.Failed {
		s.subject = result.Subject{Check: check}
	}
	return outcomeError(s.Console.ShowCheck(ctx, flags, check))
}

func (s *session) compare(ctx context.Context, argument string) error {
	flags, words, err := s.parse(argument, (*console.Flags).BindCompare)
	if err != nil {
		return err
	}
	algorithms, heuristics, err := s.sortNames(words)
	if err != nil {
		return err
	}
	flags.Algorithms, flags.Heuristics = append(flags.Algorithms, algorithms...), append(flags.Heuristics, heuristics...)
	flags.Tuning = s.Defaults.Tuning
	comparison := s.Console.Compare(ctx, flags)
	if comparison.Status != result.Failed {
		s.subject = comparison.Subject()
	}
	return outcomeError(s.Console.ShowComparison(ctx, flags, comparison))
}

func (s *session) watch(ctx context.Context, argument string) error {
	flags, err := s.parseSearch(argument, (*console.Flags).BindWatch)
	if err != nil {
		return err
	} else if s.source().Script == "" {
		return errors.New("there is no script to watch; :load one")
	}
	s.forgetSearches()
	if typed := len(s.Console.Lab.Typed()); typed > 0 {
		s.Console.Err.Say("What you typed at the prompt (%s) wins over the file; :forget drops it.",
			words.Plural(typed, "statement"))
	}
	return s.Console.Watch(ctx, s.source(), flags)
}

func (s *session) heat(ctx context.Context, argument string) error {
	flags, words, err := s.parse(argument, (*console.Flags).BindLimits)
	if err != nil {
		return err
	}
	gap := slices.Index(words, "gap")
	if gap >= 0 {
		words = slices.Delete(words, gap, gap+1)
	}
	if err := s.nameHeuristic(flags, words); err != nil {
		return err
	}
	heat, err := s.Console.Lab.Heat(ctx, flags.Heuristic, gap >= 0, flags.Limits)
	if err == nil {
		s.Console.Out.Heat(heat)
	}
	return err
}

func (s *session) play(ctx context.Context, _ string) error {
	if s.isStepping() {
		return errStepping
	} else if s.run == nil {
		return errNoSearch
	}
	s.Console.Out.Animate(ctx, s.run, text.ByOrder)
	s.Console.Out.Run(s.run, text.ByOrder)
	return nil
}

func (s *session) html(ctx context.Context, file string) error {
	return s.writeFiles(ctx, &console.Flags{HTML: unquoted(file)})
}

func (s *session) svg(ctx context.Context, file string) error {
	return s.writeFiles(ctx, &console.Flags{SVG: unquoted(file)})
}

func (s *session) dot(ctx context.Context, file string) error {
	return s.writeFiles(ctx, &console.Flags{DOT: unquoted(file)})
}

func (s *session) writeFiles(ctx context.Context, flags *console.Flags) error {
	if s.subject.Check == nil && s.subject.Runs == nil {
		if s.isStepping() {
			return errStepping
		}
		return errNoSearch
	}
	flags.Limits = s.Defaults.Limits
	s.Console.YieldStdout(flags.HTML, flags.SVG, flags.DOT)
	return outcomeError(s.Console.WriteFiles(ctx, flags, result.Solved, s.subject))
}
