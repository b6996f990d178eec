package conformance

import (
	"runtime"
	"strings"
	"testing"
)

func TestYieldsThatLua51Refuses(t *testing.T) {
	t.Parallel()
	expectOutputs(t, []example{
		{"across pcall", `local f = coroutine.wrap(function() return pcall(function() error(coroutine.yield(1), 0) end) end) print(f()) print(f("late"))`, "1\nfalse late"},
		{"across a metamethod", `local t = setmetatable({}, {__index = function(_, k) return coroutine.yield(k) end}) ` +
			`local f = coroutine.wrap(function() return t.x + 1 end) print(f(), f(2))`, "x 3"},
		{"across an iterator", `local f = coroutine.wrap(function() for v in coroutine.yield, "state" do return v end end) print((f()), f(7))`, "state 7"},
	})
}

func TestNoYieldOutOfARegion(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.defineRegions()
	w.expect(`print(coroutine.resume(coroutine.create(function() region(coroutine.yield, 1) end)))`,
		"false test.lua:1: attempt to yield across a search or a host function")
}

// coroutineCount counts goroutines by their creator, as others come and go.
func coroutineCount() int {
	stacks := make([]byte, 16<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "/vm.(*Runtime).NewCoroutine in goroutine")
}

func TestCloseEndsEveryCoroutine(t *testing.T) {
	before, w := coroutineCount(), newWorld(t)
	w.mustRun(`
		unstarted = coroutine.create(print)
		suspended = coroutine.wrap(function() coroutine.yield() print("resumed") end) suspended()
		stubborn = coroutine.wrap(function() while true do print(xpcall(coroutine.yield, print)) end end) stubborn()
		outer = coroutine.wrap(function() local inner = coroutine.wrap(coroutine.yield) inner() coroutine.yield(inner) end) outer()`)
	if open := coroutineCount() - before; open != 5 {
		t.Fatalf("%d coroutines are open, want 5", open)
	}
	w.Close()
	left := coroutineCount() - before
	for attempt := 0; left > 0 && attempt < 1000; attempt++ { // A goroutine exits just after it has said that it ends.
		runtime.Gosched()
		left = coroutineCount() - before
	}
	if left != 0 || w.output.Len() > 0 {
		t.Errorf("%d coroutines are left, and they printed %q", left, w.output.String())
	}
}

func TestAbandonedCoroutinesAreReaped(t *testing.T) {
	before, w := coroutineCount(), newWorld(t)
	w.mustRun(`
		held = coroutine.wrap(function() coroutine.yield() return "still here" end) held()
		for i = 1, 500 do coroutine.wrap(function() coroutine.yield() end)() end`)
	// Stale slots of the stack may hold a few.
	const few = 5
	for attempt := 0; coroutineCount()-before > few; attempt++ {
		if attempt == 1000 {
			t.Fatalf("%d coroutines are left", coroutineCount()-before)
		}
		runtime.GC()
		w.mustRun(`coroutine.wrap(function() end)()`)
	}
	w.expect(`print(held())`, "still here")
}
