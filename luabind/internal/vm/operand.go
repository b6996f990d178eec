package vm

import "github.com/yuin/gopher-lua/ast"

// operand is an input of an operation. A local or a constant is read in place, with no call.
type operand struct {
	evaluate expression
	// slot is noSlot for a constant.
	slot     int
	constant Value
}

const noSlot = -1

func constantOperand(value Value) operand { return operand{slot: noSlot, constant: value} }

func (o *operand) isConstant() bool { return o.evaluate == nil && o.slot == noSlot }

func (c *compiler) operand(tree ast.Expr) operand {
	value, isConstant := c.constant(tree)
	if isConstant {
		return constantOperand(value)
	}
	name, _ := tree.(*ast.IdentExpr)
	local := c.chunk.Uses[name]
	if local != nil && !needsCell(local) {
		return c.holder(local)
	}
	return operand{evaluate: c.computed(tree)}
}

func (o *operand) load(f *Frame) Value {
	if o.evaluate != nil {
		return o.evaluate(f)
	}
	return o.inPlace(f)
}

func (o *operand) inPlace(f *Frame) Value {
	if o.slot == noSlot {
		return o.constant
	}
	return *f.slot(o.slot)
}

//go:noinline
func (o operand) expression() expression {
	slot, constant := o.slot, o.constant
	switch {
	case o.evaluate != nil:
		return o.evaluate
	case slot == noSlot:
		return func(*Frame) Value { return constant }
	}
	return func(f *Frame) Value { return *f.slot(slot) }
}

// none is the item of the arrays that stand for choices. Go compiles a generic closure to machine code once for each
// layout of its type arguments, and folds every test of such an array's length away.
type none struct{}

// The kinds of operand, for the hottest operations.
type (
	inSlot     [1]none
	inConstant [2]none
	computed   [3]none

	operandKind interface{ inSlot | inConstant | computed }
)

// byKind picks what suits an operand.
func byKind[T any](o *operand, forSlot, forConstant, forComputed T) T {
	switch {
	case o.evaluate != nil:
		return forComputed
	case o.slot == noSlot:
		return forConstant
	}
	return forSlot
}
