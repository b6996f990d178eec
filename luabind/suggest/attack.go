package suggest

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/simulation"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// rule is a key or a dominance that may hold.
type rule struct {
	kind          Kind
	lua, sentence string
	// variations each turn a state into one that the rule compares with it.
	variations []variation
	// clock, if set, is a number that rises by the cost of each step, and of which less is better.
	clock *place
}

type variation func(state value, random *rand.Rand) value

// stepsOf has losses for costs, and leaves out the steps that are never taken.
func (f *finder) stepsOf(state value) (steps []simulation.Step[value]) {
	sign := 1.0
	if f.hasRewards {
		sign = -1
	}
	for _, step := range f.bench.GetSuccessors(state) {
		if !math.IsInf(step.Cost, 0) {
			steps = append(steps, simulation.Step[value]{State: step.State, Loss: sign * step.Cost})
		}
	}
	return steps
}

// attacker tests one rule on the bench.
type attacker struct {
	simulation.Problem[value]
	rule  rule
	bench *luabind.Problem
	// compared counts the pairs of which the rule lets one drop the other.
	compared int
}

func (f *finder) newAttacker(r rule) *attacker {
	traits := f.bench.Traits()
	a := &attacker{rule: r, bench: f.bench}
	a.IsGoal, a.HasRewards = f.bench.IsGoalState, f.hasRewards
	a.Steps = f.stepsOf
	a.Classify = func(state value) simulation.Class[value] {
		if r.kind == Symmetry {
			return simulation.Class[value]{Key: traits.Key(state)}
		}
		key, resources := traits.Dominance(state)
		return simulation.Class[value]{Key: key, Resources: slices.Clone(resources)}
	}
	return a
}

// holdsFor tests a pair both ways round. A callback that fails counts against the rule.
func (a *attacker) holdsFor(one, other value) bool {
	if one == other {
		return true
	}
	its, others := a.Classify(one), a.Classify(other)
	holds := (!its.Covers(others) || a.answers(one, other)) && (!others.Covers(its) || a.answers(other, one))
	return holds && a.bench.Err() == nil
}

func (a *attacker) answers(keeper, dropped value) bool {
	a.compared++
	headStart := 0.0
	if a.rule.clock != nil {
		early, _ := a.rule.clock.in(keeper).Number()
		late, _ := a.rule.clock.in(dropped).Number()
		headStart = late - early
	}
	return a.Answers(keeper, dropped, headStart)
}

// seemsToHold is a quick attack, for sifting many rules.
func (f *finder) seemsToHold(ctx context.Context, r rule) bool {
	const tries, triesAtGoals = 400, 24
	states := slices.Concat(cycled(f.sample.goals, triesAtGoals), cycled(f.sample.order(), tries))
	_, holds := f.attackRule(ctx, r, states, time.Second)
	return holds
}

// survives is the serious attack on a rule. It returns on how many states it was tried.
func (f *finder) survives(ctx context.Context, r rule) (tried int, holds bool) {
	const mostTries, triesOfEach, triesAtGoals, share = 40_000, 20, 200, 0.12
	order := f.sample.order()
	states := slices.Concat(cycled(f.sample.goals, triesAtGoals), cycled(order, min(triesOfEach*len(order), mostTries)))
	tried, holds = f.attackRule(ctx, r, states, timeLeft(ctx, share))
	if !holds && f.sample.lastRefuting != absent {
		const triesOfCounterexample = 30
		f.sample.telling = append(cycled([]value{f.sample.lastRefuting}, triesOfCounterexample), f.sample.telling...)
	}
	return min(max(tried-triesAtGoals, 0), len(order)), holds
}

// cycled is so many states, going round them again if they are too few.
func cycled(states []value, count int) []value {
	if len(states) == 0 {
		return nil
	}
	return slices.Repeat(states, 1+count/len(states))[:count]
}

