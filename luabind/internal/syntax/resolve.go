package syntax

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/gopher-lua/ast"
)

// Local is one declaration of a local variable.
type Local struct {
	Name  string
	Owner *Function
	Slot  int
	// Assigned is set by any assignment after the declaration.
	Read, Assigned, Captured bool
}

// Function is what running a function needs to know beyond its tree.
type Function struct {
	// Ordinal numbers the functions of a chunk.
	Ordinal int
	Params  []*Local
	// Arg is a vararg function's local 'arg': in Lua 5.1, a table of the extra
	// arguments unless the function says '...'.
	Arg      *Local
	SaysDots bool
	// Assigns and Returns say that it has such a statement of its own. To define a function is to assign.
	Assigns, Returns bool
	Upvalues         []*Local
	// Globals are those that it, or a function inside it, names.
	Globals map[string]bool
	// Slots is the most locals alive at once.
	Slots int

	digest func() [sha256.Size]byte
}

type resolver struct {
	chunk   *Chunk
	scope   *functionScope
	visible map[string][]*Local
	depth   int
}

type functionScope struct {
	*Function
	outer    *functionScope
	locals   []*Local
	blocks   []block
	loops    int
	isVararg bool
}

func (c *Chunk) resolve() (fault *Error) {
	c.Functions, c.Uses = map[*ast.FunctionExpr]*Function{}, map[*ast.IdentExpr]*Local{}
	c.Declared, c.Labels = map[ast.Stmt][]*Local{}, map[ast.Stmt]int{}
	c.Mentions = Mentions{Texts: map[string]bool{}, Reads: map[string]bool{}, Definitions: definitions(c.Main.Stmts)}
	defer func() {
		if raised := recover(); raised != nil {
			if fault, _ = raised.(*Error); fault == nil {
				panic(raised)
			}
		}
	}()
	r := resolver{chunk: c, visible: map[string][]*Local{}}
	r.function(c.Main, false)
	return nil
}

func fail(at ast.PositionHolder, format string, args ...any) {
	panic(&Error{Line: at.Line(), Message: fmt.Sprintf(format, args...)})
}

func (r *resolver) descend(at ast.PositionHolder) {
	if r.depth++; r.depth > maxNesting {
		panic(tooDeep(at.Line()))
	}
}

func (r *resolver) declare(names ...string) (locals []*Local) {
	for _, name := range names {
		local := &Local{Name: name, Owner: r.scope.Function, Slot: len(r.scope.locals)}
		locals, r.scope.locals = append(locals, local), append(r.scope.locals, local)
		r.visible[name] = append(r.visible[name], local)
	}
	r.scope.Slots = max(r.scope.Slots, len(r.scope.locals))
	return locals
}

func (r *resolver) forgetFrom(count int) {
	for _, local := range r.scope.locals[count:] {
		r.visible[local.Name] = r.visible[local.Name][:len(r.visible[local.Name])-1]
	}
	r.scope.locals = r.scope.locals[:count]
}

func (r *resolver) use(name *ast.IdentExpr, assigns bool) {
	candidates := r.visible[name.Value]
	if len(candidates) == 0 {
		for scope := r.scope; scope != nil; scope = scope.outer {
			scope.Globals[name.Value] = true
		}
		return
	}
	local := candidates[len(candidates)-1]
	r.chunk.Uses[name] = local
	local.Assigned, local.Read = local.Assigned || assigns, local.Read || !assigns
	for scope := r.scope; scope.Function != local.Owner; scope = scope.outer {
		if local.Captured = true; !slices.Contains(scope.Upvalues, local) {
			scope.Upvalues = append(scope.Upvalues, local)
		}
		if len(scope.Upvalues) > maxUpvalues {
			fail(name, "a function has more than %d upvalues", maxUpvalues)
		}
	}
}

func (r *resolver) function(tree *ast.FunctionExpr, isMethod bool) {
	function := &Function{Ordinal: len(r.chunk.Functions), Globals: map[string]bool{}}
	chunk := r.chunk
	chunk.Functions[tree] = function
	function.digest = sync.OnceValue(func() [sha256.Size]byte { return chunk.digestOf(tree) })
	r.scope = &functionScope{Function: function, outer: r.scope, isVararg: tree.ParList.HasVargs}
	if isMethod {
		function.Params = r.declare("self")
	}
	function.Params = append(function.Params, r.declare(tree.ParList.Names...)...)
	if tree.ParList.HasVargs && tree != r.chunk.Main {
		function.Arg = r.declare("arg")[0]
	}
	r.block(tree.Stmts, nil)
	r.forgetFrom(0)
	r.scope = r.scope.outer
}

// block resolves statements and then until, which sees their locals.
func (r *resolver) block(statements []ast.Stmt, until ast.Expr) {
	scope := r.scope
	count, level := len(scope.locals), len(scope.blocks)
	scope.blocks = append(scope.blocks, newBlock(statements, until != nil))
	for i, statement := range statements {
		scope.blocks[level].at = i
		r.statement(statement)
	}
	r.expressions(until)
	scope.blocks = scope.blocks[:level]
	r.forgetFrom(count)
}

