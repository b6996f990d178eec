package sweep

import (
	"cmp"
	"slices"
)

// beamWidth is how many orders are kept at each length.
const beamWidth = 256

// prefix is the start of an order.
type prefix struct {
	before *prefix
	vertex int
	// reached has a bit for each vertex so far, and open lists those with a neighbour still to come.
	reached []byte
	open    []int
	// work estimates the states so far.
	work float64
}

func (p *prefix) has(vertex int) bool { return p.reached[vertex/8]>>(vertex%8)&1 == 1 }

// narrowOrder looks, by beam search, for an order that keeps few vertices open. It returns nil if it finds none.
func narrowOrder(neighbours [][]neighbour, host Host) []int {
	size := len(neighbours)
	beam := []*prefix{{reached: make([]byte, size/8+1)}}
	for range size {
		var longer []*prefix
		for _, p := range beam {
			host.Poll()
			for _, vertex := range p.candidates(neighbours) {
				longer = append(longer, p.then(vertex, neighbours))
			}
		}
		beam = narrowest(longer)
		if len(beam) == 0 {
			return nil
		}
	}
	order := make([]int, size)
	for p, i := beam[0], size-1; i >= 0; p, i = p.before, i-1 {
		order[i] = p.vertex
	}
	return order
}

// candidates are the neighbours of open vertices, or any vertex where none is open.
func (p *prefix) candidates(neighbours [][]neighbour) (vertices []int) {
	for _, vertex := range p.open {
		for _, n := range neighbours[vertex] {
			vertices = append(vertices, n.vertex)
		}
	}
	if len(p.open) == 0 {
		for vertex := range neighbours {
			vertices = append(vertices, vertex)
		}
	}
	vertices = slices.DeleteFunc(vertices, p.has)
	slices.Sort(vertices)
	vertices = slices.Compact(vertices)
	if p.before != nil && len(p.open) == 0 {
		return vertices[:1] // A graph in many parts would otherwise take cubic time for each order kept.
	}
	return vertices
}

func (p *prefix) then(vertex int, neighbours [][]neighbour) *prefix {
	const bitsPerOpenVertex = 2 // Each multiplies the states by about four.
	next := &prefix{before: p, vertex: vertex, reached: slices.Clone(p.reached)}
	next.reached[vertex/8] |= 1 << (vertex % 8)
	next.open = slices.DeleteFunc(slices.Concat(p.open, []int{vertex}), func(v int) bool {
		return !slices.ContainsFunc(neighbours[v], func(n neighbour) bool { return !next.has(n.vertex) })
	})
	next.work = p.work + float64(int(1)<<(bitsPerOpenVertex*len(next.open)))
	return next
}

// narrowest keeps the best order of each set of vertices, for the best sets.
func narrowest(prefixes []*prefix) (kept []*prefix) {
	slices.SortStableFunc(prefixes, func(a, b *prefix) int {
		return cmp.Or(cmp.Compare(len(a.open), len(b.open)), cmp.Compare(a.work, b.work))
	})
	seen := map[string]bool{}
	for _, p := range prefixes {
		if len(kept) == beamWidth || len(p.open) >= maxOpen {
			break
		}
		if !seen[string(p.reached)] {
			seen[string(p.reached)] = true
			kept = append(kept, p)
		}
	}
	return kept
}
