package luabind

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// table makes the 'problem' that a heuristic is given. That of a written search begins as one.
func (p *Problem) table() *vm.Table {
	rt := p.world.rt
	t := rt.NewTable(0)
	problemMethods.Install(rt, t, p, p.methodCaptures()...)
	rt.SetField(t, "layout", p.world.pac.Maze())
	rt.SetField(t, "heuristicInfo", rt.NewTable(0).Value())
	rt.Keep(t.Value())
	return t
}

// methodCaptures are what the answers of its table's methods depend on.
func (p *Problem) methodCaptures() []vm.Value {
	start := vm.Nil
	if p.start != (Value{}) {
		start = vm.Text(p.start.packed)
	}
	return append(p.functionsOf(definesProblem), start)
}

var problemMethods = pac.Methods[*Problem]{
	ByName: map[string]problemMethod{
		"getCostOfActions": onCopy((*Problem).costForLua),
		"getStartState":    onCopy(func(p *Problem, _ *vm.Frame) vm.Value { return p.unpack(p.GetStartState()) }),
		"getSuccessors":    onCopy((*Problem).successorsForLua),
		"isGoalState":      onCopy((*Problem).isGoalForLua),
	},
	Clone:         (*Problem).clone,
	AreUndigested: true,
}

type problemMethod = func(*Problem, *vm.Frame) vm.Value

// onCopy makes each call work on a copy of the problem, since it runs inside a callback.
func onCopy(run problemMethod) problemMethod {
	return func(p *Problem, f *vm.Frame) vm.Value {
		if f.IsWatching() {
			for h := range hookCount {
				f.NoteUse(f.Global(h.String()))
				f.NoteUse(p.hooks[h].function)
			}
		}
		own := p.copy()
		result := run(own, f)
		if own.err != nil {
			f.FailWith(own.err)
		}
		return result
	}
}

func (p *Problem) isGoalForLua(f *vm.Frame) vm.Value { return vm.Bool(p.IsGoalState(p.stateArg(f, 1))) }

func (p *Problem) successorsForLua(f *vm.Frame) vm.Value {
	return p.stepsForLua(p.GetSuccessors(p.stateArg(f, 1)))
}

func (p *Problem) stepsForLua(steps []Successor) vm.Value {
	return p.world.stepsForLua(steps, p.unpack)
}

func (w *world) stepsForLua(steps []Successor, stateForLua func(Value) vm.Value) vm.Value {
	return pac.ListOf(w.rt, steps, func(step Successor) vm.Value {
		return pac.Step(w.rt, stateForLua(step.State), w.unpackPlain(step.Action), step.Cost)
	})
}

func (p *Problem) costForLua(f *vm.Frame) vm.Value {
	plan, _ := search.Follow(p, p.actionsArg(f), nil)
	if plan.States == nil {
		return vm.Number(math.Inf(1))
	}
	return vm.Number(plan.Cost)
}

func (p *Problem) actionsArg(f *vm.Frame) (actions []Value) {
	for _, item := range pac.ListArg(f, 1) {
		actions = append(actions, Value{string(p.world.pac.BytesOf(f, item, "action"))})
	}
	return actions
}

func (p *Problem) unpack(state Value) vm.Value { return p.world.codec.Unpack(state.packed, p.classes) }

func (w *world) unpackPlain(v Value) vm.Value { return w.codec.Unpack(v.packed, nil) }

func (p *Problem) stateArg(f *vm.Frame, n int) Value {
	state, fault := p.world.codec.Pack(f.Arg(n), p.classes)
	if fault != nil {
		f.BadArg(n, fault.Describe("state"))
	}
	return Value{state}
}
