package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const (
	nullHeuristic = "null"
	// scriptPlan stands in for the algorithm when the script's getPlan is used.
	scriptPlan = "getPlan"
)

// Request says how to search. Empty names mean the script's defaults.
type Request struct {
	Algorithm, Heuristic string
	// IsOfSweep leaves out the Heuristic if the algorithm turns out to use none.
	IsOfSweep bool `json:",omitempty"`
	Settings
	Limits
	// From, if set, stands in for the script's start states.
	From luabind.Value `json:"-"`

	// Fuzzing is for the checks of a watch.
	Fuzzing `json:"-"`

	// Record asks for a recording, with room for RecordEntries entries.
	Record        bool `json:"-"`
	RecordEntries int  `json:"-"`
	// Trace sees each expansion, and Improved each better plan; either may be nil.
	Trace    func(result.Expansion)          `json:"-"`
	Improved func(cost, bound result.Number) `json:"-"`
	// Estimated, if set, observes the heuristic.
	Estimated EstimateObserver `json:"-"`
}

// attempt is a search being set up, run and reported.
type attempt struct {
	lab *Lab
	// problem is the lab's own, unless the search has another start.
	problem  *luabind.Problem
	options  luabind.SearchOptions
	run      *result.Run
	recorder *recorder
}

func (l *Lab) prepare(request Request) (*attempt, error) {
	a := &attempt{lab: l, problem: l.problem, run: result.Stopped(result.Outcome{})}
	if request.From != (luabind.Value{}) {
		a.problem = l.problem.From(request.From)
	}
	a.run.Traits = result.TraitsOf(a.problem.Traits())
	a.run.Script, a.run.Algorithm, a.run.Heuristic = l.script, request.Algorithm, request.Heuristic
	_, usesHeuristic, err := a.problem.Algorithm(request.Algorithm)
	if request.IsOfSweep && err == nil && !usesHeuristic {
		request.Heuristic = ""
	}
	if a.options, err = a.problem.SearchOptions(request.Algorithm, request.Heuristic); err != nil {
		return a, err
	}
	o := &a.options
	request.copyTo(o)
	o.MaxNodes = request.MaxNodes
	o.RouteToClosest = true
	a.run.Algorithm, a.run.Heuristic = string(o.Algorithm), heuristicName(o.Heuristic)
	a.run.Tuning = request.Tuning
	a.run.Ties = o.Ties
	if request.Algorithm == "" && l.problem.HasPlan() {
		a.run.Algorithm, a.run.Heuristic = scriptPlan, nullHeuristic
		if request.Heuristic != "" || request.Settings != (Settings{}) {
			return a, errors.New("this script makes its own plan with getPlan; to search instead, choose an algorithm with -a")
		}
	} else if usesHeuristic || o.Algorithm.UsesHeuristic() {
		a.run.Warnings = l.hintAtHeuristics(request.Heuristic, o.Heuristic)
	}
	a.run.IsWritten = o.Custom != nil || a.run.Algorithm == scriptPlan
	if !a.run.IsWritten && !request.IsOfSweep {
		a.run.Warnings = append(a.run.Warnings, l.hintAtSearches(request.Algorithm, o.Algorithm)...)
	}
	o.Heuristic = request.Estimated.wrap(o.Heuristic)
	a.observe(request)
	return a, checkTuning(request.Tuning, o.Algorithm)
}

// hintAtSearches keeps a built-in algorithm's result from being taken for that of a search of one's own.
func (l *Lab) hintAtSearches(asked string, builtIn search.Algorithm) []string {
	for _, name := range l.problem.Searches() {
		byCourseName, _ := search.ParseAlgorithm(name + "Search")
		if asked == "" || byCourseName == builtIn || name == asked+"Search" {
			return []string{fmt.Sprintf("this is the built-in %s; to run your own, write -a %s", builtIn, name)}
		}
	}
	return nil
}

func heuristicName(heuristic search.Heuristic[luabind.Value]) string {
	if heuristic == nil {
		return nullHeuristic
	}
	return fmt.Sprint(heuristic)
}

// hintAtHeuristics warns of a default that the user is unlikely to have meant.
func (l *Lab) hintAtHeuristics(requested string, chosen search.Heuristic[luabind.Value]) []string {
	if requested != "" {
		return []string{}
	}
	names := l.problem.Heuristics()
	own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !l.isFromWithFile(name) })
	switch {
	case chosen == nil && len(names) > 0:
		return []string{result.WarnNoneChosen(names)}
	case len(own) > 0 && !slices.Contains(own, heuristicName(chosen)):
		return []string{result.WarnOwnChosen(heuristicName(chosen), own)}
	}
	return []string{}
}

func (l *Lab) isFromWithFile(name string) bool {
	heuristic, _ := l.problem.Heuristic(name)
	defined, ok := heuristic.(interface{ File() string })
	return ok && slices.Contains(l.source.With, defined.File())
}

// hasH is false with rewards and no heuristic, when nothing bounds what is to come.
func (a *attempt) hasH() bool { return a.options.Heuristic != nil || !a.lab.problem.Traits().Maximize }

func (a *attempt) observe(request Request) {
	observer := &a.options.Observer
	if request.Record && (request.RecordEntries > 0 || a.lab.problem.Layout() != nil) {
		a.recorder = newRecorder(a.lab.problem, request.RecordEntries, a.hasH())
		*observer, a.run.Recording = a.recorder.observer(), &a.recorder.Recording
	}
	if record, number := observer.Expanded, int64(0); request.Trace != nil {
		observer.Expanded = func(node search.Node[luabind.Value], steps []luabind.Successor) {
			if record != nil {
				record(node, steps)
			}
			number++
			request.Trace(result.Expansion{Number: number, Node: result.NodeOf(node, a.hasH()), Successors: steps})
		}
	}
	if request.Improved != nil {
		observer.Improved = func(plan search.Plan[luabind.Value, luabind.Value], bound float64) {
			request.Improved(result.Number(plan.Cost), result.Number(bound))
		}
	}
	if a.lab.Progress != nil {
		observer.Progress = func(stats search.Stats, f float64) {
			if !a.hasH() {
				f = 0 // The live line then shows none.
			}
			a.lab.progress(a.run.Algorithm, stats.Expanded, f)
		}
	}
}

// Resolve fills in a run's names and warnings without searching.
func (l *Lab) Resolve(request Request) (*result.Run, error) {
	a, err := l.prepare(request)
	return a.run, err
}

// Solve runs one search under its limits.
func (l *Lab) Solve(ctx context.Context, request Request) *result.Run {
	ctx, cancel := request.Apply(ctx)
	defer cancel()
	a, err := l.prepare(request)
	var found luabind.Result
	switch {
	case err != nil:
	case a.run.Algorithm == scriptPlan:
		found, err = a.problem.Plan(ctx, a.options)
	default:
		found, err = search.Solve(ctx, a.problem, a.options)
		if errors.Is(err, search.ErrOptions) && request.Algorithm == "" && a.suitsAnotherAlgorithm() {
			err = fmt.Errorf("%w; choose the algorithm with -a", err)
		}
	}
	return a.report(ctx, found, err)
}

func (a *attempt) suitsAnotherAlgorithm() bool {
	options := a.options
	options.Heuristic = nil
	return slices.ContainsFunc(search.Algorithms(), func(algorithm search.Algorithm) bool {
		options.Algorithm = algorithm
		_, err := search.New(a.problem, options)
		return err == nil
	})
}
