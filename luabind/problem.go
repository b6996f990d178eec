package luabind

import (
	"context"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// SearchOptions, Successor and Result are package search's types, for Lua values.
type (
	SearchOptions = search.Options[Value, Value]
	Successor     = search.Successor[Value, Value]
	Result        = search.Result[Value, Value]
)

// Problem is a loaded script. It is a [search.SearchProblem], and also
// [search.MultiStart], [search.Reversible], [search.Described], [search.Concurrent] and
// [search.Fallible]: after a
// callback fails, each returns nothing and Err says why, until the next Begin.
type Problem struct {
	world        *world
	hooks        [hookCount]callback
	isMaximizing bool
	// tabulator, if set, names what is making a table of least costs from the problem.
	tabulator string
	classes   *packed.Classes
	// steps and resources are refilled by each call that returns them.
	steps     []Successor
	resources []float64
	// successors are the tables among the states of steps.
	successors []*vm.Table
	err        error
	// start, if set, replaces getStartState.
	start Value
	// searchStarts are all the starts of a search that was given its own. Only a heuristic's problem needs them.
	searchStarts []Value
	// impurities counts the calls of its callbacks that had an effect, or read more than a fingerprint holds.
	impurities int
	// metatableSources are the states among whose successors classes found a new metatable.
	metatableSources []Value
	// defaults is the table of that name, as the latest file to be run left it.
	defaults *vm.Table
	// submission, if set, has the heuristics.
	submission *submission
}

// copy is the same problem, for use while a search holds this one's successors.
func (p *Problem) copy() *Problem {
	return &Problem{
		world: p.world, hooks: p.hooks, isMaximizing: p.isMaximizing,
		classes: p.classes, start: p.start, searchStarts: p.searchStarts, submission: p.submission,
	}
}

// From is the same problem in the same runtime, with start as its only start state. Heuristics that are taken from
// it see that start too. It needs no Close of its own.
func (p *Problem) From(start Value) *Problem {
	moved := p.copy()
	moved.start = start
	moved.searchStarts = []Value{start}
	return moved
}

// Close ends the script's coroutines. The problem must not be used afterwards.
func (p *Problem) Close() {
	p.world.rt.Close()
	p.world.host.Close()
	if p.submission != nil {
		p.submission.problem.Close()
	}
}

// Begin clears Err, and makes the script obey ctx until end is called. A search does this itself.
func (p *Problem) Begin(ctx context.Context) (end func()) {
	p.err = nil
	endRecord := p.world.effects.Begin()
	endWatch := p.world.rt.Watch(ctx)
	return func() {
		endWatch()
		endRecord()
	}
}

// Err is the first failure of a callback since Begin.
func (p *Problem) Err() error { return p.err }

// Layout is the one that the script asked for, or nil.
func (p *Problem) Layout() *layouts.Layout { return p.world.pac.Layout() }

// Warnings are the likely mistakes seen in the script so far.
func (p *Problem) Warnings() []string {
	if p.submission != nil {
		return slices.Concat(p.world.warnings, p.submission.problem.Warnings())
	}
	return slices.Clone(p.world.warnings)
}

// GetStartState calls getStartState, or takes the first of getStartStates.
func (p *Problem) GetStartState() (state Value) {
	switch {
	case p.start != Value{}:
		return p.start
	case p.defines(getStartStates) && !p.defines(getStartState):
		if starts := p.GetStartStates(); len(starts) > 0 {
			return starts[0]
		}
	default:
		c := &p.hooks[getStartState]
		p.call(c, Value{}, func(result vm.Value) { state = p.packState(c, p.world.rt.First(result)) })
	}
	return state
}

// GetStartStates calls getStartStates if the script has it, and else getStartState.
func (p *Problem) GetStartStates() []Value {
	if p.start != (Value{}) || !p.defines(getStartStates) {
		return []Value{p.GetStartState()}
	}
	return p.states(&p.hooks[getStartStates])
}

// GetGoalStates calls getGoalStates.
func (p *Problem) GetGoalStates() []Value { return p.states(&p.hooks[getGoalStates]) }

func (p *Problem) states(c *callback) (states []Value) {
	p.call(c, Value{}, func(result vm.Value) {
		for _, item := range p.list(c, result, "states") {
			states = append(states, p.packState(c, item))
		}
	})
	return states
}

// IsGoalState calls isGoalState.
func (p *Problem) IsGoalState(state Value) (isGoal bool) {
	p.call(&p.hooks[isGoalState], state, func(result vm.Value) {
		answer := p.world.rt.First(result)
		if isGoal = answer.Truthy(); isGoal && vm.RawEqual(answer, vm.Int(0)) {
			p.hooks[isGoalState].reject(nil, "returned 0, which in Lua counts as true; return true or false")
		}
	})
	return isGoal
}

// GetSuccessors calls getSuccessors. The next call reuses the slice.
func (p *Problem) GetSuccessors(state Value) []Successor {
	const mostSources = 256
	version := p.classes.Version
	steps := p.stepsOf(&p.hooks[getSuccessors], state)
	if p.classes.Version != version && len(p.metatableSources) < mostSources {
		p.metatableSources = append(p.metatableSources, Value{strings.Clone(state.packed)})
	}
	return steps
}

// GetPredecessors calls getPredecessors. The next call reuses the slice.
func (p *Problem) GetPredecessors(state Value) []Successor {
	return p.stepsOf(&p.hooks[getPredecessors], state)
}

func (p *Problem) stepsOf(c *callback, state Value) []Successor {
	if p.world.isSubmission {
		defer p.world.countExpansion()()
	}
	wasWatching := p.world.sharesSuccessors
	p.readSteps(c, state)
	if !wasWatching && p.world.sharesSuccessors {
		p.readSteps(c, state)
	}
	if p.err != nil {
		return nil
	}
	return p.steps
}

func (p *Problem) readSteps(c *callback, state Value) {
	var seen listings
	if p.world.sharesSuccessors {
		seen = listings{}
		defer p.world.recordListings(seen)()
	}
	p.steps = p.steps[:0]
	p.call(c, state, func(result vm.Value) {
		items := p.list(c, result, p.terms().step)
		p.successors = p.successors[:0]
		for i, item := range items {
			next, action, cost, isUsual := usualStep(item)
			if !isUsual {
				p.checkIsNoBareState(c, state, item)
				next, action, cost = p.readStep(c, i, item)
			}
			if next.Table() != nil {
				p.successors = append(p.successors, next.Table())
			}
			state, known := p.packState(c, next), Value{p.world.codec.KnownAction(action)}
			if known.packed == "" {
				known = p.packAction(c, action)
			}
			p.steps = append(p.steps, Successor{State: state, Action: known, Cost: cost})
		}
		p.checkShared(c, items, seen)
	})
}

// usualStep reads a step that has all three parts, and a cost that any objective allows.
func usualStep(item vm.Value) (next, action vm.Value, cost float64, ok bool) {
	step := item.Table()
	if step == nil {
		return next, action, 0, false
	}
	parts, _, _ := step.Contents()
	if len(parts) != 3 {
		return next, action, 0, false
	}
	cost, ok = parts[2].Number()
	return parts[0], parts[1], cost, ok && cost >= 0 && !parts[0].IsNil() && !parts[1].IsNil()
}

// checkIsNoBareState refuses a list that is too long for a step, and whose first item is unlike the given state.
func (p *Problem) checkIsNoBareState(c *callback, given Value, item vm.Value) {
	list := item.Table()
	if list != nil && list.Len() > 3 && list.At(1).Table() == nil && packed.IsTable(given.packed) {
		const format = "returned %s as a step; if that is a state, put it in one, as %s"
		c.reject(nil, format, p.world.pac.Brief(item), p.terms().step)
	}
}

func (p *Problem) readStep(c *callback, index int, item vm.Value) (next, action vm.Value, cost float64) {
	step := item.Table()
	var parts []vm.Value
	if step != nil {
		parts = step.Items()
	}
	switch {
	case len(parts) < 2 || parts[0].IsNil() || parts[1].IsNil():
		shown := p.world.pac.Brief(item)
		c.reject(nil, "must return a list of %s, but item %d is %s", p.terms().step, index+1, shown)
	case len(parts) > 2 && !parts[2].IsNil():
		return parts[0], parts[1], p.amount(c, parts[2], p.terms().anAmount)
	}
	at, endedInNil := step.EndedInNil()
	if len(parts) > 2 {
		at, endedInNil = c.function.Definition(), true
	}
	if endedInNil {
		c.rejectAt(at, nil, `returned the step %s, whose %s is written but is nil; check its spelling, or add "or 1"`,
			p.world.pac.Brief(item), p.terms().amount)
	}
	hasNames := len(step.Fields()) > 0 || step.IsForeign()
	if hasNames && (!step.Field("cost").IsNil() || !step.Field("reward").IsNil()) {
		c.reject(nil, "must give the %s third, as %s, and not by name", p.terms().amount, p.terms().step)
	}
	number, isNumber := parts[1].Number()
	if isNumber && !c.isDoubted {
		p.warnOfCostAsAction(c, number)
	}
	return parts[0], parts[1], 1
}

// terms are the words in which messages speak of a step.
type terms struct{ amount, anAmount, step string }

func (p *Problem) terms() terms {
	if p.isMaximizing {
		return terms{"reward", "a reward", "{state, action, reward}"}
	}
	return terms{"cost", "a cost", "{state, action, cost}"}
}
