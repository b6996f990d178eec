package digraph

import (
	"iter"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

// BestRoutes yields the routes from starts to the sources of toEnd that repeat no vertex, the least loss first. No edge
// may leave such a source. If preferred is one of the best, it comes first.
//
// This is Yen's algorithm with Lawler's partition: each route that is yielded splits those that remain by where they
// first leave it. A part waits under a bound from toEnd, and is searched only if that comes to the front.
func (g *Graph) BestRoutes(starts []uint32, toEnd *Distances, preferred Route) iter.Seq[Route] {
	return func(yield func(Route) bool) {
		b := &bestRoutes{graph: g, starts: starts, toEnd: toEnd}
		all := part{beside: &listed{}}
		all.best = b.search(all)
		if all.best == nil {
			return
		}
		if preferred != nil && !toEnd.Rounding.Below(all.best.Loss(), preferred.Loss()) {
			all.best = preferred
		}
		b.add(all, 0)
		for id := b.waiting.Peek(); id != none && g.Proceed(); id = b.waiting.Peek() {
			b.waiting.Pop()
			p := b.parts[id]
			b.parts[id] = part{}
			if p.best == nil {
				b.resolve(p)
				continue
			}
			if !yield(p.best) {
				return
			}
			b.split(p)
		}
	}
}

type bestRoutes struct {
	graph  *Graph
	starts []uint32
	toEnd  *Distances
	parts  []part
	// waiting holds indexes of parts.
	waiting store.Queue
}

// listed is a route that was yielded, and the index in it of each of its vertices.
type listed struct {
	route   Route
	indexes map[uint32]int
}

// part is the routes that share their first edges with a listed one, and then take none of the banned edges.
type part struct {
	beside *listed
	shared int
	banned []Edge
	// best is nil until the part has been searched.
	best Route
}

// allows reports whether a route of the part may take an edge, as its first of its own or later.
func (p part) allows(e Edge, isFirst bool) bool {
	index, isListed := p.beside.indexes[e.To]
	isRepeat := isListed && index < p.shared
	return !isRepeat && (!isFirst || !slices.Contains(p.banned, e))
}

// firstEdges are those by which a route of the part may leave what it shares.
func (b *bestRoutes) firstEdges(p part) iter.Seq[Edge] {
	if p.shared > 0 {
		return b.graph.Edges(p.beside.route[p.shared-1].To)
	}
	return func(yield func(Edge) bool) {
		for _, start := range b.starts {
			if !yield(Edge{To: start}) {
				return
			}
		}
	}
}

func (b *bestRoutes) add(p part, loss float64) {
	if math.IsInf(loss, 1) {
		return
	}
	priority := store.Priority{First: loss}
	if p.best == nil {
		priority.Tie = 1 // A route in hand goes before a part that can at best equal it.
	}
	b.waiting.Push(uint32(len(b.parts)), priority)
	b.parts = append(b.parts, p)
}

func (b *bestRoutes) resolve(p part) {
	p.best = b.search(p)
	if p.best != nil {
		b.add(p, p.best.Loss())
	}
}

func (b *bestRoutes) split(whole part) {
	beside := &listed{whole.best, make(map[uint32]int, len(whole.best))}
	for index, e := range whole.best {
		beside.indexes[e.To] = index
	}
	before := whole.best[:whole.shared].Loss()
	for shared := whole.shared; shared < len(whole.best); shared++ {
		p := part{beside: beside, shared: shared, banned: []Edge{whole.best[shared]}}
		if shared == whole.shared {
			p.banned = append(p.banned, whole.banned...)
		}
		least := math.Inf(1)
		for e := range b.firstEdges(p) {
			if p.allows(e, true) {
				least = min(least, before+e.Loss+b.toEnd.Loss[e.To])
			}
		}
		b.add(p, least)
		before += whole.best[shared].Loss
	}
}

// search is A* with toEnd for its estimates. It returns the best route of a part, or nil.
func (b *bestRoutes) search(p part) Route {
	type visit struct {
		by       Edge
		from     uint32
		loss     float64
		steps    int
		isClosed bool
	}
	visits := map[uint32]*visit{}
	var waiting store.Queue
	follow := func(from uint32, before visit, edges iter.Seq[Edge]) {
		for e := range edges {
			next := visit{by: e, from: from, loss: before.loss + e.Loss, steps: before.steps + 1}
			known := visits[e.To]
			isBetter := known == nil || (!known.isClosed && next.loss < known.loss)
			if isBetter && p.allows(e, from == none) && !math.IsInf(b.toEnd.Loss[e.To], 1) {
				visits[e.To] = &next
				waiting.Push(e.To, store.Priority{First: next.loss + b.toEnd.Loss[e.To], Tie: -float64(next.steps)})
			}
		}
	}
	follow(none, visit{}, b.firstEdges(p))
	for id := waiting.Peek(); id != none && b.graph.Proceed(); id = waiting.Peek() {
		waiting.Pop()
		if b.toEnd.Via[id] == none {
			var rest Route
			for ; id != none; id = visits[id].from {
				rest = append(rest, visits[id].by)
			}
			slices.Reverse(rest)
			return slices.Concat(p.beside.route[:p.shared], rest)
		}
		if !visits[id].isClosed {
			visits[id].isClosed = true
			follow(id, *visits[id], b.graph.Edges(id))
		}
	}
	return nil
}
