package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// operand is an input of a step: a slot, or a constant.
type operand struct {
	// place is noPlace for a constant.
	place    place
	constant Value
}

const noPlace place = -1

func constantOperand(value Value) operand { return operand{place: noPlace, constant: value} }

func (o *operand) isConstant() bool { return o.place < 0 }

func (o *operand) isNumber() bool { return o.isConstant() && o.constant.IsNumber() }

func (o *operand) load(base *Value) Value {
	if o.place < 0 {
		return o.constant
	}
	return *o.place.in(base)
}

// atHand gives an expression's operand if it takes no step. Such a value cannot change while the rest of a statement's
// expressions are evaluated, since any local that a call could assign is in a cell.
func (c *compiler) atHand(n *form.Node) (_ operand, ok bool) {
	hoisted, isHoisted := c.hoisted[n]
	switch {
	case n.IsConstant():
		return constantOperand(valueOfConstant(n)), true
	case isHoisted && n.Type == form.Numeric:
		return operand{place: hoisted}, true
	case n.Op == form.Local && !needsCell(n.Local):
		holder := c.holderOf(n.Local)
		return holder.operand, holder.upvalue == noUpvalue
	}
	return operand{}, false
}

// operand compiles an expression for exactly one value. It may take a temporary, which the caller releases.
func (c *compiler) operand(n *form.Node) operand {
	value, ok := c.atHand(n)
	if ok {
		return value
	}
	to := c.temporary()
	c.evaluate(to, n)
	return operand{place: to}
}

// inSlot moves a constant to a temporary, for a step that reads only slots.
func (c *compiler) inSlot(value operand) operand {
	if !value.isConstant() {
		return value
	}
	to := c.temporary()
	c.set(to, value)
	return operand{place: to}
}

func (c *compiler) set(to place, value operand) {
	switch {
	case value.isConstant():
		c.emit(&step{action: doConstant, to: to, a: value})
	case value.place != to:
		c.emit(&step{action: doCopy, to: to, a: value})
	}
}
