package lab

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Explore finds the cheapest cost of every reachable state. Of the request, it takes the limits, MaxCost and From.
func (l *Lab) Explore(ctx context.Context, request Request) *result.Exploration {
	ctx, cancel := request.Apply(ctx)
	defer cancel()
	problem := l.problem
	if request.From != (luabind.Value{}) {
		problem = problem.From(request.From)
	}
	if problem.Traits().Maximize {
		return result.Unexplored(result.Failure(ctx, errors.New("explore measures costs, and cannot work with rewards")))
	}
	options := luabind.SearchOptions{MaxNodes: request.MaxNodes, MaxCost: request.MaxCost}
	options.Observer.Progress = func(stats search.Stats, f float64) { l.progress("explore", stats.Expanded, f) }
	table, err := search.Routes(ctx, problem, options)
	if err != nil {
		return result.Unexplored(result.Failure(ctx, err))
	}
	e := result.Unexplored(result.Outcome{Status: result.Limited, Limit: table.Limit})
	e.Complete = table.Limit == ""
	if e.Complete {
		e.Status = result.Explored
	} else if table.Limit == search.LimitInterrupt {
		e.Status = result.Interrupted
	}
	e.Seconds = table.Elapsed.Seconds()
	e.Warnings = append(e.Warnings, problem.Warnings()...)
	counts := map[float64]int64{}
	for state, cost := range table.All() {
		e.States++
		counts[cost]++
		if e.Farthest == nil || result.Number(cost) > e.Farthest.Cost {
			e.Farthest = &result.Farthest{State: state, Cost: result.Number(cost)}
		}
	}
	var rounding tolerance.Rounding
	if e.Farthest != nil {
		route, _ := table.Path(e.Farthest.State)
		e.Farthest.Actions = route.Actions
		rounding.Steps = len(route.Actions)
	}
	e.Histogram = histogram(counts, rounding)
	return e
}

// histogram joins the costs that differ only by rounding.
func histogram(counts map[float64]int64, rounding tolerance.Rounding) []result.Level {
	levels := []result.Level{}
	for _, cost := range slices.Sorted(maps.Keys(counts)) {
		if len(levels) == 0 || rounding.Below(float64(levels[len(levels)-1].Cost), cost) {
			levels = append(levels, result.Level{Cost: result.Number(cost)})
		}
		levels[len(levels)-1].States += counts[cost]
	}
	return levels
}
