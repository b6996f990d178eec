package lab

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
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
	for i := 0; i < len(requests) && ctx.Err() == nil; i++ {
		c.Rows = append(c.Rows, result.Row{Run: l.Solve(ctx, requests[i])})
	}
	l.rank(ctx, c, heuristics, base.Limits)
	if ctx.Err() != nil {
		c.Outcome = result.Failure(ctx, ctx.Err())
	}
	return c
}
