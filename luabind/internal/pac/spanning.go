package pac

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// spanningTree is pac.mst: Prim's algorithm, in O(n^2), with its buffers.
type spanningTree struct {
	indexes []int
	outside []treeVertex
}

type treeVertex struct {
	row     matrixRow
	nearest float64
}

func (s *spanningTree) weigh(f *vm.Frame) vm.Value {
	s.indexes, s.outside = indexesArg(f, 2, matrixSize(f, 2), s.indexes), s.outside[:0]
	for _, index := range s.indexes {
		s.outside = append(s.outside, treeVertex{rowOf(f, index), math.Inf(1)})
	}
	outside, total := s.outside, 0.0
	for next := 0; len(outside) > 1; f.Poll() {
		joined, last := outside[next].row, len(outside)-1
		outside[next] = outside[last]
		outside, next = outside[:last], 0
		for i := range outside {
			v := &outside[i]
			// The cheaper direction keeps the tree a lower bound on any walk.
			v.nearest = min(v.nearest, joined.at(f, v.row.index), v.row.at(f, joined.index))
			if v.nearest < outside[next].nearest {
				next = i
			}
		}
		total += outside[next].nearest
	}
	return vm.Number(total)
}
