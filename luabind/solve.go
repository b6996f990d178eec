package luabind

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const maxNestedSearches = 100

// request is the arguments of pac.solve or its kin: a problem, then options,
// in one table or two.
type request struct {
	*vm.Frame
	world *world
}

func (w *world) newRequest(f *vm.Frame, options ...string) request {
	known := append(options, "start", "getStartState", "getStartStates", "isGoalState", "getSuccessors", "getGoalStates", "getPredecessors")
	for n := range f.Args {
		// The 'problem' that a heuristic is given has more in it, and may be passed as it is.
		if t := f.TableArg(n + 1); t.Field("heuristicInfo").IsNil() {
			if err := w.checkKeys(t, "the table", known...); err != nil {
				f.BadArg(n+1, err.Error())
			}
		}
	}
	return request{f, w}
}

func (r request) get(name string) vm.Value {
	for _, arg := range slices.Backward(r.Args) {
		if value := arg.Table().Field(name); !value.IsNil() {
			return value
		}
	}
	return vm.Nil
}

func (r request) typed(name string, wanted vm.Type) vm.Value {
	value := r.get(name)
	if !value.IsNil() && value.Type() != wanted {
		r.Fail("bad '%s' for '%s' (%s expected, got %s)", name, r.Name(), wanted, value.Type())
	}
	return value
}

func (r request) text(name string) string {
	text, _ := r.typed(name, vm.TypeString).Text()
	return text
}

func (r request) number(name string) float64 {
	number, _ := r.typed(name, vm.TypeNumber).Number()
	return min(number, 1<<62)
}

// problem takes from the script whatever callback the request leaves out.
func (r request) problem() *Problem {
	p := &Problem{world: r.world}
	p.bindGlobals()
	if !r.get("getStartState").IsNil() {
		p.getStartStates.function = vm.Nil
	}
	for name, c := range p.byName() {
		if function := r.typed(name, vm.TypeFunction); !function.IsNil() {
			c.function = function
		}
	}
	if start := r.get("start"); !start.IsNil() {
		state, fault := r.world.codec.Pack(start, p.classes)
		if fault != nil {
			r.BadArg(1, fault.Describe("start"))
		}
		p.start = Value{state}
	}
	return p
}

// nested runs a search from within Lua, and raises what ended it early.
func nested[T any](w *world, run func() (T, error)) T {
	if w.nesting == maxNestedSearches {
		w.rt.Fail("searches are nested more than %d deep", maxNestedSearches)
	}
	w.nesting++
	defer func() { w.nesting-- }()
	result, err := run()
	w.rt.CheckContext()
	if err != nil {
		w.rt.FailWith(err)
	}
	return result
}

func (w *world) solve(f *vm.Frame) vm.Value {
	r := w.newRequest(f, "algo", "heuristic", "ties", "weight", "width", "maxNodes")
	p := r.problem()
	options := SearchOptions{
		Algorithm: search.Algorithm(r.text("algo")), Ties: search.Ties(r.text("ties")),
		Weight: r.number("weight"), Width: int(r.number("width")), MaxNodes: int64(r.number("maxNodes")),
	}
	if name, ok := r.get("heuristic").Text(); ok {
		var err error
		if options.Heuristic, err = p.Heuristic(name); err != nil {
			f.FailWith(err)
		}
	} else if function := r.typed("heuristic", vm.TypeFunction); !function.IsNil() {
		options.Heuristic = p.bindHeuristic("heuristic", function)
	}
	result := nested(w, func() (Result, error) {
		if w.planning != nil && w.nesting == 1 {
			return w.planning.solve(w.rt, p, options)
		}
		return search.Solve(f.Context(), p, options)
	})
	t := f.NewTable(0)
	f.SetField(t, "status", vm.Text(string(result.Status)))
	f.SetField(t, "expanded", vm.Number(float64(result.Expanded)))
	f.SetField(t, "generated", vm.Number(float64(result.Generated)))
	if result.Status == search.Solved {
		f.SetField(t, "cost", vm.Number(result.Cost))
		f.SetField(t, "actions", pac.ListOf(w.rt, result.Actions, w.unpackPlain))
		f.SetField(t, "states", pac.ListOf(w.rt, result.States, p.unpack))
	} else if result.Closest != nil {
		f.SetField(t, "closest", p.unpack(result.Closest.State))
	}
	return t.Value()
}

// costs is pac.costs.
func (w *world) costs(f *vm.Frame) vm.Value {
	r := w.newRequest(f, "maxNodes")
	p, options := r.problem(), SearchOptions{MaxNodes: int64(r.number("maxNodes"))}
	table := nested(w, func() (*search.CostTable[Value], error) { return search.Costs(f.Context(), p, options) })
	t, classes := f.NewTable(0), p.classes
	f.SetField(t, "count", vm.Number(float64(table.Expanded)))
	f.SetField(t, "complete", vm.Bool(table.Limit == ""))
	stdlib.Register(w.rt, t, stdlib.Functions{
		"get": stdlib.Outside(pac.Method(t, func(f *vm.Frame) vm.Value {
			if cost, ok := table.Cost(Value{string(w.pac.BytesOf(f, f.Arg(1), "state"))}); ok {
				return vm.Number(cost)
			}
			return vm.Nil
		})),
		"all": stdlib.Outside(func(*vm.Frame) vm.Value { return w.costIterator(table, classes) }),
	})
	f.Keep(t.Value()) // Its methods know it.
	return t.Value()
}

func (w *world) costIterator(table *search.CostTable[Value], classes *packed.Classes) vm.Value {
	var states []Value
	for state := range table.All() {
		states = append(states, state)
	}
	return w.rt.Func("all", stdlib.Outside(func(f *vm.Frame) vm.Value {
		if len(states) == 0 {
			return vm.Nil
		}
		state := states[0]
		states = states[1:]
		cost, _ := table.Cost(state)
		return f.Return(w.codec.Unpack(state.packed, classes), vm.Number(cost))
	}))
}
