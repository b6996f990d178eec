package luabind

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// table makes the 'problem' that a heuristic and getPlan are given.
func (p *Problem) table() *vm.Table {
	w, t := p.world, vm.NewLastingTable(0)
	// These run inside callbacks, so each call works on a fork.
	forked := func(run func(f *vm.Frame, p *Problem) vm.Value) func(*vm.Frame) vm.Value {
		return stdlib.Outside(pac.Method(t, func(f *vm.Frame) vm.Value {
			fork := p.fork()
			result := run(f, fork)
			if fork.err != nil {
				f.FailWith(fork.err)
			}
			return result
		}))
	}
	stdlib.Register(w.rt, t, stdlib.Functions{
		"getStartState": forked(func(_ *vm.Frame, p *Problem) vm.Value { return p.unpack(p.GetStartState()) }),
		"isGoalState":   forked(func(f *vm.Frame, p *Problem) vm.Value { return vm.Bool(p.IsGoalState(p.stateArg(f, 1))) }),
		"getSuccessors": forked(func(f *vm.Frame, p *Problem) vm.Value {
			return pac.ListOf(w.rt, p.GetSuccessors(p.stateArg(f, 1)), func(step Successor) vm.Value {
				return pac.ListOf(w.rt, []vm.Value{p.unpack(step.State), w.unpackPlain(step.Action), vm.Number(step.Cost)}, itself)
			})
		}),
		"getCostOfActions": forked(func(f *vm.Frame, p *Problem) vm.Value {
			var actions []Value
			for _, item := range f.TableArg(1).Items() {
				actions = append(actions, Value{string(w.pac.BytesOf(f, vm.Unbox(item), "action"))})
			}
			if plan, _ := p.follow(actions, false); plan.States != nil {
				return vm.Number(plan.Cost)
			}
			return vm.Number(math.Inf(1))
		}),
	})
	w.rt.SetField(t, "layout", w.pac.Maze())
	w.rt.SetField(t, "heuristicInfo", vm.NewLastingTable(0).Value())
	return t
}

func itself(v vm.Value) vm.Value { return v }

func (p *Problem) unpack(state Value) vm.Value { return p.world.codec.Unpack(state.packed, p.classes) }

func (w *world) unpackPlain(v Value) vm.Value { return w.codec.Unpack(v.packed, nil) }

func (p *Problem) stateArg(f *vm.Frame, n int) Value {
	state, fault := p.world.codec.Pack(f.Arg(n), p.classes)
	if fault != nil {
		f.BadArg(n, fault.Describe("state"))
	}
	return Value{state}
}

// follow plays actions from each start, and returns the cheapest plan that they
// make, if any. If none does, it returns how many actions were legal.
func (p *Problem) follow(actions []Value, toGoal bool) (best search.Plan[Value, Value], legal int) {
	for _, start := range p.GetStartStates() {
		plan := search.Plan[Value, Value]{Actions: actions, States: []Value{start}}
		for _, action := range actions {
			steps := p.GetSuccessors(plan.States[len(plan.States)-1])
			step, isLegal := stepBy(steps, action)
			if !isLegal {
				break
			}
			plan.States = append(plan.States, step.State)
			plan.Cost += step.Cost
		}
		played := len(plan.States) - 1
		legal = max(legal, played)
		if played == len(actions) && (!toGoal || p.IsGoalState(plan.States[played])) && (best.States == nil || plan.Cost < best.Cost) {
			best = plan
		}
	}
	return best, legal
}

// stepBy is the first step with an action. Of like actions into that state, the cheapest counts.
func stepBy(steps []Successor, action Value) (taken Successor, isLegal bool) {
	for _, step := range steps {
		if step.Action != action || math.IsInf(step.Cost, 1) {
			continue
		}
		if !isLegal || (step.State == taken.State && step.Cost < taken.Cost) {
			taken, isLegal = step, true
		}
	}
	return taken, isLegal
}
