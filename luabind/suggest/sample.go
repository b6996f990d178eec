package suggest

import (
	"context"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// sample is states that the problem can reach, varied on purpose: by depth, by each field's range, and near goals.
type sample struct {
	// telling are the states most likely to refute an idea, and are tried first: those that have refuted one, goals and
	// their neighbours, and those with a rare value at some place. The rest are ordinary.
	telling, ordinary []value
	isKnown           map[value]bool
	goals             []value
	lastRefuting      value
	root              *place
	// These describe the steps that walks have seen.
	hasEqualCosts, hasWholeCosts bool
	anyCost                      float64
}

// order is every state, with the telling ones among the first.
func (s *sample) order() []value {
	var states []value
	for i := range max(len(s.telling), len(s.ordinary)) {
		if i < len(s.telling) {
			states = append(states, s.telling[i])
		}
		if i < len(s.ordinary) {
			states = append(states, s.ordinary[i])
		}
	}
	return states
}

func (s *sample) add(to *[]value, states ...value) {
	for _, state := range states {
		if !s.isKnown[state] {
			s.isKnown[state] = true
			*to = append(*to, state)
		}
	}
}

// gather follows the first search.
func (f *finder) gather(ctx context.Context) {
	const share, walks = 0.05, 300
	f.sample = sample{isKnown: map[value]bool{}, hasEqualCosts: true, hasWholeCosts: true, anyCost: math.NaN()}
	walking, cancel := budget.WithTimeLimit(ctx, timeLeft(ctx, share))
	defer cancel()
	end := f.bench.Begin(walking)
	starts := f.bench.GetStartStates()
	f.sample.add(&f.sample.telling, starts...)
	for walk := 0; walk < walks && len(starts) > 0 && f.bench.Err() == nil; walk++ {
		f.progress("sampling states", int64(len(f.sample.isKnown)))
		length := []int{10, 30, 100, 10, 30, 1000}[walk%6]
		from := starts[walk%len(starts)]
		if walk%2 == 1 && len(f.best.expanded) > 0 {
			from = f.best.expanded[f.random.IntN(len(f.best.expanded))].State
		}
		f.walk(from, length, &f.sample.ordinary)
	}
	end()
	f.learnFrom(ctx, f.best)
	f.learnFrom(ctx, f.huntGoal(ctx))
}

// huntGoal looks for a plan that is unlike the best one.
func (f *finder) huntGoal(ctx context.Context) race {
	const share, mostNodes = 0.02, 20_000
	hunting, cancel := budget.WithTimeLimit(ctx, timeLeft(ctx, share))
	defer cancel()
	found, _ := search.Solve(hunting, f.bench, luabind.SearchOptions{Algorithm: search.DFS, MaxNodes: mostNodes})
	const longest = 2000
	found.States = found.States[max(0, len(found.States)-longest):]
	return race{Result: found}
}

// walk takes random steps, and keeps some of the states on the way.
func (f *finder) walk(state value, length int, to *[]value) {
	const keptOfAWalk = 30
	s := &f.sample
	for i := range length {
		if f.bench.IsGoalState(state) {
			if !slices.Contains(s.goals, state) {
				s.goals = append(s.goals, state)
			}
			s.add(&s.telling, state)
			return
		}
		if i%(1+length/keptOfAWalk) == 0 {
			s.add(to, state)
		}
		steps := f.stepsOf(state)
		if len(steps) == 0 {
			return
		}
		for _, step := range steps {
			s.hasEqualCosts = s.hasEqualCosts && step.Loss > 0 && (step.Loss == s.anyCost || math.IsNaN(s.anyCost))
			s.hasWholeCosts = s.hasWholeCosts && step.Loss == math.Trunc(step.Loss)
			s.anyCost = step.Loss
		}
		state = steps[f.random.IntN(len(steps))].State
	}
}

// learnFrom adds a search's states to the sample, with its plan and the surroundings of its goal.
func (f *finder) learnFrom(ctx context.Context, r race) {
	const nearGoal, walksFromEach, walkLength = 8, 12, 6
	s := &f.sample
	defer f.bench.Begin(ctx)()
	for i, state := range slices.Backward(r.States) {
		f.walk(state, 2, &s.telling)
		if len(r.States)-i <= nearGoal {
			for range walksFromEach {
				f.walk(state, walkLength, &s.telling)
			}
		}
	}
	s.add(&s.ordinary, mapped(r.expanded, func(n search.Node[value]) value { return n.State })...)
	f.random.Shuffle(len(s.ordinary), func(i, j int) { s.ordinary[i], s.ordinary[j] = s.ordinary[j], s.ordinary[i] })
}

// surveySample describes the places of the sample, and moves up a few states for each value of each number.
func (f *finder) surveySample() *place {
	const ofEachValue, mostMoved = 2, 2000
	s := &f.sample
	s.root = survey(nil, absent, s.order(), 0)
	moved := map[value]bool{}
	for _, p := range s.root.all() {
		if p.children != nil || !p.varies() || len(p.values) >= mostValues {
			continue
		}
		counts := map[value]int{}
		for _, state := range s.ordinary[:min(len(s.ordinary), 4*mostMoved)] {
			v := p.in(state)
			counts[v]++
			if counts[v] <= ofEachValue && len(moved) < mostMoved {
				moved[state] = true
			}
		}
	}
	s.ordinary = slices.DeleteFunc(s.ordinary, func(state value) bool {
		if moved[state] {
			s.telling = append(s.telling, state)
		}
		return moved[state]
	})
	return s.root
}
