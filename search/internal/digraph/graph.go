// Package digraph answers questions about a graph that a search has recorded: distances, counts of routes, and the
// best few routes. Vertices are dense ids, and it calls no problem.
package digraph

import (
	"iter"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

const none = store.None

// Edge is a step. Place is its index among the successors that it came from, and Loss its cost or its negated reward.
type Edge struct {
	To, Place uint32
	Loss      float64
}

// Graph has the edges out of each vertex. The zero value is empty, and lacks only Proceed.
type Graph struct {
	// Proceed is asked often during long work. Once it is false, results are incomplete.
	Proceed func() bool
	// HasGain and HasCost say that some loss is below 0, and that some is above.
	HasGain, HasCost bool

	spans store.Column[span]
	edges store.Column[Edge]
}

type span struct{ first, count uint32 }

// Size is the number of vertices.
func (g *Graph) Size() uint32 { return g.spans.Len() }

// Grow adds vertices with no edges, up to a size.
func (g *Graph) Grow(size uint32) {
	for g.spans.Len() < size {
		g.spans.Push(span{})
	}
}

// SetEdges replaces the edges out of a vertex.
func (g *Graph) SetEdges(from uint32, edges []Edge) {
	*g.spans.At(from) = span{g.edges.Len(), uint32(len(edges))}
	for _, e := range edges {
		g.edges.Push(e)
		g.HasGain = g.HasGain || e.Loss < 0
		g.HasCost = g.HasCost || e.Loss > 0
	}
}

// Degree counts the edges out of a vertex.
func (g *Graph) Degree(from uint32) uint32 { return g.spans.At(from).count }

// Edge is one of the edges out of a vertex.
func (g *Graph) Edge(from, index uint32) Edge { return *g.edges.At(g.spans.At(from).first + index) }

// Edges yields the edges out of a vertex.
func (g *Graph) Edges(from uint32) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		own := *g.spans.At(from)
		for i := range own.count {
			if !yield(*g.edges.At(own.first + i)) {
				return
			}
		}
	}
}

// Filter returns the graph of the edges that keep takes.
func (g *Graph) Filter(keep func(from uint32, e Edge) bool) *Graph {
	kept := &Graph{Proceed: g.Proceed}
	kept.Grow(g.Size())
	var edges []Edge
	for from := range g.Size() {
		edges = edges[:0]
		for e := range g.Edges(from) {
			if keep(from, e) {
				edges = append(edges, e)
			}
		}
		kept.SetEdges(from, edges)
	}
	return kept
}

// incoming lists the edges into each vertex, those from the highest id first.
type incoming struct {
	offsets []uint32
	entries []arrival
}

// arrival is an edge, by its index in the graph, and the vertex that it leaves.
type arrival struct{ from, edge uint32 }

func (g *Graph) incoming() incoming {
	offsets := make([]uint32, g.Size()+1)
	for from := range g.Size() {
		for e := range g.Edges(from) {
			offsets[e.To]++
		}
	}
	for id := range g.Size() {
		offsets[id+1] += offsets[id]
	}
	entries := make([]arrival, offsets[g.Size()])
	for from := range g.Size() {
		own := *g.spans.At(from)
		for i := own.first; i < own.first+own.count; i++ {
			offset := &offsets[g.edges.At(i).To]
			*offset--
			entries[*offset] = arrival{from, i}
		}
	}
	return incoming{offsets, entries}
}

func (in incoming) into(id uint32) []arrival { return in.entries[in.offsets[id]:in.offsets[id+1]] }

// Route is a start, given as an edge into it with no loss, and then the edges that lead on from there.
type Route []Edge

// Loss is the total of a route.
func (r Route) Loss() (total float64) {
	for _, e := range r {
		total += e.Loss
	}
	return total
}
