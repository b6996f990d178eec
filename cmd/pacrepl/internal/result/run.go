package result

import (
	"math"
	"math/big"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Run is the outcome of one search.
type Run struct {
	Outcome
	// Reason says which expectation was missed.
	Reason     string           `json:"reason,omitempty"`
	Cost       *Number          `json:"cost,omitempty"`
	Actions    []luabind.Value  `json:"actions,omitzero"`
	Guarantee  search.Guarantee `json:"guarantee,omitempty"`
	LowerBound *Number          `json:"lowerBound,omitempty"`
	UpperBound *Number          `json:"upperBound,omitempty"`
	Algorithm  string           `json:"algorithm,omitempty"`
	Heuristic  string           `json:"heuristic,omitempty"`
	Tuning

	Expanded  int64 `json:"expanded"`
	Generated int64 `json:"generated"`
	Reopened  int64 `json:"reopened"`
	// Dropped counts the states that each of the problem's rules dropped. It is nil with no rule.
	Dropped          map[search.Assumption]int64 `json:"dropped,omitempty"`
	Seconds          float64                     `json:"seconds"`
	HeuristicSeconds float64                     `json:"heuristicSeconds"`
	Threading
	Traits

	Score     *int              `json:"score,omitempty"`
	FoodLeft  *int              `json:"foodLeft,omitempty"`
	Closest   *Closest          `json:"closest,omitempty"`
	PlanCount *big.Int          `json:"planCount,omitempty"`
	Plans     [][]luabind.Value `json:"plans,omitempty"`
	// PlanCosts are those of Plans, when they are the best few.
	PlanCosts []Number `json:"planCosts,omitempty"`
	// Assumes is what the guarantee, or the finding that there is no plan, rests on. It is never nil.
	Assumes []search.Assumption `json:"assumes"`
	// BetterPlan, Refuted and IsConfirmed are set by Judge. IsConfirmed says that a check proved all that is assumed.
	BetterPlan  *Number  `json:"betterPlan,omitempty"`
	Refuted     string   `json:"refuted,omitempty"`
	IsConfirmed bool     `json:"-"`
	Warnings    []string `json:"warnings"`

	// IsWritten says that the algorithm is a function of the script.
	IsWritten bool `json:"-"`
	// IsCutByPage says that the Limit is one that a picture set for its own replay, and not the user's.
	IsCutByPage bool `json:"-"`

	// Script is the script's file, and Layout the one it uses, if any.
	Script string          `json:"-"`
	Layout *layouts.Layout `json:"-"`
	// Walk is the cell of each state of the plan; it is nil unless all have one.
	Walk []layouts.Point `json:"-"`
	// States are the plan's states, and Boards the first of them as formatState draws them, or empty.
	States []luabind.Value `json:"-"`
	Boards []string        `json:"-"`
	// ClosestBoard is the closest state as formatState draws it, if it does.
	ClosestBoard string `json:"-"`
	// Recording is nil unless one was asked for.
	Recording *Recording  `json:"-"`
	Ties      search.Ties `json:"-"`
	// Goals are the cells to mark as such.
	Goals []layouts.Point `json:"-"`
	// Marks are those of getMarks along the first MarkedStates of the plan, or nil. See Spans.
	Marks        []Span `json:"-"`
	MarkedStates int    `json:"-"`
	// PlanNodes give the g and h of the plan's first states. They and Graph are filled in only for a picture.
	PlanNodes []Node `json:"-"`
	Graph     *Graph `json:"-"`
}

// Stopped is a run that never began.
func Stopped(outcome Outcome) *Run {
	return &Run{Outcome: outcome, Assumes: []search.Assumption{}, Warnings: []string{}}
}

// Node is a state with its g and h.
type Node struct {
	State luabind.Value `json:"state"`
	G     Number        `json:"g"`
	H     Number        `json:"h"`
	// Backward marks a node of the search from the goal.
	Backward bool `json:"-"`
}

// Closest is the expanded state with the lowest estimate. Actions is nil if its route is not known.
type Closest struct {
	Node
	Actions []luabind.Value `json:"actions,omitzero"`
}

// NodeOf converts the engine's node. With rewards and no heuristic it has no h, since 0 would be no bound.
func NodeOf(node search.Node[luabind.Value], hasH bool) Node {
	if !hasH {
		node.H = math.NaN()
	}
	return Node{node.State, Number(node.G), Number(node.H), node.Backward}
}

// HasH reports whether the node has an h, and so an f.
func (n Node) HasH() bool { return !math.IsNaN(float64(n.H)) }

// HasVisits reports whether the search was recorded cell by cell.
func (r *Run) HasVisits() bool { return r.Recording != nil && r.Recording.Visits != nil }

// IsOnMaze reports whether the plan or the search can be drawn on a layout.
func (r *Run) IsOnMaze() bool { return r.Layout != nil && (r.Walk != nil || r.HasVisits()) }
