package digraph

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// Distances are the least losses between each vertex and a set of sources.
type Distances struct {
	// Loss is +Inf where there is no route. Via is the neighbour on the way to the sources, or store.None.
	Loss []float64
	Via  []uint32
	// Rounding is what these sums can carry.
	Rounding tolerance.Rounding
	// Cycle, if not nil, gains without end, and the losses mean nothing. It is in the order of Via.
	Cycle []uint32
	// HasOverflowed says that some vertex has a route, but none whose loss is finite.
	HasOverflowed bool

	steps []uint32
}

// neighbours passes each vertex that is one edge further from the sources to relax.
type neighbours func(id uint32, relax func(to uint32, loss float64))

// DistancesFrom measures routes that begin at a source.
func (g *Graph) DistancesFrom(isSource func(id uint32) bool) *Distances {
	return g.spread(isSource, func(id uint32, relax func(uint32, float64)) {
		for e := range g.Edges(id) {
			relax(e.To, e.Loss)
		}
	})
}

// DistancesTo measures routes that end at a source.
func (g *Graph) DistancesTo(isSource func(id uint32) bool) *Distances {
	in := g.incoming()
	return g.spread(isSource, func(id uint32, relax func(uint32, float64)) {
		for _, a := range in.into(id) {
			relax(a.from, g.edges.At(a.edge).Loss)
		}
	})
}

// spread is Dijkstra's algorithm or, if some edge gains, that of Bellman and Ford, whose queue is first in, first out.
func (g *Graph) spread(isSource func(uint32) bool, around neighbours) *Distances {
	size := g.Size()
	d := &Distances{Loss: make([]float64, size), Via: make([]uint32, size), steps: make([]uint32, size)}
	isWaiting := make([]bool, size)
	var waiting store.Queue
	for id := range size {
		d.Loss[id] = math.Inf(1)
		d.Via[id] = none
		if isSource(id) {
			d.Loss[id] = 0
			isWaiting[id] = true
			waiting.Push(id, store.Priority{})
		}
	}
	var from uint32
	var overflowed []uint32
	relax := func(to uint32, loss float64) {
		loss += d.Loss[from]
		switch {
		case math.IsInf(loss, 0):
			overflowed = append(overflowed, to)
			d.HasOverflowed = d.HasOverflowed || loss < 0
			return
		case loss >= d.Loss[to]:
			return
		case !g.HasGain:
			waiting.Push(to, store.Priority{First: loss})
		case !d.Rounding.Below(loss, d.Loss[to]):
			return
		case !isWaiting[to]:
			waiting.Push(to, store.Priority{})
		}
		isWaiting[to] = true
		d.reach(to, from, loss, g.HasGain && g.HasCost)
	}
	untilWalk := 0
	for from = waiting.Peek(); from != none && d.Cycle == nil && g.Proceed(); from = waiting.Peek() {
		waiting.Pop()
		if !isWaiting[from] {
			continue
		}
		isWaiting[from] = false
		around(from, relax)
		untilWalk--
		if g.HasGain && untilWalk < 0 {
			d.Cycle, untilWalk = WalkLinks(from, func(id uint32) uint32 { return d.Via[id] })
		}
	}
	isLost := func(id uint32) bool { return math.IsInf(d.Loss[id], 1) }
	d.HasOverflowed = d.HasOverflowed || slices.ContainsFunc(overflowed, isLost)
	d.steps = nil
	return d
}

func (d *Distances) reach(to, from uint32, loss float64, hasBothSigns bool) {
	d.Loss[to] = loss
	d.Via[to] = from
	d.steps[to] = d.steps[from] + 1
	d.Rounding.Steps = max(d.Rounding.Steps, int(d.steps[to]))
	if hasBothSigns {
		d.Rounding.Scale = max(d.Rounding.Scale, math.Abs(loss))
	}
}

// Chain is a vertex and those that Via leads through, up to a source.
func (d *Distances) Chain(id uint32) (ids []uint32) {
	for ; id != none; id = d.Via[id] {
		ids = append(ids, id)
	}
	return ids
}
