package stdlib

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

func (l *library) openTable() {
	module := l.module("table", Functions{
		"concat":   concat,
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
	SetQuick(module, "insert", quickInsert, 2)
	module.Field("insert").Function().Builtin().Intrinsic = vm.Insert
	SetQuick(module, "remove", quickRemove, 1, 2)
	SetQuick(module, "concat", quickConcat, 1, 2)
}

func quickRemove(rt *vm.Runtime, list, at, _ vm.Value) vm.Value {
	t := list.Table()
	if t == nil || !rt.Owns(t) || t.IsForeign() {
		return vm.Declined
	}
	position, isWhole := at.Int()
	if at.IsNil() {
		position, isWhole = t.Len(), true
	}
	if !isWhole || position < 1 || position > t.Len() {
		return vm.Declined
	}
	return rt.Remove(t, position)
}

func quickConcat(rt *vm.Runtime, list, between, _ vm.Value) vm.Value {
	t := list.Table()
	if between.IsNil() {
		between = vm.Text("")
	}
	if t == nil || t.IsForeign() || !between.IsText() {
		return vm.Declined
	}
	return rt.JoinFew(t.Items(), between)
}

func quickInsert(rt *vm.Runtime, list, item, _ vm.Value) vm.Value {
	t := list.Table()
	if t == nil || !rt.Owns(t) {
		return vm.Declined
	}
	rt.Append(t, item)
	return rt.Return()
}

func unpack(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	first, last := f.OptionalInt(2, 1), f.OptionalInt(3, table.Len())
	if first == 1 && last == table.Len() && last <= vm.MaxResults {
		return f.Return(table.Items()...)
	}
	results, several := f.ReturnMany(max(0, last-first+1))
	for i := range results {
		results[i] = table.At(first + i)
	}
	return several
}

func concat(f *vm.Frame) vm.Value {
	table, separator := f.TableArg(1), ""
	if !f.Arg(2).IsNil() {
		separator = f.PeekArg(2)
	}
	first, last := f.OptionalInt(3, 1), f.OptionalInt(4, table.Len())
	if first >= 1 && first <= last && last <= table.Len() {
		joined, ok := f.Join(table.Items()[first-1:last], separator)
		if ok {
			return joined
		}
	}
	parts := f.NewTable(0)
	for i := first; i <= last; i++ {
		item := table.At(i)
		if !item.IsText() && !item.IsNumber() {
			f.Fail("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		f.Append(parts, item)
	}
	joined, _ := f.Join(parts.Items(), separator)
	return joined
}

func insert(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	switch len(f.Args) {
	case 2:
		f.Append(table, f.Args[1])
	case 3:
		f.Insert(table, f.IntArg(2), f.Args[2])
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
	for key := range table.All {
		if n, ok := key.Number(); ok {
			highest = max(highest, n)
		}
	}
	return vm.Number(highest)
}

func forEach(f *vm.Frame) vm.Value {
	table, visit := f.TableArg(1), f.FunctionArg(2)
	for key, value := range table.All {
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
