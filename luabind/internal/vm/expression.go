package vm

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// computed compiles an expression that is no constant, plain local or index.
func (c *compiler) computed(n *form.Node) expression {
	switch n.Op {
	case form.Local:
		return c.cellValue(n)
	case form.Global:
		return c.global(n)
	case form.Dots:
		return func(f *Frame) Value { return nth(f.varargs, 0) }
	case form.Table:
		return c.constructor(n)
	case form.Call, form.Method:
		return c.call(n, oneResult)
	case form.Closure:
		return c.closure(n.Function, n.Text)
	case form.And, form.Or:
		return c.logical(n)
	case form.Concat:
		return c.concatenation(n)
	case form.Negate:
		return c.negation(n)
	case form.Length:
		return c.length(n)
	}
	switch {
	case n.IsArithmetic():
		return c.arithmetic(n)
	case n.Type == form.Boolean:
		return valueOfCondition(c.condition(n))
	}
	panic(fmt.Sprintf("unknown expression %s", n.Op))
}

// cellValue reads a local that is in a cell.
func (c *compiler) cellValue(n *form.Node) expression {
	holder := new(c.holder(n.Local))
	if holder.isConstant() {
		known := holder.constant.cell()
		return func(*Frame) Value { return known.value }
	}
	return func(f *Frame) Value { return holder.load(f).cell().value }
}

// logical compiles a whole chain of 'and', or of 'or'.
func (c *compiler) logical(n *form.Node) expression {
	left := n.Args[0]
	switch {
	case n.Type == form.Boolean:
		return valueOfCondition(c.condition(n))
	case n.Op == form.And:
		return chain[[0]none](c.links(n, n.Op, nil))
	case left.Op == form.And:
		return choice(&choiceSite{c.condition(left.Args[0]), c.operand(left.Args[1]), c.operand(n.Args[1])})
	}
	return chain[[1]none](c.links(n, n.Op, nil))
}

func (c *compiler) links(n *form.Node, op form.Op, links []operand) []operand {
	if n.Op != op {
		return append(links, c.operand(n))
	}
	return c.links(n.Args[1], op, c.links(n.Args[0], op, links))
}

// chain gives the first value whose truth is StopsOn, or else the last.
//
//go:noinline
func chain[StopsOn [0]none | [1]none](links []operand) expression {
	at := &struct {
		first, second operand
		rest          []operand
	}{links[0], links[1], links[2:]}
	return func(f *Frame) Value {
		var stopsOn StopsOn
		value := at.first.load(f)
		if value.Truthy() == (len(stopsOn) == 1) {
			return value
		}
		value = at.second.load(f)
		for i := 0; i < len(at.rest) && value.Truthy() != (len(stopsOn) == 1); i++ {
			value = at.rest[i].load(f)
		}
		return value
	}
}

// choiceSite is 'test and first or second'.
type choiceSite struct {
	test          condition
	first, second operand
}

//go:noinline
func choice(at *choiceSite) expression {
	return func(f *Frame) Value {
		if at.test(f) {
			value := at.first.load(f)
			if value.Truthy() {
				return value
			}
		}
		return at.second.load(f)
	}
}

type lengthSite struct {
	value operand
	site
}

func (c *compiler) length(n *form.Node) expression {
	at := &lengthSite{c.operand(n.Args[0]), site{line: n.Line, left: n.Args[0].Name}}
	return func(f *Frame) Value {
		value := at.value.load(f)
		t := value.Table()
		if t != nil && t.metatable == nil {
			return Int(len(t.items))
		}
		return f.length(value, &at.site)
	}
}
