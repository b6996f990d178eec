package luabind

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const (
	maxNestedSearches = 100
	// listedPlans is how many of all the optimal plans pac.solve lists.
	listedPlans = 20
)

// request is the arguments of pac.solve or its kin: a problem, then options,
// in one table or two.
type request struct {
	*vm.Frame
	world *world
}

func (w *world) newRequest(f *vm.Frame, options ...string) request {
	known := slices.Concat(options, []string{"start"}, hookNames(definesProblem))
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

func (r request) maxCost() *float64 {
	most, isGiven := r.typed("maxCost", vm.TypeNumber).Number()
	if !isGiven {
		return nil
	}
	return &most
}

func (r request) best() int {
	best := r.number("best")
	if !r.get("best").IsNil() && (best < 1 || best != math.Trunc(best)) {
		r.Fail("bad 'best' for '%s' (it must be a whole number above 0)", r.Name())
	}
	return int(best)
}

// problem takes from the script whatever callback the request leaves out.
func (r request) problem() *Problem {
	p := newProblem(r.world)
	p.bindGlobals()
	if r.world.isSubmission {
		p.hooks, p.isMaximizing = r.world.main.hooks, r.world.main.isMaximizing
	}
	if !r.get(getStartState.String()).IsNil() {
		p.hooks[getStartStates].function = vm.Nil
	}
	hasOtherSteps := r.replaces(&p.hooks[getSuccessors])
	if hasOtherSteps || r.replaces(&p.hooks[isGoalState]) {
		for _, h := range hooksThat(prunes) {
			p.hooks[h].function = vm.Nil
		}
	}
	p.isMaximizing = p.isMaximizing && !hasOtherSteps
	if objective := r.text("objective"); objective != "" {
		if err := checkObjective(objective); err != nil {
			r.FailWith(err)
		}
		p.isMaximizing = objective == maximize
	}
	for _, h := range hooksThat(definesProblem | prunes) {
		function := r.typed(h.String(), vm.TypeFunction)
		if !function.IsNil() {
			p.hooks[h].function = function
		}
	}
	if start := r.get("start"); !start.IsNil() {
		state, fault := r.world.codec.Pack(start, p.classes)
		if fault != nil {
			r.BadArg(1, fault.Describe("start"))
		}
		p.start = Value{state}
		p.searchStarts = []Value{p.start}
	}
	return p
}

// replaces reports whether the request has a callback other than the script's, which its traits are not for.
func (r request) replaces(own *callback) bool {
	return slices.ContainsFunc(r.Args, func(arg vm.Value) bool {
		t := arg.Table()
		given := t.Field(own.name)
		return !given.IsNil() && !vm.RawEqual(given, own.function) && t.Field("heuristicInfo").IsNil()
	})
}

// nested runs a search from within Lua, and raises what ended it early.
func nested[T any](w *world, run func() (T, error)) T {
	if w.nesting == maxNestedSearches {
		w.rt.Fail("searches are nested more than %d deep", maxNestedSearches)
	}
	w.nesting++
	defer func() { w.nesting-- }()
	if w.rt.HasMemoryLimit() {
		defer w.chargeSearches()()
	}
	result, err := run()
	w.rt.CheckContext()
	if err != nil {
		w.rt.FailWith(err)
	}
	return result
}

// chargeSearches counts the memory of searches against the script's budget, until end is called.
func (w *world) chargeSearches() (end func()) {
	holding := w.rt.NewHolding(nil)
	charge := func(bytes int64) error { return w.rt.Hold(holding, bytes) }
	endWatch := w.rt.Watch(budget.WithAccount(w.rt.Context(), charge))
	return func() {
		endWatch()
		holding.Bytes = 0
	}
}

func (w *world) solve(f *vm.Frame) vm.Value {
	keys := []string{"algo", "heuristic", "ties", "weight", "width", "maxNodes", "maxCost", "best", "all", "objective"}
	r := w.newRequest(f, append(keys, hookNames(prunes)...)...)
	p := r.problem()
	options, _, err := p.optionsFor(cmp.Or(r.text("algo"), string(search.AStar)))
	if err != nil {
		f.FailWith(err)
	}
	options.Ties = search.Ties(r.text("ties"))
	options.Weight, options.Width = r.number("weight"), int(r.number("width"))
	options.MaxNodes, options.MaxCost = int64(r.number("maxNodes")), r.maxCost()
	options.Best = r.best()
	options.RouteToClosest = !w.isSubmission
	if r.typed("all", vm.TypeBool) == vm.Bool(true) {
		options.AllPlans = listedPlans
	}
	if name, ok := r.get("heuristic").Text(); ok {
		if options.Heuristic, err = p.Heuristic(name); err != nil {
			f.FailWith(err)
		}
	} else if function := r.typed("heuristic", vm.TypeFunction); !function.IsNil() {
		options.Heuristic = p.bindHeuristic("heuristic", function)
	}
	isPartOfWritten := w.written != nil && w.written.isOwnCall()
	result := nested(w, func() (Result, error) {
		if isPartOfWritten {
			return w.written.solve(p, options)
		}
		return search.Solve(f.Context(), p, options)
	})
	if w.isSubmission && result.Status == search.Solved {
		w.expansions -= int64(len(result.Actions)) // The engine replays a plan to verify it, which is no searching.
	}
	return p.resultForLua(f, result)
}

func (p *Problem) resultForLua(f *vm.Frame, result Result) vm.Value {
	w, t := p.world, f.NewTable(0)
	f.SetField(t, "status", vm.Text(string(result.Status)))
	f.SetField(t, "expanded", vm.Number(float64(result.Expanded)))
	f.SetField(t, "generated", vm.Number(float64(result.Generated)))
	nameOf := func(assumption search.Assumption) vm.Value { return vm.Text(string(assumption)) }
	f.SetField(t, "assumes", pac.ListOf(w.rt, result.Assumes, nameOf))
	if result.HasBound && p.isMaximizing {
		f.SetField(t, "upperBound", vm.Number(result.UpperBound))
	} else if result.HasBound {
		f.SetField(t, "lowerBound", vm.Number(result.LowerBound))
	}
	if result.Status == search.Solved {
		f.SetField(t, "guarantee", vm.Text(string(result.Guarantee)))
		f.SetField(t, "cost", vm.Number(result.Cost))
		f.SetField(t, "actions", pac.ListOf(w.rt, result.Actions, w.unpackPlain))
		f.SetField(t, "states", pac.ListOf(w.rt, result.States, p.unpack))
	} else if result.Closest != nil {
		f.SetField(t, "closest", p.unpack(result.Closest.State))
	}
	if result.ToClosest != nil {
		f.SetField(t, "closestActions", pac.ListOf(w.rt, result.ToClosest.Actions, w.unpackPlain))
	}
	if result.Limit != "" {
		f.SetField(t, "limit", vm.Text(string(result.Limit)))
	}
	if result.Plans != nil {
		actionsOf := func(plan search.Plan[Value, Value]) vm.Value { return pac.ListOf(w.rt, plan.Actions, w.unpackPlain) }
		costOf := func(plan search.Plan[Value, Value]) vm.Value { return vm.Number(plan.Cost) }
		f.SetField(t, "plans", pac.ListOf(w.rt, result.Plans, actionsOf))
		f.SetField(t, "planCosts", pac.ListOf(w.rt, result.Plans, costOf))
	}
	if result.PlanCount != nil {
		f.SetField(t, "planCount", nearestNumber(result.PlanCount))
	}
	if result.OnBestPlans != nil {
		f.SetField(t, "onBestPlans", pac.ListOf(w.rt, result.OnBestPlans, p.unpack))
	}
	return t.Value()
}
