package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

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

func needsCell(local *syntax.Local) bool { return local.Captured && local.Assigned }

// holder says where a local's value, or its cell, is kept: in an upvalue, or else in the operand.
type holder struct {
	operand
	upvalue int
}

const noUpvalue = -1

func (c *compiler) holderOf(local *syntax.Local) holder {
	known, isKnown := c.constants.find(local)
	switch {
	case isKnown:
		return holder{constantOperand(known), noUpvalue}
	case local.Owner == c.proto.scope:
		return holder{operand{place: placeOfSlot(local.Slot)}, noUpvalue}
	}
	return holder{upvalue: slices.Index(c.proto.scope.Upvalues, local)}
}

func (h *holder) get(f *Frame) Value {
	if h.upvalue == noUpvalue {
		return h.load(f.base)
	}
	return f.function.upvalues[h.upvalue]
}

// fetch gives a local's value or cell as an operand, by way of spare if it is in an upvalue.
func (c *compiler) fetch(local *syntax.Local, spare place) operand {
	h := c.holderOf(local)
	if h.upvalue == noUpvalue {
		return h.operand
	}
	c.emit(&step{action: doUpvalue, to: spare, position: uint(h.upvalue)})
	return operand{place: spare}
}

// capturedLocal reads a local that is in an upvalue or a cell.
func (c *compiler) capturedLocal(to place, n *form.Node) {
	held := c.fetch(n.Local, to)
	if needsCell(n.Local) {
		c.emit(&step{action: doCell, to: to, a: held})
	}
}

// cellsFor moves fresh locals into cells, where they need them.
func (c *compiler) cellsFor(locals ...*syntax.Local) {
	for _, local := range locals {
		if needsCell(local) {
			c.emit(&step{to: placeOfSlot(local.Slot), general: makeCell})
		}
	}
}

func makeCell(f *Frame, s *step) *step {
	made := &cell{value: *s.to.in(f.base), header: header{owner: f.owner}}
	return s.give(f, made.holder())
}

func (c *compiler) storeInCell(target *form.Node, value operand) {
	variable := c.fetch(target.Local, c.temporary())
	c.emitFor(target, &step{action: doStoreCell, a: variable, c: value, general: storeInOuterCell})
}

func storeInOuterCell(f *Frame, s *step) *step {
	variable, value := s.a.load(f.base).cell(), s.c.load(f.base)
	f.noteAssignment(&variable.header, s.node.Text, value)
	variable.value = value
	return s.next
}
