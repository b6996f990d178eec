package pac

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// indexesArg reads a set or a list of whole numbers; nil means 1 to all.
func indexesArg(f *vm.Frame, n, all int, into []int) []int {
	into = into[:0]
	if set, ok := packed.SetOf(f.Arg(n)); ok {
		for member := range set.All() {
			into = append(into, member)
		}
	} else if f.Arg(n).IsNil() {
		for i := range all {
			into = append(into, i+1)
		}
	} else {
		for _, item := range ListArg(f, n) {
			index, ok := asMember(item)
			if !ok {
				f.BadArg(n, "a set or a list of whole numbers expected")
			}
			into = append(into, index)
		}
	}
	return into
}

// matrixRow is one row of the table of distances that is a builtin's first argument.
type matrixRow struct {
	table *vm.Table
	items []vm.Value
	index int
}

func rowOf(f *vm.Frame, index int) matrixRow {
	f.Poll()
	row := f.TableArg(1).At(index).Table()
	if row == nil {
		f.BadArg(1, fmt.Sprintf("it has no row [%d]", index))
	}
	return matrixRow{row, row.Items(), index}
}

func (r *matrixRow) at(f *vm.Frame, column int) float64 {
	if uint(column-1) < uint(len(r.items)) {
		n, ok := r.items[column-1].Number()
		if ok && n >= 0 {
			return n
		}
	}
	n, ok := r.table.At(column).Number()
	if !ok || n < 0 || math.IsNaN(n) {
		f.BadArg(1, fmt.Sprintf("[%d][%d] must be a number, 0 or more", r.index, column))
	}
	return n
}
