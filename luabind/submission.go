package luabind

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// submission is heuristics in a sandboxed world of their own. Only packed values pass between that and the script's.
type submission struct {
	// problem belongs to the submission's world. Its callbacks ask the script's problem.
	problem *Problem
	loadErr error
}

// loadSubmission follows the loading of the script. It fails only if ctx ends.
func (p *Problem) loadSubmission(ctx context.Context) error {
	given := p.world.options
	options := Options{Layout: cmp.Or(p.Layout(), given.Layout), OptionalParams: map[string]string{}}
	options.MaxMemory = given.MaxMemory
	maps.Copy(options.OptionalParams, given.OptionalParams)
	maps.Copy(options.OptionalParams, given.Params)
	w := newWorld(given.Submission, options)
	w.isSubmission = true
	w.main = p.proxyIn(w)
	err := w.protect(ctx, func() {
		if options.Layout != nil { // So that problem.layout is there without being asked for.
			w.rt.Call(w.global("pac").Table().Field("layout"))
		}
		w.run(given.Submission)
	})
	p.submission = &submission{problem: w.main, loadErr: err}
	if ctx.Err() != nil {
		return err
	}
	w.warnOfLikelyMistakes()
	for _, name := range hookNames(anyRole) {
		if slices.Contains(given.Submission.chunk.Definitions, name) && !w.global(name).IsNil() {
			const why = "a submission cannot change the problem"
			w.warn(fmt.Sprintf("%s defines %s, which is ignored: %s", w.name(), name, why))
		}
	}
	p.warnOfHiddenGlobals(w, given.Submission)
	return nil
}

// warnOfHiddenGlobals names the script's globals that a submission reads, and that are nil in its own world.
func (p *Problem) warnOfHiddenGlobals(own *world, submitted *Script) {
	chunk := submitted.chunk
	for _, name := range slices.Sorted(maps.Keys(chunk.Reads)) {
		if p.world.global(name).IsNil() || !own.global(name).IsNil() || slices.Contains(chunk.Definitions, name) {
			continue
		}
		isRelayed := func(h hook) bool { return h.String() == name && hookTable[h].relay != nil }
		if slices.ContainsFunc(hooksThat(anyRole), isRelayed) {
			const format = "%s uses the global %s, which a submission cannot see; write problem.%[2]s, " +
				"where problem is the heuristic's second argument"
			own.warn(fmt.Sprintf(format, own.name(), name))
		} else {
			own.warn(fmt.Sprintf("%s uses the global %s, which a submission cannot see", own.name(), name))
		}
	}
}

// SubmissionExpansions counts the states that [Options.Submission] has expanded since it began to load: through its
// problem argument, pac.solve, pac.costs, pac.relaxed or pac.patternDatabase.
func (p *Problem) SubmissionExpansions() int64 {
	if p.submission == nil {
		return 0
	}
	return p.submission.problem.world.expansions
}

// countExpansion counts once for a callback that hands its state on to another.
func (w *world) countExpansion() (end func()) {
	before := w.expansions
	return func() { w.expansions = max(w.expansions, before+1) }
}

// heuristic makes any fault of the submission that of the heuristic. Were it an error in loading, fuzzing would skip
// the instance, and a submission could choose what it is tried on.
func (s *submission) heuristic(name string) search.Heuristic[Value] {
	short := strings.TrimSuffix(name, heuristicSuffix)
	if s.loadErr != nil {
		return &brokenHeuristic{name: short, fault: s.loadErr, err: s.loadErr}
	}
	if short == nullHeuristic {
		return nil
	}
	h, _ := s.problem.findHeuristic(name)
	if h != nil {
		return h
	}
	wanted := short + heuristicSuffix
	if short == "" || short == "heuristic" {
		wanted = "heuristic"
	}
	fault := fmt.Errorf("%s must define the global function %s(state, problem)", s.problem.world.name(), wanted)
	if others := s.problem.Heuristics(); others != nil {
		fault = fmt.Errorf("%w; its heuristics are %s", fault, strings.Join(others, ", "))
	}
	return &brokenHeuristic{name: short, fault: fault, err: fault}
}

// brokenHeuristic has failed from the start, and fails again whenever it is asked.
type brokenHeuristic struct {
	name       string
	fault, err error
}

func (h *brokenHeuristic) String() string { return h.name }

func (h *brokenHeuristic) Err() error { return h.err }

func (h *brokenHeuristic) Begin(context.Context) (end func()) {
	h.err = nil
	return func() {}
}

func (h *brokenHeuristic) Estimate(Value) float64 {
	h.err = h.fault
	return math.NaN()
}

// proxyIn is a problem in another world that answers as this one does, and holds nothing of it that Lua can reach.
func (p *Problem) proxyIn(w *world) *Problem {
	proxy := newProblem(w)
	proxy.isMaximizing = p.isMaximizing
	for h, row := range hookTable {
		if row.relay == nil || !p.defines(hook(h)) {
			continue
		}
		run := stdlib.Undigested(func(f *vm.Frame) vm.Value {
			original := p.copy() // A search may be holding the successors of p.
			defer original.Begin(f.Context())()
			result := row.relay(relay{f, proxy, original})
			if original.err != nil {
				f.FailWith(original.err)
			}
			return result
		})
		proxy.hooks[h].function = w.rt.NewBuiltin(&vm.Builtin{Name: row.name, Run: run})
		w.rt.Keep(proxy.hooks[h].function)
	}
	return proxy
}

// relay is one call from a proxy to the original problem.
type relay struct {
	*vm.Frame
	proxy, original *Problem
}

func (r relay) startState() vm.Value  { return r.proxy.unpack(r.original.GetStartState()) }
func (r relay) startStates() vm.Value { return r.states(r.original.GetStartStates()) }
func (r relay) goalStates() vm.Value  { return r.states(r.original.GetGoalStates()) }
func (r relay) isGoal() vm.Value      { return vm.Bool(r.original.IsGoalState(r.state())) }
func (r relay) successors() vm.Value  { return r.proxy.stepsForLua(r.original.GetSuccessors(r.state())) }
func (r relay) predecessors() vm.Value {
	return r.proxy.stepsForLua(r.original.GetPredecessors(r.state()))
}

func (r relay) state() Value { return r.proxy.stateArg(r.Frame, 1) }

func (r relay) states(states []Value) vm.Value { return pac.ListOf(r.Runtime, states, r.proxy.unpack) }
