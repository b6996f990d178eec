package search

import (
	"cmp"
	"math"
)

// Ties says which of two frontier states of equal f is taken first.
type Ties string

const (
	// FIFO takes the one that was queued first, as CS188 does.
	FIFO Ties = "fifo"
	// Deep takes the one with the lower h, which is much faster on plateaus.
	Deep Ties = "deep"
)

const (
	defaultWeight = 2
	defaultWidth  = 100
)

// Options configure a search. The zero value is A* with no heuristic and no limit.
type Options[S comparable, A any] struct {
	Algorithm Algorithm
	// Custom, if set, is the algorithm, and Algorithm is then only its name.
	Custom Custom[S, A]
	// Heuristic must be nil for an algorithm that uses none.
	Heuristic Heuristic[S]
	Ties      Ties
	// Starts, if not nil, stand in for the problem's own.
	Starts []S
	// MaxStates, if above 0, stops the search with [LimitMemory] once it has stored more states than this. The
	// algorithms that keep only a path never reach it.
	MaxStates int64
	// Weight is for WeightedAStar: at least 1, and 2 if zero.
	Weight float64
	// Width is for Beam: 100 if zero.
	Width int
	// MaxNodes limits expansions; zero is no limit.
	MaxNodes int64
	// AllPlans, if positive, makes UCS or AStar count every optimal plan and
	// list up to this many. Like Best, it uses no key or dominance, which would drop plans.
	AllPlans int
	// Best, if positive, makes UCS or AStar list this many of the best plans that repeat no state. After the first,
	// the Observer hears only of Progress.
	Best int
	// MaxCost, if set, is the most that a route may cost.
	MaxCost *float64
	// RouteToClosest asks for Result.ToClosest. Replaying it may take half a second after the context is done.
	RouteToClosest bool
	Observer       Observer[S, A]
}

// Node is a state as the search sees it: G from the start, and H to go.
type Node[S comparable] struct {
	State S
	G, H  float64
	// Backward marks a node that Bidirectional reached from a goal; its G is from there.
	Backward bool
}

// Rank is a state's place in a frontier. Ranks compare item by item, and of equals the first queued is taken first.
type Rank [3]float64

// Observer holds functions that the search calls as it works; any may be nil.
type Observer[S comparable, A any] struct {
	// Expanded must not keep successors. They are predecessors if the node is Backward.
	Expanded func(node Node[S], successors []Successor[S, A])
	// Queued sees a start, or a successor of the state last expanded, join the frontier.
	Queued func(node Node[S])
	// Ranked follows each Queued with that state's rank, unless the algorithm takes turns between two frontiers.
	Ranked func(rank Rank)
	// Discarded sees a state left out: a dead end, past the bound, off the beam, or beaten while it waited.
	Discarded func(node Node[S])
	// Restarted sees an iterative algorithm begin a new pass.
	Restarted func()
	// Progress is called every few expansions, with the f of the latest.
	Progress func(stats Stats, f float64)
	// Improved sees each better plan that Anytime or DFBnB finds, and the bound that has been proved on all plans:
	// at least 0 on their cost, or at most +Inf on their reward.
	Improved func(plan Plan[S, A], bound float64)
}

func (o Options[S, A]) withDefaults() (Options[S, A], error) {
	var err error
	if o.Custom != nil {
		o.Algorithm = cmp.Or(o.Algorithm, "custom")
	} else {
		o.Algorithm, err = ParseAlgorithm(string(cmp.Or(o.Algorithm, AStar)))
	}
	err = cmp.Or(err, o.checkValues(), o.checkAlgorithm())
	o.Weight = cmp.Or(o.Weight, defaultWeight)
	o.Width = cmp.Or(o.Width, defaultWidth)
	return o, err
}

func (o Options[S, A]) checkValues() error {
	switch {
	case o.Ties != "" && o.Ties != FIFO && o.Ties != Deep:
		return faultf(ErrOptions, "unknown ties %q; choose from %s, %s", o.Ties, FIFO, Deep)
	case o.Weight != 0 && (o.Weight < 1 || math.IsNaN(o.Weight) || math.IsInf(o.Weight, 1)):
		return faultf(ErrOptions, "the weight must be a finite number of at least 1, not %v", o.Weight)
	case o.Width < 0 || o.MaxNodes < 0 || o.AllPlans < 0 || o.Best < 0:
		return faultf(ErrOptions, "a width, node limit or number of plans cannot be negative")
	case o.MaxCost != nil && (*o.MaxCost < 0 || math.IsNaN(*o.MaxCost)):
		return faultf(ErrOptions, "a cost limit must be 0 or more, not %v", *o.MaxCost)
	case o.Best > 0 && o.AllPlans > 0:
		return faultf(ErrOptions, "ask for all optimal plans or for the best few, not both")
	}
	return nil
}

func (o Options[S, A]) checkAlgorithm() error {
	row := o.row()
	switch {
	case o.Heuristic != nil && !row.usesHeuristic:
		return faultf(ErrOptions, "%s uses no heuristic", row.name)
	case o.Weight != 0 && !row.takesWeight:
		able := namesOf(func(r *algorithmRow) bool { return r.takesWeight }, " or ")
		return faultf(ErrOptions, "a weight is for %s, not %s", able, row.name)
	case o.Width != 0 && !row.takesWidth():
		return faultf(ErrOptions, "a width is for %s, not %s", namesOf((*algorithmRow).takesWidth, " or "), row.name)
	case o.Custom != nil && o.MaxCost != nil:
		return faultf(ErrOptions, "a cost limit needs a built-in algorithm, as %s keeps its own routes", row.name)
	case !o.wantsSeveralPlans() || row.listsPlans():
		return nil
	}
	wanted := "all optimal plans"
	if o.Best > 0 {
		wanted = "the best few plans"
	}
	why := "which does not look for the best plan"
	if row.isExact() {
		why = "which keeps no graph of all the routes from the start to list them from"
	} else if o.Custom != nil {
		why = "which returns one plan"
	}
	able := namesOf((*algorithmRow).listsPlans, " or ")
	return faultf(ErrOptions, "%s need %s, not %s, %s", wanted, able, row.name, why)
}

func (o Options[S, A]) wantsSeveralPlans() bool { return o.AllPlans > 0 || o.Best > 0 }

// checkProblem refuses what has no meaning for a problem.
func (o Options[S, A]) checkProblem(problem SearchProblem[S, A], traits Traits[S]) error {
	isTwoSided := o.row().kernel == graphsFromBothEnds
	_, isReversible := problem.(Reversible[S, A])
	switch {
	case traits.Maximize && o.MaxCost != nil:
		return faultf(ErrOptions, "a cost limit cannot be set for a problem with rewards, whose routes have no cost")
	case traits.Maximize && isTwoSided:
		const why = "its two sides stop when going on can only cost more, and a longer route may always gain more"
		return faultf(ErrOptions, "%s cannot search with rewards: %s", o.Algorithm, why)
	case isTwoSided && !isReversible:
		return faultf(ErrOptions, "%s needs a problem with GetGoalStates and GetPredecessors", o.Algorithm)
	}
	return nil
}
