package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pacrepl/pacrepl/internal/report"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

type verdict = search.Verdict[luabind.Value, luabind.Value]

func (l *Lab) checkOptions(limits Limits) search.CheckOptions {
	return search.CheckOptions{MaxNodes: limits.MaxNodes, Progress: func(stats search.Stats) { l.progress("exploring", stats.Expanded, 0) }}
}

// Check proves or refutes a heuristic, or the script's default if name is empty.
func (l *Lab) Check(ctx context.Context, name string, limits Limits) *report.Check {
	ctx, cancel := limits.Apply(ctx)
	defer cancel()
	began := time.Now()
	heuristic, err := l.problem.Heuristic(name)
	var v *verdict
	if err == nil {
		v, err = search.Check(ctx, l.problem, heuristic, l.checkOptions(limits))
	}
	c := l.reportVerdict(ctx, heuristicName(heuristic), v, err)
	c.Seconds, c.Warnings = time.Since(began).Seconds(), append(l.hintAtHeuristics(name, heuristic), c.Warnings...)
	if err == nil && name == "" && len(l.problem.Heuristics()) == 0 {
		c.Warnings = append(c.Warnings, "the script has no heuristic, so null was checked; define a global function named heuristic or somethingHeuristic")
	}
	return c
}

func (l *Lab) reportVerdict(ctx context.Context, name string, v *verdict, err error) *report.Check {
	if err != nil {
		c := report.Unchecked(report.Failure(ctx, err))
		c.Heuristic = name
		return c
	}
	c := report.Unchecked(report.Outcome{Status: report.Inconclusive, Limit: v.Limit})
	c.Heuristic, c.Script, c.Layout = name, l.script, l.problem.Layout()
	c.Admissible, c.Consistent = asBool(v.Admissible), asBool(v.Consistent)
	c.States, c.Edges, c.Complete = v.States, v.Edges, v.Complete
	c.InadmissibleStates, c.InconsistentEdges = v.InadmissibleStates, v.InconsistentEdges
	switch {
	case v.Finding() == search.Refuted:
		c.Status = report.Violated
	case v.Finding() == search.Proved:
		c.Status = report.Proved
	case v.Limit == search.LimitInterrupt:
		c.Status = report.Interrupted
	}
	view, done := l.newViewer(ctx)
	defer done()
	for _, violation := range v.Violations {
		c.Violations = append(c.Violations, view.violation(violation, v.States))
	}
	if q := v.Quality; q != nil {
		c.Quality = &report.Quality{
			OptimalCost: report.Number(q.OptimalCost), MeanH: report.Number(q.MeanH), MeanTrueCost: report.Number(q.MeanTrueCost),
			Expansions: report.Effort(q.Effort), Blind: report.Effort(q.Blind), Perfect: report.Effort(q.Perfect), Weakest: []report.Estimate{},
		}
		for _, e := range q.Weakest {
			c.Quality.Weakest = append(c.Quality.Weakest, report.Estimate{State: e.State, H: report.Number(e.H), TrueCost: report.Number(e.TrueCost)})
		}
	}
	c.Warnings = append(append(c.Warnings, l.problem.Warnings()...), view.warnings...)
	return c
}

func asBool(finding search.Finding) *bool {
	if finding == search.Unknown {
		return nil
	}
	return new(finding == search.Proved)
}

func (v *viewer) violation(found search.Violation[luabind.Value, luabind.Value], states int) report.Violation {
	out := report.Violation{Kind: found.Kind, State: found.State, H: report.Number(found.H), Path: found.Path.Actions, Board: v.board(found.State)}
	onward := found.Onward
	if out.Walk = v.walk(found.Path); out.Walk != nil {
		if out.Onward = v.positions(onward.States); out.Onward == nil {
			out.Onward = steer(v.problem.Layout(), out.Walk[len(out.Walk)-1], onward.Actions)
		}
	}
	switch {
	case found.Kind == search.NoGoal:
		out.Message = fmt.Sprintf("None of the %s is a goal.", report.Plural(states, "reachable state"))
	case found.Err != nil:
		out.Message = found.Err.Error()
		if fault, ok := errors.AsType[*luabind.Error](found.Err); ok {
			out.State = fault.State
		}
	case onward.States == nil:
		out.Message = "The counterexample could not be replayed."
	case found.Kind == search.Inadmissible:
		out.TrueCost, out.Plan = new(report.Number(onward.Cost)), onward.Actions
	default:
		out.Next = &report.Edge{Action: onward.Actions[0], Cost: report.Number(onward.Cost), State: onward.States[1], H: report.Number(found.NextH)}
		out.NextBoard = v.board(onward.States[1])
	}
	return out
}
