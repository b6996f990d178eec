package stdlib

import (
	"sort"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openTable() {
	// concat never calls Lua, so one buffer serves every call.
	var parts []vm.Value
	l.module("table", Functions{
		"concat":   func(f *vm.Frame) vm.Value { return concat(f, &parts) },
		"foreach":  forEach,
		"foreachi": forEachItem,
		"getn":     func(f *vm.Frame) vm.Value { return vm.Int(f.TableArg(1).Len()) },
		"insert":   insert,
		"maxn":     maxIndex,
		"move":     move,
		"pack":     func(f *vm.Frame) vm.Value { return f.Pack(f.Args).Value() },
		"remove":   remove,
		"sort":     sortItems,
		"unpack":   unpack,
	})
}

func unpack(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	first, last := f.OptionalInt(2, 1), f.OptionalInt(3, table.Len())
	results, several := f.ReturnMany(max(0, last-first+1))
	for i := range results {
		results[i] = table.At(first + i)
	}
	return several
}

func concat(f *vm.Frame, buffer *[]vm.Value) vm.Value {
	table, separator := f.TableArg(1), f.OptionalText(2, "")
	first, last := f.OptionalInt(3, 1), f.OptionalInt(4, table.Len())
	f.Reserve(min(last-first, table.Len()) * 32)
	parts := (*buffer)[:0]
	for i := first; i <= last; i++ {
		item := table.At(i)
		if _, isText := item.Text(); !isText && item.Ref() != nil {
			f.Fail("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		parts = append(parts, item)
	}
	if cap(parts) <= 1024 {
		*buffer = parts
	}
	joined, _ := f.Join(parts, separator)
	return joined
}

func insert(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	switch len(f.Args) {
	case 2:
		f.Append(table, f.Args[1])
	case 3:
		position := f.IntArg(2)
		for i := table.Len(); i >= position; i-- {
			f.Set(table, vm.Int(i+1), table.At(i))
			f.Poll()
		}
		f.Set(table, vm.Int(position), f.Args[2])
	default:
		f.Fail("wrong number of arguments to 'insert'")
	}
	return f.Return()
}

func remove(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	length := table.Len()
	position := f.OptionalInt(2, length)
	if position < 1 || position > length {
		return f.Return()
	}
	return f.Remove(table, position)
}

func move(f *vm.Frame) vm.Value {
	from, first, last, target := f.TableArg(1), f.IntArg(2), f.IntArg(3), f.IntArg(4)
	to := from
	if !f.Arg(5).IsNil() {
		to = f.TableArg(5)
	}
	for n := 0; n <= last-first; n++ {
		offset := n
		if to == from && target > first && target <= last {
			offset = last - first - n
		}
		f.Set(to, vm.Int(target+offset), from.At(first+offset))
		f.Poll()
	}
	return to.Value()
}

func maxIndex(f *vm.Frame) vm.Value {
	table, highest := f.TableArg(1), 0.0
	var cursor vm.Cursor
	for key, _ := f.Next(table, &cursor); !key.IsNil(); key, _ = f.Next(table, &cursor) {
		if n, ok := key.Number(); ok {
			highest = max(highest, n)
		}
	}
	return vm.Number(highest)
}

func forEach(f *vm.Frame) vm.Value {
	table, visit := f.TableArg(1), f.FunctionArg(2)
	var cursor vm.Cursor
	for key, value := f.Next(table, &cursor); !key.IsNil(); key, value = f.Next(table, &cursor) {
		if result := f.CallOne(visit, key, value); !result.IsNil() {
			return result
		}
	}
	return f.Return()
}

func forEachItem(f *vm.Frame) vm.Value {
	table, visit := f.TableArg(1), f.FunctionArg(2)
	for i := range table.Len() {
		if result := f.CallOne(visit, vm.Int(i+1), table.At(i+1)); !result.IsNil() {
			return result
		}
	}
	return f.Return()
}

type sorter struct {
	*vm.Frame
	items  []vm.Value
	before vm.Value
}

func (s *sorter) Len() int      { return len(s.items) }
func (s *sorter) Swap(i, j int) { s.items[i], s.items[j] = s.items[j], s.items[i] }

func (s *sorter) Less(i, j int) bool {
	s.Poll()
	if s.before.IsNil() {
		return s.Runtime.Less(s.items[i], s.items[j], false)
	}
	return s.CallOne(s.before, s.items[i], s.items[j]).Truthy()
}

// sortItems is stable, so that no release of Go can change a script's result.
func sortItems(f *vm.Frame) vm.Value {
	table, before := f.TableArg(1), f.Arg(2)
	if !before.IsNil() {
		f.FunctionArg(2)
	}
	f.Reserve(table.Len() * 24)
	s := &sorter{f, make([]vm.Value, table.Len()), before}
	for i := range s.items {
		s.items[i] = table.At(i + 1)
	}
	sort.Stable(s)
	for i, item := range s.items {
		f.Set(table, vm.Int(i+1), item)
	}
	return f.Return()
}
