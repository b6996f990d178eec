package stdlib

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// sortItems is stable, and its own, so that no release of Go can change a script's result.
func sortItems(f *vm.Frame) vm.Value {
	table, order := f.TableArg(1), f.Arg(2)
	if !order.IsNil() {
		f.FunctionArg(2)
	}
	// The order may change the table as it runs, so a copy is sorted.
	items := f.NewList(table.Len()).Items()
	copy(items, table.Items())
	s := sorter{frame: f, order: order}
	if len(items) > maxInserted {
		s.spare = f.NewList(len(items) / 2).Items()
		copy(s.spare, items)
	}
	s.sort(items)
	f.SetItems(table, items)
	return f.Return()
}

// maxInserted is the most items that are sorted by insertion rather than by merging.
const maxInserted = 8

type sorter struct {
	frame *vm.Frame
	order vm.Value
	// spare has room for half of the items.
	spare []vm.Value
}

func (s *sorter) isBefore(a, b vm.Value) bool {
	if !s.order.IsNil() {
		return s.frame.CallOne(s.order, a, b).Truthy()
	}
	x, aIsNumber := a.Number()
	y, bIsNumber := b.Number()
	if aIsNumber && bIsNumber {
		return x < y
	}
	s.frame.Poll()
	return s.frame.Less(a, b, false)
}

func (s *sorter) sort(items []vm.Value) {
	if len(items) <= maxInserted {
		s.insertEach(items)
		return
	}
	middle := len(items) / 2
	s.sort(items[:middle])
	s.sort(items[middle:])
	s.frame.Poll()
	if s.isBefore(items[middle], items[middle-1]) {
		s.merge(items, middle)
	}
}

func (s *sorter) insertEach(items []vm.Value) {
	for i := 1; i < len(items); i++ {
		item, at := items[i], i
		for ; at > 0 && s.isBefore(item, items[at-1]); at-- {
			items[at] = items[at-1]
		}
		items[at] = item
	}
}

func (s *sorter) merge(items []vm.Value, middle int) {
	left := s.spare[:copy(s.spare, items[:middle])]
	to := 0
	for right := middle; len(left) > 0 && right < len(items); to++ {
		if s.isBefore(items[right], left[0]) {
			items[to] = items[right]
			right++
		} else {
			items[to] = left[0]
			left = left[1:]
		}
	}
	copy(items[to:], left)
}
