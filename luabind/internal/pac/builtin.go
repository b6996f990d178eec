package pac

import (
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Method lets a builtin be called with either . or :. Its first capture is the table that it belongs to.
func Method(run func(*vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		if f.Arg(1) == f.Captures()[0] {
			f.Args = f.Args[1:]
		}
		return run(f)
	}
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

// BytesOf packs a value into a buffer that the next packing reuses.
func (lib *Library) BytesOf(f *vm.Frame, v vm.Value, what string) []byte {
	bytes, fault := lib.codec.Bytes(v)
	if fault != nil {
		f.Fail("bad argument to '%s' (%s)", f.Name(), fault.Describe(what))
	}
	return bytes
}
