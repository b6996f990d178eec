package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// costs is pac.costs.
func (w *world) costs(f *vm.Frame) vm.Value {
	r := w.newRequest(f, "maxNodes")
	p, options := r.problem(), SearchOptions{MaxNodes: int64(r.number("maxNodes"))}
	table := nested(w, func() (*search.CostTable[Value], error) { return search.Costs(f.Context(), p, options) })
	t, costs := f.NewTable(0), costTable{table, p}
	f.SetField(t, "count", vm.Number(float64(table.Expanded)))
	f.SetField(t, "complete", vm.Bool(table.Limit == ""))
	f.SetField(t, "all", f.NewBuiltin(costs.builtin("all", costTable.all), t.Value()))
	f.SetField(t, "get", f.NewBuiltin(costs.builtin("get", costTable.get), t.Value()))
	return t.Value()
}

// costTable is what stands behind the methods of the result.
type costTable struct {
	*search.CostTable[Value]
	problem *Problem
}

func (c costTable) builtin(name string, run func(costTable, *vm.Frame) vm.Value) *vm.Builtin {
	return &vm.Builtin{
		Name: name,
		Run:  stdlib.Undigested(pac.Method(func(f *vm.Frame) vm.Value { return run(c, f) })),
		Twin: func(*vm.Cloner) *vm.Builtin { return costTable{c.CostTable, c.problem.twin()}.builtin(name, run) },
	}
}

func (c costTable) stateArg(f *vm.Frame) Value {
	state, fault := c.problem.world.codec.Pack(f.Arg(1), nil)
	if fault != nil {
		f.Fail("bad argument to '%s' (%s)", f.Name(), fault.Describe("state"))
	}
	return Value{state}
}

func (c costTable) get(f *vm.Frame) vm.Value {
	cost, isReached := c.Cost(c.stateArg(f))
	if !isReached {
		return vm.Nil
	}
	return vm.Number(cost)
}

func (c costTable) all(f *vm.Frame) vm.Value {
	var states []Value
	for state := range c.All() {
		states = append(states, state)
	}
	return f.Func("all", stdlib.Undigested(func(f *vm.Frame) vm.Value {
		if len(states) == 0 {
			return vm.Nil
		}
		state := states[0]
		states = states[1:]
		cost, _ := c.Cost(state)
		return f.Return(c.problem.unpack(state), vm.Number(cost))
	}))
}
