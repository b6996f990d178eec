package pac

import (
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// key is pac.key.
func (lib *Library) key(f *vm.Frame) vm.Value {
	return vm.TextOf(packed.AppendCanonical(make([]byte, 0, 128), lib.StateBytesOf(f, f.Arg(1), "value")))
}

func (lib *Library) quickKey(rt *vm.Runtime, v, _, _ vm.Value) vm.Value {
	bytes, fault := lib.codec.StateBytes(v)
	if fault != nil {
		return vm.Declined
	}
	key := packed.AppendCanonical(make([]byte, 0, 128), bytes)
	rt.Reserve(len(key))
	return vm.TextOf(key)
}
