package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// The operations on two operands. See none.
type (
	add      [1]none
	subtract [2]none
	multiply [3]none
	divide   [4]none
	modulo   [5]none
	lookUp   [6]none

	operator interface {
		add | subtract | multiply | divide | modulo | lookUp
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
		binaryWith[Op, inField], binaryWith[Op, inItem], binaryWith[Op, inIndex],
	)(at)
}

func binaryWith[Op operator, A operandKind](at *binarySite) expression {
	return byKind(&at.b,
		binaryClosure[Op, A, inSlot], binaryClosure[Op, A, inConstant], binaryClosure[Op, A, computed],
		binaryClosure[Op, A, inField], binaryClosure[Op, A, inItem], binaryClosure[Op, A, inIndex],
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
		case len(inIndex{}):
			a = itemAt(*f.slot(at.a.slot), *f.slot(at.a.item))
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
		}
		return Number(Mod(x, y))
	}
}

// Mod is the % operator.
func Mod(a, b float64) float64 { return form.Mod(a, b) }

type arithmetic struct {
	event   Value
	apply   func(a, b float64) float64
	compile func(*binarySite) expression
}

var arithmetics = map[form.Op]*arithmetic{
	form.Add:      {Text("__add"), form.Operators[form.Add], binaryOf[add]},
	form.Subtract: {Text("__sub"), form.Operators[form.Subtract], binaryOf[subtract]},
	form.Multiply: {Text("__mul"), form.Operators[form.Multiply], binaryOf[multiply]},
	form.Divide:   {Text("__div"), form.Operators[form.Divide], binaryOf[divide]},
	form.Modulo:   {Text("__mod"), form.Operators[form.Modulo], binaryOf[modulo]},
	form.Power:    {Text("__pow"), form.Operators[form.Power], alwaysGeneral},
}

//go:noinline
func alwaysGeneral(at *binarySite) expression {
	return func(f *Frame) Value { return at.general(f, at.a.load(f), at.b.load(f)) }
}

func (c *compiler) arithmetic(n *form.Node) expression {
	op, left, right := arithmetics[n.Op], n.Args[0], n.Args[1]
	names := &site{n.Line, left.Name, right.Name}
	general := func(f *Frame, a, b Value) Value { return f.arithmetic(a, b, op, names) }
	return op.compile(&binarySite{c.operand(left), c.operand(right), general})
}

var negate = arithmetic{event: Text("__unm"), apply: func(a, _ float64) float64 { return -a }}

func (c *compiler) negation(n *form.Node) expression {
	value, name := c.operand(n.Args[0]), n.Args[0].Name
	names := &site{n.Line, name, name}
	return func(f *Frame) Value {
		a := value.load(f)
		if a.IsNumber() {
			return Number(-a.float())
		}
		return f.arithmetic(a, a, &negate, names)
	}
}
