package lab

import (
	"context"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// rank adds the verdicts on a comparison's heuristics, and judges each row by them and by the other rows.
func (l *Lab) rank(ctx context.Context, c *result.Comparison, heuristics []string, limits Limits) {
	blind := l.addVerdicts(ctx, c, heuristics, limits)
	checks := map[string]*result.Check{nullHeuristic: blind}
	for _, verdict := range c.Verdicts {
		checks[verdict.Heuristic] = verdict.Check
	}
	var totals []*result.Number
	if blind != nil {
		totals = append(totals, blind.KnownPlan)
	}
	for _, row := range c.Rows {
		totals = append(totals, row.Cost)
	}
	for i, row := range c.Rows {
		row.Judge(checks[row.Heuristic], totals...)
		c.Rows[i].Suboptimal = row.IsSuboptimal()
		c.Rows[i].Branching = branchingFactor(row.Expanded, len(row.Actions))
	}
	rankUnfinished(c.Rows)
}

// rankUnfinished ranks the rows that have a bound and no plan. Equal bounds share a rank.
func rankUnfinished(rows []result.Row) {
	isRanked := func(row result.Row) bool { return row.IsUnfinished() && row.Bound() != nil }
	for i, row := range rows {
		if !isRanked(row) {
			continue
		}
		rows[i].BoundRank = 1
		for _, other := range rows {
			if isRanked(other) && (tolerance.Rounding{}).Below(row.Loss(*row.Bound()), row.Loss(*other.Bound())) {
				rows[i].BoundRank++
			}
		}
	}
}

// addVerdicts returns the check of the null heuristic, or nil if the space could not be explored.
func (l *Lab) addVerdicts(ctx context.Context, c *result.Comparison, heuristics []string, limits Limits) *result.Check {
	exploring, cancel := limits.Apply(ctx)
	defer cancel()
	space, isReused, err := l.spaces.Explore(exploring, l.problem, limits.MaxNodes, func() (*luabind.Space, error) {
		return search.Explore(exploring, l.problem, l.checkOptions(limits))
	})
	c.Reused = isReused
	if err != nil {
		return nil // The rows show the error.
	}
	c.Limit = space.Limit()
	if c.Limit != "" {
		return nil
	}
	check := func(name string) (*luabind.Verdict, *result.Check) {
		ctx, cancel := limits.Apply(ctx)
		defer cancel()
		heuristic, _ := l.problem.Heuristic(name)
		v, err := space.Check(ctx, heuristic)
		return v, l.reportVerdict(ctx, heuristicName(heuristic), v, err)
	}
	_, blind := check(nullHeuristic)
	if blind.Status == result.Failed {
		return nil // The problem itself fails, so no heuristic can be judged.
	}
	c.Complete, c.States = blind.Complete, blind.States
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
	return blind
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
