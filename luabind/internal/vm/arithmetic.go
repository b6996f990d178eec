package vm

import (
	"math"

	"github.com/yuin/gopher-lua/ast"
)

// An operator is a type, so that one generic closure is compiled to machine
// code once for each. Go does that only for types of different layout, hence
// arrays, whose length then folds the switch in calculate away.
type (
	add      [1]struct{}
	subtract [2]struct{}
	multiply [3]struct{}
	divide   [4]struct{}
	modulo   [5]struct{}

	operator interface {
		add | subtract | multiply | divide | modulo
	}
)

func calculate[Op operator](a, b float64) float64 {
	var op Op
	switch len(op) {
	case len(add{}):
		return a + b
	case len(subtract{}):
		return a - b
	case len(multiply{}):
		return a * b
	case len(divide{}):
		return a / b
	}
	return Mod(a, b)
}

type operation struct {
	event string
	apply func(a, b float64) float64
}

var operators = map[string]operation{
	"+": {"__add", calculate[add]},
	"-": {"__sub", calculate[subtract]},
	"*": {"__mul", calculate[multiply]},
	"/": {"__div", calculate[divide]},
	"%": {"__mod", Mod},
	"^": {"__pow", math.Pow},
}

// arithmeticSite is what the slow path needs, behind one pointer.
type arithmeticSite struct {
	site
	operation
}

func (at *arithmeticSite) run(f *Frame, a, b Value) Value {
	return f.arithmetic(a, b, at.event, at.apply, &at.site)
}

func (c *compiler) arithmetic(e *ast.ArithmeticOpExpr) expression {
	at := &arithmeticSite{site{e.Line(), c.describe(e.Lhs), c.describe(e.Rhs)}, operators[e.Operator]}
	switch e.Operator {
	case "+":
		return binary[add](c, e, at)
	case "-":
		return binary[subtract](c, e, at)
	case "*":
		return binary[multiply](c, e, at)
	case "/":
		return binary[divide](c, e, at)
	case "%":
		return binary[modulo](c, e, at)
	}
	left, right := c.expression(e.Lhs), c.expression(e.Rhs)
	return func(f *Frame) Value { return at.run(f, left(f), right(f)) }
}

func binary[Op operator](c *compiler, e *ast.ArithmeticOpExpr, at *arithmeticSite) expression {
	leftSlot, left := c.operand(e.Lhs)
	if b, ok := c.constantNumber(e.Rhs); ok {
		if left == nil && leftSlot >= 0 {
			return func(f *Frame) Value {
				a := &f.slots[leftSlot]
				if a.ref == nil {
					return Number(calculate[Op](a.num, b))
				}
				return at.run(f, *a, Number(b))
			}
		}
		return func(f *Frame) Value {
			a := load(f, leftSlot, left)
			if a.ref == nil {
				return Number(calculate[Op](a.num, b))
			}
			return at.run(f, a, Number(b))
		}
	}
	rightSlot, right := c.operand(e.Rhs)
	return func(f *Frame) Value {
		a, b := load(f, leftSlot, left), load(f, rightSlot, right)
		if a.ref == nil && b.ref == nil {
			return Number(calculate[Op](a.num, b.num))
		}
		return at.run(f, a, b)
	}
}

func (c *compiler) negation(e *ast.UnaryMinusOpExpr) expression {
	slot, operand := c.operand(e.Expr)
	name := c.describe(e.Expr)
	at := &arithmeticSite{site{e.Line(), name, name}, operation{"__unm", func(a, _ float64) float64 { return -a }}}
	return func(f *Frame) Value {
		a := load(f, slot, operand)
		if a.ref == nil {
			return Number(-a.num)
		}
		return at.run(f, a, a)
	}
}
