package digraph

import (
	"iter"
	"math/big"
	"slices"
)

// Leading marks the vertices from which one of ends can be reached.
func (g *Graph) Leading(ends []uint32) []bool {
	in := g.incoming()
	leads := make([]bool, g.Size())
	for reached := slices.Clone(ends); len(reached) > 0; reached = reached[1:] {
		if leads[reached[0]] {
			continue
		}
		leads[reached[0]] = true
		for _, a := range in.into(reached[0]) {
			reached = append(reached, a.from)
		}
	}
	return leads
}

// CountRoutes counts the routes from the starts to each vertex. It adds them up in topological order, which never
// comes to a vertex on or after a cycle: the count of such a vertex is nil.
func (g *Graph) CountRoutes(isStart func(id uint32) bool) []*big.Int {
	waitingOn := make([]uint32, g.Size())
	for from := range g.Size() {
		for e := range g.Edges(from) {
			waitingOn[e.To]++
		}
	}
	sums := make([]big.Int, g.Size())
	var ready []uint32
	for id := range g.Size() {
		if isStart(id) {
			sums[id].SetInt64(1)
		}
		if waitingOn[id] == 0 {
			ready = append(ready, id)
		}
	}
	counts := make([]*big.Int, g.Size())
	for ; len(ready) > 0 && g.Proceed(); ready = ready[1:] {
		from := ready[0]
		counts[from] = &sums[from]
		for e := range g.Edges(from) {
			sums[e.To].Add(&sums[e.To], counts[from])
			waitingOn[e.To]--
			if waitingOn[e.To] == 0 {
				ready = append(ready, e.To)
			}
		}
	}
	return counts
}

// RoutesTo yields every route from a start to one of ends that repeats no vertex.
func (g *Graph) RoutesTo(ends []uint32, isStart func(id uint32) bool) iter.Seq[Route] {
	return func(yield func(Route) bool) {
		in := g.incoming()
		isOnRoute := make([]bool, g.Size())
		// A level is a vertex of the route so far, from its end backward.
		type level struct {
			id      uint32
			onward  Edge
			untried []arrival
		}
		var levels []level
		enter := func(id uint32, onward Edge) bool {
			isOnRoute[id] = true
			levels = append(levels, level{id, onward, in.into(id)})
			if !isStart(id) {
				return true
			}
			route := Route{{To: id}}
			for _, l := range slices.Backward(levels[1:]) {
				route = append(route, l.onward)
			}
			return yield(route)
		}
		for _, end := range ends {
			goesOn := enter(end, Edge{})
			for goesOn && len(levels) > 0 && g.Proceed() {
				top := &levels[len(levels)-1]
				if len(top.untried) == 0 {
					isOnRoute[top.id] = false
					levels = levels[:len(levels)-1]
					continue
				}
				next := top.untried[len(top.untried)-1]
				top.untried = top.untried[:len(top.untried)-1]
				goesOn = isOnRoute[next.from] || enter(next.from, *g.edges.At(next.edge))
			}
			if len(levels) > 0 {
				return
			}
		}
	}
}
