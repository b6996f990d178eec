package vm

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// calculation works out a pure expression on bare numbers. It has no effect and raises no error. Where a guard fails
// it gives NaN, which every operation passes on, so that only the outermost one is checked. The expression is then
// evaluated the ordinary way, which also gives the right answer if that really was NaN.
type calculation func(*Frame) float64

var failure = math.NaN()

func isFailure(x float64) bool { return math.IsNaN(x) }

func (v Value) numberOrFailure() float64 {
	if v.pointer != nil {
		return failure
	}
	return v.float()
}

func numberOrNil(x float64) Value {
	if isFailure(x) {
		return Nil
	}
	return Number(x)
}

// guarded compiles an expression that IsNumberWork.
func (c *compiler) guarded(n *form.Node, wanted wanted) operand {
	result := operand{number: c.calculation(n), shortcut: len(inNumber{})}
	c.isFallback = true
	if n.Inlined != nil {
		result.evaluate = c.call(n, wanted)
	} else if n.Type != form.Numeric || isOneOperation(n) {
		result.evaluate = c.computed(n)
	}
	c.isFallback = false
	if !isOneOperation(n) {
		result.evaluate = withFallback(&operand{number: result.number, evaluate: result.evaluate})
	}
	return result
}

// isOneOperation reports whether a calculation's ordinary closure is as quick as one that wraps it would be.
func isOneOperation(n *form.Node) bool {
	isPlain := func(n *form.Node) bool { return n.Op == form.Local || n.IsConstant() || n.Op == form.Index }
	return n.Inlined == nil && n.Op != form.Power && isPlain(n.Args[0]) && isPlain(n.Args[len(n.Args)-1])
}

//go:noinline
func withFallback(o *operand) expression {
	return func(f *Frame) Value {
		x := o.number(f)
		if isFailure(x) && o.evaluate != nil {
			return o.evaluate(f)
		}
		return Number(x)
	}
}

// term compiles a pure expression as an input of a calculation. Its number is always set.
func (c *compiler) term(n *form.Node) operand {
	slot, isHoisted := c.hoisted[n]
	if isHoisted {
		return operand{slot: slot, shortcut: len(inSlot{}), number: numberOf(operand{slot: slot})}
	}
	if n.IsNumberWork() || n.Op == form.Length {
		return operand{number: c.calculation(n)}
	}
	value := c.read(n)
	switch {
	case value.isSlot():
		value.shortcut = len(inSlot{})
	case value.isConstant() && value.constant.IsNumber():
		value.shortcut = len(inConstant{})
	}
	value.number = numberOf(value)
	return value
}

//go:noinline
func numberOf(value operand) calculation {
	slot, read := value.slot, value.expression()
	if value.isSlot() {
		return func(f *Frame) float64 { return f.slot(slot).numberOrFailure() }
	}
	return func(f *Frame) float64 { return read(f).numberOrFailure() }
}

func (c *compiler) calculation(n *form.Node) calculation {
	slot, isHoisted := c.hoisted[n]
	switch {
	case isHoisted:
		return numberOf(operand{slot: slot})
	case n.Inlined != nil:
		return c.inlined(n)
	case n.Op == form.Length:
		return lengthOf(new(c.read(n.Args[0])))
	case len(n.Args) == 1:
		return unaryCalculation(n.Op, new(c.term(n.Args[0])))
	}
	at := &terms{c.term(n.Args[0]), c.term(n.Args[1])}
	switch n.Op {
	case form.Add:
		return calculationOf[add](at)
	case form.Subtract:
		return calculationOf[subtract](at)
	case form.Multiply:
		return calculationOf[multiply](at)
	case form.Divide:
		return calculationOf[divide](at)
	case form.Modulo:
		return calculationOf[modulo](at)
	}
	return checkedCalculation(n.Op, at)
}

type terms struct{ a, b operand }

func calculationOf[Op operator](at *terms) calculation {
	return byKind(&at.a,
		calculationWith[Op, inSlot], calculationWith[Op, inConstant], calculationWith[Op, computed],
		calculationWith[Op, inField], calculationWith[Op, inItem], calculationWith[Op, inIndex],
	)(at)
}

func calculationWith[Op operator, A operandKind](at *terms) calculation {
	return byKind(&at.b,
		calculate[Op, A, inSlot], calculate[Op, A, inConstant], calculate[Op, A, computed],
		calculate[Op, A, inField], calculate[Op, A, inItem], calculate[Op, A, inIndex],
	)(at)
}

// calculate is written out whole, since all that is left of it for one operation is a few instructions.
//
//go:noinline
func calculate[Op operator, A, B operandKind](at *terms) calculation {
	return func(f *Frame) float64 {
		var op Op
		var kindA A
		var kindB B
		var a, b float64
		switch len(kindA) {
		case len(inSlot{}):
			a = f.slot(at.a.slot).numberOrFailure()
		case len(inConstant{}):
			a = at.a.constant.float()
		case len(inField{}):
			a = at.a.tryField(f).numberOrFailure()
		case len(inItem{}):
			a = at.a.tryItem(f).numberOrFailure()
		case len(inIndex{}):
			a = itemAt(*f.slot(at.a.slot), *f.slot(at.a.item)).numberOrFailure()
		}
		if len(kindA) == len(computed{}) || (len(kindA) > len(computed{}) && isFailure(a)) {
			a = at.a.number(f)
		}
		switch len(kindB) {
		case len(inSlot{}):
			b = f.slot(at.b.slot).numberOrFailure()
		case len(inConstant{}):
			b = at.b.constant.float()
		case len(inField{}):
			b = at.b.tryField(f).numberOrFailure()
		case len(inItem{}):
			b = at.b.tryItem(f).numberOrFailure()
		case len(inIndex{}):
			b = itemAt(*f.slot(at.b.slot), *f.slot(at.b.item)).numberOrFailure()
		}
		if len(kindB) == len(computed{}) || (len(kindB) > len(computed{}) && isFailure(b)) {
			b = at.b.number(f)
		}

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
		return form.Mod(a, b)
	}
}

//go:noinline
func unaryCalculation(op form.Op, term *operand) calculation {
	number := term.number
	switch op {
	case form.Abs:
		return func(f *Frame) float64 { return math.Abs(number(f)) }
	case form.Floor:
		return func(f *Frame) float64 { return math.Floor(number(f)) }
	}
	return func(f *Frame) float64 { return -number(f) }
}

// checkedCalculation is for the operations that would not pass a NaN on by themselves.
//
//go:noinline
func checkedCalculation(op form.Op, at *terms) calculation {
	isPower, isMin := op == form.Power, op == form.Min
	return func(f *Frame) float64 {
		a, b := at.a.number(f), at.b.number(f)
		switch {
		case isFailure(a) || isFailure(b):
			return failure
		case isPower:
			return form.Pow(a, b)
		case isMin && b < a, !isMin && b > a:
			return b
		}
		return a
	}
}

//go:noinline
func lengthOf(value *operand) calculation {
	if value.isSlot() {
		return func(f *Frame) float64 { return f.slot(value.slot).lengthOrFailure() }
	}
	return func(f *Frame) float64 { return value.load(f).lengthOrFailure() }
}

func (v Value) lengthOrFailure() float64 {
	t := v.Table()
	if t != nil && t.metatable == nil {
		return float64(len(t.items))
	}
	if v.IsText() {
		return float64(v.TextLen())
	}
	return failure
}
