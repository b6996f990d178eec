package vm

import "github.com/yuin/gopher-lua/ast"

// operand is an input of an operation. A local or a constant is read in place, with no call.
type operand struct {
	evaluate expression
	// slot is noSlot for a constant.
	slot     int
	constant Value
	// These let an operation try local.name or local[item] by itself, where slot is the local.
	field *fieldCache
	item  int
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
	index, isIndex := tree.(*ast.AttrGetExpr)
	if isIndex {
		return c.index(index)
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

// tryField and tryItem give nil if evaluate must be called.
func (o *operand) tryField(f *Frame) Value { return o.field.cached(f.slot(o.slot).Table()) }

func (o *operand) tryItem(f *Frame) Value {
	t := f.slot(o.slot).Table()
	if t == nil || uint(o.item-1) >= uint(len(t.items)) {
		return Nil
	}
	return t.items[o.item-1]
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
	inField    [4]none
	inItem     [5]none

	operandKind interface {
		inSlot | inConstant | computed | inField | inItem
	}
)

// byKind picks what suits an operand, from a choice for each kind in order.
func byKind[T any](o *operand, choices ...T) T {
	kind := len(inSlot{})
	switch {
	case o.field != nil:
		kind = len(inField{})
	case o.item > 0:
		kind = len(inItem{})
	case o.evaluate != nil:
		kind = len(computed{})
	case o.slot == noSlot:
		kind = len(inConstant{})
	}
	return choices[kind-1]
}
