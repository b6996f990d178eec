package search

import "slices"

// Follow plays actions from each start of a problem, and returns the best plan that they make. Steps of one state may
// share an action, so it follows every one of them. If isEnd is not nil, a plan must end in a state that it accepts.
//
// With no such plan, the result has no States, and legal counts the first actions that could be played.
// A [Fallible] problem is called under its current Begin, and its Err is the caller's to ask.
func Follow[S comparable, A any](
	problem SearchProblem[S, A], actions []A, isEnd func(S) bool,
) (plan Plan[S, A], legal int) {
	return follow(problem, startsOf(problem), actions, isEnd)
}

func follow[S comparable, A any](
	problem SearchProblem[S, A], starts []S, actions []A, isEnd func(S) bool,
) (plan Plan[S, A], legal int) {
	traits := traitsOf(problem)
	var arrivals []*arrival[S]
	for _, start := range starts {
		arrivals = append(arrivals, &arrival[S]{state: start})
	}
	for _, action := range actions {
		arrivals = arrivalsAfter(problem, &traits, arrivals, action)
		if len(arrivals) == 0 {
			return plan, legal
		}
		legal++
	}
	var best *arrival[S]
	for _, last := range arrivals {
		isBetter := best == nil || traits.prefers(last.total, best.total)
		if isBetter && (isEnd == nil || isEnd(last.state)) {
			best = last
		}
	}
	if best == nil {
		return plan, legal
	}
	plan = Plan[S, A]{Actions: actions, Cost: best.total}
	for at := best; at != nil; at = at.previous {
		plan.States = append(plan.States, at.state)
	}
	slices.Reverse(plan.States)
	return plan, legal
}

// arrival is the best way to be in a state after some of the actions.
type arrival[S comparable] struct {
	state    S
	total    float64
	previous *arrival[S]
}

func arrivalsAfter[S comparable, A any](
	problem SearchProblem[S, A], traits *Traits[S], before []*arrival[S], action A,
) (after []*arrival[S]) {
	byState := map[S]*arrival[S]{}
	for _, from := range before {
		for _, step := range problem.GetSuccessors(from.state) {
			if isNeverTaken(step.Cost) || !isSameAction(step.Action, action) {
				continue
			}
			next := arrival[S]{step.State, from.total + step.Cost, from}
			known := byState[step.State]
			switch {
			case known == nil:
				byState[step.State] = &next
				after = append(after, &next)
			case traits.prefers(next.total, known.total):
				*known = next
			}
		}
	}
	return after
}
