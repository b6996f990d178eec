package vm

import lua "github.com/yuin/gopher-lua"

// Frame is one call in progress. Frames form a list that is kept for reuse.
type Frame struct {
	// slots hold locals and then temporaries.
	slots    []Value
	upvalues []Value
	function *Function
	*Runtime
	line, depth int
	result      Value
	// Args are a builtin's arguments.
	Args []Value
	// varargs are the extra arguments; spread gathers a list that ends in a call.
	varargs, spread []Value
	caller, callee  *Frame
}

// Call calls any value. Pass what it returns to First or Results, or return it
// from a builtin.
func (rt *Runtime) Call(callee Value, args []Value) Value { return rt.top.call(callee, args, "") }

// CallWith is Call for arguments that can stay off the heap.
func (rt *Runtime) CallWith(callee Value, args ...Value) Value {
	if fn := callee.function(); fn != nil && fn.proto != nil {
		return rt.top.callLua(fn, args)
	}
	// A builtin's frame keeps its arguments.
	return rt.Call(callee, append([]Value(nil), args...))
}

// CallOne calls a value and returns its first result.
func (rt *Runtime) CallOne(callee Value, args ...Value) Value {
	return rt.First(rt.CallWith(callee, args...))
}

// First is the first result of a call, or nil.
func (rt *Runtime) First(result Value) Value {
	if !result.isSeveral() {
		return result
	}
	if len(rt.results) == 0 {
		return Nil
	}
	return rt.results[0]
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
	rt.results = append(rt.results[:0], values...)
	return severalResults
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
	return rt.results, severalResults
}

// Prepend puts a value before the results of a call.
func (rt *Runtime) Prepend(first, result Value) Value {
	rt.results = append(rt.Results(result), first)
	copy(rt.results[1:], rt.results)
	rt.results[0] = first
	return severalResults
}

func (f *Frame) next() *Frame {
	if f.callee == nil {
		f.callee = &Frame{Runtime: f.Runtime, caller: f}
	}
	return f.callee
}

// call is given the name by which the caller knows the callee, for its error.
func (f *Frame) call(callee Value, args []Value, name string) Value {
	if fn := callee.function(); fn != nil {
		if fn.proto != nil {
			return f.callLua(fn, args)
		}
		return f.callBuiltin(fn, args)
	}
	if host, ok := callee.ref.(*lua.LFunction); ok {
		return f.CallHost(host, name, args)
	}
	return f.call(f.callHandler(callee, name), append([]Value{callee}, args...), name)
}

func (f *Frame) callHandler(callee Value, name string) Value {
	handler := f.Metamethod(callee, "__call")
	if handler.Type() != lua.LTFunction {
		f.failOperand("call", callee, name)
	}
	return handler
}

func (f *Frame) callBuiltin(fn *Function, args []Value) Value {
	rt, callee := f.Runtime, f.next()
	if callee.depth = f.depth + 2; callee.depth > rt.depthLimit {
		rt.Fail("stack overflow")
	}
	callee.function, callee.Args = fn, args
	rt.top = callee
	result := fn.Run(callee)
	rt.top = f
	return result
}

func (f *Frame) callLua(fn *Function, args []Value) Value {
	rt, callee := f.Runtime, f.next()
	for {
		proto := fn.proto
		if callee.depth = f.depth + proto.depthUnits; callee.depth > rt.depthLimit {
			rt.Fail("stack overflow")
		}
		if callee.function != fn { // In a loop it is the same, and storing pointers is dear.
			callee.function, callee.upvalues = fn, fn.upvalues
			if len(callee.slots) < proto.slots {
				callee.slots = make([]Value, proto.slots)
			}
		}
		params := callee.slots[:proto.params]
		for i := range params {
			if i < len(args) {
				params[i] = args[i]
			} else {
				params[i] = Nil
			}
		}
		if proto.isVararg {
			callee.varargs = append(callee.varargs[:0], args[min(len(params), len(args)):]...)
			callee.depth += len(args) / valuesPerCall
		}
		callee.line = proto.line
		rt.top = callee
		rt.Poll()
		result := proto.body(callee)
		if _, isTailCall := result.ref.(tailCall); !isTailCall {
			rt.top = f
			return result
		}
		fn, args = rt.tailCallee, rt.results
	}
}

// tailCall is the result of a function that wants its frame handed to
// Runtime.tailCallee, with Runtime.results as the arguments.
type tailCall struct{ internalValue }
