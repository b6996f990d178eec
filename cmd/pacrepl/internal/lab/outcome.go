package lab

import (
	"context"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func (a *attempt) report(ctx context.Context, found luabind.Result, err error) *result.Run {
	r := a.run
	r.Layout, r.Warnings = a.lab.problem.Layout(), append(r.Warnings, a.lab.problem.Warnings()...)
	r.Expanded, r.Generated, r.Reopened = found.Expanded, found.Generated, found.Reopened
	r.Seconds, r.HeuristicSeconds = found.Elapsed.Seconds(), found.HeuristicTime.Seconds()
	if err != nil {
		r.Outcome = result.Failure(ctx, err)
		return r
	}
	r.Outcome = result.Outcome{
		Status:    result.Status(found.Status),
		Limit:     found.Limit,
		StoppedAt: result.PlaceOf(found.Stopped),
	}
	r.Assumes = append(r.Assumes, found.Assumes...)
	if found.HasBound && r.IsReward() {
		r.UpperBound = new(result.Number(found.UpperBound))
	} else if found.HasBound {
		r.LowerBound = new(result.Number(found.LowerBound))
	}
	if r.Algorithm != scriptPlan {
		r.Dropped = droppedBy(r.Pruning, found.Stats)
	}
	r.Threading = result.ThreadingOf(found.Concurrency)
	if found.Closest != nil {
		view, done := a.lab.newViewer(ctx)
		r.Closest = &result.Closest{Node: result.NodeOf(*found.Closest, true)}
		r.ClosestBoard = view.board(found.Closest.State)
		done()
	}
	if found.ToClosest != nil {
		r.Closest.Actions = found.ToClosest.Actions
	}
	if found.Reopened > 0 && r.Algorithm == string(search.AStar) && !r.IsReward() {
		r.Warnings = append(r.Warnings, result.WarnReopened(found.Reopened))
	}
	if found.Status == search.Solved {
		a.reportPlan(ctx, found)
	}
	if a.recorder != nil && r.IsOnMaze() {
		defer a.lab.mute()()
		view, done := a.lab.newViewer(ctx)
		defer done()
		view.markMaze(r, a.recorder.start)
		r.Warnings = withNew(r.Warnings, view.warnings)
	}
	return r
}

func droppedBy(rules []search.Assumption, stats search.Stats) map[search.Assumption]int64 {
	if len(rules) == 0 {
		return nil
	}
	counts := map[search.Assumption]int64{
		search.AssumesKey:       stats.DroppedByKey,
		search.AssumesDominance: stats.DroppedByDominance,
	}
	maps.DeleteFunc(counts, func(rule search.Assumption, _ int64) bool { return !slices.Contains(rules, rule) })
	return counts
}

func (a *attempt) reportPlan(ctx context.Context, found luabind.Result) {
	r := a.run
	r.Cost, r.Actions, r.States, r.Guarantee = new(result.Number(found.Cost)), found.Actions, found.States, found.Guarantee
	r.PlanCount = found.PlanCount
	if a.options.AllPlans > 0 && found.Plans == nil {
		r.Warnings = append(r.Warnings, result.WarnPlansUncounted)
	}
	for _, plan := range found.Plans {
		r.Plans = append(r.Plans, plan.Actions)
		if a.options.Best > 0 {
			r.PlanCosts = append(r.PlanCosts, result.Number(plan.Cost))
		}
	}
	view, done := a.lab.newViewer(ctx)
	defer done()
	if r.Walk = view.walk(found.Plan); r.Walk == nil {
		r.Boards = view.boards(found.States)
	} else if r.Layout.IsPacman && isStepwise(r.Walk) && a.problem == a.lab.problem { // A game is scored from its start.
		score, foodLeft := result.Score(r.Layout, r.Walk)
		r.Score, r.FoodLeft = &score, &foodLeft
	}
	r.Warnings = append(r.Warnings, view.warnings...)
}
