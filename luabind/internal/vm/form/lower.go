package form

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Lower makes the Block that is a function's body. The functions inside it stay trees until they are called.
func Lower(chunk *syntax.Chunk, function *ast.FunctionExpr) *Node {
	return lowering{chunk, chunk.Functions[function]}.block(function.Stmts)
}

type lowering struct {
	chunk *syntax.Chunk
	scope *syntax.Function
}

func node(op Op, args ...*Node) *Node { return &Node{Op: op, Args: args} }

func (l lowering) block(trees []ast.Stmt) *Node {
	block := &Node{Op: Block, Args: make([]*Node, len(trees))}
	for i, tree := range trees {
		n := l.statement(tree)
		if n.Line == 0 {
			n.Line = tree.Line()
		}
		n.Declared = l.chunk.Declared[tree]
		block.Args[i] = n
	}
	return block
}

func (l lowering) statement(tree ast.Stmt) *Node {
	switch s := tree.(type) {
	case *ast.LocalAssignStmt:
		return l.declaration(s)
	case *ast.AssignStmt:
		return assignment(l.list(s.Lhs...), l.list(s.Rhs...))
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
			target.SetLine(s.Line())
		}
		return assignment(l.list(target), l.list(s.Func))
	case *ast.FuncCallStmt:
		return l.expression(s.Expr)
	case *ast.DoBlockStmt:
		return l.block(s.Stmts)
	case *ast.IfStmt:
		branches, otherwise := syntax.Branches(s)
		var arms []*Node
		for _, branch := range branches {
			arms = append(arms, l.expression(branch.Condition), l.block(branch.Then))
		}
		return node(If, append(arms, l.block(otherwise))...)
	case *ast.WhileStmt:
		return node(While, l.expression(s.Condition), l.block(s.Stmts))
	case *ast.RepeatStmt:
		return node(Repeat, l.block(s.Stmts), l.expression(s.Condition))
	case *ast.NumberForStmt:
		step := &Node{Op: Number, Number: 1}
		if s.Step != nil {
			step = l.expression(s.Step)
		}
		return node(Count, node(List, l.expression(s.Init), l.expression(s.Limit), step), l.block(s.Stmts))
	case *ast.GenericForStmt:
		return node(Each, l.list(s.Exprs...), l.block(s.Stmts))
	case *ast.ReturnStmt:
		return node(Return, l.expressions(s.Exprs...)...)
	case *ast.BreakStmt:
		return node(Break)
	case *ast.GotoStmt:
		return &Node{Op: Goto, Number: float64(l.chunk.Labels[s])}
	case *ast.LabelStmt:
		label, isUsed := l.chunk.Labels[s]
		if !isUsed {
			return node(Block)
		}
		return &Node{Op: Label, Number: float64(label)}
	}
	panic(fmt.Sprintf("unknown statement %T", tree))
}

func (l lowering) declaration(s *ast.LocalAssignStmt) *Node {
	n := node(Declare, l.expressions(s.Exprs...)...)
	if syntax.IsLocalFunction(s) {
		n.Op = LocalFunction
	}
	for i, value := range n.Args {
		if value.Op == Closure && len(n.Args) == len(s.Names) {
			value.Text = s.Names[i]
		}
	}
	return n
}

// assignment gives a closure the name of its target, for tracebacks.
func assignment(targets, values *Node) *Node {
	target, value := targets.Args[0], values.Args[0]
	if len(targets.Args) == 1 && len(values.Args) == 1 && value.Op == Closure {
		if target.Op == Index {
			target = target.Args[1]
		}
		if target.Op == Local || target.Op == Global || target.Op == Text {
			value.Text = target.Text
		}
	}
	return node(Assign, targets, values)
}

func (l lowering) list(trees ...ast.Expr) *Node { return node(List, l.expressions(trees...)...) }

func (l lowering) expressions(trees ...ast.Expr) []*Node {
	nodes := make([]*Node, len(trees))
	for i, tree := range trees {
		nodes[i] = l.expression(tree)
	}
	return nodes
}

func (l lowering) expression(tree ast.Expr) *Node {
	n := l.withoutLine(tree)
	n.Line = tree.Line()
	return n
}

func (l lowering) operation(op Op, trees ...ast.Expr) *Node {
	return node(op, l.expressions(trees...)...)
}

func (l lowering) withoutLine(tree ast.Expr) *Node {
	switch e := tree.(type) {
	case *ast.NilExpr:
		return node(Nil)
	case *ast.TrueExpr:
		return node(True)
	case *ast.FalseExpr:
		return node(False)
	case *ast.StringExpr:
		return &Node{Op: Text, Text: e.Value}
	case *ast.NumberExpr:
		number, _ := syntax.ParseNumber(e.Value)
		return &Node{Op: Number, Number: number}
	case *ast.Comma3Expr:
		return &Node{Op: Dots, IsOpen: !e.AdjustRet}
	case *ast.FunctionExpr:
		return &Node{Op: Closure, Function: e}
	case *ast.IdentExpr:
		return l.variable(e)
	case *ast.AttrGetExpr:
		n := l.operation(Index, e.Object, e.Key)
		n.Name = "field '?'"
		if n.Args[1].Op == Text {
			n.Name = "field '" + n.Args[1].Text + "'"
		}
		return n
	case *ast.TableExpr:
		return l.table(e)
	case *ast.FuncCallExpr:
		return l.call(e)
	case *ast.StringConcatOpExpr:
		return l.concatenation(e)
	case *ast.LogicalOpExpr:
		return l.operation(Op(e.Operator), e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		return l.operation(Op(e.Operator), e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		return l.operation(Op(e.Operator), e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return l.operation(Negate, e.Expr)
	case *ast.UnaryLenOpExpr:
		return l.operation(Length, e.Expr)
	case *ast.UnaryNotOpExpr:
		return l.operation(Not, e.Expr)
	}
	panic(fmt.Sprintf("unknown expression %T", tree))
}

func (l lowering) variable(e *ast.IdentExpr) *Node {
	local := l.chunk.Uses[e]
	op, kind := Local, "upvalue"
	if local == nil {
		op, kind = Global, "global"
	} else if local.Owner == l.scope {
		kind = "local"
	}
	return &Node{Op: op, Local: local, Text: e.Value, Name: kind + " '" + e.Value + "'"}
}

func (l lowering) table(e *ast.TableExpr) *Node {
	n := &Node{Op: Table, Args: make([]*Node, len(e.Fields))}
	for i, field := range e.Fields {
		if field.Key == nil {
			n.Args[i] = l.expression(field.Value)
		} else {
			n.Args[i] = l.operation(Pair, field.Key, field.Value)
		}
	}
	return n
}

func (l lowering) call(e *ast.FuncCallExpr) *Node {
	n := &Node{Op: Call, Text: e.Method, IsOpen: !e.AdjustRet}
	head := e.Func
	if head == nil {
		n.Op, head = Method, e.Receiver
	}
	n.Args = append(l.expressions(head), l.expressions(e.Args...)...)
	n.Args[0].IsOpen = false
	return n
}

// concatenation makes one node of a whole chain.
func (l lowering) concatenation(e *ast.StringConcatOpExpr) *Node {
	n := node(Concat)
	var rest ast.Expr = e
	for link, ok := e, true; ok; link, ok = rest.(*ast.StringConcatOpExpr) {
		n.Args = append(n.Args, l.expression(link.Lhs))
		rest = link.Rhs
	}
	last := l.expression(rest)
	last.IsOpen = false
	n.Args = append(n.Args, last)
	return n
}
