package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// list evaluates expressions into consecutive temporaries. The last may give any number of values.
type list struct {
	first int
	items []operand
}

// isOpen reports whether a tree, last in a list, gives all its values.
func isOpen(tree ast.Expr) bool {
	switch e := tree.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// open compiles a tree that isOpen. Its closure returns as Runtime.Call does.
func (c *compiler) open(tree ast.Expr) expression {
	call, isCall := tree.(*ast.FuncCallExpr)
	if isCall {
		return c.call(call, allResults)
	}
	return func(f *Frame) Value { return f.Return(f.varargs...) }
}

func (c *compiler) listItem(tree ast.Expr, isLast bool) operand {
	if isLast && isOpen(tree) {
		return operand{evaluate: c.open(tree)}
	}
	return c.operand(tree)
}

func (c *compiler) openList(trees []ast.Expr) *list {
	first, release := c.temporaries(len(trees))
	defer release()
	l := &list{first: first, items: make([]operand, len(trees))}
	for i, tree := range trees {
		l.items[i] = c.listItem(tree, i == len(trees)-1)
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
