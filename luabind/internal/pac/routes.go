package pac

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/sweep"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// routes has the cost of the cheapest route between any two indexes of a table of distances.
type routes struct {
	size             int
	direct, cheapest []float64
	// narrow is nil unless walks can be priced exactly.
	narrow *sweep.Graph
}

func (r *routes) cost(from, to int) float64 { return r.cheapest[(from-1)*r.size+to-1] }

func (r *routes) costBack(to, from int) float64 { return r.cost(from, to) }

// routeCache keeps the routes of the latest tables, which take O(n^3) to find.
// It knows a table by its numbers, so a script may change one.
type routeCache struct {
	latest []*routes
	direct []float64
}

const keptRoutes = 8

// of gives the routes of the table that is a builtin's first argument.
func (c *routeCache) of(f *vm.Frame, size int) *routes {
	const bytesPerPair = 5 * 8 // The routes, and the buffers of those who use them.
	if size*size > cap(c.direct) {
		f.Reserve(size * size * bytesPerPair)
	}
	c.direct = slices.Grow(c.direct[:0], size*size)
	for from := 1; from <= size; from++ {
		row := rowOf(f, from)
		for to := 1; to <= size; to++ {
			distance := 0.0
			if to != from {
				distance = math.Abs(row.at(f, to)) // The sweep takes no -0.
			}
			c.direct = append(c.direct, distance)
		}
	}
	for _, known := range c.latest {
		if slices.Equal(known.direct, c.direct) {
			return known
		}
	}
	found := findRoutes(f, size, c.direct)
	c.latest = slices.Insert(c.latest[:min(len(c.latest), keptRoutes-1)], 0, found)
	return found
}

// findRoutes is the algorithm of Floyd and Warshall.
func findRoutes(f *vm.Frame, size int, direct []float64) *routes {
	cheapest := slices.Clone(direct)
	for via := range size {
		onward := cheapest[via*size:][:size]
		for from := range size {
			f.Poll()
			row := cheapest[from*size:][:size]
			toVia := row[via]
			for to, rest := range onward {
				if toVia+rest < row[to] {
					row[to] = toVia + rest
				}
			}
		}
	}
	// An exact answer may take about as long as a fitted bound, which is cubic.
	const fewMoves, manyMoves = 1 << 17, 1 << 24
	maxMoves := min(fewMoves+2*size*size*size, manyMoves)
	return &routes{size, slices.Clone(direct), cheapest, sweep.New(size, cheapest, maxMoves, f)}
}
