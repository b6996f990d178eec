package luabind

import (
	"context"
	"errors"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// A written search is a function of the script that makes a plan itself: getPlan, or one named <name>Search. It runs
// as a task, so that the stepper can pause it.

// engine answers a written search. It is a [search.CustomRun], or else a referee that judges each step.
type engine interface {
	Context() context.Context
	HasStopped() bool
	ShouldPause() bool
	Starts() []Value
	IsGoalState(state Value) bool
	GetSuccessors(state Value) []Successor
	Estimate(state Value) float64
	Solve(ctx context.Context, problem search.SearchProblem[Value, Value], options SearchOptions) (Result, error)
	Adopt(actions []Value) error
}

var errStopped = errors.New("the search has stopped")

// writtenRun is one call of a written search.
type writtenRun struct {
	callback
	problem *Problem
	engine  engine
	// nesting is the world's when the run began. isAsking is set while the engine works for it.
	nesting  int
	isAsking bool
	// handed has the one Lua value of each state, and originals the state that each of its tables was made from.
	handed    map[Value]vm.Value
	originals map[*vm.Table]Value
}

func (p *Problem) asAlgorithm(function callback) search.Custom[Value, Value] {
	return func(run *search.CustomRun[Value, Value]) func() (bool, error) { return p.startWritten(function, run) }
}

// startWritten prepares a run, as a [search.Custom] does.
func (p *Problem) startWritten(function callback, e engine) (resume func() (hasEnded bool, err error)) {
	w := p.world
	r := &writtenRun{
		callback: function, problem: p.copy(), engine: e, nesting: w.nesting,
		handed: map[Value]vm.Value{}, originals: map[*vm.Table]Value{},
	}
	var task *vm.Coroutine
	return func() (hasEnded bool, err error) {
		defer w.rt.Watch(e.Context())()
		outer := w.written
		w.written = r
		defer func() { w.written = outer }()
		raised := w.rt.Protect(func() {
			var arguments []vm.Value
			if task == nil {
				task = w.rt.NewTask(function.function)
				arguments = r.arguments()
			}
			var result vm.Value
			result, hasEnded = w.rt.ResumeTask(task, arguments)
			if hasEnded {
				r.adopt(w.rt.First(result))
			}
		})
		if raised == nil || (errors.Is(raised, errStopped) && e.Context().Err() == nil) {
			return hasEnded, nil
		}
		return true, w.scriptError(raised, function.name, Value{})
	}
}

// arguments are the problem and the heuristic.
func (r *writtenRun) arguments() []vm.Value {
	rt := r.problem.world.rt
	problem := r.problem.table()
	writtenMethods.Install(rt, problem, r, r.problem.methodCaptures()...)
	return []vm.Value{problem.Value(), rt.Func("heuristic", r.estimate)}
}

func (r *writtenRun) adopt(returned vm.Value) {
	if !returned.Truthy() {
		return
	}
	actions := []Value{}
	for _, item := range r.problem.list(&r.callback, returned, "actions") {
		actions = append(actions, r.problem.packAction(&r.callback, item))
	}
	err := ask(r, func() error { return r.engine.Adopt(actions) })
	if err != nil {
		r.reject(err, "%v", err)
	}
}

// isOwnCall reports whether the search's own Lua is running, and not a callback or a search that it has begun.
func (r *writtenRun) isOwnCall() bool {
	w := r.problem.world
	return w.written == r && !r.isAsking && w.nesting == r.nesting
}

// ask puts a question to the engine, and ends the run if that has stopped.
func ask[T any](r *writtenRun, question func() T) T {
	wasAsking := r.isAsking
	r.isAsking = true
	answer := question()
	r.isAsking = wasAsking
	if r.engine.HasStopped() {
		r.problem.world.rt.Halt(errStopped)
	}
	return answer
}

var writtenMethods = pac.Methods[*writtenRun]{
	ByName: map[string]writtenMethod{
		"getCostOfActions": (*writtenRun).costOfActions,
		"getStartState":    ifOwnCall("getStartState", (*writtenRun).startState),
		"getSuccessors":    ifOwnCall("getSuccessors", (*writtenRun).successors),
		"isGoalState":      ifOwnCall("isGoalState", (*writtenRun).isGoal),
	},
	Clone:         func(r *writtenRun) *writtenRun { return &writtenRun{problem: r.problem.clone()} },
	AreUndigested: true,
}

type writtenMethod = func(*writtenRun, *vm.Frame) vm.Value

// ifOwnCall leaves any other call to the method that a heuristic's problem has, which counts nothing.
func ifOwnCall(name string, method writtenMethod) writtenMethod {
	return func(r *writtenRun, f *vm.Frame) vm.Value {
		if r.isOwnCall() {
			return method(r, f)
		}
		return problemMethods.ByName[name](r.problem, f)
	}
}

func (r *writtenRun) startState(*vm.Frame) vm.Value {
	starts := r.engine.Starts()
	if len(starts) == 0 {
		return vm.Nil
	}
	return r.hand(starts[0])
}

func (r *writtenRun) isGoal(f *vm.Frame) vm.Value {
	state := r.stateArg(f)
	return vm.Bool(ask(r, func() bool { return r.engine.IsGoalState(state) }))
}

func (r *writtenRun) successors(f *vm.Frame) vm.Value {
	state := r.stateArg(f)
	if r.engine.ShouldPause() {
		f.PauseTask()
	}
	steps := ask(r, func() []Successor { return r.engine.GetSuccessors(state) })
	return r.problem.world.stepsForLua(steps, r.hand)
}

// costOfActions counts no expansion, so it goes past the engine to the problem. A referee's problem is its graph.
func (r *writtenRun) costOfActions(f *vm.Frame) vm.Value {
	game, isRefereed := r.engine.(*refereedRun)
	if !isRefereed {
		return problemMethods.ByName["getCostOfActions"](r.problem, f)
	}
	f.OutsideReads++
	return vm.Number(game.CostOf(spelled(r.problem.actionsArg(f))))
}

func (r *writtenRun) estimate(f *vm.Frame) vm.Value {
	if r.problem.world.written == nil {
		f.Fail("this heuristic belongs to a search that is not running")
	}
	f.OutsideReads++
	state := r.stateArg(f)
	return vm.Number(ask(r, func() float64 { return r.engine.Estimate(state) }))
}

// solve runs a pac.solve of the search's own as a part of it.
func (r *writtenRun) solve(p *Problem, options SearchOptions) (result Result, err error) {
	result = ask(r, func() Result {
		result, err = r.engine.Solve(p.world.rt.Context(), p, options)
		return result
	})
	return result, err
}

// hand gives equal states as one value, so that Lua's == and keys, which go by identity, go by value.
func (r *writtenRun) hand(state Value) vm.Value {
	value, isKnown := r.handed[state]
	if isKnown {
		return value
	}
	value = r.problem.unpack(state)
	r.problem.world.rt.Keep(value)
	r.handed[state] = value
	if value.Table() != nil {
		r.originals[value.Table()] = state
	}
	return value
}

func (r *writtenRun) stateArg(f *vm.Frame) Value {
	original, wasHanded := r.originals[f.Arg(1).Table()]
	if !wasHanded {
		return r.problem.stateArg(f, 1)
	}
	now, fault := r.problem.world.codec.StateBytes(f.Arg(1))
	if fault != nil || string(now) != original.packed {
		const format = "the state %s has been changed since the problem gave it; keep a parent, a cost or a mark in " +
			"a table of your own, as in parent[state] = ..."
		f.Fail(format, pac.Abridged(original.String()))
	}
	return original
}
