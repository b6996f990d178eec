package vm

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"github.com/pacrepl/pacrepl/internal/budget"
)

const (
	// MaxString is the longest string, in bytes.
	MaxString = 1 << 30
	// MaxResults is the most values that one call takes or returns.
	MaxResults = 1 << 20
	// A call counts once against maxDepth, and again for every valuesPerCall values that it holds.
	valuesPerCall = 32
)

// Runtime is one Lua world. It belongs to one goroutine at a time.
type Runtime struct {
	top        *Frame
	alarm      atomic.Bool
	depthLimit int
	results    []Value
	arena
	reliance

	Globals *Table
	// Ipairs and Pairs are the functions whose for loops run without calls.
	Ipairs, Pairs Value
	// MetatableOfSets starts empty.
	MetatableOfSets *Table
	// OnWarning, if set, hears of what is legal but probably a mistake.
	OnWarning func(warning string)
	// OnList, if set, hears of each list that a constructor makes.
	OnList func(list *Table, at Position)
	// StoodTwice, if set, reports whether a table's value may have been in the running callback's state as one table
	// in two places.
	StoodTwice func(*Table) bool
	// BeforeRun, if set, is called whenever Lua is about to run after a pause.
	BeforeRun func()

	typeMetatables [TypeCount]*Table
	emptyShape     *Shape
	sharedShapes   int

	// opened are the builtins made before isOpen.
	opened [][]Function
	isOpen bool
	// givenUp is why the present call may not go on.
	givenUp error

	memory memoryBudget

	// Buffers.
	freeSegments   [][]Value
	text, setBlock []byte
	pending        []Value
	textBlocks

	lastZeroRead zeroRead
	lastTrimmed  *Shape
	labels       labels

	ctx context.Context //nolint:containedctx // Set by Watch for the length of a call.

	effects
	watching
	coroutines
}

// New makes a runtime with empty globals.
func New() *Runtime {
	const usualGlobals = 64
	rt := &Runtime{depthLimit: maxDepth, ctx: context.Background(), emptyShape: &Shape{}, Ipairs: Nil, Pairs: Nil}
	rt.version = 1
	rt.memory.allowance = math.MaxInt64
	rt.top = newRootFrame(rt, segmentSize/4)
	rt.Globals = rt.NewLibrary(usualGlobals)
	rt.MetatableOfSets = rt.NewLibrary(0)
	return rt
}

// Watch makes Lua stop when ctx is done, until end is called. Watches nest.
func (rt *Runtime) Watch(ctx context.Context) (end func()) {
	if rt.top.function == nil {
		rt.givenUp = nil
		if rt.memory.allowance < 0 {
			rt.dropStaleStack()
		}
		rt.NoteHostRan()
		if rt.BeforeRun != nil {
			defer rt.BeforeRun() // Under the new context.
		}
	}
	outer := rt.ctx
	rt.ctx = ctx
	rt.alarm.Store(true)
	stop := context.AfterFunc(ctx, func() { rt.alarm.Store(true) })
	return func() {
		stop()
		rt.ctx = outer
		rt.alarm.Store(true)
	}
}

// Context is the context being watched.
func (rt *Runtime) Context() context.Context { return rt.ctx }

// Poll raises an error that no pcall catches, if the context is done or the memory budget is spent.
func (rt *Runtime) Poll() {
	if rt.alarm.Load() {
		rt.CheckContext()
	}
}

// CheckContext is Poll without the delay of the alarm.
func (rt *Runtime) CheckContext() {
	rt.alarm.Store(false)
	rt.checkMemory(0)
	cause := cmp.Or(rt.givenUp, context.Cause(rt.ctx))
	if cause != nil {
		rt.alarm.Store(true)
		rt.Halt(cause)
	}
}

// Abandon ends all running Lua as a cancellation does, until the next Watch from outside.
func (rt *Runtime) Abandon(cause error) {
	rt.givenUp = cause
	rt.CheckContext()
}

// Reserve must precede an allocation whose size the script controls.
func (rt *Runtime) Reserve(bytes int) {
	const worthAsking = 1 << 20
	if rt.InCallback() {
		rt.spend(bytes)
	}
	rt.charge(bytes)
	if bytes >= worthAsking {
		rt.reserve(bytes)
	}
}

func (rt *Runtime) reserve(bytes int) {
	rt.checkMemory(int64(bytes))
	rt.Poll()
	if err := budget.Reserve(rt.ctx, int64(bytes)); err != nil {
		rt.Halt(err)
	}
	rt.Poll()
}

// ReserveString must precede making a string whose length the script controls.
func (rt *Runtime) ReserveString(length int) {
	if length > MaxString {
		rt.Fail("the string would be over the limit of 1 GB")
	}
	rt.Reserve(length)
}
