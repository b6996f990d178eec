package lab

import (
	"context"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// rank marks the suboptimal rows of a comparison, and adds the verdicts on its heuristics.
func (l *Lab) rank(ctx context.Context, c *result.Comparison, heuristics []string, limits Limits) {
	best, sign := math.Inf(1), 1.0
	if l.problem.Traits().Maximize {
		sign = -1
	}
	for i, row := range c.Rows {
		if row.Cost != nil {
			best = min(best, sign*float64(*row.Cost))
			c.Rows[i].Branching = branchingFactor(row.Expanded, len(row.Actions))
		}
	}
	best = min(best, l.judge(ctx, c, heuristics, limits))
	for i, row := range c.Rows {
		c.Rows[i].Suboptimal = row.Cost != nil && tolerance.Differs(float64(*row.Cost), sign*best, tolerance.Noise)
	}
}

// judge adds the verdicts, and returns the optimal cost if it learns it.
func (l *Lab) judge(ctx context.Context, c *result.Comparison, heuristics []string, limits Limits) (optimum float64) {
	optimum = math.Inf(1)
	exploring, cancel := limits.Apply(ctx)
	defer cancel()
	space, isReused, err := l.spaces.Explore(exploring, l.problem, limits.MaxNodes, func() (*luabind.Space, error) {
		return search.Explore(exploring, l.problem, l.checkOptions(limits))
	})
	c.Reused = isReused
	if err != nil {
		return optimum // The rows show the error.
	}
	if c.Limit = space.Limit(); c.Limit != "" {
		return optimum
	}
	check := func(name string) (*luabind.Verdict, *result.Check) {
		ctx, cancel := limits.Apply(ctx)
		defer cancel()
		heuristic, _ := l.problem.Heuristic(name)
		v, err := space.Check(ctx, heuristic)
		return v, l.reportVerdict(ctx, heuristicName(heuristic), v, err)
	}
	_, blind := check(nullHeuristic)
	if c.Complete, c.States = blind.Complete, blind.States; blind.Quality != nil {
		optimum = float64(blind.Quality.OptimalCost)
	}
	var verdicts []*luabind.Verdict
	for _, name := range heuristics {
		v, checked := check(name)
		checked.Reused = isReused
		verdicts, c.Verdicts = append(verdicts, v), append(c.Verdicts, result.Verdict{Check: checked, Dominates: []string{}})
	}
	// An overestimate is not better informed, so only admissible heuristics are ranked.
	isRanked := func(v *luabind.Verdict) bool { return v != nil && v.Admissible == search.Proved }
	for i, v := range verdicts {
		for j, other := range verdicts {
			if isRanked(v) && isRanked(other) && v.Dominates(other) {
				c.Verdicts[i].Dominates = append(c.Verdicts[i].Dominates, c.Verdicts[j].Heuristic)
			}
		}
	}
	return optimum
}

// branchingFactor solves b + b^2 + ... + b^steps = expanded by bisection.
func branchingFactor(expanded int64, steps int) float64 {
	if steps == 0 {
		return 0
	}
	low, high := 1.0, float64(expanded)
	for high-low > 1e-6 {
		if b := (low + high) / 2; b*(math.Pow(b, float64(steps))-1)/(b-1) < float64(expanded) {
			low = b
		} else {
			high = b
		}
	}
	return high
}
