package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// forkCallBytes is how much one call may allocate in a fork that then holds as much. Such a call is left to the
// original, since its state may be one that the search never takes.
const forkCallBytes = 16 << 20

func renewForkBudget(rt *vm.Runtime) { rt.LimitMemory(forkCallBytes) }

// forkedProblem, forkedRelaxation and forkedHeuristic give each call of a fork its budget.
type (
	forkedProblem    struct{ *Problem }
	forkedRelaxation struct{ *relaxedProblem }
	forkedHeuristic  struct{ *heuristic }
)

func (p forkedProblem) IsGoalState(state Value) bool {
	renewForkBudget(p.world.rt)
	return p.Problem.IsGoalState(state)
}

func (p forkedProblem) GetSuccessors(state Value) []Successor {
	renewForkBudget(p.world.rt)
	return p.Problem.GetSuccessors(state)
}

func (p forkedProblem) GetPredecessors(state Value) []Successor {
	renewForkBudget(p.world.rt)
	return p.Problem.GetPredecessors(state)
}

func (p forkedProblem) Traits() search.Traits[Value] {
	traits := p.Problem.Traits()
	if traits.Key != nil {
		traits.Key = func(state Value) Value {
			renewForkBudget(p.world.rt)
			return p.keyOf(state)
		}
	}
	if traits.Dominance != nil {
		traits.Dominance = func(state Value) (Value, []float64) {
			renewForkBudget(p.world.rt)
			return p.dominanceOf(state)
		}
	}
	return traits
}

func (r forkedRelaxation) IsGoalState(state Value) bool {
	renewForkBudget(r.problem.world.rt)
	return r.relaxedProblem.IsGoalState(state)
}

func (r forkedRelaxation) GetSuccessors(state Value) []Successor {
	renewForkBudget(r.problem.world.rt)
	return r.relaxedProblem.GetSuccessors(state)
}

func (h forkedHeuristic) Estimate(state Value) float64 {
	renewForkBudget(h.problem.world.rt)
	return h.heuristic.Estimate(state)
}
