package search

import (
	"math"
	"slices"
)

// distances are cheapest costs, each with the neighbour that achieves it.
type distances struct {
	cost []float64
	via  []uint32
}

// dijkstra spreads from the sources along whatever neighbours passes to relax.
func (sp *Space[S, A]) dijkstra(isSource func(*vertex) bool, neighbours func(id uint32, relax func(to uint32, cost float64))) *distances {
	size := sp.vertices.length
	d := &distances{make([]float64, size), make([]uint32, size)}
	settled := make([]bool, size)
	var waiting queue
	for id := range size {
		d.cost[id], d.via[id] = math.Inf(1), none
		if isSource(sp.vertices.at(id)) {
			d.cost[id] = 0
			waiting.push(id, rank{})
		}
	}
	var from uint32
	var overflowed []uint32
	relax := func(to uint32, cost float64) {
		cost += d.cost[from]
		if cost < d.cost[to] {
			d.cost[to], d.via[to] = cost, from
			waiting.push(to, rank{f: cost})
		} else if isInfinite(cost) {
			overflowed = append(overflowed, to)
		}
	}
	for from = waiting.peek(); from != none && sp.proceedOften(); from = waiting.peek() {
		waiting.pop()
		if !settled[from] {
			settled[from] = true
			neighbours(from, relax)
		}
	}
	if !sp.halted && slices.ContainsFunc(overflowed, func(id uint32) bool { return !settled[id] }) {
		sp.fail(errOverflow)
	}
	return d
}

func (sp *Space[S, A]) costsFromStart() *distances {
	return sp.dijkstra(func(v *vertex) bool { return v.parent == none }, func(id uint32, relax func(uint32, float64)) {
		for e := range sp.edgesOf(id) {
			relax(e.to, e.cost)
		}
	})
}

// costsToGoal are true costs in a complete space, and upper bounds in part of one.
func (sp *Space[S, A]) costsToGoal() *distances {
	type incoming struct{ from, edge uint32 }
	offsets := make([]uint32, sp.vertices.length+1)
	for i := range sp.edges.length {
		offsets[sp.edges.at(i).to]++
	}
	for id := range sp.vertices.length {
		offsets[id+1] += offsets[id]
	}
	into := make([]incoming, sp.edges.length)
	for id := range sp.vertices.length {
		v := sp.vertices.at(id)
		for i := v.firstEdge; i < v.firstEdge+v.edgeCount; i++ {
			offset := &offsets[sp.edges.at(i).to]
			*offset--
			into[*offset] = incoming{id, i}
		}
	}
	spread := sp.dijkstra
	if sp.traits.Maximize {
		spread = sp.rewardsToGo
	}
	return spread(func(v *vertex) bool { return v.isGoal }, func(id uint32, relax func(uint32, float64)) {
		for _, in := range into[offsets[id]:offsets[id+1]] {
			relax(in.from, sp.edges.at(in.edge).cost)
		}
	})
}
