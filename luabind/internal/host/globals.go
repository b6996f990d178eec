package host

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// proxyGlobals makes gopher-lua's globals an empty table that forwards to ours, so that a script keeps its fast
// globals. That ends if _G itself crosses: it is then relocated into that very table.
func (b *Bridge) proxyGlobals() {
	proxy := b.main.CreateTable(0, 2)
	b.forward(proxy, "__index", b.index)
	b.forward(proxy, "__newindex", b.assign)
	b.main.G.Global.Metatable = proxy
	b.rt.BeforeRun = func() { _ = b.rt.Protect(b.drainGlobals) }
}

// drainGlobals passes on what the host has written into the proxy with RawSet.
func (b *Bridge) drainGlobals() {
	if b.rt.Globals.IsForeign() {
		return
	}
	proxy := b.main.G.Global
	for key, value := proxy.Next(lua.LNil); value != lua.LNil; key, value = proxy.Next(key) {
		proxy.RawSet(key, lua.LNil)
		b.rt.Set(b.rt.Globals, b.toLua(key), b.toLua(value))
	}
}

// newForwarder makes a metatable that leaves each operation to the runtime, whose own metatables need not cross.
func (b *Bridge) newForwarder() *lua.LTable {
	metatable := b.main.NewTable()
	b.forward(metatable, "__index", b.index)
	b.forward(metatable, "__newindex", b.assign)
	b.forward(metatable, "__tostring", func(args []vm.Value) vm.Value { return b.rt.ToString(args[0]) })
	for _, event := range []string{"__len", "__eq", "__lt", "__le", "__call", "__concat"} {
		b.forward(metatable, event, func(args []vm.Value) vm.Value { return b.handle(event, args) })
	}
	return metatable
}

func (b *Bridge) forward(metatable *lua.LTable, event string, run func(args []vm.Value) vm.Value) {
	metatable.RawSetString(event, b.main.NewFunction(b.entry(run)))
}

func (b *Bridge) index(args []vm.Value) vm.Value {
	if args[0].Table() == b.rt.Globals && args[1].IsText() {
		b.rt.Global(args[1].String()) // A memo that is being filled depends on it.
	}
	return b.rt.Index(args[0], args[1])
}

func (b *Bridge) assign(args []vm.Value) vm.Value {
	b.rt.SetIndex(args[0], args[1], args[2])
	return b.rt.Return()
}

func (b *Bridge) handle(event string, args []vm.Value) vm.Value {
	handler := b.rt.Metamethod(args[0], event)
	if handler.IsNil() && event == "__concat" {
		handler = b.rt.Metamethod(args[1], event)
	}
	if handler.IsNil() && event == "__eq" {
		return vm.False
	}
	if handler.IsNil() {
		b.rt.Fail("a %s value has no %s", args[0].Type(), event)
	}
	return b.rt.Call(handler, args...)
}
