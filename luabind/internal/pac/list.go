package pac

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// ListArg is the items of a list. It refuses other keys that look meant to count: those of a list from 0, of a set
// written as {[3] = true}, or of a table with only names.
func ListArg(f *vm.Frame, n int) []vm.Value {
	list := f.TableArg(n)
	items := list.Items()
	if list.Metatable() != nil && len(items) == 0 && !list.Metatable().Field("__len").IsNil() {
		f.BadArg(n, "a list must hold its own items, not give them through a metatable")
	}
	if len(list.Fields()) == 0 && len(items) > 0 && list.At(0).IsNil() {
		return items
	}
	for key, value := range list.All {
		index, isIndex := key.Int()
		isCount := key == vm.Char('n') && value.IsNumber() // As table.pack leaves.
		if (len(items) == 0 && !isCount) || value == vm.True || (isIndex && (index < 1 || index > len(items))) {
			f.BadArg(n, "it takes a list, numbered from 1 with no gaps, but this table has the key "+key.String())
		}
	}
	return items
}

// matrixSize is how many rows of the first argument count, if argument n does not choose them.
func matrixSize(f *vm.Frame, n int) int {
	if f.Arg(n).IsNil() {
		return len(ListArg(f, 1))
	}
	return f.TableArg(1).Len()
}

// ListOf makes a Lua list of items.
func ListOf[T any](rt *vm.Runtime, items []T, convert func(T) vm.Value) vm.Value {
	t := rt.NewTable(len(items))
	for _, item := range items {
		rt.Append(t, convert(item))
		rt.Poll()
	}
	return t.Value()
}
