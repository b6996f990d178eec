package vm

import (
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// compiler makes the steps of one function, from its form. They belong to one runtime.
type compiler struct {
	rt        *Runtime
	chunk     *syntax.Chunk
	proto     *prototype
	constants *constants
	// nextTemporary is the first slot that no local or enclosing expression uses, and slots the most ever used.
	nextTemporary, slots int
	// hoisted are the places of the calculations that an enclosing loop has made.
	hoisted map[*form.Node]place
	// isFallback is set while compiling what runs after a guard has failed, which is not worth guarding again.
	isFallback bool
	flow
}

// compile does nothing after the first time.
func (rt *Runtime) compile(fn *Function) {
	proto, scope := fn.proto, fn.proto.scope
	if proto.entry != nil {
		return
	}
	body, known := fn.optimized()
	c := &compiler{rt: rt, chunk: proto.chunk, proto: proto, constants: known, hoisted: map[*form.Node]place{}}
	c.temporaries(scope.Slots + 1) // A 'for' over a table stores its second variable even if it has only one.
	var entry *step
	c.exits, c.line = edges{&entry}, proto.line
	c.prologue()
	c.block(body)
	c.results(nil)
	proto.entry = entry
	proto.slots = c.slots
	proto.arity = len(scope.Params)
	if proto.tree.ParList.HasVargs {
		proto.arity = -1
	}
	// The cap leaves room to call a function that has one enormous list.
	proto.depthUnits = 1 + min(proto.slots/valuesPerCall, maxDepth/4)
}

func (c *compiler) prologue() {
	scope := c.proto.scope
	if scope.Arg != nil && (scope.Arg.Read || scope.Arg.Captured) {
		c.emit(&step{to: placeOfSlot(scope.Arg.Slot), general: func(f *Frame, s *step) *step {
			if scope.SaysDots {
				return s.give(f, Nil)
			}
			return s.give(f, f.Pack(f.varargs).Value())
		}})
		c.cellsFor(scope.Arg)
	}
	c.cellsFor(scope.Params...)
}

// Pack is table.pack.
func (rt *Runtime) Pack(values []Value) *Table {
	t := rt.NewList(len(values))
	copy(t.items, values)
	t.trimItems()
	rt.SetField(t, "n", Int(len(values)))
	return t
}

// temporaries reserves n slots until releaseTo is called, and gives the first.
func (c *compiler) temporaries(n int) (first int) {
	first = c.nextTemporary
	c.nextTemporary += n
	c.slots = max(c.slots, c.nextTemporary)
	return first
}

func (c *compiler) temporary() place { return placeOfSlot(c.temporaries(1)) }

func (c *compiler) releaseTo(first int) { c.nextTemporary = first }
