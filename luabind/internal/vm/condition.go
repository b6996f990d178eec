package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// test emits a condition. What is emitted next runs if it holds, and the edges returned are taken if it does not.
func (c *compiler) test(n *form.Node) (ifFalse edges) {
	defer c.releaseTo(c.nextTemporary)
	switch n.Op {
	case form.Not:
		return c.negated(c.test(n.Args[0]))
	case form.And:
		ifFalse = c.test(n.Args[0])
		return append(ifFalse, c.test(n.Args[1])...)
	case form.Or:
		ifTrue := c.negated(c.test(n.Args[0]))
		ifFalse = c.test(n.Args[1])
		c.exits = append(ifTrue, c.exits...)
		return ifFalse
	case form.Equal:
		return c.equality(n)
	case form.Unequal:
		return c.negated(c.equality(n))
	case form.Less, form.LessOrEqual, form.Greater, form.GreaterOrEqual:
		return c.ordering(n)
	}
	return c.testValue(c.operand(n))
}

// negated turns round the test that was just emitted.
func (c *compiler) negated(ifFalse edges) edges {
	ifTrue := c.exits
	c.exits = ifFalse
	return ifTrue
}

func (c *compiler) testValue(value operand) (ifFalse edges) {
	switch {
	case !value.isConstant():
		return c.emitTest(&step{action: doTest, a: value})
	case value.constant.Truthy():
		return nil
	}
	return c.negated(nil)
}

func (c *compiler) emitTest(s *step) (ifFalse edges) { return edges{&c.emit(s).otherwise} }

func (c *compiler) equality(n *form.Node) (ifFalse edges) {
	left, right := n.Args[0], n.Args[1]
	a, b := c.operand(left), c.operand(right)
	if a.isNumber() || a.isConstant() && a.constant.IsSimple() {
		a, b = b, a
	}
	s := &step{a: c.inSlot(a), b: b, line: int32(n.Line)}
	switch {
	case b.isNumber():
		s.action = doEqualNumber
	case b.isConstant() && b.constant.IsSimple():
		s.action = doEqualSimple
	default:
		s.action, s.b = doEqual, c.inSlot(b)
		at := &equalitySite{hasConstructor: left.Op == form.Table || right.Op == form.Table}
		s.general = func(f *Frame, s *step) *step {
			return s.branch(f.equal(s.a.load(f.base), s.b.load(f.base), at))
		}
	}
	return c.emitTest(s)
}

// ordering compiles a > b as b < a, as Lua does.
func (c *compiler) ordering(n *form.Node) (ifFalse edges) {
	a, b := c.operand(n.Args[0]), c.operand(n.Args[1])
	if n.Op == form.Greater || n.Op == form.GreaterOrEqual {
		a, b = b, a
	}
	s := &step{line: int32(n.Line), general: generalLess}
	onSlots, constantRight, constantLeft := doLess, doLessConstant, doConstantLess
	if n.Op == form.LessOrEqual || n.Op == form.GreaterOrEqual {
		s.general = generalLessOrEqual
		onSlots, constantRight, constantLeft = doLessOrEqual, doLessOrEqualConstant, doConstantLessOrEqual
	}
	switch {
	case b.isNumber():
		s.action, s.a, s.b = constantRight, c.inSlot(a), b
	case a.isNumber():
		s.action, s.a, s.b = constantLeft, a, c.inSlot(b)
	default:
		s.action, s.a, s.b = onSlots, c.inSlot(a), c.inSlot(b)
	}
	return c.emitTest(s)
}

func generalLess(f *Frame, s *step) *step {
	return s.branch(f.Less(s.a.load(f.base), s.b.load(f.base), false))
}

func generalLessOrEqual(f *Frame, s *step) *step {
	return s.branch(f.Less(s.a.load(f.base), s.b.load(f.base), true))
}
