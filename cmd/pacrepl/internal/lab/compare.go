package lab

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Tuning is one value of a sweep: a weight or a width, with the other zero.
type Tuning struct {
	Weight float64 `json:"weight,omitempty"`
	Width  int     `json:"width,omitempty"`
}

// takenBy gives the flag that sets a tuning, and the one algorithm that takes it.
func (t Tuning) takenBy() (flag string, algorithm search.Algorithm) {
	if t.Weight != 0 {
		return "--weight", search.WeightedAStar
	}
	return "--width", search.Beam
}

// CheckTunings reports a weight or a width that none of the algorithms takes.
func CheckTunings(tunings []Tuning, algorithms []string) (faults []string) {
	for _, tuning := range tunings {
		flag, taker := tuning.takenBy()
		isTaken := slices.ContainsFunc(algorithms, func(name string) bool {
			algorithm, err := search.ParseAlgorithm(name)
			return err == nil && algorithm == taker
		})
		fault := fmt.Sprintf("%s is for -a %s", flag, taker)
		if !isTaken && !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// Sweep makes a request of each algorithm with each heuristic and each tuning
// that it takes. An empty name is the script's default, which may take any.
func Sweep(base Request, algorithms, heuristics []string, tunings []Tuning) (requests []Request, err error) {
	for _, name := range algorithms {
		ownHeuristics := heuristics
		ownTunings := tunings
		if name != "" {
			algorithm, err := search.ParseAlgorithm(name)
			if err != nil {
				return nil, err
			}
			if !algorithm.UsesHeuristic() {
				ownHeuristics = []string{""}
			}
			ownTunings = slices.DeleteFunc(slices.Clone(tunings), func(tuning Tuning) bool {
				_, taker := tuning.takenBy()
				return taker != algorithm
			})
		}
		if len(ownTunings) == 0 {
			ownTunings = []Tuning{{}}
		}
		for _, heuristic := range ownHeuristics {
			for _, tuning := range ownTunings {
				request := base
				request.Algorithm = name
				request.Heuristic = heuristic
				request.Weight = tuning.Weight
				request.Width = tuning.Width
				requests = append(requests, request)
			}
		}
	}
	return requests, nil
}

// Compare runs each search of a sweep under its own limits: by default A* with every heuristic.
// Then it explores the space once, to check the heuristics and rank them.
func (l *Lab) Compare(
	ctx context.Context, base Request, algorithms, heuristics []string, tunings ...Tuning,
) *result.Comparison {
	c := result.Uncompared(result.Outcome{Status: result.Compared})
	if len(algorithms) == 0 {
		algorithms = []string{string(search.AStar)}
	}
	if len(heuristics) == 0 {
		heuristics = append([]string{nullHeuristic}, l.problem.Heuristics()...)
	}
	requests, err := Sweep(base, algorithms, heuristics, tunings)
	for _, name := range heuristics {
		if err == nil {
			_, err = l.problem.Heuristic(name)
		}
	}
	if err != nil {
		c.Outcome = result.Failure(ctx, err)
		return c
	}
	best, sign := math.Inf(1), 1.0
	if l.problem.Traits().Maximize {
		sign = -1
	}
	for i := 0; i < len(requests) && ctx.Err() == nil; i++ {
		row := result.Row{Run: l.Solve(ctx, requests[i])}
		if row.Cost != nil {
			best = min(best, sign*float64(*row.Cost))
			row.Branching = branchingFactor(row.Expanded, len(row.Actions))
		}
		c.Rows = append(c.Rows, row)
	}
	best = min(best, l.judge(ctx, c, heuristics, base.Limits))
	for i, row := range c.Rows {
		c.Rows[i].Suboptimal = row.Cost != nil && tolerance.Differs(float64(*row.Cost), sign*best, tolerance.Noise)
	}
	if ctx.Err() != nil {
		c.Outcome = result.Failure(ctx, ctx.Err())
	}
	return c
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
