package search

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Early rounds come when the exploration has made firstRound expansions, and then roundGrowth times as many.
const (
	firstRound  = 4096
	roundGrowth = 8
)

// Check explores a problem and proves or refutes that a heuristic is admissible and consistent. A nil heuristic
// checks only the problem. A large space is checked in widening rounds, so more time never finds less.
func Check[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], heuristic Heuristic[S], options CheckOptions,
) (*Verdict[S, A], error) {
	verdict, _, err := CheckEarly(ctx, problem, heuristic, options, nil)
	return verdict, err
}

// CheckEarly is [Check], and shows refuted, if that is not nil, the first round that finds a violation before it
// goes on. It also returns the space, if that is whole, on which to check other heuristics.
func CheckEarly[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], heuristic Heuristic[S], options CheckOptions,
	refuted func(early *Verdict[S, A]),
) (*Verdict[S, A], *Space[S, A], error) {
	sp, err := newSpace(problem, options)
	if err != nil {
		return nil, nil, err
	}
	early := &Verdict[S, A]{}
	spent := newBudget(ctx, exploringShare)
	for until := int64(firstRound); sp.explore(ctx, until, spent); until *= roundGrowth {
		if len(early.Violations) > 0 {
			continue
		}
		round, err := scout(ctx, problem, heuristic, until)
		if err != nil {
			return nil, nil, err
		}
		early = round.orElse(early)
		switch {
		case len(early.Violations) == 0:
		case options.First:
			early.Limit = LimitOf(ctx)
			return early, nil, nil
		case refuted != nil:
			refuted(early)
		}
	}
	if err := sp.failure(); err != nil {
		return nil, nil, err
	}
	verdict, err := sp.Check(ctx, heuristic)
	switch {
	case err != nil:
		return nil, nil, err
	case verdict.Complete:
		return verdict, sp, nil
	}
	return verdict.orElse(early), nil, nil
}

// scout is one round. Its walks and plans go into a space of its own, so the main one stays breadth first.
func scout[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], heuristic Heuristic[S], explored int64,
) (*Verdict[S, A], error) {
	sp, _ := newSpace(problem, CheckOptions{MaxNodes: explored / 16, HuntNodes: explored / 4})
	sp.explore(ctx, math.MaxInt64, func() Limit { return "" })
	if err := sp.failure(); err != nil {
		return nil, err
	}
	return sp.Check(ctx, heuristic)
}

// orElse adds whatever an earlier round found, and this one has not.
func (v *Verdict[S, A]) orElse(earlier *Verdict[S, A]) *Verdict[S, A] {
	v.Stopped = cmp.Or(earlier.Stopped, v.Stopped)
	v.add(earlier.Concurrency)
	v.States = max(v.States, earlier.States)
	v.Edges = max(v.Edges, earlier.Edges)
	found := slices.Clone(v.Violations)
	for _, violation := range earlier.Violations {
		isKnown := slices.ContainsFunc(found, func(known Violation[S, A]) bool { return known.Kind == violation.Kind })
		if !isKnown {
			v.Violations = append(v.Violations, violation)
		}
	}
	if earlier.Admissible == Refuted {
		v.Admissible = Refuted
		v.InadmissibleStates = max(v.InadmissibleStates, earlier.InadmissibleStates)
	}
	if earlier.Consistent == Refuted {
		v.Consistent = Refuted
		v.InconsistentEdges = max(v.InconsistentEdges, earlier.InconsistentEdges)
	}
	return v
}
