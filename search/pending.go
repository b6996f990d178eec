package search

import (
	"math"
	"reflect"
)

// Assumption names something that a script asserts, and that a claim may rest on.
type Assumption string

// The names are those that a script gives them.
const (
	AssumesHeuristic Assumption = "heuristic"
	AssumesKey       Assumption = "getStateKey"
	AssumesDominance Assumption = "getDominance"
)

// Rank is a state's place in a frontier. Ranks compare item by item, and of equals the first queued is taken first.
type Rank [3]float64

// TakesWeight reports whether the algorithm takes Options.Weight.
func (a Algorithm) TakesWeight() bool { return a == WeightedAStar }

// TakesWidth reports whether the algorithm takes Options.Width.
func (a Algorithm) TakesWidth() bool { return a == Beam }

// Guarantee is the most that the algorithm promises of a plan.
func (a Algorithm) Guarantee() Guarantee {
	switch a {
	case UCS, Bidirectional:
		return Optimal
	case AStar, IDAStar, DFBnB, Anytime:
		return OptimalIfAdmissible
	case BFS, IDDFS:
		return FewestSteps
	case WeightedAStar:
		return Bounded
	default:
		return NoGuarantee
	}
}

func (t *Traits[S]) prefers(a, b float64) bool { return t.loss(a) < t.loss(b) }

func isNeverTaken(cost float64) bool { return math.IsInf(cost, 0) }

func isSameAction[A any](a, b A) bool { return reflect.DeepEqual(a, b) }

func startsOf[S comparable, A any](problem SearchProblem[S, A]) []S {
	many, hasMany := problem.(MultiStart[S])
	if hasMany {
		return many.GetStartStates()
	}
	return []S{problem.GetStartState()}
}
