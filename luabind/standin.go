package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// relay is one call from a stand-in to the original problem.
type relay struct {
	*vm.Frame
	standIn, original *Problem
}

var relayedCallbacks = map[string]func(relay) vm.Value{
	"getStartState":   func(r relay) vm.Value { return r.standIn.unpack(r.original.GetStartState()) },
	"getStartStates":  func(r relay) vm.Value { return r.states(r.original.GetStartStates()) },
	"getGoalStates":   func(r relay) vm.Value { return r.states(r.original.GetGoalStates()) },
	"isGoalState":     func(r relay) vm.Value { return vm.Bool(r.original.IsGoalState(r.state())) },
	"getSuccessors":   func(r relay) vm.Value { return r.standIn.stepsForLua(r.original.GetSuccessors(r.state())) },
	"getPredecessors": func(r relay) vm.Value { return r.standIn.stepsForLua(r.original.GetPredecessors(r.state())) },
}

func (r relay) state() Value { return r.standIn.stateArg(r.Frame, 1) }

func (r relay) states(states []Value) vm.Value {
	return pac.ListOf(r.Runtime, states, r.standIn.unpack)
}

// standIn is a problem in another world that answers as this one does, and holds nothing of it that Lua can reach.
func (p *Problem) standIn(w *world) *Problem {
	standIn := &Problem{world: w, classes: new(packed.Classes)}
	originals := p.byName()
	for name, c := range standIn.byName() {
		*c = callback{name: name, function: vm.Nil}
		answer := relayedCallbacks[name]
		if answer == nil || !originals[name].isDefined() {
			continue
		}
		c.function = w.rt.NewBuiltin(&vm.Builtin{Name: name, Run: stdlib.Undigested(func(f *vm.Frame) vm.Value {
			original := p.copy() // A search may be holding the successors of p.
			defer original.Begin(f.Context())()
			result := answer(relay{f, standIn, original})
			if original.err != nil {
				f.FailWith(original.err)
			}
			return result
		})})
		w.rt.Keep(c.function)
	}
	return standIn
}
