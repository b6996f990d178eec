package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// list is the values of some expressions. Each has a temporary, in a row from first, but those at hand are moved there
// only if the row is needed.
type list struct {
	operands []operand
	first    int
	moves    []move
	// isOpen says that the last may be markSeveral.
	isOpen bool
	// fields are for a constructor, whose operands are its items, and which has no row.
	fields []operand
}

type move struct {
	from operand
	to   place
}

// open compiles a call or '...' for all its values, which it gives as Runtime.Call does.
func (c *compiler) open(to place, n *form.Node, wanted wanted) {
	if n.Op != form.Dots {
		c.call(to, n, wanted)
		return
	}
	c.emit(&step{to: to, general: func(f *Frame, s *step) *step { return s.give(f, f.Return(f.varargs...)) }})
}

// list takes temporaries, which the caller releases.
func (c *compiler) list(nodes []*form.Node) *list {
	l := &list{first: c.nextTemporary, operands: make([]operand, 0, len(nodes))}
	c.extend(l, nodes)
	return l
}

// extend adds to a list whose row is the latest temporaries.
func (c *compiler) extend(l *list, nodes []*form.Node) {
	for i, n := range nodes {
		to := c.temporary()
		value, isAtHand := c.atHand(n)
		switch {
		case isAtHand:
			l.moves = append(l.moves, move{value, to})
		case i == len(nodes)-1 && n.IsOpen:
			c.open(to, n, allResults)
			value, l.isOpen = operand{place: to}, true
		default:
			c.evaluate(to, n)
			value = operand{place: to}
		}
		l.operands = append(l.operands, value)
	}
}

func (l *list) move(base *Value) {
	for i := range l.moves {
		m := &l.moves[i]
		*m.to.in(base) = m.from.load(base)
	}
}

// gather returns values that last until the frame evaluates anything else.
func (l *list) gather(f *Frame) []Value {
	l.move(f.base)
	count := len(l.operands)
	if l.isOpen && f.slot(l.first+count-1).isSeveral() {
		return f.spread(l.first, count-1)
	}
	return f.slots(l.first, count)
}

// spread puts the latest results after count slots. They stay on the stack if they fit.
func (f *Frame) spread(first, count int) []Value {
	total := count + len(f.results)
	if total > MaxResults {
		f.Fail("too many values in one list: the limit is %d", MaxResults)
	}
	if first+total > f.room {
		return slices.Concat(f.slots(first, count), f.results)
	}
	copyValues(f.slots(first+count, len(f.results)), f.results)
	return f.slots(first, total)
}
