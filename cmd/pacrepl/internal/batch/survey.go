package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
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
	Inputs     batchfile.Inputs
}

// searchSpec is a request, and the names that the script resolves it to.
type searchSpec struct {
	Name    searchName
	Request lab.Request
}

// stopped is the run of a job that ended with no search to show.
func (s searchSpec) stopped(outcome result.Outcome) *result.Run {
	run := result.Stopped(outcome)
	run.Algorithm = s.Name.Algorithm
	run.Heuristic = s.Name.Heuristic
	run.Tuning = s.Request.Tuning
	return run
}

// surveyScript asks a worker, since a script may crash or hang as it loads.
// Every shard tries the same instances, so all agree on the jobs.
func (b *batch) surveyScript(ctx context.Context) (*survey, error) {
	flags := b.Flags
	requests, err := lab.Sweep(flags.Request, orDefault(flags.Algorithms), orDefault(flags.Heuristics), flags.Tunings)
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
			asked := answer.Survey.Params
			if b.suite.matchCase(asked) {
				return b.surveyScript(ctx) // With the column's value, the script may ask for more.
			}
			err = b.suite.checkColumnsAreUsed(asked)
			return answer.Survey, cmp.Or(err, b.checkHeuristicIsUsed(answer.Survey.Searches))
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
	// A script that does not load cannot say what it asks for, and most names are in small letters.
	var likely []string
	for _, column := range b.suite.columns {
		likely = append(likely, strings.ToLower(column))
	}
	if b.suite.matchCase(likely) {
		return b.surveyScript(ctx)
	}
	return nil, firstFault
}

func orDefault(names []string) []string {
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

func (b *batch) checkHeuristicIsUsed(searches []searchSpec) error {
	usesHeuristic := func(s searchSpec) bool {
		algorithm, notBuiltIn := search.ParseAlgorithm(s.Name.Algorithm)
		return algorithm.UsesHeuristic() || (notBuiltIn != nil && s.Request.IsOfSweep)
	}
	if len(b.Flags.Heuristics) > 0 && !slices.ContainsFunc(searches, usesHeuristic) {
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
		spec := searchSpec{searchName{run.Algorithm, run.Heuristic}, request}
		isSame := func(other searchSpec) bool {
			return other.Name == spec.Name && other.Request.Tuning == request.Tuning
		}
		if !slices.ContainsFunc(s.Searches, isSame) {
			s.Searches = append(s.Searches, spec)
		}
		s.ScriptFile, s.Warnings = run.Script, append(s.Warnings, run.Warnings...)
	}
	slices.Sort(s.Warnings)
	s.Warnings = slices.Compact(s.Warnings)
	return s, nil
}
