package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// expression gives one value, or where several are wanted, as Runtime.Call does. That of a store gives nothing of use.
//
// Go loads all that a closure captures as soon as it is entered, so a hot one captures a single pointer to a site.
// A function that makes one is not inlined, since Go would then inline nothing into the closure.
type expression func(*Frame) Value

// compiler compiles one function. Its closures belong to one runtime.
type compiler struct {
	rt        *Runtime
	chunk     *syntax.Chunk
	proto     *prototype
	constants *constants
	// nextTemporary is the first slot that no local or enclosing expression uses, and slots the most ever used.
	nextTemporary, slots int
	// hoisted are the slots of the calculations that an enclosing loop has made.
	hoisted map[*form.Node]int
	// isFallback is set while compiling what runs after a guard has failed, which is not worth guarding again.
	isFallback bool
	flow
}

// constants are the locals whose holder, a value or a cell, is known when a function is compiled.
type constants struct {
	holders map[*syntax.Local]Value
	outer   *constants
}

func (c *constants) find(local *syntax.Local) (Value, bool) {
	for ; c != nil; c = c.outer {
		holder, ok := c.holders[local]
		if ok {
			return holder, true
		}
	}
	return Nil, false
}

// compile does nothing after the first time.
func (rt *Runtime) compile(fn *Function) {
	proto, scope := fn.proto, fn.proto.scope
	if proto.body != nil {
		return
	}
	body, known := fn.optimized()
	c := &compiler{rt: rt, chunk: proto.chunk, proto: proto, constants: known, hoisted: map[*form.Node]int{}}
	c.temporaries(scope.Slots + 1) // A 'for' over a table stores its second variable even if it has only one.
	proto.body = c.body(body)
	proto.slots = c.slots
	proto.arity = len(scope.Params)
	if proto.tree.ParList.HasVargs {
		proto.arity = -1
	}
	// The cap leaves room to call a function that has one enormous list.
	proto.depthUnits = 1 + scope.Nesting/nestingPerCall + min(proto.slots/valuesPerCall, maxDepth/4)
}

func (c *compiler) body(block *form.Node) expression {
	var entry *step
	c.exits = []**step{&entry}
	c.prologue()
	c.block(block)
	c.leave(func(f *Frame) Value { return f.Return() })
	if entry.action == doReturn {
		return entry.run
	}
	return runner(entry)
}

func (c *compiler) prologue() {
	scope := c.proto.scope
	if scope.Arg != nil && (scope.Arg.Read || scope.Arg.Captured) {
		c.declare(scope.Arg, operand{evaluate: func(f *Frame) Value {
			if scope.SaysDots {
				return Nil
			}
			return f.Pack(f.varargs).Value()
		}})
	}
	c.cellsFor(scope.Params)
}

// Pack is table.pack.
func (rt *Runtime) Pack(values []Value) *Table {
	t := rt.NewList(len(values))
	copy(t.items, values)
	t.trimItems()
	rt.SetField(t, "n", Int(len(values)))
	return t
}

// temporaries reserves n slots until release is called.
func (c *compiler) temporaries(n int) (first int, release func()) {
	c.need(n)
	first = c.nextTemporary
	c.nextTemporary += n
	return first, func() { c.nextTemporary = first }
}

// need makes sure of n slots past the temporaries, for values that last only while nothing else is evaluated.
func (c *compiler) need(n int) { c.slots = max(c.slots, c.nextTemporary+n) }

// closureSite makes the closures of one function expression.
type closureSite struct {
	proto *prototype
	// special is for the first closure that a main chunk makes here, which is nearly always the only one.
	special *prototype
	sources []operand
}

func (c *compiler) closureSite(tree *ast.FunctionExpr, name string) *closureSite {
	at := &closureSite{proto: newPrototype(c.chunk, tree, name, c.constants)}
	if c.proto.tree == c.chunk.Main {
		at.special = newPrototype(c.chunk, tree, name, c.constants)
		at.special.isSpecial = true
	}
	for _, local := range at.proto.scope.Upvalues {
		at.sources = append(at.sources, c.holder(local))
	}
	return at
}

// create and capture are apart so that a local function can be stored before it captures itself.
func (at *closureSite) create(f *Frame) *Function {
	fn := &Function{proto: at.proto, env: f.function.env, header: header{owner: f.owner}}
	f.charge(functionBytes + len(at.sources)*(valueBytes+cellBytes))
	if at.special != nil {
		fn.proto = at.special
		at.special = nil
	}
	return fn
}

func (at *closureSite) capture(f *Frame, fn *Function) {
	if len(at.sources) == 0 {
		return
	}
	fn.upvalues = make([]Value, len(at.sources))
	for i := range at.sources {
		fn.upvalues[i] = at.sources[i].load(f)
	}
}

func (c *compiler) closure(tree *ast.FunctionExpr, name string) expression {
	at := c.closureSite(tree, name)
	return func(f *Frame) Value {
		fn := at.create(f)
		at.capture(f, fn)
		return fn.Value()
	}
}

func needsCell(local *syntax.Local) bool { return local.Captured && local.Assigned }

// holder reads where a local is kept: its value, or its cell.
//
//go:noinline
func (c *compiler) holder(local *syntax.Local) operand {
	known, isKnown := c.constants.find(local)
	switch {
	case isKnown:
		return constantOperand(known)
	case local.Owner == c.proto.scope:
		return operand{slot: local.Slot}
	}
	index := slices.Index(c.proto.scope.Upvalues, local)
	return operand{evaluate: func(f *Frame) Value { return f.function.upvalues[index] }}
}

// cellsFor moves fresh locals into cells, where they need them.
func (c *compiler) cellsFor(locals []*syntax.Local) {
	for _, local := range locals {
		if needsCell(local) {
			c.declare(local, c.holder(local))
		}
	}
}

func (c *compiler) declare(local *syntax.Local, value operand) {
	if !needsCell(local) {
		c.set(local.Slot, value)
		return
	}
	initial := value.expression()
	c.set(local.Slot, operand{evaluate: func(f *Frame) Value {
		return (&cell{value: initial(f), header: header{owner: f.owner}}).holder()
	}})
}
