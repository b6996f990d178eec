package luabind

import (
	"fmt"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/patterndb"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// defaultRelaxedNodes takes a few seconds with successors of ordinary speed.
const defaultRelaxedNodes = 100_000

// These index the captures of a function from pac.relaxed. All but the last are the fields that it was given.
const (
	capturedSimplify = iota
	capturedSuccessors
	capturedGoalTest
	capturedCost
	capturedMaxNodes
	capturedGlobals
)

var relaxedFields = []string{"simplify", "getSuccessors", "isGoalState", "cost", "maxNodes"}

// relaxation is what stands behind a function from pac.relaxed.
//
// No table grows once it is built, so an estimate depends only on the state and on where the search began.
type relaxation struct {
	world *world
	// usual is explored from the script's starts. other is from otherStarts, for a search that begins outside usual.
	usual, other keptTable
	otherStarts  []Value
	// isCovered says whether askedTable holds all of askedStarts, the latest that covers was asked about.
	isCovered   bool
	askedStarts []Value
	askedTable  *search.GoalTable[Value]
	// reported is the latest table whose shortcomings were warned of.
	reported *search.GoalTable[Value]
}

// relaxed is pac.relaxed.
func (w *world) relaxed(f *vm.Frame) vm.Value {
	if err := w.checkKeys(f.TableArg(1), "the table", relaxedFields...); err != nil {
		f.BadArg(1, err.Error())
	}
	if len(f.Args) > 1 {
		f.BadArg(2, "it takes one table")
	}
	given := request{f, w}
	var captures []vm.Value
	for _, name := range relaxedFields[:capturedMaxNodes] {
		captures = append(captures, given.typed(name, vm.TypeFunction))
	}
	if captures[capturedSimplify].IsNil() {
		f.BadArg(1, "it needs the function simplify")
	}
	maxNodes := given.typed("maxNodes", vm.TypeNumber)
	n, isGiven := maxNodes.Number()
	if isGiven && (n < 1 || n != math.Trunc(n)) {
		f.Fail("bad 'maxNodes' for 'relaxed' (it must be a whole number above 0)")
	}
	captures = append(captures, maxNodes, w.globalsOfRelaxation(captures))
	r := &relaxation{world: w, usual: keptTable{world: w}, other: keptTable{world: w}}
	return f.NewBuiltin(r.builtin(), captures...)
}

// globalsOfRelaxation is a Lua function that names the globals which a build reads. As a capture, it makes them part
// of what the look-up function reaches, for watchers and fingerprints, even if they are defined later.
func (w *world) globalsOfRelaxation(captures []vm.Value) vm.Value {
	source := "return defaults, getStartState, getStartStates"
	for _, field := range []int{capturedSuccessors, capturedGoalTest} {
		if captures[field].IsNil() {
			source += ", " + relaxedFields[field]
		}
	}
	chunk, err := syntax.Parse("pac.relaxed", source)
	if err != nil {
		w.rt.FailWith(err)
	}
	return w.rt.Load(chunk)
}

func (r *relaxation) builtin() *vm.Builtin {
	return &vm.Builtin{Name: "relaxed", Run: r.estimate, Clone: r.clone}
}

func (r *relaxation) clone(c *vm.Cloner) *vm.Builtin {
	clone := *r
	clone.world = r.world.cloning.world
	clone.usual, clone.other = r.usual.clone(c), r.other.clone(c)
	return clone.builtin()
}

func (r *relaxation) estimate(f *vm.Frame) vm.Value {
	if f.Arg(1).IsNil() {
		f.BadArg(1, "state expected, got nil")
	}
	w := r.world
	table := r.usual.use(f, r.usualRecipe).Relaxed
	simple := r.simplified(f, f.Arg(1))
	switch {
	case w.estimating != nil && !r.covers(f, table, w.estimating):
		table = r.tableFrom(f, w.estimating, w.estimating.searchStarts)
	case !f.InCallback() && table.Limit == "" && !table.Holds(simple):
		p := newProblem(w)
		table = r.tableFrom(f, p, []Value{p.stateArg(f, 1)})
	}
	if table != r.reported {
		r.report(f, table)
	}
	return vm.Number(table.Estimate(simple))
}

func (r *relaxation) simplified(f *vm.Frame, state vm.Value) Value {
	simplify := f.Captures()[capturedSimplify]
	simple := f.First(f.Call(simplify, state))
	bytes, fault := r.world.codec.StateBytes(simple)
	if fault != nil {
		c := callback{name: "simplify", function: simplify}
		c.reject(nil, "returned a state that cannot be used: %s", fault.Describe("state"))
	}
	return Value{string(bytes)}
}

// covers reports whether the usual table holds every start of the search that p belongs to.
func (r *relaxation) covers(f *vm.Frame, usual *search.GoalTable[Value], p *Problem) bool {
	starts := p.searchStarts
	if starts == nil {
		return true
	}
	if r.askedTable != usual || !slices.Equal(starts, r.askedStarts) {
		isOutside := func(start Value) bool { return !usual.Holds(r.simplified(f, p.unpack(start))) }
		r.isCovered = !slices.ContainsFunc(starts, isOutside)
		r.askedStarts, r.askedTable = starts, usual
	}
	return r.isCovered
}

// tableFrom is the table that is explored from some states of p.
func (r *relaxation) tableFrom(f *vm.Frame, p *Problem, starts []Value) *search.GoalTable[Value] {
	if !slices.Equal(starts, r.otherStarts) {
		r.otherStarts, r.other.table, r.other.rebuilds = starts, nil, 0
	}
	f.OutsideReads++ // No fingerprint of the caller holds the starts.
	recipe := func(f *vm.Frame) tableRecipe {
		var states []vm.Value
		for _, start := range starts {
			states = append(states, p.unpack(start))
		}
		return r.recipe(f, states)
	}
	return r.other.use(f, recipe).Relaxed
}

func (r *relaxation) usualRecipe(f *vm.Frame) tableRecipe { return r.recipe(f, nil) }

// recipe takes the script's starts if it is given none.
func (r *relaxation) recipe(f *vm.Frame, starts []vm.Value) tableRecipe {
	w, captures := r.world, f.Captures()
	relaxed := w.newRelaxedProblem(captures)
	p := relaxed.problem
	for _, start := range starts {
		relaxed.starts = append(relaxed.starts, p.packState(&relaxed.simplify, start))
	}
	options := w.tableOptions()
	options.MaxNodes = defaultRelaxedNodes
	if n, isGiven := captures[capturedMaxNodes].Number(); isGiven {
		options.MaxNodes = int64(min(n, 1<<62))
	}
	explore := func() (*search.GoalTable[Value], error) { return search.CostsToGoal(f.Context(), relaxed, options) }
	settings := []vm.Value{
		captures[capturedSimplify], captures[capturedCost], captures[capturedMaxNodes], vm.Bool(p.isMaximizing),
	}
	return tableRecipe{
		subject: "this relaxed problem",
		inputs:  slices.Concat(settings, p.functionsOf(definesGraph), starts),
		build:   func() *patterndb.Table[Value] { return &patterndb.Table[Value]{Relaxed: nested(w, explore)} },
	}
}

// newRelaxedProblem takes from the script whatever the captures leave out.
func (w *world) newRelaxedProblem(captures []vm.Value) *relaxedProblem {
	p := newProblem(w)
	for _, h := range hooksThat(definesGraph) {
		p.hooks[h].function = w.rt.Globals.Field(h.String())
	}
	p.isMaximizing = w.setting("objective") == maximize
	if w.isSubmission {
		p.hooks, p.isMaximizing = w.main.hooks, w.main.isMaximizing
	}
	if !captures[capturedSuccessors].IsNil() {
		p.hooks[getSuccessors].function = captures[capturedSuccessors]
	}
	if !captures[capturedGoalTest].IsNil() {
		p.hooks[isGoalState].function = captures[capturedGoalTest]
	}
	return &relaxedProblem{
		problem:  p,
		simplify: callback{name: "simplify", function: captures[capturedSimplify]},
		cost:     callback{name: "cost", function: captures[capturedCost]},
	}
}

// report warns of a table that says less than the script's author would expect.
func (r *relaxation) report(f *vm.Frame, table *search.GoalTable[Value]) {
	at := f.Captures()[capturedSimplify].Definition().Prefix()
	switch {
	case table.HasRewardCycle:
		r.world.warn(at + "this relaxed problem has a cycle that gains reward, so its estimates are math.huge")
	case table.Limit != "" && f.Captures()[capturedMaxNodes].IsNil():
		const format = "%sthis relaxed problem has more than %d states, so its estimates are weaker; " +
			"simplify more, or give maxNodes"
		r.world.warn(fmt.Sprintf(format, at, defaultRelaxedNodes))
	}
	r.reported = table
}
