package luabind

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/patterndb"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// database is what stands behind a function from pac.patternDatabase, which captures the two callbacks.
type database struct{ keptTable }

// patternDatabase is pac.patternDatabase.
func (w *world) patternDatabase(f *vm.Frame) vm.Value {
	if err := w.checkKeys(f.TableArg(1), "the table", "getGoalStates", "getPredecessors"); err != nil {
		f.BadArg(1, err.Error())
	}
	goals, predecessors := f.TableArg(1).Field("getGoalStates"), f.TableArg(1).Field("getPredecessors")
	if goals.Function() == nil || predecessors.Function() == nil {
		f.BadArg(1, "it needs the functions getGoalStates and getPredecessors")
	}
	d := &database{keptTable{world: w}}
	return f.NewBuiltin(d.builtin(), goals, predecessors)
}

func (d *database) builtin() *vm.Builtin {
	clone := func(c *vm.Cloner) *vm.Builtin { return (&database{d.clone(c)}).builtin() }
	builtin := &vm.Builtin{Name: "patternDatabase", Run: d.distance, Clone: clone}
	builtin.Quick[1] = d.quickDistance
	return builtin
}

func (d *database) quickDistance(_ *vm.Runtime, state, _, _ vm.Value) vm.Value {
	n, isNumber := state.Number()
	isPlain := d.isCurrent() && d.table.IsDense() && !d.table.HasReadOutside
	if !isNumber || math.IsNaN(n) || !isPlain {
		return vm.Declined
	}
	return vm.Number(d.table.OfNumber(n))
}

func (d *database) distance(f *vm.Frame) vm.Value {
	table := d.use(f, d.recipe)
	return vm.Number(table.Distance(d.world.stateArg(f)))
}

func (d *database) recipe(f *vm.Frame) tableRecipe {
	goals, predecessors := f.Captures()[0], f.Captures()[1]
	return tableRecipe{
		subject: "this pattern database",
		inputs:  []vm.Value{predecessors, goals},
		build:   func() *patterndb.Table[Value] { return d.build(goals, predecessors) },
	}
}

func (d *database) build(goals, predecessors vm.Value) *patterndb.Table[Value] {
	w := d.world
	backward := newProblem(w)
	backward.tabulator = "a pattern database"
	backward.hooks[getStartStates] = callback{name: getGoalStates.String(), function: goals}
	backward.hooks[getSuccessors] = callback{name: getPredecessors.String(), function: predecessors}
	explore := func() (*search.CostTable[Value], error) {
		return search.Costs(w.rt.Context(), backward, w.tableOptions())
	}
	return patterndb.New(nested(w, explore))
}
