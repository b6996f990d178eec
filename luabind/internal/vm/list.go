package vm

import "github.com/yuin/gopher-lua/ast"

// list evaluates expressions into consecutive temporaries. If the last may give
// any number of values, it is the tail.
type list struct {
	first int
	items []listItem
	tail  expression
}

type listItem struct {
	slot  int
	value expression
}

// isOpen reports whether a tree, last in a list, gives all its values.
func isOpen(tree ast.Expr) bool {
	if call, ok := tree.(*ast.FuncCallExpr); ok {
		return !call.AdjustRet
	}
	dots, ok := tree.(*ast.Comma3Expr)
	return ok && !dots.AdjustRet
}

// open compiles a tree that isOpen. Its closure returns as Runtime.Call does.
func (c *compiler) open(tree ast.Expr) expression {
	if call, ok := tree.(*ast.FuncCallExpr); ok {
		return c.call(call, allResults)
	}
	return func(f *Frame) Value { return f.Return(f.varargs...) }
}

func (c *compiler) fixedList(trees []ast.Expr) *list { return c.listAfter(0, trees, nil) }

func (c *compiler) openList(skipped int, trees []ast.Expr) *list {
	if last := len(trees) - 1; last >= 0 && isOpen(trees[last]) {
		return c.listAfter(skipped, trees[:last], trees[last])
	}
	return c.listAfter(skipped, trees, nil)
}

// listAfter leaves the first skipped temporaries for its caller to fill.
func (c *compiler) listAfter(skipped int, trees []ast.Expr, tail ast.Expr) *list {
	first, release := c.temporaries(skipped + len(trees))
	defer release()
	l := &list{first: first, items: make([]listItem, skipped+len(trees))}
	for i := range skipped {
		l.items[i].slot = first + i
	}
	for i, tree := range trees {
		l.items[skipped+i].slot, l.items[skipped+i].value = c.operand(tree)
	}
	if tail != nil {
		l.tail = c.open(tail)
	}
	return l
}

// evaluate returns values that last until the frame evaluates anything else.
func (l *list) evaluate(f *Frame) []Value {
	values := f.slots[l.first : l.first+len(l.items)]
	for i, item := range l.items {
		values[i] = load(f, item.slot, item.value)
	}
	if l.tail == nil {
		return values
	}
	tail := f.Results(l.tail(f))
	if len(values)+len(tail) > MaxResults {
		f.Fail("too many values in one list: the limit is %d", MaxResults)
	}
	f.spread = append(append(f.spread[:0], values...), tail...)
	return f.spread
}

func nth(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Nil
}
