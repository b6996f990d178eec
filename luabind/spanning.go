package luabind

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// spanningTree is pac.mst: Prim's algorithm, in O(n^2), with its buffers.
type spanningTree struct {
	outside []int
	nearest []float64
}

func (s *spanningTree) weigh(f *vm.Frame) vm.Value {
	s.outside, s.nearest = indexesArg(f, 2, f.TableArg(1).Len(), s.outside), s.nearest[:0]
	for range s.outside {
		s.nearest = append(s.nearest, math.Inf(1))
	}
	outside, nearest, total := s.outside, s.nearest, 0.0
	for next := 0; len(outside) > 1; {
		row, last := rowOf(f, outside[next]), len(outside)-1
		outside[next], nearest[next] = outside[last], nearest[last]
		outside, nearest = outside[:last], nearest[:last]
		shortest := math.Inf(1)
		next = 0
		for i, vertex := range outside {
			if distance := row.at(f, vertex); distance < nearest[i] {
				nearest[i] = distance
			}
			if nearest[i] < shortest {
				next, shortest = i, nearest[i]
			}
		}
		total += shortest
	}
	return vm.Number(total)
}
