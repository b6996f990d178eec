package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// condition is an expression of which only the truth is wanted.
type condition func(*Frame) bool

func (c *compiler) condition(n *form.Node) condition {
	switch {
	case n.IsComparison():
		return c.comparison(n)
	case n.Op == form.Not:
		inner := c.condition(n.Args[0])
		return func(f *Frame) bool { return !inner(f) }
	case n.Op == form.And:
		first, second := c.condition(n.Args[0]), c.condition(n.Args[1])
		return func(f *Frame) bool { return first(f) && second(f) }
	case n.Op == form.Or:
		first, second := c.condition(n.Args[0]), c.condition(n.Args[1])
		return func(f *Frame) bool { return first(f) || second(f) }
	}
	value := new(c.operand(n))
	return func(f *Frame) bool { return value.load(f).Truthy() }
}

//go:noinline
func valueOfCondition(test condition) expression {
	return func(f *Frame) Value { return Bool(test(f)) }
}

// The relations. See none.
type (
	ordering [1]none
	equality [2]none

	relation interface{ ordering | equality }
)

type comparisonSite struct {
	a, b operand
	// These are the answers when a is less than, equal to and greater than b.
	ifLess, ifEqual, ifGreater bool
	equalitySite
}

func (c *compiler) comparison(n *form.Node) condition {
	test := c.typeTest(n)
	if test != nil {
		return test
	}
	left, right := n.Args[0], n.Args[1]
	at := &comparisonSite{
		a: c.operand(left), b: c.operand(right),
		ifLess:       n.Op == form.Less || n.Op == form.LessOrEqual,
		ifEqual:      n.Op == form.Equal || n.Op == form.LessOrEqual || n.Op == form.GreaterOrEqual,
		ifGreater:    n.Op == form.Greater || n.Op == form.GreaterOrEqual,
		equalitySite: equalitySite{line: n.Line, hasConstructor: left.Op == form.Table || right.Op == form.Table},
	}
	if n.Op == form.Equal || n.Op == form.Unequal {
		return comparisonOf[equality](at)
	}
	return comparisonOf[ordering](at)
}

func comparisonOf[R relation](at *comparisonSite) condition {
	return byKind(&at.a,
		comparisonWith[R, inSlot], comparisonWith[R, inConstant], comparisonWith[R, computed],
		comparisonWith[R, inField], comparisonWith[R, inItem], comparisonWith[R, inIndex], comparisonWith[R, inNumber],
	)(at)
}

func comparisonWith[R relation, A operandKind](at *comparisonSite) condition {
	return byKind(&at.b,
		compare[R, A, inSlot], compare[R, A, inConstant], compare[R, A, computed],
		compare[R, A, inField], compare[R, A, inItem], compare[R, A, inIndex], compare[R, A, inNumber],
	)(at)
}

// compare is written out whole, since all that is left of it for one pair of kinds is a few instructions.
//
//go:noinline
func compare[R relation, A, B operandKind](at *comparisonSite) condition {
	return func(f *Frame) bool {
		var r R
		var kindA A
		var kindB B
		var a, b Value
		switch len(kindA) {
		case len(inSlot{}):
			a = *f.slot(at.a.slot)
		case len(inConstant{}):
			a = at.a.constant
		case len(inField{}):
			a = at.a.tryField(f)
		case len(inItem{}):
			a = at.a.tryItem(f)
		case len(inIndex{}):
			a = itemAt(*f.slot(at.a.slot), *f.slot(at.a.item))
		case len(inNumber{}):
			a = numberOrNil(at.a.number(f))
		}
		if len(kindA) == len(computed{}) || (len(kindA) > len(computed{}) && a.IsNil()) {
			a = at.a.evaluate(f)
		}
		switch len(kindB) {
		case len(inSlot{}):
			b = *f.slot(at.b.slot)
		case len(inConstant{}):
			b = at.b.constant
		case len(inField{}):
			b = at.b.tryField(f)
		case len(inItem{}):
			b = at.b.tryItem(f)
		case len(inIndex{}):
			b = itemAt(*f.slot(at.b.slot), *f.slot(at.b.item))
		case len(inNumber{}):
			b = numberOrNil(at.b.number(f))
		}
		if len(kindB) == len(computed{}) || (len(kindB) > len(computed{}) && b.IsNil()) {
			b = at.b.evaluate(f)
		}

		areNumbers := a.IsNumber() && b.IsNumber()
		switch {
		case len(r) == len(equality{}) && areNumbers:
			return (a.float() == b.float()) == at.ifEqual
		case len(r) == len(equality{}) && (a.IsSimple() || b.IsSimple()):
			return (a == b) == at.ifEqual
		case len(r) == len(equality{}):
			return f.equal(a, b, &at.equalitySite) == at.ifEqual
		case !areNumbers:
			return at.order(f, a, b)
		case a.float() < b.float():
			return at.ifLess
		case a.float() > b.float():
			return at.ifGreater
		}
		return at.ifEqual && a.float() == b.float()
	}
}

// order compares operands that are not both numbers.
func (at *comparisonSite) order(f *Frame, a, b Value) bool {
	f.line = at.line
	if at.ifGreater {
		a, b = b, a
	}
	return f.Less(a, b, at.ifEqual)
}
