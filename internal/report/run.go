package report

import (
	"fmt"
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
	Algorithm  string           `json:"algorithm,omitempty"`
	Heuristic  string           `json:"heuristic,omitempty"`
	// Weight and Width are zero unless they were given.
	Weight float64 `json:"weight,omitempty"`
	Width  int     `json:"width,omitempty"`

	Expanded         int64   `json:"expanded"`
	Generated        int64   `json:"generated"`
	Reopened         int64   `json:"reopened"`
	Seconds          float64 `json:"seconds"`
	HeuristicSeconds float64 `json:"heuristicSeconds"`

	Score     *int              `json:"score,omitempty"`
	FoodLeft  *int              `json:"foodLeft,omitempty"`
	Closest   *Node             `json:"closest,omitempty"`
	PlanCount *big.Int          `json:"planCount,omitempty"`
	Plans     [][]luabind.Value `json:"plans,omitempty"`
	Warnings  []string          `json:"warnings"`

	// Script is the script's file, and Layout the one it uses, if any.
	Script string          `json:"-"`
	Layout *layouts.Layout `json:"-"`
	// Walk is the cell of each state of the plan; it is nil unless all have one.
	Walk []layouts.Point `json:"-"`
	// States are the plan's states, and Boards the first of them as formatState draws them.
	States []luabind.Value `json:"-"`
	Boards []string        `json:"-"`
	// ClosestBoard is the closest state as formatState draws it, if it does.
	ClosestBoard string `json:"-"`
	// Recording is nil unless one was asked for.
	Recording *Recording `json:"-"`
}

// Stopped is a run that never began.
func Stopped(outcome Outcome) *Run { return &Run{Outcome: outcome, Warnings: []string{}} }

// Label names the algorithm and its heuristic.
func (r *Run) Label() string {
	switch {
	case r.Weight != 0:
		return fmt.Sprintf("%s with %s, weight %v", r.Algorithm, r.Heuristic, r.Weight)
	case r.Width != 0:
		return fmt.Sprintf("%s with %s, width %d", r.Algorithm, r.Heuristic, r.Width)
	case search.Algorithm(r.Algorithm).UsesHeuristic():
		return r.Algorithm + " with " + r.Heuristic
	}
	return r.Algorithm
}

// Node is a state with its g and h.
type Node struct {
	State luabind.Value `json:"state"`
	G     Number        `json:"g"`
	H     Number        `json:"h"`
	// Backward marks a node of the search from the goal.
	Backward bool `json:"-"`
}

// text is the state, with its direction if that is not the usual one.
func (n Node) text() string {
	if n.Backward {
		return StateText(n.State) + " (backward)"
	}
	return StateText(n.State)
}

// NodeOf converts the engine's node.
func NodeOf(node search.Node[luabind.Value]) Node {
	return Node{node.State, Number(node.G), Number(node.H), node.Backward}
}

// Game is Pacman's score along a walk: -1 a step, +10 a dot, +500 for the last, which ends the game.
type Game struct {
	Score int
	Food  map[layouts.Point]bool
	isWon bool
}

// NewGame starts with Pacman on a cell.
func NewGame(layout *layouts.Layout, start layouts.Point) *Game {
	g := &Game{Food: map[layouts.Point]bool{}}
	for _, dot := range layout.Food {
		g.Food[dot] = true
	}
	g.eat(start)
	return g
}

// Step moves Pacman to a cell.
func (g *Game) Step(to layouts.Point) {
	if !g.isWon {
		g.Score--
		g.eat(to)
	}
}

func (g *Game) eat(at layouts.Point) {
	if !g.Food[at] {
		return
	}
	delete(g.Food, at)
	if g.Score += 10; len(g.Food) == 0 {
		g.Score, g.isWon = g.Score+500, true
	}
}
