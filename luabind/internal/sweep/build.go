package sweep

import (
	"math"
	"slices"
)

// Host is told of the work and the memory that building takes, and may panic to stop it.
type Host interface {
	Poll()
	Reserve(bytes int)
}

// New lists the moves for the costs of the cheapest routes between size vertices, one row after another.
// It returns nil if they differ by direction, or if that takes more than maxMoves.
func New(size int, costs []float64, maxMoves int, host Host) *Graph {
	neighbours, ok := neededEdges(size, costs, host)
	if !ok {
		return nil
	}
	order := narrowOrder(neighbours, host)
	if order == nil {
		return nil
	}
	b := builder{
		host: host, graph: &Graph{neighbours: neighbours}, movesLeft: maxMoves,
		states: []state{{}}, numbers: map[state]uint16{},
		slots: make([]int, size), edgesLeft: make([]int, size), isReached: make([]bool, size),
	}
	for _, vertex := range order {
		b.reach(vertex)
	}
	b.graph.finished = slices.Index(b.states, finished)
	if b.movesLeft < 0 || b.graph.finished < 0 {
		return nil
	}
	return b.graph
}

// neededEdges leaves out each edge that two shorter ones can replace. It reports false if the rest cannot be swept.
func neededEdges(size int, costs []float64, host Host) ([][]neighbour, bool) {
	neighbours, edges := make([][]neighbour, size), 0
	for a := range size {
		fromA := costs[a*size:][:size]
		for b, cost := range fromA[:a] {
			host.Poll()
			fromB := costs[b*size:][:size]
			if fromB[a] != cost || edges > maxOpen*size {
				return nil, false
			}
			if !math.IsInf(cost, 1) && !hasStopBetween(fromA, fromB, cost) {
				neighbours[a] = append(neighbours[a], neighbour{b, cost})
				neighbours[b] = append(neighbours[b], neighbour{a, cost})
				edges++
			}
		}
	}
	return neighbours, true
}

func hasStopBetween(fromA, fromB []float64, cost float64) bool {
	for stop, toStop := range fromA {
		if toStop < cost && fromB[stop] < cost && toStop+fromB[stop] <= cost {
			return true
		}
	}
	return false
}

type builder struct {
	host  Host
	graph *Graph
	// movesLeft is negative once the graph has proved too wide.
	movesLeft int
	// states are those after the last layer. numbers has those of the next.
	states  []state
	numbers map[state]uint16

	// slots says where in a state each open vertex is.
	slots, edgesLeft []int
	isReached        []bool
	isTaken          [maxOpen]bool
}

// reach opens a vertex, and adds its edges to those before it.
func (b *builder) reach(vertex int) {
	neighbours := b.graph.neighbours[vertex]
	slot := slices.Index(b.isTaken[:], false)
	b.slots[vertex], b.isTaken[slot] = slot, true
	b.edgesLeft[vertex], b.isReached[vertex] = len(neighbours), true
	for _, n := range neighbours {
		if !b.isReached[n.vertex] {
			continue
		}
		b.addLayer(layer{vertex: noVertex, cost: n.cost}, func(s state, times int) (state, bool) {
			return s.withEdge(slot, b.slots[n.vertex], times)
		})
		b.edgesLeft[vertex]--
		b.edgesLeft[n.vertex]--
		b.closeIfDone(n.vertex)
	}
	b.closeIfDone(vertex)
}

func (b *builder) closeIfDone(vertex int) {
	if b.edgesLeft[vertex] > 0 {
		return
	}
	slot := b.slots[vertex]
	b.isTaken[slot] = false
	b.addLayer(layer{vertex: vertex}, func(s state, choice int) (state, bool) { return s.without(slot, choice) })
}

func (b *builder) addLayer(l layer, next func(s state, choice int) (state, bool)) {
	const moveBytes = 4
	if b.movesLeft < 0 {
		return
	}
	clear(b.numbers)
	reached := make([]state, 0, len(b.states))
	moves := make([]move, 0, len(b.states))
	for choice := range choices {
		b.host.Poll()
		moves = moves[:0]
		for from, s := range b.states {
			target, ok := next(s, choice)
			if !ok {
				continue
			}
			to, isKnown := b.numbers[target]
			if !isKnown {
				to = uint16(len(reached))
				b.numbers[target] = to
				reached = append(reached, target)
			}
			moves = append(moves, move{uint16(from), to})
		}
		b.host.Reserve(len(moves) * moveBytes)
		l.moves[choice] = slices.Clone(moves)
		b.movesLeft -= len(moves)
	}
	if len(reached) > math.MaxUint16 {
		b.movesLeft = -1
	}
	b.states, l.states = reached, len(reached)
	b.graph.layers = append(b.graph.layers, l)
}
