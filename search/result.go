package search

import (
	"context"
	"errors"
	"math/big"
	"time"
)

// Status says how a search ended.
type Status string

const (
	// Running is a search that has not ended, or that ended in an error.
	Running Status = ""
	// Solved has a plan, even if a limit then stopped the search for a better one.
	Solved Status = "solved"
	// Unsolvable ran out of states.
	Unsolvable Status = "unsolvable"
	// Limited stopped at a Limit with no plan.
	Limited Status = "limit"
	// Interrupted was cancelled with no plan.
	Interrupted Status = "interrupted"
)

// Limit names what cut work short.
type Limit string

// LimitWidth is a beam that dropped states and then ran out of them.
const (
	LimitNodes     Limit = "nodes"
	LimitTime      Limit = "time"
	LimitMemory    Limit = "memory"
	LimitCost      Limit = "cost"
	LimitWidth     Limit = "width"
	LimitInterrupt Limit = "interrupt"
)

// LimitOf says why ctx is done, and is empty if it is not.
func LimitOf(ctx context.Context) Limit {
	switch cause := context.Cause(ctx); {
	case cause == nil:
		return ""
	case errors.Is(cause, ErrMemoryLimit):
		return LimitMemory
	case errors.Is(ctx.Err(), context.DeadlineExceeded), errors.Is(cause, context.DeadlineExceeded):
		return LimitTime
	}
	return LimitInterrupt
}

// Guarantee is what is known of a plan's quality.
type Guarantee string

// Bounded means that, if the heuristic is admissible, no plan costs less than
// the result's LowerBound, or gains more than its UpperBound.
const (
	Optimal             Guarantee = "optimal"
	OptimalIfAdmissible Guarantee = "optimal-if-admissible"
	FewestSteps         Guarantee = "fewest-steps"
	Bounded             Guarantee = "bounded"
	NoGuarantee         Guarantee = "none"
)

// Assumption names something that a script asserts, and that a claim may rest on.
type Assumption string

// The names are those that a script gives them. A [Custom] algorithm that finds no plan is assumed by its own name.
const (
	AssumesHeuristic Assumption = "heuristic"
	AssumesKey       Assumption = "getStateKey"
	AssumesDominance Assumption = "getDominance"
	// AssumesGoals and AssumesPredecessors are the two methods of a [Reversible] problem.
	AssumesGoals        Assumption = "getGoalStates"
	AssumesPredecessors Assumption = "getPredecessors"
)

// Stats count a search's work. Replaying the plan is not counted.
type Stats struct {
	// Expanded counts calls of GetSuccessors and GetPredecessors.
	Expanded int64
	// Generated counts the steps that those calls returned.
	Generated int64
	// Reopened counts expanded states queued again by a cheaper route.
	Reopened int64
	// DeadEnds counts estimates of +Inf.
	DeadEnds int64
	// DroppedByKey and DroppedByDominance count the states that each rule dropped, once for each route to them.
	DroppedByKey, DroppedByDominance int64

	Elapsed time.Duration
	// HeuristicTime is the part of Elapsed inside the heuristic. It is sampled
	// while calls take under two microseconds.
	HeuristicTime time.Duration
}

// Plan is a route that has been replayed through its problem. States holds the
// first state and the state after each action.
type Plan[S comparable, A any] struct {
	Actions []A
	States  []S
	Cost    float64
}

// Result is the outcome of a search. The Plan and Guarantee are set only when
// the status is Solved.
type Result[S comparable, A any] struct {
	Status Status
	Limit  Limit
	// Stopped is the failure of the [Fallible] call that the Limit cut short, if it cut one short.
	Stopped error
	Plan[S, A]
	Stats
	Concurrency
	Guarantee Guarantee
	// HasBound says that no plan costs less than LowerBound or, with rewards, gains more than UpperBound. It comes with
	// the guarantee Bounded, and with a search such as A* that was stopped before it had a plan.
	HasBound               bool
	LowerBound, UpperBound float64
	// Assumes lists what must be sound for the Guarantee or the bound to hold, or for Unsolvable or LimitCost to mean
	// that there is none. It has only what the search used to pass over some state.
	Assumes []Assumption
	// Closest is the expanded state with the lowest estimate, when a search
	// with a heuristic has found no plan, or none yet. It is not a solution.
	Closest *Node[S]
	// ToClosest answers Options.RouteToClosest. It is nil with rewards, or if the route could not be replayed.
	// While the search is running, [Search.StepFor] finds it and Step does not.
	ToClosest *Plan[S, A]
	// Plans and PlanCount answer Options.AllPlans, and Plans answers Options.Best, the best first. No plan visits a
	// state twice or passes through a goal, and like actions into one state are one step. PlanCount is nil when it is
	// unknown: a limit intervened, or zero-cost cycles join more plans than were listed.
	Plans     []Plan[S, A]
	PlanCount *big.Int
	// OnBestPlans, with Options.AllPlans, are the states on any route of the optimal cost.
	OnBestPlans []S
}
