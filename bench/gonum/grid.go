package main

import (
	"math"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/search"
)

type step = search.Successor[int64, int]

// grid is one scenario, as a problem of ours and as an implicit graph of
// gonum's. Both get their neighbours from the same code.
type grid struct {
	*layouts.Layout
	start, goal int64
	steps       []step
}

var moves = [...]layouts.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}

func cell(x, y int) int64         { return int64(y)<<32 | int64(x) }
func point(cell int64) (x, y int) { return int(int32(cell)), int(cell >> 32) }

func (g *grid) isOpen(x, y int) bool { return !g.IsWall(layouts.Point{X: x, Y: y}) }

func (g *grid) GetStartState() int64      { return g.start }
func (g *grid) IsGoalState(at int64) bool { return at == g.goal }

func (g *grid) GetSuccessors(at int64) []step {
	x, y := point(at)
	g.steps = g.steps[:0]
	for i, move := range moves {
		switch {
		case !g.isOpen(x+move.X, y+move.Y):
		case move.X == 0 || move.Y == 0:
			g.steps = append(g.steps, step{State: cell(x+move.X, y+move.Y), Action: i, Cost: 1})
		case g.isOpen(x+move.X, y) && g.isOpen(x, y+move.Y):
			g.steps = append(g.steps, step{State: cell(x+move.X, y+move.Y), Action: i, Cost: math.Sqrt2})
		}
	}
	return g.steps
}

func octile(from, to int64) float64 {
	x, y := point(from)
	toX, toY := point(to)
	across, down := max(x-toX, toX-x), max(y-toY, toY-y)
	return float64(max(across, down)) + (math.Sqrt2-1)*float64(min(across, down))
}

func (g *grid) Estimate(at int64) float64 { return octile(at, g.goal) }

func (g *grid) From(at int64) graph.Nodes {
	nodes := make([]graph.Node, 0, len(moves))
	for _, step := range g.GetSuccessors(at) {
		nodes = append(nodes, simple.Node(step.State))
	}
	return iterator.NewOrderedNodes(nodes)
}

func (*grid) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func (*grid) Weight(from, to int64) (float64, bool) { return octile(from, to), true }
