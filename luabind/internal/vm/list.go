package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// list evaluates expressions into consecutive temporaries. The last may give any number of values.
type list struct {
	first int
	items []operand
}

// open compiles a call or '...' for all its values. Its closure returns as Runtime.Call does.
func (c *compiler) open(n *form.Node, wanted wanted) expression {
	switch {
	case n.Op == form.Dots:
		return func(f *Frame) Value { return f.Return(f.varargs...) }
	case n.IsNumberWork() && !c.isFallback:
		return c.guarded(n, wanted).evaluate
	}
	return c.call(n, wanted)
}

func (c *compiler) listItem(n *form.Node, isLast bool) operand {
	if isLast && n.IsOpen {
		return operand{evaluate: c.open(n, allResults)}
	}
	return c.operand(n)
}

func (c *compiler) openList(nodes []*form.Node) *list {
	first, release := c.temporaries(len(nodes))
	defer release()
	l := &list{first: first, items: make([]operand, len(nodes))}
	for i, n := range nodes {
		l.items[i] = c.listItem(n, i == len(nodes)-1)
	}
	return l
}

// evaluate returns values that last until the frame evaluates anything else.
func (l *list) evaluate(f *Frame) []Value { return l.evaluateFrom(f, 0) }

func (l *list) evaluateFrom(f *Frame, start int) []Value {
	for i := start; i < len(l.items); i++ {
		value := l.items[i].load(f)
		if value.is(markSeveral) {
			return f.spread(l.first, i)
		}
		*f.slot(l.first + i) = value
	}
	return f.slots(l.first, len(l.items))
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
