package vm

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// guard is a few lasting tables that lie together, so that one comparison finds a store to any.
type guard struct {
	tables []Table
	addresses
	fault error
}

// NewGuardedTables makes tables into which, while IsGuarding, a store raises fault.
// Those from an earlier call become ordinary.
func (rt *Runtime) NewGuardedTables(count int, fault error) []Table {
	tables := make([]Table, count)
	for i := range tables {
		tables[i].metatable = lua.LNil
	}
	rt.guard = guard{tables, addresses{uintptr(unsafe.Pointer(&tables[0])), uintptr(count) * unsafe.Sizeof(tables[0])}, fault}
	return tables
}
