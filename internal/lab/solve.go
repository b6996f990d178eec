package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/report"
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
	Algorithm, Heuristic, Ties string
	Weight                     float64
	Width, AllPlans            int
	Limits

	// Record asks for a recording, with room for RecordEntries entries.
	Record        bool `json:"-"`
	RecordEntries int  `json:"-"`
	// Trace sees each expansion, and Improved each better plan; either may be nil.
	Trace    func(report.Expansion)               `json:"-"`
	Improved func(cost, lowerBound report.Number) `json:"-"`
}

// attempt is a search being set up, run and reported.
type attempt struct {
	lab      *Lab
	options  luabind.SearchOptions
	run      *report.Run
	recorder *recorder
}

func (l *Lab) prepare(request Request) (*attempt, error) {
	a := &attempt{lab: l, run: report.Stopped(report.Outcome{})}
	a.run.Script, a.run.Algorithm, a.run.Heuristic = l.script, request.Algorithm, request.Heuristic
	var err error
	if a.options, err = l.problem.SearchOptions(request.Algorithm, request.Heuristic); err != nil {
		return a, err
	}
	o := &a.options
	o.Ties, o.Weight, o.Width = cmp.Or(search.Ties(request.Ties), o.Ties), request.Weight, request.Width
	o.AllPlans, o.MaxNodes = request.AllPlans, request.MaxNodes
	a.run.Algorithm, a.run.Heuristic = string(o.Algorithm), heuristicName(o.Heuristic)
	a.run.Weight, a.run.Width = o.Weight, o.Width
	if request.Algorithm == "" && l.problem.HasPlan() {
		a.run.Algorithm, a.run.Heuristic = scriptPlan, nullHeuristic
		if request.Heuristic != "" || request.Ties != "" || request.Weight != 0 || request.Width != 0 || request.AllPlans != 0 {
			return a, errors.New("this script makes its own plan with getPlan; to search instead, choose an algorithm with -a")
		}
	} else if o.Algorithm.UsesHeuristic() {
		a.run.Warnings = l.hintAtHeuristics(request.Heuristic, o.Heuristic)
	}
	a.observe(request)
	return a, nil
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
		return []string{"no heuristic was chosen, so null was used; choose with -H from " + strings.Join(names, ", ")}
	case len(own) > 0 && !slices.Contains(own, heuristicName(chosen)):
		return []string{fmt.Sprintf("the script's own %s was used; to use one from --with, add -H %s", chosen, strings.Join(own, " or -H "))}
	}
	return []string{}
}

func (l *Lab) isFromWithFile(name string) bool {
	heuristic, _ := l.problem.Heuristic(name)
	defined, ok := heuristic.(interface{ File() string })
	return ok && slices.Contains(l.source.With, defined.File())
}

func (a *attempt) observe(request Request) {
	observer := &a.options.Observer
	if request.Record && (request.RecordEntries > 0 || a.lab.problem.Layout() != nil) {
		a.recorder = newRecorder(a.lab.problem, request.RecordEntries)
		*observer, a.run.Recording = a.recorder.observer(), &a.recorder.Recording
	}
	if record, number := observer.Expanded, int64(0); request.Trace != nil {
		observer.Expanded = func(node search.Node[luabind.Value], steps []luabind.Successor) {
			if record != nil {
				record(node, steps)
			}
			number++
			request.Trace(report.Expansion{Number: number, Node: report.NodeOf(node), Successors: steps})
		}
	}
	if request.Improved != nil {
		observer.Improved = func(plan search.Plan[luabind.Value, luabind.Value], lowerBound float64) {
			request.Improved(report.Number(plan.Cost), report.Number(lowerBound))
		}
	}
	if a.lab.Progress != nil {
		observer.Progress = func(stats search.Stats, f float64) { a.lab.progress(a.run.Algorithm, stats.Expanded, f) }
	}
}

// Resolve fills in a run's names and warnings without searching.
func (l *Lab) Resolve(request Request) (*report.Run, error) {
	a, err := l.prepare(request)
	return a.run, err
}

