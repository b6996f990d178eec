package vm

import "github.com/yuin/gopher-lua/ast"

// condition compiles a tree for its truth alone.
func (c *compiler) condition(tree ast.Expr) condition {
	switch e := tree.(type) {
	case *ast.RelationalOpExpr:
		return c.comparison(e)
	case *ast.UnaryNotOpExpr:
		inner := c.condition(e.Expr)
		return func(f *Frame) bool { return !inner(f) }
	case *ast.LogicalOpExpr:
		left, right := c.condition(e.Lhs), c.condition(e.Rhs)
		if e.Operator == "and" {
			return func(f *Frame) bool { return left(f) && right(f) }
		}
		return func(f *Frame) bool { return left(f) || right(f) }
	}
	slot, value := c.operand(tree)
	return func(f *Frame) bool { return load(f, slot, value).Truthy() }
}

// Orderings are types for the same reason as operators.
type (
	less           [1]struct{}
	lessOrEqual    [2]struct{}
	greater        [3]struct{}
	greaterOrEqual [4]struct{}

	ordering interface {
		less | lessOrEqual | greater | greaterOrEqual
	}
)

func inOrder[Op ordering](a, b float64) bool {
	var op Op
	switch len(op) {
	case len(less{}):
		return a < b
	case len(lessOrEqual{}):
		return a <= b
	case len(greater{}):
		return a > b
	}
	return a >= b
}

func (c *compiler) comparison(e *ast.RelationalOpExpr) condition {
	switch e.Operator {
	case "<":
		return order[less](c, e)
	case "<=":
		return order[lessOrEqual](c, e)
	case ">":
		return order[greater](c, e)
	case ">=":
		return order[greaterOrEqual](c, e)
	}
	return c.equality(e)
}

func order[Op ordering](c *compiler, e *ast.RelationalOpExpr) condition {
	line, swapped, orEqual := e.Line(), e.Operator[0] == '>', len(e.Operator) == 2
	general := func(f *Frame, a, b Value) bool {
		if f.line = line; swapped {
			a, b = b, a
		}
		return f.Less(a, b, orEqual)
	}
	leftSlot, left := c.operand(e.Lhs)
	if b, ok := c.constantNumber(e.Rhs); ok {
		return func(f *Frame) bool {
			a := load(f, leftSlot, left)
			if a.ref == nil {
				return inOrder[Op](a.num, b)
			}
			return general(f, a, Number(b))
		}
	}
	rightSlot, right := c.operand(e.Rhs)
	return func(f *Frame) bool {
		a, b := load(f, leftSlot, left), load(f, rightSlot, right)
		if a.ref == nil && b.ref == nil {
			return inOrder[Op](a.num, b.num)
		}
		return general(f, a, b)
	}
}

func (c *compiler) equality(e *ast.RelationalOpExpr) condition {
	wanted := e.Operator == "=="
	leftSlot, left := c.operand(e.Lhs)
	if b, ok := c.constant(e.Rhs); ok && b.ref == nil {
		return func(f *Frame) bool {
			a := load(f, leftSlot, left)
			return (a.ref == nil && a.num == b.num) == wanted
		}
	} else if ok && b.IsNil() {
		return func(f *Frame) bool { return load(f, leftSlot, left).IsNil() == wanted }
	}
	rightSlot, right := c.operand(e.Rhs)
	at := &equalitySite{line: e.Line()}
	return func(f *Frame) bool {
		a, b := load(f, leftSlot, left), load(f, rightSlot, right)
		if a.ref == nil && b.ref == nil {
			return (a.num == b.num) == wanted
		}
		return f.equal(a, b, at) == wanted
	}
}
