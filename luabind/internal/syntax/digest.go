package syntax

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// Digest identifies the function's code, with that of the functions inside it. Two functions with one digest compute
// the same, given the same globals and the same upvalue at each index. It does not depend on position, spacing,
// comments, the names of locals or the rest of the chunk. Any goroutine may call it.
func (f *Function) Digest() [sha256.Size]byte { return f.digest() }

// encoder spells out one function's tree. Each node starts with its kind and each list with its length, so that no two
// trees are spelt alike.
type encoder struct {
	chunk    *Chunk
	function *Function
	out      []byte
}

func (c *Chunk) digestOf(tree *ast.FunctionExpr) [sha256.Size]byte {
	function := c.Functions[tree]
	e := encoder{chunk: c, function: function}
	e.count(len(function.Params))
	e.flag(tree.ParList.HasVargs)
	e.flag(function.Arg != nil)
	e.block(tree.Stmts)
	return sha256.Sum256(e.out)
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) flag(set bool) {
	if set {
		e.count(1)
	} else {
		e.count(0)
	}
}

func (e *encoder) text(text string) {
	e.count(len(text))
	e.out = append(e.out, text...)
}

func (e *encoder) node(kind string, operands ...ast.Expr) {
	e.text(kind)
	e.count(len(operands))
	for _, operand := range operands {
		e.expression(operand)
	}
}

func (e *encoder) block(statements []ast.Stmt) {
	e.count(len(statements))
	for _, statement := range statements {
		e.statement(statement)
	}
}

func (e *encoder) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		e.node("assign", s.Lhs...)
		e.node("values", s.Rhs...)
	case *ast.LocalAssignStmt:
		e.node("local", s.Exprs...)
		e.count(len(s.Names))
		e.flag(IsLocalFunction(s))
	case *ast.FuncCallStmt:
		e.node("discard", s.Expr)
	case *ast.DoBlockStmt:
		e.node("do")
		e.block(s.Stmts)
	case *ast.WhileStmt:
		e.node("while", s.Condition)
		e.block(s.Stmts)
	case *ast.RepeatStmt:
		e.node("repeat", s.Condition)
		e.block(s.Stmts)
	case *ast.IfStmt:
		branches, otherwise := Branches(s)
		for _, branch := range branches {
			e.node("if", branch.Condition)
			e.block(branch.Then)
		}
		e.node("else")
		e.block(otherwise)
	case *ast.NumberForStmt:
		e.node("for", s.Init, s.Limit, s.Step)
		e.block(s.Stmts)
	case *ast.GenericForStmt:
		e.node("for in", s.Exprs...)
		e.count(len(s.Names))
		e.block(s.Stmts)
	case *ast.FuncDefStmt:
		e.node("define", s.Name.Func, s.Name.Receiver, s.Func)
		e.text(s.Name.Method)
	case *ast.ReturnStmt:
		e.node("return", s.Exprs...)
	case *ast.BreakStmt:
		e.node("break")
	case *ast.LabelStmt:
		e.node("label")
		e.text(s.Name)
	case *ast.GotoStmt:
		e.node("goto")
		e.text(s.Label)
	default:
		panic(fmt.Sprintf("syntax: no digest for a %T", statement))
	}
}

func (e *encoder) expression(expression ast.Expr) {
	switch x := expression.(type) {
	case nil:
		e.node("absent")
	case *ast.NilExpr:
		e.node("nil")
	case *ast.TrueExpr:
		e.node("true")
	case *ast.FalseExpr:
		e.node("false")
	case *ast.NumberExpr:
		number, _ := ParseNumber(x.Value)
		e.node("number")
		e.out = binary.BigEndian.AppendUint64(e.out, math.Float64bits(number))
	case *ast.StringExpr:
		e.node("string")
		e.text(x.Value)
	case *ast.Comma3Expr:
		e.node("...")
		e.flag(x.AdjustRet)
	case *ast.IdentExpr:
		e.name(x)
	case *ast.AttrGetExpr:
		e.node("index", x.Object, x.Key)
	case *ast.TableExpr:
		e.node("table")
		e.count(len(x.Fields))
		for _, field := range x.Fields {
			e.node("field", field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		e.node("call", x.Func, x.Receiver)
		e.text(x.Method)
		e.node("arguments", x.Args...)
		e.flag(x.AdjustRet)
	case *ast.LogicalOpExpr:
		e.node(x.Operator, x.Lhs, x.Rhs)
	case *ast.RelationalOpExpr:
		e.node(x.Operator, x.Lhs, x.Rhs)
	case *ast.ArithmeticOpExpr:
		e.node(x.Operator, x.Lhs, x.Rhs)
	case *ast.StringConcatOpExpr:
		e.node("..", x.Lhs, x.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.node("negate", x.Expr)
	case *ast.UnaryNotOpExpr:
		e.node("not", x.Expr)
	case *ast.UnaryLenOpExpr:
		e.node("#", x.Expr)
	case *ast.FunctionExpr:
		e.closure(e.chunk.Functions[x])
	default:
		panic(fmt.Sprintf("syntax: no digest for a %T", expression))
	}
}

func (e *encoder) name(name *ast.IdentExpr) {
	local := e.chunk.Uses[name]
	if local == nil {
		e.node("global")
		e.text(name.Value)
		return
	}
	e.variable(local)
}

func (e *encoder) variable(local *Local) {
	if local.Owner == e.function {
		e.node("slot")
		e.count(local.Slot)
		return
	}
	e.node("upvalue")
	e.count(slices.Index(e.function.Upvalues, local))
}

// closure is an inner function's code, and which of our variables each of its upvalues is.
func (e *encoder) closure(inner *Function) {
	digest := inner.Digest()
	e.node("function")
	e.out = append(e.out, digest[:]...)
	e.count(len(inner.Upvalues))
	for _, local := range inner.Upvalues {
		e.variable(local)
	}
}