// Solve runs one search under its limits.
func (l *Lab) Solve(ctx context.Context, request Request) *report.Run {
	ctx, cancel := request.Apply(ctx)
	defer cancel()
	a, err := l.prepare(request)
	var result luabind.Result
	switch {
	case err != nil:
	case a.run.Algorithm == scriptPlan:
		result, err = l.problem.Plan(ctx, a.options)
	default:
		result, err = search.Solve(ctx, l.problem, a.options)
		if errors.Is(err, search.ErrOptions) && request.Algorithm == "" {
			err = fmt.Errorf("%w; choose the algorithm with -a", err)
		}
	}
	return a.report(ctx, result, err)
}

func (a *attempt) report(ctx context.Context, result luabind.Result, err error) *report.Run {
	r := a.run
	r.Layout, r.Warnings = a.lab.problem.Layout(), append(r.Warnings, a.lab.problem.Warnings()...)
	r.Expanded, r.Generated, r.Reopened = result.Expanded, result.Generated, result.Reopened
	r.Seconds, r.HeuristicSeconds = result.Elapsed.Seconds(), result.HeuristicTime.Seconds()
	if err != nil {
		r.Outcome = report.Failure(ctx, err)
		return r
	}
	r.Outcome = report.Outcome{Status: report.Status(result.Status), Limit: result.Limit}
	if result.Closest != nil {
		view, done := a.lab.newViewer(ctx)
		r.Closest, r.ClosestBoard = new(report.NodeOf(*result.Closest)), view.board(result.Closest.State)
		done()
	}
	if result.Reopened > 0 && r.Algorithm == string(search.AStar) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the heuristic is inconsistent: A* reopened %s; check shows where", report.Plural(result.Reopened, "state")))
	}
	if result.Status == search.Unsolvable && result.DeadEnds > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the heuristic ruled out %s as dead ends; if it is wrong, there may be a plan", report.Plural(result.DeadEnds, "state")))
	}
	if result.Status == search.Solved {
		a.reportPlan(ctx, result)
	}
	return r
}

func (a *attempt) reportPlan(ctx context.Context, result luabind.Result) {
	r := a.run
	r.Cost, r.Actions, r.States, r.Guarantee = new(report.Number(result.Cost)), result.Actions, result.States, result.Guarantee
	if result.Guarantee == search.Bounded {
		r.LowerBound = new(report.Number(result.LowerBound))
	}
	r.PlanCount = result.PlanCount
	if a.options.AllPlans > 0 && result.Plans == nil {
		r.Warnings = append(r.Warnings, "the search stopped before the optimal plans were counted")
	}
	for _, plan := range result.Plans {
		r.Plans = append(r.Plans, plan.Actions)
	}
	view, done := a.lab.newViewer(ctx)
	defer done()
	if r.Walk = view.walk(result.Plan); r.Walk == nil {
		r.Boards = view.boards(result.States)
	} else if r.Layout.IsPacman && isStepwise(r.Walk) {
		game := report.NewGame(r.Layout, r.Walk[0])
		for _, at := range r.Walk[1:] {
			game.Step(at)
		}
		r.Score, r.FoodLeft = &game.Score, new(len(game.Food))
	}
	r.Warnings = append(r.Warnings, view.warnings...)
}

// Expect marks a run whose cost is further from cost than a relative tolerance,
// or that found no plan. Noise does not excuse a difference between whole numbers.
func Expect(r *report.Run, cost, tolerance float64) {
	switch {
	case r.Status == report.Failed || r.Status == report.Interrupted:
	case r.Limit == search.LimitNodes && r.Cost == nil:
		r.Reason = fmt.Sprintf("expected cost %s within %s, but that many found no plan", report.Number(cost), report.Plural(r.Expanded, "expansion"))
	case r.Cost == nil:
		r.Reason = fmt.Sprintf("expected cost %s, but no plan was found", report.Number(cost))
	case differs(float64(*r.Cost), cost, tolerance):
		r.Status, r.Reason = report.Mismatch, fmt.Sprintf("expected cost %s, but the plan costs %s", report.Number(cost), r.Cost)
	}
}

// Noise is the relative difference that the engine puts down to rounding.
const Noise = 1e-9

func differs(a, b, tolerance float64) bool {
	if tolerance <= Noise && a == math.Trunc(a) && b == math.Trunc(b) {
		return a != b
	}
	return math.Abs(a-b) > tolerance*max(a, b)
}
