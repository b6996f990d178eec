package vm

import (
	"fmt"
	"runtime"
	"slices"
	"weak"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// memoryBudget limits what one runtime holds. An allocation only lowers the allowance. When that runs out, a census
// (census.go) measures what is still reachable, so garbage never counts.
type memoryBudget struct {
	// limit is 0 if there is none.
	limit int64
	// allowance is how many bytes may be allocated before the next census.
	allowance  int64
	isCounting bool
	holdings   []weak.Pointer[Holding]
	largeTexts []largeText
}

// Holding is memory that Go code keeps for a script. It counts for as long as something points at it.
type Holding struct {
	Bytes int64
	// Values, if set, visits the Lua values that are kept.
	Values func(visit func(Value))
}

// LimitMemory stops the running Lua whenever the runtime is found to hold more than so many bytes.
func (rt *Runtime) LimitMemory(bytes int64) {
	rt.memory.limit = bytes
	rt.memory.allowance = bytes
}

// HasMemoryLimit reports whether LimitMemory was called.
func (rt *Runtime) HasMemoryLimit() bool { return rt.memory.limit > 0 }

// NewHolding makes an empty one. values may be nil.
func (rt *Runtime) NewHolding(values func(visit func(Value))) *Holding {
	holding := &Holding{Values: values}
	if rt.HasMemoryLimit() {
		rt.memory.holdings = AppendWeak(rt.memory.holdings, holding)
	}
	return holding
}

// AppendWeak adds to a list of weak pointers. When the list is full, it first drops those that have been collected.
func AppendWeak[T any](list []weak.Pointer[T], item *T) []weak.Pointer[T] {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, func(p weak.Pointer[T]) bool { return p.Value() == nil })
		list = slices.Grow(list, len(list))
	}
	return append(list, weak.Make(item))
}

// Hold adds bytes to a holding. If they do not fit, it returns the error that the next Poll raises.
func (rt *Runtime) Hold(holding *Holding, bytes int64) error {
	rt.memory.allowance -= bytes
	rt.checkMemory(bytes)
	holding.Bytes += bytes
	return rt.givenUp
}

// charge notes an allocation. If a census is due, the next Poll takes it.
func (rt *Runtime) charge(bytes int) {
	rt.memory.allowance -= int64(bytes)
	if rt.memory.allowance < 0 {
		rt.alarm.Store(true)
	}
}

// chargeResult notes a builtin's string as new, unless it is a part of the first argument.
func (f *Frame) chargeResult(text Value) {
	first := nth(f.Args, 0)
	isPart := first.isLongText() && text.Address()-first.Address() < uintptr(first.TextLen())
	if !isPart {
		f.charge(text.TextLen())
	}
}

// dropStaleStack lets go of what ended calls left behind, so that it is not held against the next. No Lua may be running.
func (rt *Runtime) dropStaleStack() {
	clear(rt.top.slots(0, rt.top.room))
	rt.top.callee = nil
	rt.freeSegments = nil
	rt.results = nil
}

// checkMemory takes a census if one is due, and gives up the running Lua unless there is room for so many more bytes.
func (rt *Runtime) checkMemory(more int64) {
	m := &rt.memory
	// What the host allocates between calls waits for the next call, since only that can fail.
	if m.allowance >= 0 || m.isCounting || rt.givenUp != nil || rt.top.function == nil {
		return
	}
	needed := rt.heldBytes() + more
	if needed > m.limit && more <= m.limit {
		runtime.GC() // A holding or a coroutine that was dropped counts until it is collected.
		needed = rt.heldBytes() + more
	}
	if needed > m.limit {
		const format = "%w: the script needs more than its budget of %.4g MB"
		rt.givenUp = fmt.Errorf(format, budget.ErrMemoryLimit, float64(m.limit)/(1<<20))
		rt.alarm.Store(true)
		return
	}
	// A script that is near its limit must not spend all its time being counted.
	m.allowance = max(m.limit-needed, m.limit/4)
}
