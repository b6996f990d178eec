package vm

import (
	"context"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/search"
)

const (
	// MaxString is the longest string, in bytes.
	MaxString = 1 << 30
	// MaxResults is the most values that one call takes or returns.
	MaxResults = 1 << 20
	// maxDepth bounds the stack. A call counts once, and again for every
	// nestingPerCall levels of its function's tree and valuesPerCall values that it holds.
	maxDepth       = 100_000
	nestingPerCall = 8
	valuesPerCall  = 32
)

// Runtime is one Lua world. It belongs to one goroutine at a time.
type Runtime struct {
	// Host is the gopher-lua state on which host functions run.
	Host    *lua.LState
	Globals *Table
	// Ipairs and Pairs are the functions whose for loops run without calls.
	Ipairs, Pairs *Function
	// OnEqualTables, if set, hears once of each == in a region that finds two
	// different tables with the same contents.
	OnEqualTables func(position string)
	// OutsideReads counts calls whose result may depend on more than their
	// arguments. See Fingerprint.
	OutsideReads uint64
	// IsGuarding is for NewGuardedTables.
	IsGuarding bool

	top        *Frame
	depthLimit int
	results    []Value
	tailCallee *Function
	text       []byte
	slab       *[slabSize]float64
	slabLeft   int

	scratch        scratch
	guard          guard
	versions       [64]uint64
	typeMetatables [lua.LTChannel + 1]*Table

	hasSparseIndexes bool
	exposed          []exposure

	ctx   context.Context //nolint:containedctx // Set by Watch for the length of a call.
	alarm atomic.Bool

	coroutines
}

// New makes a runtime with empty globals.
func New() (*Runtime, error) {
	if err := checkTableLayout(); err != nil {
		return nil, err
	}
	host := lua.NewState(lua.Options{SkipOpenLibs: true, RegistrySize: 256, RegistryMaxSize: 2 * MaxResults, RegistryGrowStep: 4096})
	rt := &Runtime{Host: host, Globals: Unbox(host.G.Global).Table(), depthLimit: maxDepth, ctx: context.Background()}
	rt.top = &Frame{Runtime: rt}
	return rt, nil
}

// Close ends every coroutine.
func (rt *Runtime) Close() {
	rt.killCoroutines()
	if !rt.Host.IsClosed() {
		rt.Host.Close()
	}
}

// Watch makes Lua stop when ctx is done, until end is called. Watches nest.
func (rt *Runtime) Watch(ctx context.Context) (end func()) {
	rt.forgetCachedFields() // The host may have changed tables since Lua last ran.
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

// Poll raises an error that no pcall catches, if the context is done.
func (rt *Runtime) Poll() {
	if rt.alarm.Load() {
		rt.CheckContext()
	}
}

// CheckContext is Poll without the delay of the alarm.
func (rt *Runtime) CheckContext() {
	rt.alarm.Store(false)
	if cause := context.Cause(rt.ctx); cause != nil {
		rt.alarm.Store(true)
		rt.Halt(cause)
	}
}

// Reserve must precede an allocation whose size the script controls.
func (rt *Runtime) Reserve(bytes int) {
	const worthAsking = 1 << 20
	if bytes >= worthAsking {
		rt.reserve(bytes)
	}
}

func (rt *Runtime) reserve(bytes int) {
	if err := search.ReserveMemory(rt.ctx, int64(bytes)); err != nil {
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

// versionOf counts the stores to named fields of lasting tables, among the
// names that share its bucket.
func (rt *Runtime) versionOf(name string) *uint64 {
	bucket := len(name)
	if name != "" {
		bucket += int(name[0])*7 + int(name[len(name)-1])*3
	}
	return &rt.versions[uint(bucket)%uint(len(rt.versions))]
}
