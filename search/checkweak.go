package search

import (
	"cmp"
	"context"
	"slices"
)

// longestWeakPlan keeps out the plans that a depth-first hunt stumbles on, from which nothing can be learned.
const longestWeakPlan = 5000

// EstimatedPlan is a plan from a state, with the heuristic's value along it. TrueCost is the plan's cost, which is
// only an upper bound unless the verdict is Complete.
type EstimatedPlan[S comparable, A any] struct {
	Estimate[S]
	Steps []EstimatedStep[S, A]
}

// EstimatedStep is a step, and the estimate H after it. FallsShort says that h fell by less than the step's cost.
type EstimatedStep[S comparable, A any] struct {
	Successor[S, A]
	H          float64
	FallsShort bool
}

// chooseWeak picks, of the states where h is too low, the one where it is furthest short, the one nearest a goal, and
// the one that is furthest short for its size, in the nearer half if any is. No two have one true cost, or are a
// step apart.
func (sp *Space[S, A]) chooseWeak(weak []uint32, estimates []float64) (chosen []uint32) {
	toGoal, rounding := sp.toGoal.Loss, sp.rounding()
	gap := func(id uint32) float64 { return toGoal[id] - estimates[id] }
	wider := func(a, b uint32) int {
		if rounding.Equal(toGoal[a]+estimates[b], toGoal[b]+estimates[a]) {
			return 0
		}
		return cmp.Compare(gap(b), gap(a))
	}
	nearer := func(a, b uint32) int { return cmp.Compare(toGoal[a], toGoal[b]) }
	choose := func(order func(a, b uint32) int) {
		if len(weak) == 0 {
			return
		}
		best := slices.MinFunc(weak, order)
		chosen = append(chosen, best)
		weak = slices.DeleteFunc(weak, func(id uint32) bool {
			return rounding.Equal(toGoal[id], toGoal[best]) || sp.hasStep(id, best) || sp.hasStep(best, id)
		})
	}
	choose(func(a, b uint32) int { return cmp.Or(wider(a, b), nearer(a, b)) })
	choose(func(a, b uint32) int { return cmp.Or(nearer(a, b), wider(a, b)) })
	if len(chosen) == 2 {
		middle := (toGoal[chosen[0]] + toGoal[chosen[1]]) / 2
		isFar := func(id uint32) bool { return toGoal[id] > middle }
		if slices.ContainsFunc(weak, func(id uint32) bool { return !isFar(id) }) {
			weak = slices.DeleteFunc(weak, isFar)
		}
		choose(func(a, b uint32) int { return cmp.Or(cmp.Compare(gap(b)/toGoal[b], gap(a)/toGoal[a]), nearer(a, b)) })
	}
	slices.SortStableFunc(chosen, wider)
	return chosen
}

func (sp *Space[S, A]) hasStep(from, to uint32) bool {
	for e := range sp.edges.Edges(from) {
		if e.To == to {
			return true
		}
	}
	return false
}

// weakPlans fills in [Verdict.WeakPlans].
func (sp *Space[S, A]) weakPlans(
	ctx context.Context, v *Verdict[S, A], heuristic Heuristic[S],
) (plans []EstimatedPlan[S, A]) {
	origins := sp.weakOrigins(v)
	if origins == nil {
		return nil
	}
	replayer := newCaller(sp.work.problem, heuristic)
	defer replayer.begin(ctx)()
	estimate := func(id uint32) float64 {
		if int(id) < len(v.estimates) {
			return v.estimates[id]
		}
		return replayer.estimate(sp.state(id)) // A limit stopped the check before it came to this state.
	}
	for _, origin := range origins {
		ids := sp.toGoal.Chain(origin)
		if len(ids) > longestWeakPlan {
			continue
		}
		h := estimate(origin)
		plan := EstimatedPlan[S, A]{Estimate: Estimate[S]{sp.state(origin), h, sp.toGoal.Loss[origin]}}
		for i, id := range ids[1:] {
			move := replayer.replay(sp.through(ids[i], id))
			next := estimate(id)
			if replayer.halted {
				return plans
			}
			step := Successor[S, A]{State: move.States[1], Action: move.Actions[0], Cost: move.Cost}
			plan.Steps = append(plan.Steps, EstimatedStep[S, A]{step, next, v.rounding.Below(h, step.Cost+next)})
			h = next
		}
		plans = append(plans, plan)
	}
	return plans
}

// weakOrigins are the states that the weak plans begin at.
func (sp *Space[S, A]) weakOrigins(v *Verdict[S, A]) (ids []uint32) {
	if v.Quality != nil {
		for _, e := range v.Quality.Weakest {
			ids = append(ids, sp.kernel.states.Find(e.State))
		}
		return ids
	}
	if v.Complete || len(v.Violations) > 0 || sp.toGoal == nil || v.traits.Maximize {
		return nil
	}
	best := sp.optimalLoss()
	if isInfinite(best) {
		return nil
	}
	return []uint32{uint32(slices.Index(sp.toGoal.Loss, best))}
}
