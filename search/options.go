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
	// list up to this many.
	AllPlans int
	// Best, if positive, makes UCS or AStar list this many of the cheapest plans that repeat no state. After the first,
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

// Observer holds functions that the search calls as it works; any may be nil.
type Observer[S comparable, A any] struct {
	// Expanded must not keep successors. They are predecessors if the node is Backward.
	Expanded func(node Node[S], successors []Successor[S, A])
	// Queued sees a start, or a successor of the state last expanded, join the frontier.
	Queued func(node Node[S])
	// Ranked follows each Queued with that state's rank, unless the algorithm takes turns between two frontiers.
	Ranked func(rank Rank)
	// Discarded sees a state left out: a dead end, past the bound, or off the beam.
	Discarded func(node Node[S])
	// Restarted sees an iterative algorithm begin a new pass.
	Restarted func()
	// Progress is called every few expansions, with the f of the latest.
	Progress func(stats Stats, f float64)
	// Improved sees each better plan that Anytime finds.
	Improved func(plan Plan[S, A], lowerBound float64)
}

func (o Options[S, A]) withDefaults() (Options[S, A], error) {
	algorithm, err := ParseAlgorithm(string(cmp.Or(o.Algorithm, AStar)))
	switch {
	case err != nil:
	case o.Heuristic != nil && !algorithm.UsesHeuristic():
		err = faultf(ErrOptions, "%s uses no heuristic", algorithm)
	case o.Ties != "" && o.Ties != FIFO && o.Ties != Deep:
		err = faultf(ErrOptions, "unknown ties %q; choose from %s, %s", o.Ties, FIFO, Deep)
	case o.Weight != 0 && algorithm != WeightedAStar:
		err = faultf(ErrOptions, "a weight is for %s, not %s", WeightedAStar, algorithm)
	case o.Weight != 0 && (o.Weight < 1 || math.IsNaN(o.Weight) || math.IsInf(o.Weight, 1)):
		err = faultf(ErrOptions, "the weight must be a finite number of at least 1, not %v", o.Weight)
	case o.Width != 0 && algorithm != Beam:
		err = faultf(ErrOptions, "a width is for %s, not %s", Beam, algorithm)
	case o.Width < 0 || o.MaxNodes < 0 || o.AllPlans < 0 || o.Best < 0:
		err = faultf(ErrOptions, "a width, node limit or number of plans cannot be negative")
	case o.MaxCost != nil && (*o.MaxCost < 0 || math.IsNaN(*o.MaxCost)):
		err = faultf(ErrOptions, "a cost limit must be 0 or more, not %v", *o.MaxCost)
	case o.Best > 0 && o.AllPlans > 0:
		err = faultf(ErrOptions, "ask for all optimal plans or for the best few, not both")
	case o.Best > 0 && algorithm != UCS && algorithm != AStar:
		err = faultf(ErrOptions, "the best few plans need %s or %s, not %s", UCS, AStar, algorithm)
	case o.AllPlans > 0 && algorithm != UCS && algorithm != AStar:
		err = faultf(ErrOptions, "all optimal plans need %s or %s, not %s", UCS, AStar, algorithm)
	}
	o.Algorithm = algorithm
	o.Weight = cmp.Or(o.Weight, defaultWeight)
	o.Width = cmp.Or(o.Width, defaultWidth)
	return o, err
}

// refusal says which option cannot honour the traits, if one cannot.
func (o Options[S, A]) refusal(traits Traits[S]) error {
	switch {
	case o.MaxCost != nil && traits.Maximize:
		return faultf(ErrOptions, "a cost limit cannot be set for a problem with rewards")
	case o.Best > 0 && traits.Maximize:
		return faultf(ErrOptions, "the best few plans cannot be listed for a problem with rewards")
	case o.Best > 0 && (traits.Key != nil || traits.Dominance != nil):
		return faultf(ErrOptions, "the best few plans cannot be listed for a problem with a state key or a dominance rule")
	}
	return traits.refusal(o.Algorithm, o.AllPlans > 0)
}
