// Package heldkarp gives Held and Karp's lower bound on the cheapest path through a set of points.
//
// A path is a spanning tree with a way in and a way out, in which every point has two edges. A penalty on each edge of
// a point adds the same to every path, but changes which tree is lightest. So any penalties give a lower bound, and
// they are fitted to make it high. Trees are weighed in fixed point, rounded down, so that no error raises the bound.
package heldkarp

import (
	"math"
	"slices"
)

// MaxPoints is the most that a path may have.
const MaxPoints = 1 << indexBits

// costBits is the precision of the largest cost.
const costBits = 32

// Path is a problem. Costs are 0 or more, and obey the triangle inequality.
type Path struct {
	// Enter and Leave are the costs of having each point first, and last. There is at least one point.
	Enter, Leave []float64
	// Between has a row for each point, one after another. It is symmetric.
	Between []float64
}

// Solver holds buffers. No result depends on an earlier call.
type Solver struct {
	tree
	// unit is the cost that 1 stands for in fixed point.
	unit    float64
	isWhole bool

	fitted, direction []float64
}

// Bound is at most the cost of the cheapest path. It calls poll after each O(n^2) of work.
func (s *Solver) Bound(path Path, poll func()) float64 {
	largest := max(slices.Max(path.Enter), slices.Max(path.Leave), slices.Max(path.Between))
	if math.IsInf(largest, 1) || largest == 0 {
		return largest
	}
	if len(path.Enter) == 1 {
		return path.Enter[0] + path.Leave[0]
	}
	s.load(path, largest)
	known := s.greedyCost()
	if !s.hasParity() {
		return s.fit(s.roundUp, known, poll)
	}
	// The last point decides whether a path's cost is even or odd, so each kind has a bound of its own.
	for parity := range int64(2) {
		s.lasts = s.lasts[:0]
		for point := range s.size {
			if s.parityOf(s.enter[point]+s.leave[point]) == parity {
				s.lasts = append(s.lasts, point)
			}
		}
		roundUp := func(weight int64) float64 {
			cost := s.roundUp(weight)
			return cost + float64((int64(cost)^parity)&1)
		}
		if len(s.lasts) > 0 {
			known = s.fit(roundUp, known, poll)
		}
	}
	return known
}

func (s *Solver) load(path Path, largest float64) {
	const leastExponent = -1000 // So that the unit is not 0.
	_, exponent := math.Frexp(largest)
	s.unit = math.Ldexp(1, max(exponent-costBits, leastExponent))
	s.isWhole = s.unit <= 1
	s.resize(len(path.Enter))
	s.toFixed(s.enter, path.Enter)
	s.toFixed(s.leave, path.Leave)
	s.toFixed(s.between, path.Between)
	s.fitted = zeroed(s.fitted, s.size)
}

func (s *Solver) toFixed(fixed []int64, costs []float64) {
	scale := 1 / s.unit
	for i, cost := range costs {
		fixed[i] = int64(cost * scale)
		s.isWhole = s.isWhole && cost == float64(int64(cost))
	}
}

// roundUp is the least cost that a path of at least this weight can have.
func (s *Solver) roundUp(weight int64) float64 {
	cost := float64(weight) * s.unit
	if s.isWhole {
		return math.Ceil(cost)
	}
	return cost
}

func (s *Solver) parityOf(weight int64) int64 { return int64(float64(weight)*s.unit) & 1 }

// hasParity says that every round trip from the start has an even cost, as on a grid.
func (s *Solver) hasParity() bool {
	if !s.isWhole {
		return false
	}
	for i := range s.size {
		for j, cost := range s.row(i)[:i] {
			if s.parityOf(s.enter[i]+cost+s.enter[j]) != 0 {
				return false
			}
		}
	}
	return true
}

// greedyCost is the cost of always going to the nearest point. No bound can be higher.
func (s *Solver) greedyCost() float64 {
	left := slices.Clone(s.lasts)
	costs, total, at := s.enter, int64(0), 0
	for len(left) > 0 {
		nearest := 0
		for i, point := range left {
			if costs[point] < costs[left[nearest]] {
				nearest = i
			}
		}
		at = left[nearest]
		total += costs[at]
		costs = s.row(at)
		left = slices.Delete(left, nearest, nearest+1)
	}
	return s.roundUp(total + s.leave[at])
}

func zeroed[T any](buffer []T, size int) []T { return append(buffer[:0], make([]T, size)...) }
