package search

import (
	"math"
	"slices"
)

// A space holds rewards, and estimates of them, negated. So all that tests costs tests them too, but for Dijkstra.

// rewardsToGo also refuses a cycle that gains reward in a dead end, as a search would.
func (sp *Space[S, A]) rewardsToGo(
	isGoal func(*vertex) bool, predecessors func(id uint32, relax func(to uint32, cost float64)),
) *distances {
	d := sp.bellmanFord(isGoal, predecessors)
	if slices.ContainsFunc(d.cost, isInfinite) {
		sp.bellmanFord(func(*vertex) bool { return true }, predecessors)
	}
	return d
}

// bellmanFord is dijkstra for losses below 0. It spreads backward, and fails if a cycle has no least.
func (sp *Space[S, A]) bellmanFord(
	isSource func(*vertex) bool, neighbours func(id uint32, relax func(to uint32, cost float64)),
) *distances {
	size := sp.vertices.length
	d := &distances{make([]float64, size), make([]uint32, size)}
	isWaiting := make([]bool, size)
	var waiting []uint32
	for id := range size {
		d.cost[id], d.via[id] = math.Inf(1), none
		if isSource(sp.vertices.at(id)) {
			d.cost[id] = 0
			waiting = append(waiting, id)
		}
	}
	var from uint32
	relax := func(to uint32, loss float64) {
		if !below(d.cost[from]+loss, d.cost[to]) {
			return
		}
		d.cost[to], d.via[to] = d.cost[from]+loss, from
		if !isWaiting[to] {
			isWaiting[to] = true
			waiting = append(waiting, to)
		}
	}
	for turn := uint32(1); len(waiting) > 0 && sp.proceedOften(); turn++ {
		from, waiting = waiting[0], waiting[1:]
		isWaiting[from] = false
		neighbours(from, relax)
		if turn%size == 0 {
			sp.refuseCycle(d.via)
		}
	}
	return d
}

// refuseCycle fails if following via from some vertex never ends.
func (sp *Space[S, A]) refuseCycle(via []uint32) {
	walkOf := make([]uint32, len(via))
	for start := range uint32(len(via)) {
		at := start
		for at != none && walkOf[at] == 0 {
			walkOf[at] = start + 1
			at = via[at]
		}
		if at == none || walkOf[at] != start+1 {
			continue
		}
		states := []S{sp.states.at(at)}
		for next := via[at]; next != at; next = via[next] {
			states = append(states, sp.states.at(next))
		}
		sp.fail(rewardCycle(states))
		return
	}
}
