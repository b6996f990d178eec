package luabind

import (
	"context"
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// relaxedProblem is a problem whose starts are simplified, as is the state after each step.
type relaxedProblem struct {
	problem        *Problem
	simplify, cost callback
	// starts, if not nil, stand in for the problem's. They are not simplified yet.
	starts []Value
}

func (r *relaxedProblem) Begin(ctx context.Context) (end func()) { return r.problem.Begin(ctx) }

func (r *relaxedProblem) Err() error { return r.problem.err }

func (r *relaxedProblem) Traits() search.Traits[Value] {
	return search.Traits[Value]{Maximize: r.problem.isMaximizing}
}

func (r *relaxedProblem) IsGoalState(state Value) bool { return r.problem.IsGoalState(state) }

func (r *relaxedProblem) GetStartState() Value { return r.simplified(r.problem.GetStartState()) }

// GetStartStates is empty for a script that leaves its starts to the host.
func (r *relaxedProblem) GetStartStates() (simplified []Value) {
	p, starts := r.problem, r.starts
	if starts == nil && (p.defines(getStartState) || p.defines(getStartStates)) {
		starts = p.GetStartStates()
	}
	for _, start := range starts {
		simplified = append(simplified, r.simplified(start))
	}
	return simplified
}

func (r *relaxedProblem) GetSuccessors(from Value) []Successor {
	steps := r.problem.GetSuccessors(from)
	for i := range steps {
		step := &steps[i]
		if math.IsInf(step.Cost, 0) {
			continue
		}
		step.State = r.simplified(step.State)
		if r.cost.isDefined() {
			step.Cost = r.share(from, step)
		}
	}
	return steps
}

func (r *relaxedProblem) simplified(state Value) (simple Value) {
	p := r.problem
	p.call(&r.simplify, state, func(result vm.Value) { simple = p.packState(&r.simplify, p.world.rt.First(result)) })
	return simple
}

// share is the part of a step's cost that this problem counts.
func (r *relaxedProblem) share(from Value, step *Successor) (cost float64) {
	p := r.problem
	r.cost.others = func() (vm.Value, vm.Value) { return p.unpack(step.State), vm.Number(step.Cost) }
	p.call(&r.cost, from, func(result vm.Value) {
		cost = p.amount(&r.cost, p.world.rt.First(result), p.terms().anAmount)
	})
	return cost
}
