package lab

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// CheckRequest says how to check. An empty Heuristic is the script's default.
type CheckRequest struct {
	Heuristic string
	// Like, if set, names a model to hold the problem to instead, or the search that Algorithm names.
	Like, Algorithm string
	Limits
	// First stops at the first counterexample. Otherwise Refuted, if set, sees it while the check goes on.
	First   bool
	Refuted func(*result.Check)
	// Estimated, if set, observes a check of the loaded instance.
	Estimated EstimateObserver
	Fuzzing
}

func (l *Lab) checkOptions(limits Limits) search.CheckOptions {
	return search.CheckOptions{MaxNodes: limits.MaxNodes, Progress: func(stats search.Stats) { l.progress("exploring", stats.Expanded, 0) }}
}

// Check proves or refutes a heuristic.
func (l *Lab) Check(ctx context.Context, request CheckRequest) *result.Check {
	ctx, cancel := request.Apply(ctx)
	defer cancel()
	if request.Like != "" {
		return l.checkLike(ctx, request)
	}
	if request.Algorithm != "" {
		const why = "-a names a search of your own to hold to a model; add --like with dfs, bfs, ucs or astar"
		return result.Unchecked(result.Failure(ctx, errors.New(why)))
	}
	if request.Instances > 0 || request.Shrink {
		return l.fuzz(ctx, request)
	}
	began := time.Now()
	heuristic, err := l.problem.Heuristic(request.Heuristic)
	var v *luabind.Verdict
	isReused := false
	if err == nil {
		v, isReused, err = l.verdictOn(ctx, request.Estimated.wrap(heuristic), request)
	}
	c := l.reportVerdict(ctx, heuristicName(heuristic), v, err)
	c.Reused = isReused
	c.Seconds = time.Since(began).Seconds()
	c.Warnings = append(l.hintAtHeuristics(request.Heuristic, heuristic), c.Warnings...)
	if err == nil && request.Heuristic == "" && len(l.problem.Heuristics()) == 0 {
		c.Warnings = append(c.Warnings, result.WarnNoHeuristic)
	}
	return c
}

// verdictOn checks on the space that was kept, if that is still the problem's.
func (l *Lab) verdictOn(
	ctx context.Context, heuristic search.Heuristic[luabind.Value], request CheckRequest,
) (v *luabind.Verdict, isReused bool, err error) {
	options := l.checkOptions(request.Limits)
	options.First = request.First
	refuted := func(early *luabind.Verdict) {
		if request.Refuted != nil {
			request.Refuted(l.reportVerdict(ctx, heuristicName(heuristic), early, nil))
		}
	}
	space, isReused, err := l.spaces.Explore(ctx, l.problem, request.MaxNodes, func() (space *luabind.Space, err error) {
		v, space, err = search.CheckEarly(ctx, l.problem, heuristic, options, refuted)
		return space, err
	})
	if isReused {
		v, err = space.Check(ctx, heuristic)
	}
	return v, isReused, err
}

func (l *Lab) reportVerdict(ctx context.Context, name string, v *luabind.Verdict, err error) *result.Check {
	if err != nil {
		c := result.Unchecked(result.Failure(ctx, err))
		c.Heuristic = name
		if l.source.Submission != "" { // They may name a global that it cannot see, which is then the cause.
			c.Warnings = append(c.Warnings, l.problem.Warnings()...)
		}
		return c
	}
	outcome := result.Outcome{Status: result.Inconclusive, Limit: v.Limit, StoppedAt: result.PlaceOf(v.Stopped)}
	c := result.Unchecked(outcome)
	c.Heuristic, c.Script, c.Layout = name, l.script, l.problem.Layout()
	c.Threading = result.ThreadingOf(v.Concurrency)
	c.Params = l.problem.Params()
	c.Traits = result.TraitsOf(l.problem.Traits())
	c.CanFuzz = l.problem.CanFuzz()
	c.Admissible, c.Consistent = asBool(v.Admissible), asBool(v.Consistent)
	c.States, c.Edges, c.Complete = v.States, v.Edges, v.Complete
	c.InadmissibleStates, c.InconsistentEdges = v.InadmissibleStates, v.InconsistentEdges
	c.Untested = append(c.Untested, v.Untested...)
	for _, rule := range v.Doubted {
		c.Warnings = append(c.Warnings, string(rule)+" is in doubt: on the best routes known, it drops a better state")
	}
	noteKnownPlan(c, v)
	switch {
	case v.Finding() == search.Refuted:
		c.Status = result.Violated
	case v.Finding() == search.Proved:
		c.Status = result.Proved
	case v.Limit == search.LimitInterrupt:
		c.Status = result.Interrupted
	}
	view, done := l.newViewer(ctx)
	defer done()
	for _, violation := range v.Violations {
		shown := view.violation(violation, v.States)
		view.markGoals(&shown, violation.Path.States, v)
		c.Violations = append(c.Violations, shown)
	}
	if q := v.Quality; q != nil {
		c.Quality = &result.Quality{
			OptimalCost:  result.Number(q.OptimalCost),
			MeanH:        result.Number(q.MeanH),
			MeanTrueCost: result.Number(q.MeanTrueCost),
			Expansions:   result.Effort(q.Effort),
			Blind:        result.Effort(q.Blind),
			Perfect:      result.Effort(q.Perfect),
			Weakest:      []result.Estimate{},
			DeadEnds:     q.DeadEnds,
			IsPruned:     q.IsPruned,
		}
		c.KnownPlan = &c.Quality.OptimalCost
		for _, e := range q.Weakest {
			c.Quality.Weakest = append(c.Quality.Weakest, view.estimate(e, v.WeakPlans))
		}
	} else if len(v.WeakPlans) > 0 && c.Status != result.Violated {
		c.KnownBest = new(view.estimate(v.WeakPlans[0].Estimate, v.WeakPlans))
	}
	c.Warnings = append(append(c.Warnings, l.problem.Warnings()...), view.warnings...)
	return c
}

