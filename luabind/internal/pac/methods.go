package pac

import (
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Methods are the functions of a Lua table behind which stands a Go value. They may be called with either . or :.
type Methods[T any] struct {
	ByName map[string]func(T, *vm.Frame) vm.Value
	// Clone gives the value for a clone of the runtime. If it is nil, the two share one.
	Clone func(T) T
	// AreUndigested says that the answers depend on more than the captures.
	AreUndigested bool
}

// Install stores the methods in a table, in order of name. The captures are what their answers depend on.
func (m *Methods[T]) Install(rt *vm.Runtime, t *vm.Table, self T, captures ...vm.Value) {
	captures = slices.Insert(captures, 0, t.Value())
	for _, name := range slices.Sorted(maps.Keys(m.ByName)) {
		rt.SetField(t, name, rt.NewBuiltin(m.builtin(name, self), captures...))
	}
}

func (m *Methods[T]) builtin(name string, self T) *vm.Builtin {
	method := m.ByName[name]
	builtin := &vm.Builtin{Name: name, Run: func(f *vm.Frame) vm.Value {
		if f.Arg(1) == f.Captures()[0] {
			f.Args = f.Args[1:]
		}
		return method(self, f)
	}}
	if m.AreUndigested {
		builtin.Run = stdlib.Undigested(builtin.Run)
	}
	if m.Clone == nil {
		return vm.Shared(builtin)
	}
	builtin.Clone = func(*vm.Cloner) *vm.Builtin { return m.builtin(name, m.Clone(self)) }
	return builtin
}
