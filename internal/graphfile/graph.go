// Package graphfile reads weighted graphs from edge lists, CSV and TSV tables, and DIMACS
// shortest-path files. docs/formats.md describes each.
package graphfile

import "iter"

// Graph is a directed graph whose nodes are names. Its edges keep the order of the file.
type Graph struct {
	// Nodes are in order of first appearance.
	Nodes []string
	// Starts and Goals are as the file names them, and need not be nodes.
	Starts, Goals []string

	ids       map[string]int32
	edges     []edge
	out, into adjacency
	estimates map[string]float64
	positions map[string][2]float64
}

type edge struct {
	from, to int32
	cost     float64
}

// adjacency groups the edges by node: those of node n are edges[first[n]:first[n+1]].
type adjacency struct{ first, edges []int32 }

func (g *Graph) groupBy(end func(edge) int32) adjacency {
	a := adjacency{make([]int32, len(g.Nodes)+1), make([]int32, len(g.edges))}
	for _, e := range g.edges {
		a.first[end(e)]++
	}
	for n := range g.Nodes {
		a.first[n+1] += a.first[n]
	}
	for i := len(g.edges) - 1; i >= 0; i-- {
		n := end(g.edges[i])
		a.first[n]--
		a.edges[a.first[n]] = int32(i)
	}
	return a
}

func tail(e edge) int32 { return e.from }
func head(e edge) int32 { return e.to }

// Has reports whether a name is a node.
func (g *Graph) Has(node string) bool {
	_, ok := g.ids[node]
	return ok
}

// Estimate is the file's estimate for a node, or 0.
func (g *Graph) Estimate(node string) float64 { return g.estimates[node] }

// Position is where the file puts a node, if it says.
func (g *Graph) Position(node string) (x, y float64, ok bool) {
	at, ok := g.positions[node]
	return at[0], at[1], ok
}

// Successors yields the far end and the cost of each edge out of a node.
func (g *Graph) Successors(node string) iter.Seq2[string, float64] {
	return g.neighbours(node, g.out, head)
}

// Predecessors yields the far end and the cost of each edge into a node.
func (g *Graph) Predecessors(node string) iter.Seq2[string, float64] {
	return g.neighbours(node, g.into, tail)
}

func (g *Graph) neighbours(node string, a adjacency, farEnd func(edge) int32) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		n, ok := g.ids[node]
		if !ok {
			return
		}
		for _, i := range a.edges[a.first[n]:a.first[n+1]] {
			e := g.edges[i]
			if !yield(g.Nodes[farEnd(e)], e.cost) {
				return
			}
		}
	}
}