// noteKnownPlan takes the best total from the first start. Only rewards can cancel, and so need a scale.
func noteKnownPlan(c *result.Check, v *luabind.Verdict) {
	isStart := true
	for e := range v.Estimates() {
		if !math.IsInf(e.TrueCost, 0) {
			c.Scale = max(c.Scale, math.Abs(e.TrueCost))
			if isStart {
				c.KnownPlan = new(result.Number(e.TrueCost))
			}
		}
		if !c.IsReward() {
			return
		}
		isStart = false
	}
}

func asBool(finding search.Finding) *bool {
	if finding == search.Unknown {
		return nil
	}
	return new(finding == search.Proved)
}

func (v *viewer) violation(found search.Violation[luabind.Value, luabind.Value], states int) result.Violation {
	out := result.Violation{
		Kind:        found.Kind,
		State:       found.State,
		H:           result.Number(found.H),
		Path:        found.Path.Actions,
		Board:       v.board(found.State),
		ByHeuristic: found.ByHeuristic,
	}
	onward := found.Onward
	out.Walk = v.walk(found.Path)
	if out.Walk != nil {
		out.Marks, _ = v.marksAlong([]luabind.Value{found.State})
		if out.Onward = v.positions(onward.States); out.Onward == nil {
			out.Onward = steer(v.problem.Layout(), out.Walk[len(out.Walk)-1], onward.Actions)
		}
	}
	switch {
	case found.Kind == search.NoGoal:
		out.Message = result.NoGoalAmong(states)
	case found.Kind == search.UnsoundKey || found.Kind == search.UnsoundDominance:
		out.Other = &found.Other
		out.TrueCost, out.OtherTrueCost = new(result.Number(found.TrueCost)), new(result.Number(found.OtherTrueCost))
		out.AreBounds = found.AreBounds
		out.OtherPath = found.OtherPath.Actions
		out.PathCost, out.OtherPathCost = result.Number(found.Path.Cost), result.Number(found.OtherPath.Cost)
		rounding := tolerance.Rounding{Steps: len(out.Path) + len(out.OtherPath), Scale: math.Abs(found.Path.Cost)}
		out.IsTie = rounding.Equal(found.Path.Cost+found.TrueCost, found.OtherPath.Cost+found.OtherTrueCost)
		out.Message = result.Unsound(found.Kind, out.IsTie)
	case found.Err != nil:
		out.Message = found.Err.Error()
		fault, isOfScript := errors.AsType[*luabind.Error](found.Err)
		if isOfScript && fault.State != found.State {
			// The callback was given another state, as in the search behind pac.relaxed. The route does not lead there.
			out = result.Violation{
				Kind: out.Kind, State: fault.State, Message: out.Message, ByHeuristic: out.ByHeuristic,
			}
		}
	case onward.States == nil:
		out.Message = result.NotReplayed
	case found.Kind == search.Inadmissible:
		out.TrueCost, out.Plan = new(result.Number(onward.Cost)), onward.Actions
	default:
		out.Next = &result.Edge{
			Action: onward.Actions[0],
			Cost:   result.Number(onward.Cost),
			State:  onward.States[1],
			H:      result.Number(found.NextH),
		}
		out.NextBoard = v.board(onward.States[1])
	}
	return out
}
