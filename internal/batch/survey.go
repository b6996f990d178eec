package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// surveyedInstances is how many must fail to load before the fault is taken to be the batch's.
const surveyedInstances = 8

// survey is what one loaded instance tells of the script, before any job runs.
type survey struct {
	ScriptFile string
	Params     []string
	Searches   []searchSpec
	Warnings   []string
	Inputs     inputs
}

// searchSpec is a request, and the names that the script resolves it to.
type searchSpec struct {
	Name    searchName
	Request lab.Request
}

// surveyScript asks a worker, since a script may crash or hang as it loads.
// Every shard tries the same instances, so all agree on the jobs.
func (b *batch) surveyScript(ctx context.Context) (*survey, error) {
	requests, err := lab.Pairs(b.Flags.Request, orDefault(b.Flags.Algorithms), orDefault(b.Flags.Heuristics))
	if err != nil {
		return nil, err
	}
	w := b.newWorker()
	defer w.Stop()
	var firstFault error
	total := len(b.suite.instances)
	tries := min(total, surveyedInstances)
	for try := range tries {
		in := b.suite.instances[try*(total-1)/max(tries-1, 1)]
		o := b.orderFor(in, b.limits(1))
		o.Requests = requests
		answer, err := w.ask(ctx, o)
		if err != nil {
			return nil, err
		} else if answer.Survey != nil {
			return answer.Survey, b.checkOptionsAreUsed(answer.Survey.Searches)
		} else if firstFault == nil {
			firstFault = errors.New(answer.Stopped.Error)
			if answer.Stopped.Status != result.Failed {
				firstFault = fmt.Errorf("the script reached the %s limit as it loaded", answer.Stopped.Limit)
			}
			if b.suite.file != "" {
				firstFault = fmt.Errorf("%w\n(loading %s; no row that was tried loads)", firstFault, b.suite.place(in))
			}
		}
	}
	return nil, firstFault
}

func orDefault(names []string) []string {
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

func (b *batch) checkOptionsAreUsed(searches []searchSpec) error {
	runs := func(fits func(search.Algorithm) bool) bool {
		return slices.ContainsFunc(searches, func(s searchSpec) bool { return fits(search.Algorithm(s.Name.Algorithm)) })
	}
	switch {
	case b.Flags.Weight != 0 && !runs(func(a search.Algorithm) bool { return a == search.WeightedAStar }):
		return fmt.Errorf("--weight is for -a %s", search.WeightedAStar)
	case b.Flags.Width != 0 && !runs(func(a search.Algorithm) bool { return a == search.Beam }):
		return fmt.Errorf("--width is for -a %s", search.Beam)
	case len(b.Flags.Heuristics) > 0 && !runs(search.Algorithm.UsesHeuristic):
		return errors.New("-H was given, but none of the algorithms uses a heuristic")
	}
	return nil
}

// surveyProblem is the worker's side.
func surveyProblem(l *lab.Lab, requests []lab.Request) (*survey, error) {
	s := &survey{}
	for _, param := range l.Problem().Params() {
		s.Params = append(s.Params, param.Name)
	}
	for _, request := range requests {
		run, err := l.Resolve(request)
		if err != nil {
			return nil, err
		}
		name := searchName{run.Algorithm, run.Heuristic}
		if !slices.ContainsFunc(s.Searches, func(other searchSpec) bool { return other.Name == name }) {
			s.Searches = append(s.Searches, searchSpec{name, request})
		}
		s.ScriptFile, s.Warnings = run.Script, append(s.Warnings, run.Warnings...)
	}
	slices.Sort(s.Warnings)
	s.Warnings = slices.Compact(s.Warnings)
	return s, nil
}