func (r *resolver) loop(s ast.Stmt, names []string, body []ast.Stmt, until ast.Expr) {
	count := len(r.scope.locals)
	r.chunk.Declared[s] = r.declare(names...)
	r.scope.loops++
	r.block(body, until)
	r.scope.loops--
	r.forgetFrom(count)
}

// IsLocalFunction tells 'local function f', which can see itself, from
// 'local f = function'. The parser records a last line only for the first.
func IsLocalFunction(s *ast.LocalAssignStmt) bool { return s.LastLine() != 0 }

// Branches flattens a chain of elseifs, which the parser nests.
func Branches(s *ast.IfStmt) (branches []*ast.IfStmt, otherwise []ast.Stmt) {
	for ; s != nil; s, _ = sole(s.Else).(*ast.IfStmt) {
		branches, otherwise = append(branches, s), s.Else
	}
	return branches, otherwise
}

func sole(statements []ast.Stmt) ast.Stmt {
	if len(statements) != 1 {
		return nil
	}
	return statements[0]
}

func (r *resolver) statement(statement ast.Stmt) {
	r.descend(statement)
	switch s := statement.(type) {
	case *ast.AssignStmt:
		r.targets(s.Lhs...)
		r.expressions(s.Rhs...)
	case *ast.LocalAssignStmt:
		if IsLocalFunction(s) {
			r.chunk.Declared[s] = r.declare(s.Names...)
			r.expressions(s.Exprs...)
		} else {
			r.expressions(s.Exprs...)
			r.chunk.Declared[s] = r.declare(s.Names...)
		}
	case *ast.FuncCallStmt:
		r.expressions(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts, nil)
	case *ast.WhileStmt:
		r.expressions(s.Condition)
		r.loop(s, nil, s.Stmts, nil)
	case *ast.RepeatStmt:
		r.loop(s, nil, s.Stmts, s.Condition)
	case *ast.IfStmt:
		branches, otherwise := Branches(s)
		for _, branch := range branches {
			r.expressions(branch.Condition)
			r.block(branch.Then, nil)
		}
		r.block(otherwise, nil)
	case *ast.NumberForStmt:
		r.expressions(s.Init, s.Limit, s.Step)
		r.loop(s, []string{s.Name}, s.Stmts, nil)
	case *ast.GenericForStmt:
		r.expressions(s.Exprs...)
		r.loop(s, s.Names, s.Stmts, nil)
	case *ast.FuncDefStmt:
		r.targets(s.Name.Func)
		r.expressions(s.Name.Receiver)
		r.function(s.Func, s.Name.Func == nil)
	case *ast.ReturnStmt:
		r.scope.Returns = true
		r.expressions(s.Exprs...)
	case *ast.BreakStmt:
		if r.scope.loops == 0 {
			fail(s, "no loop to break")
		}
	case *ast.GotoStmt:
		r.jump(s)
	}
	r.depth--
}

func (r *resolver) targets(targets ...ast.Expr) {
	r.scope.Assigns = true
	for _, target := range targets {
		if name, ok := target.(*ast.IdentExpr); ok {
			r.use(name, true)
		} else {
			r.expressions(target)
		}
	}
}

// expressions skips any that are nil.
func (r *resolver) expressions(expressions ...ast.Expr) {
	for _, expression := range expressions {
		if expression != nil {
			r.descend(expression)
			r.expression(expression)
			r.depth--
		}
	}
}

func (r *resolver) expression(expression ast.Expr) {
	switch e := expression.(type) {
	case *ast.IdentExpr:
		r.chunk.Reads[e.Value] = true
		r.use(e, false)
	case *ast.StringExpr:
		r.chunk.Texts[e.Value] = true
	case *ast.NumberExpr:
		if _, ok := ParseNumber(e.Value); !ok {
			fail(e, "malformed number near '%s'", strings.TrimSpace(e.Value))
		}
	case *ast.Comma3Expr:
		if r.scope.SaysDots = true; !r.scope.isVararg {
			fail(e, "cannot use '...' outside a vararg function")
		}
	case *ast.AttrGetExpr:
		r.expressions(e.Object, e.Key)
	case *ast.TableExpr:
		r.chunk.HasCostPair = r.chunk.HasCostPair || isCostPair(e)
		for _, field := range e.Fields {
			r.expressions(field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		r.chunk.Texts[e.Method] = true
		r.expressions(e.Func, e.Receiver)
		r.expressions(e.Args...)
	case *ast.LogicalOpExpr:
		r.expressions(e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		r.expressions(e.Lhs, e.Rhs)
	case *ast.StringConcatOpExpr:
		r.expressions(e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.expressions(e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		r.expressions(e.Expr)
	case *ast.UnaryNotOpExpr:
		r.expressions(e.Expr)
	case *ast.UnaryLenOpExpr:
		r.expressions(e.Expr)
	case *ast.FunctionExpr:
		r.function(e, false)
	}
}
