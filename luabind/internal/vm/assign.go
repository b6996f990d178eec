package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

func (c *compiler) declaration(n *form.Node) {
	locals := n.Declared
	if len(locals) != len(n.Args) {
		c.fill(locals[0].Slot, len(locals), n.Args)
		c.cellsFor(locals)
		return
	}
	// No value can see the new locals, so each may go straight to its slot.
	for i, local := range locals {
		value := c.operand(n.Args[i])
		if value.isConstant() && !local.Assigned {
			c.constants.holders[local] = value.constant
		} else {
			c.declare(local, value)
		}
	}
}

// fill evaluates a list into count slots, dropping values or adding nils.
func (c *compiler) fill(first, count int, nodes []*form.Node) {
	isOpen := len(nodes) > 0 && nodes[len(nodes)-1].IsOpen
	if len(nodes) == count || len(nodes) < count && !isOpen {
		for i, n := range nodes {
			c.set(first+i, c.operand(n))
		}
		for i := len(nodes); i < count; i++ {
			c.set(first+i, constantOperand(Nil))
		}
		return
	}
	values := c.openList(nodes)
	c.do(func(f *Frame) Value {
		results := values.evaluate(f)
		for i := range count {
			*f.slot(first + i) = nth(results, i)
		}
		return Value{}
	})
}

func (c *compiler) localFunction(n *form.Node) {
	local := n.Declared[0]
	at := c.closureSite(n.Args[0].Function, local.Name)
	c.declare(local, operand{evaluate: func(f *Frame) Value { return at.create(f).Value() }})
	c.do(func(f *Frame) Value {
		value := *f.slot(local.Slot)
		if needsCell(local) {
			value = value.cell().value
		}
		at.capture(f, value.Function())
		return Value{}
	})
}

func (c *compiler) assign(target *form.Node, value operand) {
	switch {
	case target.Op == form.Index:
		c.do(c.assignIndex(target, value))
	case target.Op == form.Global:
		c.do(assignGlobal(target, value))
	case needsCell(target.Local):
		c.do(c.assignCell(target, value))
	default:
		c.set(target.Local.Slot, value)
	}
}

func (c *compiler) assignCell(target *form.Node, value operand) expression {
	at := &storeSite{object: c.holder(target.Local), value: value, site: site{line: target.Line, left: target.Text}}
	return func(f *Frame) Value {
		assigned := at.value.load(f)
		variable := at.object.load(f).cell()
		if variable.owner != f.owner {
			f.line = at.line
			f.noteAssignment(&variable.header, at.left, assigned)
		}
		variable.value = assigned
		return Value{}
	}
}

// assignGlobal looks for the environment last, since the value's expression may change it.
func assignGlobal(name *form.Node, value operand) expression {
	at := &storeSite{value: value, site: site{line: name.Line}}
	at.own.name = Text(name.Text)
	at.handler.name = newIndexEvent
	return func(f *Frame) Value {
		assigned := at.value.load(f)
		at.setField(f, f.function.env.Value(), assigned)
		return Value{}
	}
}

// assignment evaluates every table, key and value before it stores any.
func (c *compiler) assignment(targets, values []*form.Node) {
	count := len(targets)
	if count == 1 && len(values) == 1 {
		c.assign(targets[0], c.operand(values[0]))
		return
	}
	first, release := c.temporaries(3 * count)
	defer release()
	hold := func(n *form.Node, slot int) operand {
		value := c.operand(n)
		if value.isConstant() {
			return value
		}
		c.set(slot, value)
		return operand{slot: slot}
	}
	stores := make([]expression, count)
	for i, target := range targets {
		if target.Op == form.Index {
			object := hold(target.Args[0], first+count+2*i)
			key := hold(target.Args[1], first+count+2*i+1)
			stores[i] = store(object, key, operand{slot: first + i}, site{line: target.Line, left: target.Args[0].Name})
		}
	}
	c.fill(first, count, values)
	// Lua stores from the last to the first, which shows when two targets are the same.
	for i, target := range slices.Backward(targets) {
		if target.Op == form.Index {
			c.do(stores[i])
		} else {
			c.assign(target, operand{slot: first + i})
		}
	}
}
