package luabind

import (
	"math"
	"math/big"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// costs is pac.costs.
func (w *world) costs(f *vm.Frame) vm.Value {
	r := w.newRequest(f, "maxNodes", "maxCost")
	p, options := r.problem(), SearchOptions{MaxNodes: int64(r.number("maxNodes")), MaxCost: r.maxCost()}
	p.isMaximizing, p.tabulator = false, "pac.costs"
	table := nested(w, func() (*search.RouteTable[Value, Value], error) {
		return search.Routes(f.Context(), p, options)
	})
	const bytesPerState = 64
	holding := f.NewHolding(nil)
	if err := f.Hold(holding, table.Expanded*bytesPerState); err != nil {
		f.FailWith(err)
	}
	t := f.NewTable(0)
	f.SetField(t, "count", vm.Number(float64(table.Expanded)))
	f.SetField(t, "complete", vm.Bool(table.Limit == ""))
	costMethods.Install(f.Runtime, t, costTable{table, p, holding})
	return t.Value()
}

// costTable is what stands behind the methods of the result.
type costTable struct {
	*search.RouteTable[Value, Value]
	problem *Problem
	// holding counts the table against the memory budget.
	holding *vm.Holding
}

var costMethods = pac.Methods[costTable]{
	ByName: map[string]func(costTable, *vm.Frame) vm.Value{
		"all": costTable.all, "get": costTable.get, "path": costTable.path, "ways": costTable.ways,
	},
	Clone:         func(c costTable) costTable { return costTable{c.RouteTable, c.problem.clone(), nil} },
	AreUndigested: true,
}

func (c costTable) stateArg(f *vm.Frame) Value {
	return c.problem.world.stateArg(f)
}

// stateArg is a builtin's first argument, packed as a state to be looked up.
func (w *world) stateArg(f *vm.Frame) Value {
	return Value{w.codec.StringOf(w.pac.StateBytesOf(f, f.Arg(1), "state"))}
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
	// The position is a capture, so that moving it is seen as a change.
	step := stdlib.Undigested(func(f *vm.Frame) vm.Value {
		at, _ := f.Captures()[0].Int()
		if at == len(states) {
			return vm.Nil
		}
		f.SetCapture(0, vm.Int(at+1))
		cost, _ := c.Cost(states[at])
		return f.Return(c.problem.unpack(states[at]), vm.Number(cost))
	})
	return f.NewBuiltin(&vm.Builtin{Name: "all", Run: step}, vm.Int(0))
}

// onlyStateArg refuses x, y, which would read as a state that was not reached.
func (c costTable) onlyStateArg(f *vm.Frame) Value {
	if !f.Arg(2).IsNil() {
		f.Fail("bad argument #2 to '%s' (it takes one state, such as {x = 1, y = 2})", f.Name())
	}
	return c.stateArg(f)
}

func (c costTable) path(f *vm.Frame) vm.Value {
	route, isReached := c.Path(c.onlyStateArg(f))
	if !isReached {
		return vm.Nil
	}
	w := c.problem.world
	return f.Return(pac.ListOf(w.rt, route.Actions, w.unpackPlain), pac.ListOf(w.rt, route.States, c.problem.unpack))
}

func (c costTable) ways(f *vm.Frame) vm.Value {
	ways := c.Ways(c.onlyStateArg(f))
	if ways == nil {
		return vm.Number(math.Inf(1))
	}
	return nearestNumber(ways)
}

func nearestNumber(count *big.Int) vm.Value {
	nearest, _ := count.Float64()
	return vm.Number(nearest)
}
