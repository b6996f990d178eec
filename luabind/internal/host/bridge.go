// Package host runs the embedding program's Go functions. It is the only place that sees gopher-lua's values.
//
// A table that reaches the host keeps its contents in an LTable from then on, so both sides may keep it and change
// it at any time. Any other object gets a proxy on the other side. Only what crosses pays.
package host

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Bridge joins a runtime to gopher-lua.
type Bridge struct {
	rt *vm.Runtime
	// main is nil until the first use. It runs nothing: the callStates share its globals and registry.
	main       *lua.LState
	callStates []*callState

	// byOurs has every pair but those of tables, and byTheirs has all.
	byOurs, byTheirs pairIndex
	// forwarder is the metatable of the proxies for our userdata and sets.
	forwarder *lua.LTable
	// numbers are small whole numbers, each boxed once.
	numbers []lua.LValue
	peeked  vm.TextBuffer
}

// New makes a bridge, which costs next to nothing until it is used.
func New(rt *vm.Runtime) *Bridge { return &Bridge{rt: rt} }

// Function makes a Lua function, with a name for tracebacks and effects.
func (b *Bridge) Function(name string, function lua.LGFunction) vm.Value {
	return b.adoptFunction(name, &lua.LFunction{IsG: true, GFunction: function}).ours
}

// Close releases what gopher-lua holds.
func (b *Bridge) Close() {
	if b.main != nil && !b.main.IsClosed() {
		b.main.Close()
	}
}

func (b *Bridge) open() {
	const boxedNumbers = 1024
	b.main = lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: firstRegisters})
	b.numbers = make([]lua.LValue, boxedNumbers)
	b.forwarder = b.newForwarder()
	b.proxyGlobals()
}
