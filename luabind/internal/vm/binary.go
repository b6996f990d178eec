package vm

import (
	"math"

	"github.com/yuin/gopher-lua/ast"
)

// The operations on two operands. See none.
type (
	add            [1]none
	subtract       [2]none
	multiply       [3]none
	divide         [4]none
	modulo         [5]none
	less           [6]none
	lessOrEqual    [7]none
	greater        [8]none
	greaterOrEqual [9]none
	equal          [10]none
	unequal        [11]none
	lookUp         [12]none

	operator interface {
		add | subtract | multiply | divide | modulo |
			less | lessOrEqual | greater | greaterOrEqual | equal | unequal | lookUp
	}
)

type binarySite struct {
	a, b operand
	// general takes whatever operands the closure does not.
	general func(f *Frame, a, b Value) Value
}

func binaryOf[Op operator](at *binarySite) expression {
	return byKind(&at.a,
		binaryWith[Op, inSlot], binaryWith[Op, inConstant], binaryWith[Op, computed],
		binaryWith[Op, inField], binaryWith[Op, inItem],
	)(at)
}

func binaryWith[Op operator, A operandKind](at *binarySite) expression {
	return byKind(&at.b,
		binaryClosure[Op, A, inSlot], binaryClosure[Op, A, inConstant], binaryClosure[Op, A, computed],
		binaryClosure[Op, A, inField], binaryClosure[Op, A, inItem],
	)(at)
}

// binaryClosure is written out whole, since all that is left of it for one operation is a few instructions.
//
//go:noinline
func binaryClosure[Op operator, A, B operandKind](at *binarySite) expression {
	return func(f *Frame) Value {
		var op Op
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
		}
		if len(kindB) == len(computed{}) || (len(kindB) > len(computed{}) && b.IsNil()) {
			b = at.b.evaluate(f)
		}

		if len(op) == len(lookUp{}) {
			t := a.Table()
			i, isWhole := b.Int()
			if t != nil && isWhole && uint(i-1) < uint(len(t.items)) && !t.items[i-1].IsNil() {
				return t.items[i-1]
			}
			return at.general(f, a, b)
		}
		if !a.IsNumber() || !b.IsNumber() {
			isEquality := len(op) == len(equal{}) || len(op) == len(unequal{})
			if isEquality && (a.IsSimple() || b.IsSimple()) {
				return Bool((a == b) == (len(op) == len(equal{})))
			}
			return at.general(f, a, b)
		}

		x, y := a.float(), b.float()
		switch len(op) {
		case len(add{}):
			return Number(x + y)
		case len(subtract{}):
			return Number(x - y)
		case len(multiply{}):
			return Number(x * y)
		case len(divide{}):
			return Number(x / y)
		case len(modulo{}):
			return Number(Mod(x, y))
		case len(less{}):
			return Bool(x < y)
		case len(lessOrEqual{}):
			return Bool(x <= y)
		case len(greater{}):
			return Bool(x > y)
		case len(greaterOrEqual{}):
			return Bool(x >= y)
		case len(equal{}):
			return Bool(x == y)
		}
		return Bool(x != y)
	}
}

// Mod is the % operator.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

type arithmetic struct {
	event   Value
	apply   func(a, b float64) float64
	compile func(*binarySite) expression
}

var arithmetics = map[string]arithmetic{
	"+": {Text("__add"), func(a, b float64) float64 { return a + b }, binaryOf[add]},
	"-": {Text("__sub"), func(a, b float64) float64 { return a - b }, binaryOf[subtract]},
	"*": {Text("__mul"), func(a, b float64) float64 { return a * b }, binaryOf[multiply]},
	"/": {Text("__div"), func(a, b float64) float64 { return a / b }, binaryOf[divide]},
	"%": {Text("__mod"), Mod, binaryOf[modulo]},
	"^": {Text("__pow"), math.Pow, alwaysGeneral},
}

//go:noinline
func alwaysGeneral(at *binarySite) expression {
	return func(f *Frame) Value { return at.general(f, at.a.load(f), at.b.load(f)) }
}

func (c *compiler) arithmetic(e *ast.ArithmeticOpExpr) expression {
	op := arithmetics[e.Operator]
	names := &site{e.Line(), c.describe(e.Lhs), c.describe(e.Rhs)}
	general := func(f *Frame, a, b Value) Value { return f.arithmetic(a, b, &op, names) }
	return op.compile(&binarySite{c.operand(e.Lhs), c.operand(e.Rhs), general})
}

var negate = arithmetic{event: Text("__unm"), apply: func(a, _ float64) float64 { return -a }}

func (c *compiler) negation(e *ast.UnaryMinusOpExpr) expression {
	value, name := c.operand(e.Expr), c.describe(e.Expr)
	names := &site{e.Line(), name, name}
	return func(f *Frame) Value {
		a := value.load(f)
		if a.IsNumber() {
			return Number(-a.float())
		}
		return f.arithmetic(a, a, &negate, names)
	}
}

var comparisons = map[string]func(*binarySite) expression{
	"<": binaryOf[less], "<=": binaryOf[lessOrEqual], ">": binaryOf[greater], ">=": binaryOf[greaterOrEqual],
	"==": binaryOf[equal], "~=": binaryOf[unequal],
}

func (c *compiler) comparison(e *ast.RelationalOpExpr) expression {
	at := &binarySite{a: c.operand(e.Lhs), b: c.operand(e.Rhs)}
	line, isSwapped, orEqual := e.Line(), e.Operator[0] == '>', len(e.Operator) == 2
	at.general = func(f *Frame, a, b Value) Value {
		f.line = line
		if isSwapped {
			a, b = b, a
		}
		return Bool(f.Less(a, b, orEqual))
	}
	if e.Operator == "==" || e.Operator == "~=" {
		_, isLeftNew := e.Lhs.(*ast.TableExpr)
		_, isRightNew := e.Rhs.(*ast.TableExpr)
		equality := &equalitySite{line: line, hasConstructor: isLeftNew || isRightNew}
		wanted := e.Operator == "=="
		at.general = func(f *Frame, a, b Value) Value { return Bool(f.equal(a, b, equality) == wanted) }
	}
	return comparisons[e.Operator](at)
}
