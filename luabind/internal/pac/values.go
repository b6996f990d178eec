package pac

import (
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (lib *Library) equal(f *vm.Frame) vm.Value {
	a, b := f.AnyArg(1), f.AnyArg(2)
	if _, isSet := packed.SetOf(a); a.Type() != b.Type() || (a.Table() == nil && !isSet) {
		return vm.Bool(vm.RawEqual(a, b))
	}
	first := append(make([]byte, 0, 128), lib.StateBytesOf(f, a, "a")...)
	return vm.Bool(string(first) == string(lib.StateBytesOf(f, b, "b")))
}

func (lib *Library) copy(f *vm.Frame) vm.Value {
	clone, ok := lib.codec.Copy(f.Arg(1))
	if !ok {
		lib.BytesOf(f, f.Arg(1), "value") // It says why.
	}
	return clone
}

func (lib *Library) quickCopy(_ *vm.Runtime, v, _, _ vm.Value) vm.Value {
	clone, ok := lib.codec.Copy(v)
	if !ok {
		return vm.Declined
	}
	return clone
}

// BytesOf packs a value into a buffer that the next packing reuses.
func (lib *Library) BytesOf(f *vm.Frame, v vm.Value, what string) []byte {
	bytes, fault := lib.codec.Bytes(v)
	if fault != nil {
		f.Fail("bad argument to '%s' (%s)", f.Name(), fault.Describe(what))
	}
	return bytes
}

// StateBytesOf is BytesOf for a value that is compared as states are.
func (lib *Library) StateBytesOf(f *vm.Frame, v vm.Value, what string) []byte {
	bytes, fault := lib.codec.StateBytes(v)
	if fault != nil {
		f.Fail("bad argument to '%s' (%s)", f.Name(), fault.Describe(what))
	}
	return bytes
}
