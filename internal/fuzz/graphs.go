package fuzz

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Graphs are small graphs with cycles, ties, dead ends, and now and then no plan or a start that is a goal.
type Graphs struct {
	// HasEstimates is false if every estimate is to be 0.
	HasEstimates bool
}

// Draw gives mostly tiny graphs, and some whose frontier is long enough to show a fault in a heap.
// A few are long or dear, for a search that has a cap on depth or takes some large number for infinity.
func (source Graphs) Draw(random *rand.Rand) (Case, error) {
	oneOf := func(choices ...int) int { return choices[random.IntN(len(choices))] }
	isOneIn := func(count int) bool { return random.IntN(count) == 0 }
	count := oneOf(3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 14)
	mostCost := oneOf(2, 4, 9, 9)
	reach := oneOf(1, 2, count, count)
	extraEdges := random.IntN(2 * count)
	if isOneIn(100) {
		count, reach, extraEdges = 120, 1, 0
	} else if isOneIn(20) {
		mostCost = 9_000_000
	}
	g := &Graph{Estimates: make([]int, count), Goal: count - 1}
	link := func(from, to int) { g.addEdge(Edge{from, to, 1 + random.IntN(mostCost)}) }
	for node := 1; node < count; node++ {
		link(node-1-random.IntN(min(reach, node)), node)
	}
	for range extraEdges {
		link(random.IntN(count), random.IntN(count))
	}
	if isOneIn(8) {
		g.Goal = random.IntN(count)
	} else if isOneIn(8) {
		g.Edges = slices.DeleteFunc(g.Edges, func(e Edge) bool { return e.To == g.Goal })
		link(g.Goal, 0)
	}
	random.Shuffle(len(g.Edges), func(i, j int) { g.Edges[i], g.Edges[j] = g.Edges[j], g.Edges[i] })
	if source.HasEstimates {
		mostEstimate := mostCost * oneOf(1, 3, 10)
		for node := range g.Estimates {
			g.Estimates[node] = random.IntN(mostEstimate + 1)
		}
	}
	return g.asCase(), nil
}

// Smaller lacks a node or an edge, or has a lower cost or estimate.
func (Graphs) Smaller(than Case) iter.Seq[Case] {
	g := than.Graph
	return func(yield func(Case) bool) {
		for _, smaller := range slices.Concat(g.withFewerNodes(), g.withFewerEdges(), g.withLowerNumbers()) {
			if smaller.isWritable() && !yield(smaller.asCase()) {
				return
			}
		}
	}
}

func (g *Graph) withFewerNodes() (graphs []*Graph) {
	for node := 1; node < len(g.Estimates); node++ {
		if node != g.Goal {
			graphs = append(graphs, g.without(node), g.bypassing(node).without(node))
		}
	}
	for _, e := range g.Edges {
		if e.To > 0 {
			graphs = append(graphs, g.merging(e.To, e.From).without(e.To))
		}
	}
	return graphs
}

// without is for a node that is neither the start nor the goal.
func (g *Graph) without(node int) *Graph {
	renumbered := func(other int) int {
		if other > node {
			return other - 1
		}
		return other
	}
	smaller := &Graph{Estimates: slices.Delete(slices.Clone(g.Estimates), node, node+1), Goal: renumbered(g.Goal)}
	for _, e := range g.Edges {
		if e.From != node && e.To != node {
			smaller.addEdge(Edge{renumbered(e.From), renumbered(e.To), e.Cost})
		}
	}
	return smaller
}

// bypassing joins each edge into a node to each edge out of it.
func (g *Graph) bypassing(node int) *Graph {
	joined := &Graph{Estimates: g.Estimates, Goal: g.Goal}
	for _, e := range g.Edges {
		joined.addEdge(e)
		if e.To != node {
			continue
		}
		for _, onward := range g.EdgesFrom(node) {
			joined.addEdge(Edge{e.From, onward.To, e.Cost + onward.Cost})
		}
	}
	return joined
}

// merging gives a node's edges to an heir, and the goal too if it is that.
func (g *Graph) merging(node, heir int) *Graph {
	moved := func(other int) int {
		if other == node {
			return heir
		}
		return other
	}
	merged := &Graph{Estimates: g.Estimates, Goal: moved(g.Goal)}
	for _, e := range g.Edges {
		merged.addEdge(Edge{moved(e.From), moved(e.To), e.Cost})
	}
	return merged
}

func (g *Graph) withFewerEdges() (graphs []*Graph) {
	for i := range g.Edges {
		smaller := g.clone()
		smaller.Edges = slices.Delete(smaller.Edges, i, i+1)
		graphs = append(graphs, smaller)
	}
	return graphs
}

func (g *Graph) withLowerNumbers() (graphs []*Graph) {
	changed := func() *Graph {
		graphs = append(graphs, g.clone())
		return graphs[len(graphs)-1]
	}
	for i, e := range g.Edges {
		for by := e.Cost - 1; by > 0; by /= 2 {
			changed().Edges[i].Cost -= by
		}
	}
	for i, estimate := range g.Estimates {
		for by := estimate; by > 0; by /= 2 {
			changed().Estimates[i] -= by
		}
	}
	return graphs
}
