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
	rt := p.world.rt
	t := rt.NewTable(0)
	// By these a memoized heuristic tells one problem from another.
	definition := []vm.Value{
		t.Value(),
		p.getStartState.function, p.getStartStates.function, p.isGoalState.function, p.getSuccessors.function,
		p.getGoalStates.function, p.getPredecessors.function, vm.Nil,
	}
	if p.start != (Value{}) {
		definition[len(definition)-1] = vm.Text(p.start.packed)
	}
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
		Name: m.name,
		Run:  stdlib.Undigested(pac.Method(p.onCopy(m.run))),
		Twin: func(*vm.Cloner) *vm.Builtin { return m.builtin(p.twin()) },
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
			for name, c := range p.byName() {
				f.NoteUse(f.Global(name))
				f.NoteUse(c.function)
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
		parts := []vm.Value{p.unpack(step.State), p.world.unpackPlain(step.Action), vm.Number(step.Cost)}
		return pac.ListOf(p.world.rt, parts, itself)
	})
}

func (p *Problem) costForLua(f *vm.Frame) vm.Value {
	var actions []Value
	for _, item := range pac.ListArg(f, 1) {
		actions = append(actions, Value{string(p.world.pac.BytesOf(f, item, "action"))})
	}
	plan, _ := p.follow(actions, false)
	if plan.States == nil {
		return vm.Number(math.Inf(1))
	}
	return vm.Number(plan.Cost)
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
