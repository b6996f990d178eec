package vm

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// expression compiles a tree for exactly one value.
func (c *compiler) expression(tree ast.Expr) expression {
	if value, ok := c.constant(tree); ok {
		return func(*Frame) Value { return value }
	}
	switch e := tree.(type) {
	case *ast.IdentExpr:
		return c.variable(e)
	case *ast.Comma3Expr:
		return func(f *Frame) Value {
			if len(f.varargs) == 0 {
				return Nil
			}
			return f.varargs[0]
		}
	case *ast.AttrGetExpr:
		return c.index(e)
	case *ast.TableExpr:
		return c.constructor(e)
	case *ast.FuncCallExpr:
		return c.call(e, oneResult)
	case *ast.FunctionExpr:
		return c.closure(e, "")
	case *ast.LogicalOpExpr:
		return c.logical(e)
	case *ast.StringConcatOpExpr:
		return c.concatenation(e)
	case *ast.ArithmeticOpExpr:
		return c.arithmetic(e)
	case *ast.UnaryMinusOpExpr:
		return c.negation(e)
	case *ast.UnaryLenOpExpr:
		return c.length(e)
	case *ast.RelationalOpExpr, *ast.UnaryNotOpExpr:
		test := c.condition(e)
		return func(f *Frame) Value { return Bool(test(f)) }
	}
	panic(fmt.Sprintf("unknown expression %T", tree))
}

// constant folds literals, arithmetic on them, and locals that never hold anything else.
func (c *compiler) constant(tree ast.Expr) (Value, bool) {
	switch e := tree.(type) {
	case *ast.NilExpr:
		return Nil, true
	case *ast.TrueExpr:
		return True, true
	case *ast.FalseExpr:
		return False, true
	case *ast.StringExpr:
		return Text(e.Value), true
	case *ast.NumberExpr:
		number, _ := syntax.ParseNumber(e.Value)
		return Number(number), true
	case *ast.IdentExpr:
		value, ok := c.constants[c.chunk.Uses[e]]
		return value, ok
	case *ast.UnaryMinusOpExpr:
		number, ok := c.constantNumber(e.Expr)
		return Number(-number), ok
	case *ast.ArithmeticOpExpr:
		if b, ok := c.constantNumber(e.Rhs); ok {
			a, ok := c.constantNumber(e.Lhs)
			return Number(operators[e.Operator].apply(a, b)), ok
		}
	}
	return Nil, false
}

func (c *compiler) constantNumber(tree ast.Expr) (float64, bool) {
	value, ok := c.constant(tree)
	return value.num, ok && value.ref == nil
}

// operand compiles a tree for load: a plain local is read in place, with no
// call, and so is a plain upvalue, whose index is stored inverted.
func (c *compiler) operand(tree ast.Expr) (slot int, evaluate expression) {
	if name, ok := tree.(*ast.IdentExpr); ok {
		if local := c.chunk.Uses[name]; local != nil && local.Owner == c.proto.scope && !needsCell(local) {
			return local.Slot, nil
		} else if local != nil && !needsCell(local) {
			return ^slices.Index(c.proto.scope.Upvalues, local), nil
		}
	}
	return 0, c.expression(tree)
}

func load(f *Frame, slot int, evaluate expression) Value {
	if evaluate != nil {
		return evaluate(f)
	}
	if slot >= 0 {
		return f.slots[slot]
	}
	return f.upvalues[^slot]
}

func (c *compiler) variable(e *ast.IdentExpr) expression {
	local := c.chunk.Uses[e]
	if local == nil {
		return c.global(e)
	}
	holder := c.holder(local)
	if !needsCell(local) {
		return holder
	}
	return func(f *Frame) Value { return holder(f).cell().value }
}

func (c *compiler) logical(e *ast.LogicalOpExpr) expression {
	slot, left := c.operand(e.Lhs)
	right, stopsOn := c.expression(e.Rhs), e.Operator == "or"
	return func(f *Frame) Value {
		if value := load(f, slot, left); value.Truthy() == stopsOn {
			return value
		}
		return right(f)
	}
}

func (c *compiler) length(e *ast.UnaryLenOpExpr) expression {
	slot, operand := c.operand(e.Expr)
	at := &site{line: e.Line(), left: c.describe(e.Expr)}
	return func(f *Frame) Value {
		value := load(f, slot, operand)
		if t := value.Table(); t != nil {
			return Int(t.Len())
		}
		return f.length(value, at)
	}
}
