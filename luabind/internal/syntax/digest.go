package syntax

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"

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
	e.part(tree.Stmts)
	return sha256.Sum256(e.out)
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) flag(set bool) { e.text(strconv.FormatBool(set)) }

func (e *encoder) text(text string) {
	e.count(len(text))
	e.out = append(e.out, text...)
}

// part spells out a node, or a field of one.
func (e *encoder) part(part any) {
	switch p := part.(type) {
	case nil:
		e.text("absent")
	case bool:
		e.flag(p)
	case string:
		e.text(p)
	case *ast.NumberExpr:
		number, _ := ParseNumber(p.Value)
		e.text("number")
		e.out = binary.BigEndian.AppendUint64(e.out, math.Float64bits(number))
	case *ast.IdentExpr:
		e.name(p)
	case *ast.FunctionExpr:
		e.closure(e.chunk.Functions[p])
	case *ast.LocalAssignStmt:
		e.node(p)
		e.flag(IsLocalFunction(p))
	case *ast.IfStmt: // A chain of elseifs may be too long to recurse along.
		branches, otherwise := Branches(p)
		for _, branch := range branches {
			e.text("if")
			e.part(branch.Condition)
			e.part(branch.Then)
		}
		e.text("else")
		e.part(otherwise)
	case []ast.Stmt, []ast.Expr, []*ast.Field:
		list := reflect.ValueOf(p)
		e.count(list.Len())
		for _, item := range list.Seq2() {
			e.part(item.Interface())
		}
	default:
		e.node(p)
	}
}

// node spells out every field but the position, which is embedded, and the names of the locals that it declares.
func (e *encoder) node(node any) {
	statement, _ := node.(ast.Stmt)
	declared := len(e.chunk.Declared[statement])
	contents := reflect.ValueOf(node).Elem()
	e.text(contents.Type().Name())
	e.count(declared)
	for field, value := range contents.Fields() {
		namesLocals := declared > 0 && (field.Name == "Name" || field.Name == "Names")
		if !field.Anonymous && !namesLocals {
			e.part(value.Interface())
		}
	}
}

func (e *encoder) name(name *ast.IdentExpr) {
	local := e.chunk.Uses[name]
	if local == nil {
		e.text("global")
		e.text(name.Value)
		return
	}
	e.variable(local)
}

func (e *encoder) variable(local *Local) {
	if local.Owner == e.function {
		e.text("slot")
		e.count(local.Slot)
		return
	}
	e.text("upvalue")
	e.count(slices.Index(e.function.Upvalues, local))
}

// closure is an inner function's code, and which of our variables each of its upvalues is.
func (e *encoder) closure(inner *Function) {
	digest := inner.Digest()
	e.text("function")
	e.out = append(e.out, digest[:]...)
	e.count(len(inner.Upvalues))
	for _, local := range inner.Upvalues {
		e.variable(local)
	}
}