// attackRule sets each state against a variation of itself, and against earlier states that have its key.
func (f *finder) attackRule(ctx context.Context, r rule, states []value, limit time.Duration) (tried int, holds bool) {
	undo, err := extend(ctx, f.bench, r.lua)
	if err != nil {
		return 0, false
	}
	defer undo()
	defer f.bench.Begin(ctx)()
	a, began := f.newAttacker(r), time.Now()
	groups := map[value][]value{}
	for ; tried < len(states) && time.Since(began) < limit; tried++ {
		f.progress("attacking a "+string(r.kind), int64(tried))
		state := states[tried]
		key := a.Classify(state).Key
		holds = a.holdsFor(state, f.varied(state, r))
		if group := groups[key]; group != nil {
			holds = holds && a.holdsFor(state, group[f.random.IntN(len(group))])
		}
		if !holds {
			f.sample.lastRefuting = state
			return tried, false
		}
		groups[key] = append(groups[key], state)
	}
	return tried, a.compared > 0
}

// varied changes a state in one of the rule's ways, and sometimes in two.
func (f *finder) varied(state value, r rule) value {
	for range 1 + f.random.IntN(3)/2 {
		state = r.variations[f.random.IntN(len(r.variations))](state, f.random)
	}
	return state
}

// profile is what a heuristic does on a sample.
type profile struct {
	// estimates are those of the first states of the sample's order.
	estimates []float64
	// factor is the largest by which it can be multiplied, and be consistent there. It is 0 if there is none.
	factor float64
	// overestimates says that it is above the cost of the rest of a known plan.
	overestimates, areWhole bool
}

func (p profile) isConsistent() bool { return p.factor >= 1 }

// profileOf estimates some states and their successors. It returns a factor of 0 if the heuristic fails.
func (f *finder) profileOf(ctx context.Context, e estimate, states []value, limit time.Duration) (p profile) {
	heuristic, done, err := f.benchHeuristic(ctx, e)
	if err != nil {
		return p
	}
	defer done()
	return f.profileOn(heuristic, states, limit)
}

func (f *finder) profileOn(heuristic func(value) float64, states []value, limit time.Duration) (p profile) {
	p.factor, p.areWhole = math.Inf(1), true
	var rounding tolerance.Rounding
	var began time.Time
	for i, state := range states {
		f.progress("attacking a heuristic", int64(i))
		h := heuristic(state)
		if i == 0 {
			began = time.Now() // The first estimate may build a table.
		} else if time.Since(began) > limit {
			break
		}
		p.estimates = append(p.estimates, h)
		p.areWhole = p.areWhole && h == math.Trunc(h)
		isGoal := f.bench.IsGoalState(state)
		if math.IsNaN(h) || f.bench.Err() != nil || (isGoal && h > 0) {
			return profile{overestimates: isGoal && h > 0}
		}
		if isGoal {
			continue
		}
		for _, step := range f.stepsOf(state) {
			next := heuristic(step.State)
			if rounding.Below(step.Loss+next, h) {
				p.factor = min(p.factor, step.Loss/(h-next))
			}
		}
	}
	p.overestimates = f.overestimatesPlan(heuristic)
	return p
}

func (f *finder) overestimatesPlan(heuristic func(value) float64) bool {
	rounding := tolerance.Rounding{Steps: len(f.best.States)}
	toGo := 0.0
	for i := len(f.best.States) - 2; i >= 0; i-- {
		cheapest := math.Inf(1)
		for _, step := range f.stepsOf(f.best.States[i]) {
			if step.State == f.best.States[i+1] {
				cheapest = min(cheapest, step.Loss)
			}
		}
		toGo += cheapest
		if rounding.Below(toGo, heuristic(f.best.States[i])) {
			return true
		}
	}
	return false
}

// benchHeuristic readies the bench and a heuristic on it. The heuristic gives NaN once it has failed.
func (f *finder) benchHeuristic(ctx context.Context, e estimate) (h func(value) float64, done func(), err error) {
	undo, err := extend(ctx, f.bench, e.lua())
	if err != nil {
		return nil, nil, err
	}
	heuristic, err := f.bench.Heuristic(e.shortName())
	if err != nil {
		undo()
		return nil, nil, err
	}
	endBench := f.bench.Begin(ctx)
	h, endHeuristic := func(value) float64 { return 0 }, func() {}
	if fallible, isFallible := heuristic.(search.Fallible); isFallible {
		h, endHeuristic = heuristic.Estimate, fallible.Begin(ctx)
	}
	return h, func() {
		endHeuristic()
		endBench()
		undo()
	}, nil
}
