package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// hook is a global function that a script may define for pacrepl to call. To add one, give it a constant and a row
// here, and call it where it is needed. Binding, forks, digests, warnings, pac.solve and the prompt follow the row.
type hook int

const (
	getStartState hook = iota
	getStartStates
	isGoalState
	getSuccessors
	getGoalStates
	getPredecessors
	getStateKey
	getDominance
	getPlan
	formatState
	getPosition
	getMarks
	randomInstance
	hookCount
)

// role is what a hook is for. Roles combine as a set.
type role uint8

const (
	// definesGraph hooks decide the states, steps and goals, so a kept space is filed under their digest.
	definesGraph role = 1 << iota
	// reversesGraph hooks give the same graph from its goals.
	reversesGraph
	// prunes hooks hold only for the script's own steps and goals. pac.solve drops them when it is given others.
	prunes
	plans
	draws
	makesInstances

	// definesProblem hooks tell one problem from another, and may be given to pac.solve and pac.costs.
	definesProblem = definesGraph | reversesGraph
	anyRole        = ^role(0)
)

var hookTable = [hookCount]struct {
	name string
	role role
	// relay answers a submission's call of the hook. If it is nil, a submission does not see the hook.
	relay func(relay) vm.Value
}{
	getStartState:   {"getStartState", definesGraph, relay.startState},
	getStartStates:  {"getStartStates", definesGraph, relay.startStates},
	isGoalState:     {"isGoalState", definesGraph, relay.isGoal},
	getSuccessors:   {"getSuccessors", definesGraph, relay.successors},
	getGoalStates:   {"getGoalStates", reversesGraph, relay.goalStates},
	getPredecessors: {"getPredecessors", reversesGraph, relay.predecessors},
	getStateKey:     {"getStateKey", prunes, nil},
	getDominance:    {"getDominance", prunes, nil},
	getPlan:         {"getPlan", plans, nil},
	formatState:     {"formatState", draws, nil},
	getPosition:     {"getPosition", draws, nil},
	getMarks:        {"getMarks", draws, nil},
	randomInstance:  {"randomInstance", makesInstances, nil},
}

func (h hook) String() string { return hookTable[h].name }

// hooksThat lists the hooks that have one of some roles.
func hooksThat(roles role) (hooks []hook) {
	for h := range hookCount {
		if hookTable[h].role&roles != 0 {
			hooks = append(hooks, h)
		}
	}
	return hooks
}

func hookNames(roles role) (names []string) {
	for _, h := range hooksThat(roles) {
		names = append(names, h.String())
	}
	return names
}

func (p *Problem) defines(h hook) bool { return p.hooks[h].isDefined() }

// functionsOf has nil for each hook that the problem lacks.
func (p *Problem) functionsOf(roles role) (functions []vm.Value) {
	for _, h := range hooksThat(roles) {
		functions = append(functions, p.hooks[h].function)
	}
	return functions
}

// newProblem has no hook defined.
func newProblem(w *world) *Problem {
	p := &Problem{world: w, classes: new(packed.Classes)}
	for h := range hookCount {
		p.hooks[h] = callback{name: h.String(), function: vm.Nil}
	}
	return p
}

func (p *Problem) bindGlobals() {
	for h := range hookCount {
		p.hooks[h] = callback{name: h.String(), function: p.world.global(h.String())}
	}
	p.isMaximizing = p.world.setting("objective") == maximize
}
