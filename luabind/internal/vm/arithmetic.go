package vm

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// floor is math.Floor, which on some processors is a call.
func floor(x float64) float64 {
	const alwaysWhole = 1 << 52
	whole := float64(int64(x))
	switch {
	case x > 0 && x < alwaysWhole:
		return whole
	case x < whole && x > -alwaysWhole && x < 0:
		return whole - 1
	}
	return x
}

// modulo is form.Mod with no call.
func modulo(a, b float64) float64 { return a - float64(floor(a/b)*b) }

// operator is an arithmetic operator's steps and meaning.
type operator struct {
	event Value
	apply func(a, b float64) float64
	// onSlots is its action, and withConstant that for when its right operand is a number.
	onSlots, withConstant action
}

var operators = map[form.Op]*operator{
	form.Add:      {Text("__add"), form.Operators[form.Add], doAdd, doAddConstant},
	form.Subtract: {Text("__sub"), form.Operators[form.Subtract], doSubtract, doAddConstant},
	form.Multiply: {Text("__mul"), form.Operators[form.Multiply], doMultiply, doMultiplyConstant},
	form.Divide:   {Text("__div"), form.Operators[form.Divide], doDivide, doDivideConstant},
	form.Modulo:   {Text("__mod"), form.Operators[form.Modulo], doModulo, doModuloConstant},
	form.Power:    {Text("__pow"), form.Operators[form.Power], doGeneral, doGeneral},
	form.Negate:   {Text("__unm"), func(a, _ float64) float64 { return -a }, doGeneral, doGeneral},
}

func (c *compiler) arithmetic(to place, n *form.Node) {
	if isLengthPlusConstant(n) {
		c.length(to, n)
		return
	}
	op := operators[n.Op]
	left := c.operand(n.Args[0])
	right := left
	if n.Op != form.Negate {
		right = c.operand(n.Args[1])
	}
	s := &step{action: op.onSlots, to: to, a: left, b: right}
	s.general = func(f *Frame, s *step) *step { return op.general(f, s, left.load(f.base), right.load(f.base)) }
	switch {
	case op.onSlots == doGeneral:
	case right.isNumber():
		s.a = c.inSlot(left)
		s.withConstant(n.Op, right.constant.float())
	case left.isNumber() && (n.Op == form.Add || n.Op == form.Multiply):
		s.a = c.inSlot(right)
		s.withConstant(n.Op, left.constant.float())
	case left.isNumber() && n.Op == form.Subtract:
		s.action, s.b = doSubtractFrom, c.inSlot(right)
	default:
		s.a, s.b = c.inSlot(left), c.inSlot(right)
	}
	c.emitFor(n, s)
}

// withConstant chooses the quickest action that gives the very same number.
func (s *step) withConstant(op form.Op, x float64) {
	s.action = operators[op].withConstant
	fraction, exponent := math.Frexp(x)
	const smallExponent = 64
	switch {
	case op == form.Subtract && !math.IsNaN(x):
		x = -x
	case op == form.Divide && fraction == 0.5 && -smallExponent < exponent && exponent < smallExponent:
		s.action, x = doMultiplyConstant, 1/x
	}
	s.c = constantOperand(Number(x))
}

func (op *operator) general(f *Frame, s *step, a, b Value) *step {
	if a.IsNumber() && b.IsNumber() {
		return s.giveNumber(f.base, op.apply(a.float(), b.float()))
	}
	if s.isGuarded() {
		return s.otherwise
	}
	return s.give(f, f.arithmetic(a, b, op, s.nameOf(0), s.nameOf(len(s.node.Args)-1)))
}

func isLengthPlusConstant(n *form.Node) bool {
	return n.Op == form.Add && n.Args[0].Op == form.Length && n.Args[1].Op == form.Number && n.Line == n.Args[0].Line
}

// length compiles #x, or #x plus a constant.
func (c *compiler) length(to place, n *form.Node) {
	s := &step{action: doLength, to: to, b: constantOperand(Int(0)), general: generalLength}
	measured := n.Args[0]
	if n.Op == form.Add {
		measured = measured.Args[0]
		s.b = c.operand(n.Args[1])
	}
	s.a = c.operand(measured)
	c.emitFor(n, s)
}

func generalLength(f *Frame, s *step) *step {
	if s.isGuarded() {
		return s.otherwise
	}
	if s.node.Op == form.Length {
		return s.give(f, f.length(s.a.load(f.base), s.nameOf(0)))
	}
	length := f.length(s.a.load(f.base), s.node.Args[0].Args[0].Name)
	return s.give(f, f.arithmetic(length, s.b.constant, operators[form.Add], "", s.nameOf(1)))
}
