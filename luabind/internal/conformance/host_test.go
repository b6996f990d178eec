package conformance

import (
	"errors"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func (w *world) defineHost(name string, function lua.LGFunction) {
	w.SetField(w.Globals, name, w.bridge.Function(name, function))
}

func (w *world) defineHostFunctions() {
	// hostSet(t, key, value, f) calls f, if given, after the store.
	w.defineHost("hostSet", func(state *lua.LState) int {
		state.CheckTable(1).RawSet(state.Get(2), state.Get(3))
		if state.GetTop() < 4 {
			return 0
		}
		state.Call(0, 1)
		return 1
	})
	w.defineHost("hostCall", func(state *lua.LState) int {
		state.Call(state.GetTop()-1, lua.MultRet)
		return state.GetTop()
	})
	w.defineHost("hostTry", func(state *lua.LState) int {
		if failure, ok := errors.AsType[*lua.ApiError](state.PCall(state.GetTop()-1, 0, nil)); ok {
			state.Push(failure.Object)
		}
		return state.GetTop()
	})
}

func newHostedWorld(t *testing.T) *world {
	w := newWorld(t)
	w.defineHostFunctions()
	w.defineHost("hostRaise", func(state *lua.LState) int {
		state.Error(state.Get(1), 1)
		return 0
	})
	w.defineHost("hostPanic", func(*lua.LState) int { panic("broken") })
	w.defineHost("hostGet", func(state *lua.LState) int {
		found := state.Get(1)
		for n := 2; n <= state.GetTop(); n++ {
			found = state.GetTable(found, state.Get(n))
		}
		state.Push(found)
		return 1
	})
	w.defineHost("hostCopy", func(state *lua.LState) int {
		from, to := state.CheckTable(1), state.NewTable()
		for key, value := from.Next(lua.LNil); key != lua.LNil; key, value = from.Next(key) {
			to.RawSet(key, value)
		}
		state.Push(to)
		return 1
	})
	return w
}

func TestHostFunctions(t *testing.T) {
	t.Parallel()
	for _, e := range []example{
		{"values both ways", `print(hostCall(function(...) return select("#", ...), ... end, 1.5, nil, "s", true))`, "4 1.5 nil s true"},
		{"no values", `print(select("#", hostCall(function() end)))`, "0"},
		{"a builtin", `print(hostCall(math.max, 1, 5))`, "5"},
		{"nested", `local function down(n) return n == 0 and 0 or 1 + hostCall(down, n - 1) end print(down(50))`, "50"},
		{"endlessly nested", `local function down() hostCall(down) end print((pcall(down)), hostCall(type, 1))`, "false number"},
		{"as a metamethod", `print(setmetatable({}, {__index = hostCopy, 1}).x ~= nil)`, "true"},
		{"in a coroutine", `print(coroutine.wrap(function() coroutine.yield(hostCall(type, 1)) end)())`, "number"},
		{"resuming a coroutine", `print(hostCall(coroutine.wrap(function() coroutine.yield(1, 2) end)))`, "1 2"},
		{"no yield across it", `print(coroutine.resume(coroutine.create(function() hostCall(coroutine.yield) end)))`,
			"false test.lua:1: attempt to yield across a search or a host function"},
		{"its error", "print(pcall(function()\nhostRaise('no') end))", "false test.lua:2: no"},
		{"its error value", `local e = {} print(select(2, pcall(hostRaise, e)) == e)`, "true"},
		{"its bad argument", `print(pcall(function() hostSet(1) end))`, "false test.lua:1: bad argument #1 to global 'hostSet' (table expected, got number)"},
		{"its panic", `print(pcall(hostPanic))`, "false test.lua:1: broken"},
		{"our error through it", "print(pcall(hostCall, function()\nerror('ours') end))", "false test.lua:2: ours"},
		{"our error value through it", `local e = {} print(select(2, pcall(hostCall, error, e)) == e)`, "true"},
		{"our error caught by it", `print(hostTry(function() error("ours") end))`, "test.lua:1: ours"},
		{"it walks our table", `local t = hostCopy{1, 2, x = 3, [2.5] = 4} print(#t, t.x, t[2.5])`, "2 3 4"},
		{"it copies a sparse key", `local t = hostCopy{[1000] = "far"} print(t[1000], next(t))`, "far 1000 far"},
		{"it reads sparse keys", `local t = {} t[2], t[15] = "b", {[9] = "deep"} print(hostGet(t, 2), hostGet({t}, 1, 15, 9), #t)`, "b deep 0"},
		{"it writes sparse keys", `local t = {[3] = "c", [9] = "i"} hostSet(t, 9, nil) hostSet(t, 2, "b") hostSet(t, 1, "a") print(#t, t[9], table.concat(t))`, "3 nil abc"},
		{"a traversal goes on", `local t = {[9] = 1, x = 2, [4] = 3, [7] = 4} for k in pairs(t) do io.write(k, hostGet(t, k)) end`, "91x24374"},
		{"it copies a huge key", `print(hostCopy{[12345678] = "far"}[12345678])`, "far"},
		{"it pops", `local t = {1, 2, 3} hostSet(t, 3, nil) t[#t + 1] = 4 table.insert(t, 5) print(table.concat(t))`, "1245"},
	} {
		t.Run(e.name, func(t *testing.T) { newHostedWorld(t).expect(e.source, e.want) })
	}
}

func TestHostChangesAGlobalBetweenRuns(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect(`setting = 1 function read() return setting end print(read())`, "1")
	var kept *lua.LState
	w.defineHost("hostKeep", func(state *lua.LState) int {
		kept = state
		return 0
	})
	w.mustRun(`hostKeep()`)
	kept.SetGlobal("setting", lua.LNumber(2))
	defer w.Watch(t.Context())()
	w.expect(`print(read())`, "2")
}
