package pac

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// assignment is pac.matching: the Hungarian method, in O(n^2 m), with its
// buffers. Rows join one at a time, each by the cheapest augmenting path.
type assignment struct {
	rowIndexes, columnIndexes []int
	rowPrices                 []float64
	columns                   []matchColumn
}

type matchColumn struct {
	price float64
	// row is the one matched to it, or unmatched.
	row int
	// For the path being grown: its cheapest reduced cost, the column before it, and whether it is settled.
	slack    float64
	previous int
	settled  bool
}

const unmatched = -1

func (a *assignment) match(f *vm.Frame) vm.Value {
	a.rowIndexes = indexesArg(f, 2, matrixSize(f, 2), a.rowIndexes)
	if len(a.rowIndexes) == 0 {
		return vm.Int(0)
	}
	a.columnIndexes = indexesArg(f, 3, len(rowOf(f, a.rowIndexes[0]).items), a.columnIndexes)
	a.rowPrices = append(a.rowPrices[:0], make([]float64, len(a.rowIndexes))...)
	a.columns = slices.Grow(a.columns[:0], len(a.columnIndexes))
	for range a.columnIndexes {
		a.columns = append(a.columns, matchColumn{row: unmatched})
	}
	for row := range a.rowIndexes {
		if !a.add(f, row) {
			return vm.Number(math.Inf(1))
		}
	}
	total := 0.0
	for i, column := range a.columns {
		if column.row != unmatched {
			costs := rowOf(f, a.rowIndexes[column.row])
			total += costs.at(f, a.columnIndexes[i])
		}
	}
	return vm.Number(total)
}

// add reports false if no finite matching includes the row.
func (a *assignment) add(f *vm.Frame, newRow int) bool {
	for i := range a.columns {
		a.columns[i].slack, a.columns[i].settled = math.Inf(1), false
	}
	last := unmatched
	for row := newRow; row != unmatched; row = a.columns[last].row {
		costs, best := rowOf(f, a.rowIndexes[row]), unmatched
		for i := range a.columns {
			column := &a.columns[i]
			if column.settled {
				continue
			}
			if reduced := costs.at(f, a.columnIndexes[i]) - a.rowPrices[row] - column.price; reduced < column.slack {
				column.slack, column.previous = reduced, last
			}
			if best == unmatched || column.slack < a.columns[best].slack {
				best = i
			}
		}
		if best == unmatched || math.IsInf(a.columns[best].slack, 1) {
			return false
		}
		a.reprice(newRow, a.columns[best].slack)
		a.columns[best].settled, last = true, best
	}
	for ; a.columns[last].previous != unmatched; last = a.columns[last].previous {
		a.columns[last].row = a.columns[a.columns[last].previous].row
	}
	a.columns[last].row = newRow
	return true
}

func (a *assignment) reprice(newRow int, by float64) {
	a.rowPrices[newRow] += by
	for i := range a.columns {
		if column := &a.columns[i]; column.settled {
			a.rowPrices[column.row] += by
			column.price -= by
		} else {
			column.slack -= by
		}
	}
}
