package vm

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// evaluate compiles an expression for exactly one value.
// Only 'and' and 'or' write to it before they have read all else.
func (c *compiler) evaluate(to place, n *form.Node) {
	defer c.releaseTo(c.nextTemporary)
	value, isAtHand := c.atHand(n)
	hoisted, isHoisted := c.hoisted[n]
	switch {
	case isAtHand:
		c.set(to, value)
	case isHoisted && !c.isFallback:
		c.withFallback(
			func() { c.emitFor(n, &step{action: doCopyNumber, to: to, a: operand{place: hoisted}, general: giveUp}) },
			func() { c.compute(to, n) },
		)
	default:
		c.compute(to, n)
	}
}

func (c *compiler) compute(to place, n *form.Node) {
	switch n.Op {
	case form.Local:
		c.capturedLocal(to, n)
	case form.Global:
		c.global(to, n)
	case form.Index:
		c.index(to, n)
	case form.Dots:
		c.emit(&step{to: to, general: func(f *Frame, s *step) *step { return s.give(f, nth(f.varargs, 0)) }})
	case form.Table:
		c.constructor(to, n)
	case form.Call, form.Method:
		c.call(to, n, oneResult)
	case form.Closure:
		c.closure(to, n)
	case form.Concat:
		c.concatenation(to, n)
	case form.Length:
		c.length(to, n)
	case form.Add, form.Subtract, form.Multiply, form.Divide, form.Modulo, form.Power, form.Negate:
		c.arithmetic(to, n)
	case form.And, form.Or:
		c.logical(to, n)
	default:
		if n.Op != form.Not && !n.IsComparison() {
			panic(fmt.Sprintf("unknown expression %s", n.Op))
		}
		c.truthOf(to, n)
	}
}

func (c *compiler) truthOf(to place, n *form.Node) {
	ifFalse := c.test(n)
	c.set(to, constantOperand(True))
	c.otherwise(ifFalse, func() { c.set(to, constantOperand(False)) })
}

func (c *compiler) logical(to place, n *form.Node) {
	left, right := n.Args[0], n.Args[1]
	switch {
	case n.Type == form.Boolean:
		c.truthOf(to, n)
	case n.Op == form.Or:
		c.otherwise(c.evaluateIfTrue(to, left), func() { c.evaluate(to, right) })
	case left.Type == form.Boolean:
		ifFalse := c.test(left)
		c.evaluate(to, right)
		c.otherwise(ifFalse, func() { c.set(to, constantOperand(False)) })
	default:
		c.evaluate(to, left)
		ifFalse := c.testValue(operand{place: to})
		c.evaluate(to, right)
		c.exits = append(c.exits, ifFalse...)
	}
}

// evaluateIfTrue is test, but that it also keeps a value that is true.
func (c *compiler) evaluateIfTrue(to place, n *form.Node) (ifFalse edges) {
	value, isAtHand := c.atHand(n)
	switch {
	case isAtHand:
		ifFalse = c.testValue(value)
		c.set(to, value)
	case n.Op == form.And:
		ifFalse = c.test(n.Args[0])
		ifFalse = append(ifFalse, c.evaluateIfTrue(to, n.Args[1])...)
	default:
		c.evaluate(to, n)
		if n.Type != form.Numeric {
			ifFalse = c.testValue(operand{place: to})
		}
	}
	return ifFalse
}
