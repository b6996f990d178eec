package vm

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// wanted is what the code around a call does with its results.
type wanted int

const (
	oneResult wanted = iota
	allResults
	tailPosition
)

type callSite struct {
	line   int
	name   string
	wanted wanted
}

func (at *callSite) call(f *Frame, callee Value, args []Value) Value {
	f.line = at.line
	var result Value
	switch fn := callee.function(); {
	case fn == nil && at.wanted == tailPosition && callee.Type() != lua.LTFunction:
		return at.callThroughHandler(f, callee, args)
	case fn == nil:
		result = f.call(callee, args, at.name)
	case fn.proto == nil:
		result = f.callBuiltin(fn, args)
	case at.wanted == tailPosition:
		f.tailCallee = fn
		f.Return(args...)
		return Value{ref: tailCall{}}
	default:
		result = f.callLua(fn, args)
	}
	if at.wanted == oneResult {
		return f.First(result)
	}
	return result
}

// callThroughHandler keeps a tail call through __call a tail call.
func (at *callSite) callThroughHandler(f *Frame, callee Value, args []Value) Value {
	return at.call(f, f.callHandler(callee, at.name), append([]Value{callee}, args...))
}

func (c *compiler) call(e *ast.FuncCallExpr, wanted wanted) expression {
	at := &callSite{line: e.Line(), wanted: wanted}
	if e.Func == nil {
		return c.methodCall(e, at)
	}
	at.name = c.describe(e.Func)
	calleeSlot, callee := c.operand(e.Func)
	args := c.openList(0, e.Args)
	first := args.first
	switch {
	case len(e.Args) == 1:
		return singleArgumentCall(calleeSlot, callee, args, at)
	case len(e.Args) == 2 && args.tail == nil:
		x, y := args.items[0], args.items[1]
		return func(f *Frame) Value {
			function, a, b := load(f, calleeSlot, callee), load(f, x.slot, x.value), load(f, y.slot, y.value)
			if fn := function.function(); a.ref == nil && b.ref == nil && fn != nil && fn.Builtin != nil && fn.Binary != nil {
				return Number(fn.Binary(a.num, b.num))
			}
			values := f.slots[first : first+2]
			values[0], values[1] = a, b
			return at.call(f, function, values)
		}
	}
	return func(f *Frame) Value {
		function := load(f, calleeSlot, callee)
		return at.call(f, function, args.evaluate(f))
	}
}

// singleArgumentCall also serves f(g(x)), which nearly always passes one value.
// Were it inlined, Go would inline nothing into its closure.
//
//go:noinline
func singleArgumentCall(calleeSlot int, callee expression, args *list, at *callSite) expression {
	x := listItem{value: args.tail}
	if args.tail == nil {
		x = args.items[0]
	}
	return func(f *Frame) Value {
		function, a := load(f, calleeSlot, callee), load(f, x.slot, x.value)
		if fn := function.function(); a.ref == nil && fn != nil && fn.Builtin != nil && fn.Unary != nil {
			return Number(fn.Unary(a.num))
		}
		if a.isSeveral() {
			f.spread = append(f.spread[:0], f.results...)
		} else {
			f.spread = append(f.spread[:0], a)
		}
		return at.call(f, function, f.spread)
	}
}

func (c *compiler) methodCall(e *ast.FuncCallExpr, at *callSite) expression {
	at.name = "method '" + e.Method + "'"
	receiverSlot, receiver := c.operand(e.Receiver)
	method := c.fieldSite(e.Method, site{line: e.Line(), left: c.describe(e.Receiver)})
	args := c.openList(1, e.Args)
	return func(f *Frame) Value {
		self := load(f, receiverSlot, receiver)
		function := method.get(f, self)
		f.slots[args.first] = self
		return at.call(f, function, args.evaluate(f))
	}
}

// results compiles the list after 'return'.
func (c *compiler) results(trees []ast.Expr) expression {
	if len(trees) == 1 {
		if call, ok := trees[0].(*ast.FuncCallExpr); ok && isOpen(call) {
			return c.call(call, tailPosition)
		} else if !isOpen(trees[0]) {
			return c.expression(trees[0])
		}
	}
	values := c.openList(0, trees)
	return func(f *Frame) Value { return f.Return(values.evaluate(f)...) }
}
