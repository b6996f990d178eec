package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// wanted is what the code around a call does with its results.
type wanted int

const (
	oneResult wanted = iota
	allResults
	tailPosition
)

type callSite struct {
	calleeSite
	// few are the arguments, if there are no more than that. The last may give several values.
	few [maxQuickArgs]operand
	// first is the temporary slot of the first argument.
	first  int
	line   int
	wanted wanted
	name   string
}

func (c *compiler) call(n *form.Node, wanted wanted) expression {
	at := &callSite{line: n.Line, wanted: wanted, first: c.nextTemporary}
	c.proto.calls = append(c.proto.calls, at)
	head, args := n.Args[0], n.Args
	if n.Op == form.Method {
		at.name = "method '" + n.Text + "'"
		at.method = newFieldSite(Text(n.Text), site{line: n.Line, left: head.Name})
	} else {
		at.name = head.Name
		at.calleeSite = c.calleeSite(head)
		args = args[1:]
	}
	if len(args) > maxQuickArgs {
		return at.withList(c.openList(args))
	}
	c.need(len(args))
	for i, arg := range args {
		at.few[i] = c.listItem(arg, i == len(args)-1)
	}
	if at.isSubstring(c.rt, len(args)) {
		return substringCall(&intrinsicSite{callSite: at, expected: c.rt.stringMethod(at.method.own.name)})
	}
	general := [...]func(*callSite) expression{
		callWithFew[[0]none], callWithFew[[1]none], callWithFew[[2]none], callWithFew[[3]none],
	}[len(args)](at)
	return at.withIntrinsic(c.rt, len(args), general)
}

// callWithFew keeps the arguments in registers, in case the callee is a builtin that needs no frame.
//
//go:noinline
func callWithFew[Count [0]none | [1]none | [2]none | [3]none](at *callSite) expression {
	return func(f *Frame) Value {
		var count Count
		var callee Value
		a, b, c := Nil, Nil, Nil
		if len(count) > 0 && at.method != nil {
			a = at.few[0].load(f)
			callee = at.known
			if !at.knowsMethodOf(f, a) {
				callee = at.findMethod(f, a)
			}
		} else {
			callee = at.get(f)
			if len(count) > 0 {
				a = at.few[0].load(f)
			}
		}
		last := a
		if len(count) > 1 {
			b = at.few[1].load(f)
			last = b
		}
		if len(count) > 2 {
			c = at.few[2].load(f)
			last = c
		}
		f.line = at.line
		fn := callee.Function()
		if fn != nil && fn.builtin != nil && fn.builtin.Quick[len(count)] != nil && !last.is(markSeveral) {
			result := fn.builtin.Quick[len(count)](f.Runtime, a, b, c)
			if !result.is(markDeclined) {
				return at.deliver(f, result)
			}
		}
		if len(count) > 0 {
			*f.slot(at.first) = a
		}
		if len(count) > 1 {
			*f.slot(at.first + 1) = b
		}
		if len(count) > 2 {
			*f.slot(at.first + 2) = c
		}
		switch {
		case len(count) > 0 && last.is(markSeveral):
			return at.invoke(f, callee, f.spread(at.first, len(count)-1))
		case fn == nil || fn.proto == nil || at.wanted == tailPosition:
			return at.invoke(f, callee, f.slots(at.first, len(count)))
		}

		// The rest is the usual case of callLua, written out to save a call.
		proto, next, rt := fn.proto, f.callee, f.Runtime
		depth := f.depth + proto.depthUnits
		isUsual := proto.arity == len(count) && proto.slots <= f.room-at.first && next != nil && depth <= rt.depthLimit
		if !isUsual || rt.alarm.Load() {
			return at.deliver(f, f.callLua(fn, f.from(at.first), len(count)))
		}
		next.window = f.from(at.first)
		next.function = fn
		next.depth = depth
		next.line = proto.line
		rt.top = next
		result := proto.body(next)
		if result.is(markTailCall) {
			result = f.callLua(f.tailCallee, f.from(at.first), result.carried())
		}
		f.top = f
		return at.deliver(f, result)
	}
}

//go:noinline
func (at *callSite) withList(args *list) expression {
	return func(f *Frame) Value {
		var callee Value
		var values []Value
		if at.method != nil {
			self := args.items[0].load(f)
			callee = at.known
			if !at.knowsMethodOf(f, self) {
				callee = at.findMethod(f, self)
			}
			*f.slot(at.first) = self
			values = args.evaluateFrom(f, 1)
		} else {
			callee = at.get(f)
			values = args.evaluate(f)
		}
		f.line = at.line
		return at.invoke(f, callee, values)
	}
}

func (at *callSite) deliver(f *Frame, result Value) Value {
	if result.is(markSeveral) && at.wanted == oneResult {
		return nth(f.results, 0)
	}
	return result
}

// invoke takes arguments that are in place on the stack, if they fit there.
func (at *callSite) invoke(f *Frame, callee Value, args []Value) Value {
	fn := callee.Function()
	isInPlace := len(args) == 0 || &args[0] == f.slot(at.first)
	switch {
	case fn == nil:
		return at.invoke(f, f.callHandler(callee, at.name), append([]Value{callee}, args...))
	case fn.proto != nil && at.wanted == tailPosition && len(args) <= f.room:
		copyValues(f.slots(0, len(args)), args)
		f.tailCallee = fn
		return marker(markTailCall, len(args))
	case !isInPlace:
		return at.deliver(f, f.call(callee, args, at.name))
	case fn.proto == nil:
		return at.deliver(f, f.callBuiltin(fn, f.from(at.first), len(args)))
	}
	return at.deliver(f, f.callLua(fn, f.from(at.first), len(args)))
}

// results compiles the list after 'return'.
func (c *compiler) results(nodes []*form.Node) expression {
	switch {
	case len(nodes) == 1 && nodes[0].IsOpen:
		return c.open(nodes[0], tailPosition)
	case len(nodes) == 1:
		return c.operand(nodes[0]).expression()
	}
	values := c.openList(nodes)
	return func(f *Frame) Value { return f.Return(values.evaluate(f)...) }
}
