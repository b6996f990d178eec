// Package sweep finds the cheapest walk through a set of points exactly, in a graph that is narrow, as a maze is.
//
// A walk is a connected set of edges, each taken once or twice, in which only the two ends have an odd degree. The
// vertices are swept in an order that keeps few of them open: reached, but with edges still to come. All that the rest
// of a walk must know of the edges behind is which open vertices they join, and which are odd. Those states, and the
// moves between them, depend only on the graph. So they are listed once, and each question is one pass over the list.
package sweep

import (
	"math"
	"slices"
)

// Graph is the list of moves for a table of distances, with the buffers of a pass.
type Graph struct {
	neighbours [][]neighbour
	layers     []layer
	// finished is the state, after the last layer, of a whole walk.
	finished      int
	before, after []float64
}

type neighbour struct {
	vertex int
	cost   float64
}

// layer decides one thing: how often an edge is taken, or what a vertex that closes is to the walk.
type layer struct {
	// vertex is the one that closes, or noVertex for an edge, which has a cost.
	vertex int
	cost   float64
	// moves has those of each choice, and states is how many they lead to.
	moves  [choices][]move
	states int
}

const noVertex = -1

// The choices for a vertex. That for an edge is the number of times it is taken.
const (
	avoided = iota
	passed
	first
	last
	firstAndLast
	choices
)

type move struct{ from, to uint16 }

// Cheapest is the cost of the cheapest walk that visits the points, of which there are at least two, sorted.
// Enter and leave have, for every vertex, the cost of starting and of ending there.
func (g *Graph) Cheapest(points []int, enter, leave []float64, poll func()) float64 {
	never := math.Inf(1)
	before, after := append(g.before[:0], 0), g.after
	for i := range g.layers {
		poll()
		layer := &g.layers[i]
		costs := [choices]float64{0, layer.cost, 2 * layer.cost}
		if v := layer.vertex; v != noVertex {
			in, out := g.endCost(enter, v), g.endCost(leave, v)
			costs = [choices]float64{first: in, last: out, firstAndLast: in + out}
			if _, isPoint := slices.BinarySearch(points, v); isPoint {
				costs[avoided] = never
			}
		}
		after = slices.Grow(after[:0], layer.states)[:layer.states]
		for state := range after {
			after[state] = never
		}
		for choice, cost := range costs {
			if cost < never {
				relax(layer.moves[choice], cost, before, after)
			}
		}
		before, after = after, before
	}
	g.before, g.after = before, after
	return before[g.finished]
}

// endCost rules out an end that is as cheap by way of a neighbour, which saves its moves.
func (g *Graph) endCost(costs []float64, vertex int) float64 {
	for _, n := range g.neighbours[vertex] {
		if costs[n.vertex] < costs[vertex] && costs[n.vertex]+n.cost <= costs[vertex] {
			return math.Inf(1)
		}
	}
	return costs[vertex]
}

func relax(moves []move, cost float64, before, after []float64) {
	for _, m := range moves {
		// Costs are not negative, so their bits are in the same order, and the minimum of those takes no branch.
		least := min(math.Float64bits(before[m.from]+cost), math.Float64bits(after[m.to]))
		after[m.to] = math.Float64frombits(least)
	}
}
