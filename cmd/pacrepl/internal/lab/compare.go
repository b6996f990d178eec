package lab

import (
	"context"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// Sweep makes a request of each algorithm with each heuristic and each tuning that it takes.
// An empty name is the script's default algorithm, whose tuning is checked once the script is loaded.
func Sweep(base Request, algorithms, heuristics []string, tunings []result.Tuning) (requests []Request, err error) {
	var chosen []search.Algorithm
	for _, name := range algorithms {
		ownHeuristics := heuristics
		ownTunings := tunings
		request := base
		request.Algorithm = name
		if name != "" {
			// Any other name may be that of a written search, which only the loaded script can say.
			algorithm, notBuiltIn := search.ParseAlgorithm(name)
			request.IsOfSweep = true
			chosen = append(chosen, algorithm)
			if notBuiltIn == nil && !algorithm.UsesHeuristic() {
				ownHeuristics = []string{""}
			}
			isOthers := func(tuning result.Tuning) bool { return tuning.For(algorithm) != tuning }
			ownTunings = slices.DeleteFunc(slices.Clone(tunings), isOthers)
			request.Tuning = base.For(algorithm)
		}
		if len(ownTunings) == 0 {
			ownTunings = []result.Tuning{request.Tuning}
		}
		for _, request.Heuristic = range ownHeuristics {
			for _, request.Tuning = range ownTunings {
				requests = append(requests, request)
			}
		}
	}
	if slices.Contains(algorithms, "") {
		return requests, nil
	}
	var given result.Tuning
	for _, tuning := range tunings {
		given = given.Or(tuning)
	}
	return requests, checkTuning(given, chosen...)
}

// Compare runs each search of a sweep under its own limits: by default A* with every heuristic.
// Then it explores the space once, to check the heuristics and rank them.
func (l *Lab) Compare(
	ctx context.Context, base Request, algorithms, heuristics []string, tunings ...result.Tuning,
) *result.Comparison {
	c := result.Uncompared(result.Outcome{Status: result.Compared})
	if len(algorithms) == 0 {
		algorithms = []string{string(search.AStar)}
	}
	if len(heuristics) == 0 {
		heuristics = append([]string{nullHeuristic}, l.problem.Heuristics()...)
	}
	requests, err := Sweep(base, algorithms, heuristics, tunings)
	for _, name := range algorithms {
		if err == nil {
			_, _, err = l.problem.Algorithm(name)
		}
	}
	for _, name := range heuristics {
		if err == nil {
			_, err = l.problem.Heuristic(name)
		}
	}
	if err != nil {
		c.Outcome = result.Failure(ctx, err)
		return c
	}
	requests = l.withoutRepeats(requests)
	for i := 0; i < len(requests) && ctx.Err() == nil; i++ {
		c.Rows = append(c.Rows, result.Row{Run: l.Solve(ctx, requests[i])})
	}
	l.rank(ctx, c, heuristics, base.Limits)
	if ctx.Err() != nil {
		c.Outcome = result.Failure(ctx, ctx.Err())
	}
	return c
}

// withoutRepeats keeps one request of a written search that uses no heuristic.
func (l *Lab) withoutRepeats(requests []Request) []Request {
	return slices.CompactFunc(requests, func(a, b Request) bool {
		_, usesHeuristic, _ := l.problem.Algorithm(a.Algorithm)
		return !usesHeuristic && a.Algorithm == b.Algorithm && a.Heuristic != b.Heuristic
	})
}
