package vm

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// expression compiles a tree for exactly one value.
func (c *compiler) expression(tree ast.Expr) expression { return c.operand(tree).expression() }

// computed compiles a tree that is no constant, plain local or index.
func (c *compiler) computed(tree ast.Expr) expression {
	switch e := tree.(type) {
	case *ast.IdentExpr:
		return c.variable(e)
	case *ast.Comma3Expr:
		return func(f *Frame) Value { return nth(f.varargs, 0) }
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
	case *ast.RelationalOpExpr:
		return c.comparison(e)
	case *ast.UnaryMinusOpExpr:
		return c.negation(e)
	case *ast.UnaryLenOpExpr:
		return c.length(e)
	case *ast.UnaryNotOpExpr:
		inner := new(c.operand(e.Expr))
		return func(f *Frame) Value { return Bool(!inner.load(f).Truthy()) }
	}
	panic(fmt.Sprintf("unknown expression %T", tree))
}

// constant folds literals, locals that never hold anything else, and arithmetic on those.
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
		local := c.chunk.Uses[e]
		if local != nil && !needsCell(local) {
			return c.constants.find(local)
		}
	case *ast.UnaryMinusOpExpr:
		number, ok := c.constantNumber(e.Expr)
		return Number(-number), ok
	case *ast.ArithmeticOpExpr:
		b, ok := c.constantNumber(e.Rhs)
		if ok {
			a, ok := c.constantNumber(e.Lhs)
			return Number(arithmetics[e.Operator].apply(a, b)), ok
		}
	}
	return Nil, false
}

func (c *compiler) constantNumber(tree ast.Expr) (float64, bool) {
	value, ok := c.constant(tree)
	return value.float(), ok && value.IsNumber()
}

// variable reads a global, or a local in a cell.
func (c *compiler) variable(e *ast.IdentExpr) expression {
	local := c.chunk.Uses[e]
	if local == nil {
		return c.global(e)
	}
	holder := new(c.holder(local))
	if holder.isConstant() {
		known := holder.constant.cell()
		return func(*Frame) Value { return known.value }
	}
	return func(f *Frame) Value { return holder.load(f).cell().value }
}

// logical compiles a whole chain of 'and', or of 'or'.
func (c *compiler) logical(e *ast.LogicalOpExpr) expression {
	inner, isNested := e.Lhs.(*ast.LogicalOpExpr)
	if isNested && e.Operator == "or" && inner.Operator == "and" {
		return choice(&[3]operand{{evaluate: c.expression(inner.Lhs)}, c.operand(inner.Rhs), c.operand(e.Rhs)})
	}
	links := c.links(e, e.Operator, nil)
	if e.Operator == "or" {
		return chain[[1]none](links)
	}
	return chain[[0]none](links)
}

func (c *compiler) links(tree ast.Expr, operator string, links []operand) []operand {
	e, isLogical := tree.(*ast.LogicalOpExpr)
	if !isLogical || e.Operator != operator {
		return append(links, c.operand(tree))
	}
	return c.links(e.Rhs, operator, c.links(e.Lhs, operator, links))
}

// chain gives the first value whose truth is StopsOn, or else the last.
//
//go:noinline
func chain[StopsOn [0]none | [1]none](links []operand) expression {
	at := &struct {
		first, second operand
		rest          []operand
	}{links[0], links[1], links[2:]}
	return func(f *Frame) Value {
		var stopsOn StopsOn
		value := at.first.load(f)
		if value.Truthy() == (len(stopsOn) == 1) {
			return value
		}
		value = at.second.load(f)
		for i := 0; i < len(at.rest) && value.Truthy() != (len(stopsOn) == 1); i++ {
			value = at.rest[i].load(f)
		}
		return value
	}
}

// choice is 'a and b or c'.
//
//go:noinline
func choice(parts *[3]operand) expression {
	return func(f *Frame) Value {
		if parts[0].evaluate(f).Truthy() {
			value := parts[1].load(f)
			if value.Truthy() {
				return value
			}
		}
		return parts[2].load(f)
	}
}

type lengthSite struct {
	value operand
	site
}

func (c *compiler) length(e *ast.UnaryLenOpExpr) expression {
	at := &lengthSite{c.operand(e.Expr), site{line: e.Line(), left: c.describe(e.Expr)}}
	return func(f *Frame) Value {
		value := at.value.load(f)
		t := value.Table()
		if t != nil && t.metatable == nil {
			return Int(len(t.items))
		}
		return f.length(value, &at.site)
	}
}
