package conformance

import (
	"fmt"
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestHostGetsWhatGopherLuaPromises(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		example
		function lua.LGFunction
	}{
		{example{"RawSetInt on a sparse global",
			`t = {[5] = "old"} host() for k, v in pairs(t) do print(k, v) end`, "5 new"},
			func(state *lua.LState) int {
				state.GetGlobal("t").(*lua.LTable).RawSetInt(5, lua.LString("new"))
				return 0
			}},
		{example{"ForEach on a far key", `print(host{[100000] = 1})`, "lua.LNumber 100000 1"},
			func(state *lua.LState) int {
				state.CheckTable(1).ForEach(func(key, value lua.LValue) {
					state.Push(lua.LString(fmt.Sprintf("%T %v %v", key, key, value)))
				})
				return state.GetTop() - 1
			}},
		{example{"Where", "print(host())\nprint(host())", "test.lua:1:\ntest.lua:2:"},
			func(state *lua.LState) int {
				state.Push(lua.LString(state.Where(1)))
				return 1
			}},
		{example{"globals", `a = 1 host() print(a, b, c)`, "2 1 raw"},
			func(state *lua.LState) int {
				state.SetGlobal("b", state.GetGlobal("a"))
				state.SetGlobal("a", lua.LNumber(2))
				state.G.Global.RawSetString("c", lua.LString("raw"))
				return 0
			}},
		{example{"the table of globals", `print(host() == _G)`, "true"},
			func(state *lua.LState) int {
				state.Push(state.Get(lua.GlobalsIndex))
				return 1
			}},
		{example{"_G crosses", `a = 1 local function get() return a end get()
			print(host(_G)) a = a + 1 host(_G) print(get())`, "true\n4"},
			func(state *lua.LState) int {
				globals := state.CheckTable(1)
				state.SetGlobal("a", globals.RawGetString("a").(lua.LNumber)+1)
				state.Push(lua.LBool(globals == state.G.Global))
				return 1
			}},
		{example{"upvalues", `local f, g = host(1), host(2) print(f(), g(), f())`, "1 2 1"},
			func(state *lua.LState) int {
				state.Push(state.NewClosure(func(state *lua.LState) int {
					state.Push(state.Get(lua.UpvalueIndex(1)))
					return 1
				}, state.Get(1)))
				return 1
			}},
		{example{"userdata", `local u = host() print(type(u), u:get(), pcall(function() u.get(1) end))`,
			"userdata inside false test.lua:1: bad argument #1 to field 'get' (userdata expected, got number)"},
			func(state *lua.LState) int {
				metatable := state.NewTypeMetatable("box")
				state.SetField(metatable, "__index", state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
					"get": func(state *lua.LState) int {
						state.Push(state.CheckUserData(1).Value.(lua.LString))
						return 1
					},
				}))
				state.Push(&lua.LUserData{Value: lua.LString("inside"), Metatable: metatable})
				return 1
			}},
		{example{"no Yield", `print(coroutine.resume(coroutine.create(function() host() end)))`,
			"false test.lua:1: attempt to yield across a search or a host function"},
			func(state *lua.LState) int { return state.Yield() }},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.defineHost("host", c.function)
			w.expect(c.source, c.want)
		})
	}
}

func TestIdentitySurvivesTheHostAndTheCollector(t *testing.T) {
	w := newHostedWorld(t)
	numbers := map[lua.LValue]lua.LNumber{}
	w.defineHost("number", func(state *lua.LState) int {
		runtime.GC()
		if numbers[state.Get(1)] == 0 {
			numbers[state.Get(1)] = lua.LNumber(len(numbers) + 1)
		}
		state.Push(numbers[state.Get(1)])
		state.Push(state.Get(1))
		return 2
	})
	w.expect(`
		local cycle = {} cycle[cycle] = cycle
		local objects = {cycle, hostCopy{}, print, function() end, hostCall, coroutine.create(print), io.stdout}
		for _ = 1, 2 do
			for i, object in ipairs(objects) do
				local n, same = number(object)
				assert(n == i and rawequal(same, object))
			end
		end
		print(cycle[cycle] == cycle)`, "true")
}

func TestHostChangesAKeptTableBetweenRuns(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var kept, globals *lua.LTable
	w.defineHost("keep", func(state *lua.LState) int {
		kept = state.CheckTable(1)
		globals = state.G.Global
		return 0
	})
	w.expect(`t = {inner = {n = 1}} function read() return t.inner.n end read() keep(t) t.inner.n = 2`, "")
	inner := kept.RawGetString("inner").(*lua.LTable)
	inner.RawSetString("n", inner.RawGetString("n").(lua.LNumber)*10)
	globals.RawSetString("raw", lua.LTrue)
	defer w.Watch(t.Context())()
	w.expect(`print(read(), raw)`, "20 true")
}

func TestADeepTableReachesTheHost(t *testing.T) {
	t.Parallel()
	newHostedWorld(t).expect(`
		local list for i = 1, 100000 do list = {list} end
		local depth = 1 list = hostGet(list, 1)
		while list do depth, list = depth + 1, list[1] end
		print(depth)`, "100000")
}

func TestWhatTheHostDropsIsCollected(t *testing.T) {
	w := newHostedWorld(t)
	heapAfter := func(rounds int) int64 {
		for range rounds {
			w.mustRun(`for i = 1, 5000 do hostCopy{x = i, {}, function() return i end} end`)
			runtime.GC()
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(2)
	// In each round, keeping them would take over 6 MB, and keeping only the index 0.6 MB.
	rounds := 2
	if isThorough {
		rounds = 16
	}
	growth := heapAfter(rounds) - before
	if growth > 4<<20 {
		t.Errorf("the heap grew by %d bytes", growth)
	}
}

func TestACoroutineOutlivesALockedThread(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	w.expect(`count = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i) end end) print(count())`, "1")
	done := make(chan string)
	go func() {
		output, err := w.run(`print(count())`)
		done <- fmt.Sprintf("%s %v", output, err)
	}()
	if got := <-done; got != "2 <nil>" {
		t.Error(got)
	}
	w.expect(`print(count())`, "3")
}

func TestACallSiteSeesTheHostReplaceItsCallee(t *testing.T) {
	t.Parallel()
	newHostedWorld(t).expect(`
		local function constant(n) return function() return n end end
		local library, class = {get = constant(0)}, {get = constant(0)}
		local object = setmetatable({}, {__index = class})
		get = constant(0)
		for i = 1, 4 do
			io.write(get(), library.get(), object:get(), ";")
			for _, t in ipairs{_G, library, class} do
				if i > 1 then hostSet(t, "get", constant(i)) end
			end
		end`, "000;000;222;333;")
}
