package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// operand is an input of an operation. A local or a constant is read in place, with no call.
type operand struct {
	evaluate expression
	// slot is noSlot for a constant.
	slot     int
	constant Value
	// shortcut, if it is set, is how an operation may try for the value by itself before it calls evaluate.
	// For inField, inItem and inIndex, slot is the table's local, and item is the index or the slot of the index.
	shortcut int
	field    *fieldCache
	item     int
	number   calculation
}

const noSlot = -1

func constantOperand(value Value) operand { return operand{slot: noSlot, constant: value} }

func (o *operand) isConstant() bool { return o.evaluate == nil && o.slot == noSlot }

// operand compiles an expression for exactly one value.
func (c *compiler) operand(n *form.Node) operand {
	switch {
	case n.IsConstant():
		return constantOperand(valueOfConstant(n))
	case n.Op == form.Local && !needsCell(n.Local):
		return c.holder(n.Local)
	case n.Op == form.Index:
		return c.index(n)
	case n.IsNumberWork() && !c.isFallback:
		return c.guarded(n, oneResult)
	case n.Op == form.Length && !c.isFallback && n.IsPure:
		return operand{evaluate: c.length(n), number: c.calculation(n), shortcut: len(inNumber{})}
	}
	return operand{evaluate: c.computed(n)}
}

func (o *operand) isSlot() bool { return o.evaluate == nil && o.slot != noSlot }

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

// itemAt is object[key] if that is among a table's items, or else nil.
func itemAt(object, key Value) Value {
	i := int(key.float())
	t := object.Table()
	if t == nil || key != Int(i) || uint(i-1) >= uint(len(t.items)) {
		return Nil
	}
	return t.items[i-1]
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
	inIndex    [6]none
	inNumber   [7]none

	operandKind interface {
		inSlot | inConstant | computed | inField | inItem | inIndex | inNumber
	}
)

// byKind picks what suits an operand, from a choice for each kind in order. Any later kind is computed.
func byKind[T any](o *operand, choices ...T) T {
	kind := len(inSlot{})
	switch {
	case o.shortcut > 0 && o.shortcut <= len(choices):
		kind = o.shortcut
	case o.evaluate != nil || o.number != nil:
		kind = len(computed{})
	case o.slot == noSlot:
		kind = len(inConstant{})
	}
	return choices[kind-1]
}
