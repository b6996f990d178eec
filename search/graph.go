package search

import (
	"iter"
	"math"
	"slices"
)

// graph is the memory of the algorithms that keep every state they reach.
type graph[S comparable, A any] struct {
	search *Search[S, A]
	states *store[S]
	nodes  column[node]
	// backward, if set, is followed in place of the successors.
	backward Reversible[S, A]
	// hashes are those of the latest expansion's successors.
	hashes []uint32
	ahead  lookahead[S, A]
	pruning[S, A]
}

type node struct {
	g, h   float64
	parent uint32
	// edgeMark holds the node's place among its parent's successors, above its mark.
	edgeMark uint32
}

type mark uint32

const (
	open mark = iota
	closed
	deadEnd
	dropped
	markBits = 2
)

func (n *node) mark() mark        { return mark(n.edgeMark % (1 << markBits)) }
func (n *node) setMark(mark mark) { n.edgeMark = n.edgeMark>>markBits<<markBits | uint32(mark) }

// reach opens the node, by a route that ends with the given edge.
func (n *node) reach(g float64, parent uint32, edge int) {
	n.g, n.parent, n.edgeMark = g, parent, uint32(edge)<<markBits
}

func newGraph[S comparable, A any](s *Search[S, A]) graph[S, A] {
	return graph[S, A]{search: s, states: newStore[S](s.reserve), pruning: newPruning(&s.caller)}
}

// meet finds a state's node. A state never met before gets an open node with
// this route and its one estimate.
func (gr *graph[S, A]) meet(state S, g float64, parent uint32, edge int) (id uint32, n *node, isNew bool) {
	if parent == none {
		id, isNew = gr.states.intern(state)
	} else {
		id, isNew = gr.states.internHashed(state, gr.hashes[edge])
	}
	if !isNew {
		return id, gr.nodes.at(id), false
	}
	gr.search.countStored()
	h := math.NaN()
	if parent != none {
		h = gr.search.estimateAhead(edge)
	}
	if math.IsNaN(h) {
		h = gr.search.estimate(state)
	}
	n = gr.nodes.at(gr.nodes.push(node{h: h}))
	n.reach(g, parent, edge)
	if gr.search.isDeadEnd(Node[S]{State: state, G: g, H: n.h}) {
		n.setMark(deadEnd)
	}
	return id, n, true
}

// isNeedless is for a state reached at g. An algorithm that never prefers the cheaper of two routes gives a loss of 0.
func (gr *graph[S, A]) isNeedless(state S, g, loss float64, parent uint32) bool {
	return gr.rules != nil && gr.pruning.isNeedless(state, loss, parent != none && g == gr.nodes.at(parent).g)
}

func (gr *graph[S, A]) evict(id uint32) {
	if n := gr.nodes.at(id); n.mark() == open {
		n.setMark(dropped)
		gr.search.discarded(gr.view(id))
	}
}

func (gr *graph[S, A]) view(id uint32) Node[S] {
	n := gr.nodes.at(id)
	return Node[S]{gr.states.at(id), n.g, n.h, gr.backward != nil}
}

// lookAhead lets other threads answer for the open nodes among upcoming.
func (gr *graph[S, A]) lookAhead(upcoming iter.Seq[uint32]) {
	isOpen := func(id uint32) bool { return gr.nodes.at(id).mark() == open }
	gr.ahead = lookahead[S, A]{needsEstimates: true, states: gr.states, upcoming: upcoming, isWanted: isOpen}
}

// turnTo is view for the node that is next to be tested and expanded.
func (gr *graph[S, A]) turnTo(id uint32) Node[S] {
	gr.search.expect(&gr.ahead, id)
	return gr.view(id)
}

// close expands a node and marks it so, unless the search stops first.
func (gr *graph[S, A]) close(id uint32, view Node[S]) []Successor[S, A] {
	lowest := gr.search.closest.H
	steps := gr.search.expand(view, gr.backward)
	if gr.search.closest.H < lowest {
		gr.search.trail = trail[S, A]{graph: gr, id: id}
	}
	if !gr.search.halted {
		gr.nodes.at(id).setMark(closed)
	}
	gr.hashes = gr.search.hashesOf(steps, gr.states, gr.hashes[:0])
	return steps
}

func (gr *graph[S, A]) route(id uint32) []waypoint[S] {
	length := 0
	for at := id; at != none; at = gr.nodes.at(at).parent {
		length++
	}
	route := make([]waypoint[S], 0, length)
	for ; id != none; id = gr.nodes.at(id).parent {
		route = append(route, waypoint[S]{gr.states.at(id), int(gr.nodes.at(id).edgeMark >> markBits)})
	}
	slices.Reverse(route)
	return route
}

// openAmong yields each open node of ids once.
func (gr *graph[S, A]) openAmong(ids iter.Seq[uint32]) iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		seen := map[uint32]bool{}
		for id := range ids {
			if gr.nodes.at(id).mark() == open && !seen[id] && !yield(gr.view(id)) {
				return
			}
			seen[id] = true
		}
	}
}
