package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

func (c *compiler) declaration(n *form.Node) {
	locals := n.Declared
	if len(locals) != len(n.Args) {
		c.fill(locals[0].Slot, len(locals), n.Args)
		c.cellsFor(locals...)
		return
	}
	// No value can see the new locals, so each may go straight to its slot.
	for i, local := range locals {
		value, isAtHand := c.atHand(n.Args[i])
		if isAtHand && value.isConstant() && !local.Assigned {
			c.constants.holders[local] = value.constant
			continue
		}
		c.evaluate(placeOfSlot(local.Slot), n.Args[i])
		c.cellsFor(local)
	}
}

// fill evaluates a list into count slots, dropping values or adding nils.
func (c *compiler) fill(first, count int, nodes []*form.Node) {
	defer c.releaseTo(c.nextTemporary)
	for i, n := range nodes {
		switch {
		case i >= count:
			c.evaluate(c.temporary(), n)
		case i == len(nodes)-1 && i < count-1 && n.IsOpen:
			results := operand{place: c.temporary()}
			c.open(results.place, n, allResults)
			for at := range count - i {
				c.emit(&step{action: doResult, to: placeOfSlot(first + i + at), a: results, position: uint(at)})
			}
			return
		default:
			c.evaluate(placeOfSlot(first+i), n)
		}
	}
	for i := len(nodes); i < count; i++ {
		c.set(placeOfSlot(first+i), constantOperand(Nil))
	}
}

// assignVariable stores into a global or a local.
func (c *compiler) assignVariable(target *form.Node, value operand) {
	switch {
	case target.Op == form.Global:
		c.emitFor(target, &step{c: value, cache: newFieldCache(Text(target.Text)), general: storeGlobal})
	case needsCell(target.Local):
		c.storeInCell(target, value)
	default:
		c.set(placeOfSlot(target.Local.Slot), value)
	}
}

func (c *compiler) assignOne(target, value *form.Node) {
	writesOnlyAtEnd := value.Op != form.And && value.Op != form.Or && value.Op != form.Table
	switch {
	case target.Op == form.Index:
		object, key := c.operand(target.Args[0]), c.operand(target.Args[1])
		c.store(target, object, key, c.operand(value))
	case target.Op == form.Local && !needsCell(target.Local) && writesOnlyAtEnd:
		c.evaluate(placeOfSlot(target.Local.Slot), value)
	default:
		c.assignVariable(target, c.operand(value))
	}
}

// assignment evaluates every table, key and value before it stores any.
func (c *compiler) assignment(targets, values []*form.Node) {
	count := len(targets)
	if count == 1 && len(values) == 1 {
		c.assignOne(targets[0], values[0])
		return
	}
	assignsLocals := slices.ContainsFunc(targets, func(target *form.Node) bool { return target.Op == form.Local })
	hold := func(n *form.Node) operand {
		if !assignsLocals || n.Op != form.Local {
			return c.operand(n)
		}
		held := c.temporary()
		c.evaluate(held, n)
		return operand{place: held}
	}
	objects, keys, results := make([]operand, count), make([]operand, count), make([]operand, count)
	for i, target := range targets {
		if target.Op == form.Index {
			objects[i], keys[i] = hold(target.Args[0]), hold(target.Args[1])
		}
	}
	if len(values) == count {
		for i, value := range values {
			results[i] = hold(value)
		}
	} else {
		first := c.temporaries(count)
		c.fill(first, count, values)
		for i := range results {
			results[i].place = placeOfSlot(first + i)
		}
	}
	// Lua stores from the last to the first, which shows when two targets are the same.
	for i, target := range slices.Backward(targets) {
		if target.Op == form.Index {
			c.store(target, objects[i], keys[i], results[i])
		} else {
			c.assignVariable(target, results[i])
		}
	}
}
