package fuzz

import (
	"fmt"
	"slices"
	"strings"
)

// Graph is a small directed graph with one goal. Node 0 is the start.
type Graph struct {
	// Estimates has one for each node. They are consistent.
	Estimates []int
	Edges     []Edge
	Goal      int
}

// Edge costs at least 1. No two have the same ends, and none is a loop.
type Edge struct{ From, To, Cost int }

// Name is S for the start, G for the goal, and another letter for each of the rest, while those last.
func (g *Graph) Name(node int) string {
	const letters = "SABCDEFHJKLMNP"
	switch {
	case node == g.Goal && node > 0:
		return "G"
	case node > g.Goal && g.Goal > 0:
		node--
	}
	if node >= len(letters) {
		return fmt.Sprint("Z", node-len(letters)+1)
	}
	return letters[node : node+1]
}

// EdgesFrom lists a node's edges in their order.
func (g *Graph) EdgesFrom(node int) []Edge {
	return slices.DeleteFunc(slices.Clone(g.Edges), func(e Edge) bool { return e.From != node })
}

// String is the text of a graph file.
func (g *Graph) String() string {
	var text strings.Builder
	for node := range g.Estimates {
		for _, e := range g.EdgesFrom(node) {
			fmt.Fprintf(&text, "%s %s %d\n", g.Name(node), g.Name(e.To), e.Cost)
		}
	}
	fmt.Fprintf(&text, "start: S\ngoal: %s\n", g.Name(g.Goal))
	for node, estimate := range g.Estimates {
		if estimate > 0 {
			fmt.Fprintf(&text, "h: %s %d\n", g.Name(node), estimate)
		}
	}
	return text.String()
}

func (g *Graph) clone() *Graph {
	return &Graph{slices.Clone(g.Estimates), slices.Clone(g.Edges), g.Goal}
}

func (g *Graph) addEdge(e Edge) {
	isKnown := slices.ContainsFunc(g.Edges, func(other Edge) bool { return other.From == e.From && other.To == e.To })
	if e.From != e.To && !isKnown {
		g.Edges = append(g.Edges, e)
	}
}

func (g *Graph) isOnEdge(node int) bool {
	return slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.From == node || e.To == node })
}

// isWritable reports whether a graph file can hold it. Such a file knows only the nodes that are on its edges.
func (g *Graph) isWritable() bool {
	for node := range g.Estimates {
		if !g.isOnEdge(node) {
			return false
		}
	}
	return true
}

// asCase first lowers the estimates until they are consistent.
func (g *Graph) asCase() Case {
	g.Estimates[g.Goal] = 0
	for range g.Estimates {
		for _, e := range g.Edges {
			g.Estimates[e.From] = min(g.Estimates[e.From], e.Cost+g.Estimates[e.To])
		}
	}
	const edgesInANode, costOfAnEdge = 100, 1000
	size := edgesInANode * len(g.Estimates)
	for _, e := range g.Edges {
		size += 1 + e.Cost/costOfAnEdge
	}
	return Case{Graph: g, size: int64(size)}
}
