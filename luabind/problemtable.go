package luabind

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// table makes the 'problem' that a heuristic and getPlan are given.
func (p *Problem) table() *vm.Table {
	rt := p.world.rt
	t := rt.NewTable(0)
	// By these a memoized heuristic tells one problem from another.
	start := vm.Nil
	if p.start != (Value{}) {
		start = vm.Text(p.start.packed)
	}
	definition := slices.Concat([]vm.Value{t.Value()}, p.functionsOf(definesProblem), []vm.Value{start})
	for _, m := range problemMethods {
		rt.SetField(t, m.name, rt.NewBuiltin(m.builtin(p), definition...))
	}
	rt.SetField(t, "layout", p.world.pac.Maze())
	rt.SetField(t, "heuristicInfo", rt.NewTable(0).Value())
	rt.Keep(t.Value())
	return t
}

type problemMethod struct {
	name string
	run  func(p *Problem, f *vm.Frame) vm.Value
}

func (m problemMethod) builtin(p *Problem) *vm.Builtin {
	return &vm.Builtin{
		Name:  m.name,
		Run:   stdlib.Undigested(pac.Method(p.onCopy(m.run))),
		Clone: func(*vm.Cloner) *vm.Builtin { return m.builtin(p.clone()) },
	}
}

var problemMethods = []problemMethod{
	{"getCostOfActions", (*Problem).costForLua},
	{"getStartState", func(p *Problem, _ *vm.Frame) vm.Value { return p.unpack(p.GetStartState()) }},
	{"getSuccessors", (*Problem).successorsForLua},
	{"isGoalState", func(p *Problem, f *vm.Frame) vm.Value { return vm.Bool(p.IsGoalState(p.stateArg(f, 1))) }},
}

// onCopy makes each call work on a copy of the problem, since it runs inside a callback.
func (p *Problem) onCopy(run func(*Problem, *vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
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

func (p *Problem) successorsForLua(f *vm.Frame) vm.Value {
	return p.stepsForLua(p.GetSuccessors(p.stateArg(f, 1)))
}

func (p *Problem) stepsForLua(steps []Successor) vm.Value {
	return pac.ListOf(p.world.rt, steps, func(step Successor) vm.Value {
		return pac.Step(p.world.rt, p.unpack(step.State), p.world.unpackPlain(step.Action), step.Cost)
	})
}

func (p *Problem) costForLua(f *vm.Frame) vm.Value {
	var actions []Value
	for _, item := range pac.ListArg(f, 1) {
		actions = append(actions, Value{string(p.world.pac.BytesOf(f, item, "action"))})
	}
	plan, _ := search.Follow(p, actions, nil)
	if plan.States == nil {
		return vm.Number(math.Inf(1))
	}
	return vm.Number(plan.Cost)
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
