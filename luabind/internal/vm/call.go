package vm

// Frame is one call in progress. Frames form a list that is kept for reuse.
type Frame struct {
	// window holds locals and then temporaries, or a builtin's arguments.
	window
	*Runtime
	function *Function
	// step is the latest to have called out or gone the general way.
	step   *step
	depth  int
	callee *Frame
	caller *Frame
	// Args are a builtin's arguments, and argCount is how many slots they take.
	Args     []Value
	argCount int
	varargs  []Value
	peeked   [2]TextBuffer
}

func newRootFrame(rt *Runtime, slots int) *Frame {
	return &Frame{Runtime: rt, window: windowOn(make([]Value, slots))}
}

// Call calls any value. Pass what it returns to First or Results, or return it
// from a builtin.
func (rt *Runtime) Call(callee Value, args ...Value) Value { return rt.top.call(callee, args, "") }

// CallOne calls a value and returns its first result.
func (rt *Runtime) CallOne(callee Value, args ...Value) Value {
	return rt.First(rt.top.call(callee, args, ""))
}

// First is the first result of a call, or nil.
func (rt *Runtime) First(result Value) Value {
	if !result.isSeveral() {
		return result
	}
	return nth(rt.results, 0)
}

// Results are all the results of a call, valid until the next.
func (rt *Runtime) Results(result Value) []Value {
	if !result.isSeveral() {
		rt.results = append(rt.results[:0], result)
	}
	return rt.results
}

// Return is how a builtin returns other than one value.
func (rt *Runtime) Return(values ...Value) Value {
	if cap(rt.results) < len(values) {
		rt.results = make([]Value, 2*len(values))
	}
	rt.results = rt.results[:len(values)]
	copyValues(rt.results, values)
	return several
}

// ReturnMany is Return for n values, which the caller writes into the slice.
func (rt *Runtime) ReturnMany(n int) ([]Value, Value) {
	if n > MaxResults {
		rt.Fail("too many results: the limit is %d", MaxResults)
	}
	if cap(rt.results) < n {
		rt.results = make([]Value, n)
	}
	rt.results = rt.results[:n]
	return rt.results, several
}

// Prepend puts a value before the results of a call.
func (rt *Runtime) Prepend(first, result Value) Value {
	rt.results = append(rt.Results(result), first)
	copy(rt.results[1:], rt.results)
	rt.results[0] = first
	return several
}

func nth(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Nil
}

func (f *Frame) next() *Frame {
	if f.callee == nil {
		f.callee = &Frame{Runtime: f.Runtime, caller: f}
	}
	return f.callee
}

// call copies arguments from anywhere to the stack. It is given the name by which the caller knows the callee.
func (f *Frame) call(callee Value, args []Value, name string) Value {
	fn := callee.Function()
	if fn == nil {
		return f.call(f.callHandler(callee, name), append([]Value{callee}, args...), name)
	}
	used := f.argCount
	if f.function != nil && f.function.proto != nil {
		used = f.function.proto.slots
	}
	if used+len(args) > f.room {
		return f.callOnNewSegment(fn, args)
	}
	w := f.from(used)
	for i, arg := range args {
		*w.slot(i) = arg
	}
	proto, next, rt := fn.proto, f.callee, f.Runtime
	if proto == nil {
		return f.callBuiltin(fn, w, len(args))
	}
	depth := f.depth + proto.depthUnits
	if proto.arity != len(args) || proto.slots > w.room || next == nil || depth > rt.depthLimit || rt.alarm.Load() {
		return f.callLua(fn, w, len(args))
	}
	// The rest is the usual case of callLua.
	next.window, next.function, next.depth = w, fn, depth
	result := next.run(proto.entry)
	rt.top = f
	return result
}

func (f *Frame) callHandler(callee Value, name string) Value {
	handler := f.Metamethod(callee, "__call")
	if handler.Function() == nil {
		f.failOperand("call", callee, name)
	}
	return handler
}

func (f *Frame) callOnNewSegment(fn *Function, args []Value) (result Value) {
	slots := len(args)
	if fn.proto != nil {
		f.compile(fn)
		slots = max(slots, fn.proto.slots)
	}
	segment := f.takeSegment(slots)
	copy(segment, args)
	if fn.proto == nil {
		result = f.callBuiltin(fn, windowOn(segment), len(args))
	} else {
		result = f.callLua(fn, windowOn(segment), len(args))
	}
	f.giveBack(segment)
	return result
}

// callBuiltin and callLua find their arguments at the start of the window.
func (f *Frame) callBuiltin(fn *Function, w window, count int) Value {
	rt, callee := f.Runtime, f.next()
	callee.depth = f.depth + 2
	if callee.depth > rt.depthLimit {
		rt.Fail("stack overflow")
	}
	callee.window = w
	callee.function = fn
	callee.Args = w.slots(0, count)
	callee.argCount = count
	rt.top = callee
	result := fn.builtin.Run(callee)
	rt.top = f
	if result.isLongText() {
		callee.chargeResult(result)
	}
	return result
}

func (f *Frame) callLua(fn *Function, w window, count int) Value {
	if !f.fits(fn, w) {
		return f.callOnNewSegment(fn, w.slots(0, count))
	}
	callee := f.next()
	callee.window = w
	callee.enter(fn, count)
	result := callee.run(fn.proto.entry)
	f.top = f
	return result
}

// fits reports whether a Lua function has room in a window, and compiles it if it must.
func (f *Frame) fits(fn *Function, w window) bool {
	if fn.proto.entry == nil {
		f.compile(fn)
	}
	return fn.proto.slots <= w.room
}

// enter makes the frame that of a Lua function, whose arguments are at the start of its window.
func (f *Frame) enter(fn *Function, count int) {
	rt, proto := f.Runtime, fn.proto
	depth := f.caller.depth + proto.depthUnits
	if depth > rt.depthLimit {
		rt.Fail("stack overflow")
	}
	f.function, f.step, f.depth = fn, proto.entry, depth
	rt.top = f
	if count != proto.arity {
		f.adjustArguments(count)
	}
	rt.Poll()
}

func (f *Frame) adjustArguments(count int) {
	proto := f.function.proto
	params := len(proto.scope.Params)
	for i := count; i < params; i++ {
		*f.slot(i) = Nil
	}
	if proto.tree.ParList.HasVargs {
		f.varargs = append(f.varargs[:0], f.slots(params, max(count-params, 0))...)
		f.depth += count / valuesPerCall
	}
}
