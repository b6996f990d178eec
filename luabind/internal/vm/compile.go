package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// The three kinds of closure that a tree compiles to.
type (
	expression func(*Frame) Value
	condition  func(*Frame) bool
	statement  func(*Frame) flow
)

// flow says how a statement ended. From firstLabel up, it is a goto.
type flow int

const (
	proceeding flow = iota
	breaking
	returning
	firstLabel
)

// compiler compiles one function. Its closures belong to one runtime.
type compiler struct {
	rt    *Runtime
	chunk *syntax.Chunk
	proto *prototype
	// constants are the locals that hold one literal for good.
	constants map[*syntax.Local]Value
	// nextTemporary is the first slot that no local or enclosing expression uses.
	nextTemporary int
}

// Load makes a chunk's main function.
func (rt *Runtime) Load(chunk *syntax.Chunk) Value {
	outer := compiler{rt: rt, chunk: chunk, constants: map[*syntax.Local]Value{}}
	fn := rt.newFunction(rt.Host.G.Global)
	fn.proto = outer.prototype(chunk.Main, "")
	return fn.Value()
}

func (c *compiler) prototype(tree *ast.FunctionExpr, name string) *prototype {
	scope := c.chunk.Functions[tree]
	proto := &prototype{
		chunk: c.chunk, scope: scope, name: name, line: tree.Line(),
		params: len(scope.Params), isVararg: tree.ParList.HasVargs,
		slots: scope.Slots,
	}
	inner := compiler{rt: c.rt, chunk: c.chunk, proto: proto, constants: c.constants, nextTemporary: scope.Slots}
	proto.body = inner.body(tree.Stmts)
	// The cap leaves room to call a function that has one enormous list.
	proto.depthUnits = 1 + scope.Nesting/nestingPerCall + min(proto.slots/valuesPerCall, maxDepth/4)
	return proto
}

// body keeps a final return as an expression, which saves a trip through Frame.result.
func (c *compiler) body(trees []ast.Stmt) expression {
	final := &ast.ReturnStmt{}
	if len(trees) > 0 {
		if last, ok := trees[len(trees)-1].(*ast.ReturnStmt); ok {
			final, trees = last, trees[:len(trees)-1]
		}
	}
	statements := c.prologue()
	if len(trees) > 0 {
		statements = append(statements, c.block(trees))
	}
	result := c.results(final.Exprs)
	if len(statements) == 0 {
		return result
	}
	run := sequence(statements)
	return func(f *Frame) Value {
		if run(f) == returning {
			return f.result
		}
		return result(f)
	}
}

func (c *compiler) prologue() (statements []statement) {
	scope := c.proto.scope
	if arg := scope.Arg; arg != nil && (arg.Read || arg.Captured) {
		statements = append(statements, c.declare(arg, func(f *Frame) Value {
			if scope.SaysDots {
				return Nil
			}
			return f.Pack(f.varargs).Value()
		}))
	}
	return append(statements, c.cellsFor(scope.Params)...)
}

// Pack is table.pack.
func (rt *Runtime) Pack(values []Value) *Table {
	t := rt.NewTable(len(values))
	rt.pushAll(t, values)
	t.array = t.Items()
	rt.SetField(t, "n", Int(len(values)))
	return t
}

// temporaries reserves n slots until release is called.
func (c *compiler) temporaries(n int) (first int, release func()) {
	first = c.nextTemporary
	c.nextTemporary += n
	c.proto.slots = max(c.proto.slots, c.nextTemporary)
	return first, func() { c.nextTemporary = first }
}

func (c *compiler) closure(tree *ast.FunctionExpr, name string) expression {
	create, capture := c.closureInSteps(tree, name)
	return func(f *Frame) Value {
		fn := create(f)
		capture(f, fn)
		return fn.Value()
	}
}

// closureInSteps lets a local function be stored before it captures itself.
func (c *compiler) closureInSteps(tree *ast.FunctionExpr, name string) (create func(*Frame) *Function, capture func(*Frame, *Function)) {
	proto := c.prototype(tree, name)
	sources := make([]expression, len(proto.scope.Upvalues))
	for i, local := range proto.scope.Upvalues {
		sources[i] = c.holder(local)
	}
	create = func(f *Frame) *Function {
		fn := f.newFunction(f.function.Env)
		fn.proto, fn.upvalues = proto, make([]Value, len(sources))
		return fn
	}
	return create, func(f *Frame, fn *Function) {
		for i, source := range sources {
			fn.upvalues[i] = source(f)
		}
	}
}

func needsCell(local *syntax.Local) bool { return local.Captured && local.Assigned }

// holder reads a local's slot or upvalue: its value, or its cell.
func (c *compiler) holder(local *syntax.Local) expression {
	if slot := local.Slot; local.Owner == c.proto.scope {
		return func(f *Frame) Value { return f.slots[slot] }
	}
	index := slices.Index(c.proto.scope.Upvalues, local)
	return func(f *Frame) Value { return f.upvalues[index] }
}

// cellsFor moves fresh locals into cells, where they need them.
func (c *compiler) cellsFor(locals []*syntax.Local) (statements []statement) {
	for _, local := range locals {
		if needsCell(local) {
			statements = append(statements, c.declare(local, c.holder(local)))
		}
	}
	return statements
}

func (c *compiler) declare(local *syntax.Local, value expression) statement {
	slot := local.Slot
	if needsCell(local) {
		return func(f *Frame) flow {
			f.slots[slot] = Value{ref: &cell{value: value(f), region: f.scratch.serial}}
			return proceeding
		}
	}
	return func(f *Frame) flow {
		v := value(f)
		f.slots[slot] = v
		return proceeding
	}
}

// describe names an expression as Lua's error messages do, or is empty.
func (c *compiler) describe(tree ast.Expr) string {
	switch e := tree.(type) {
	case *ast.IdentExpr:
		kind := "global"
		if local := c.chunk.Uses[e]; local != nil && local.Owner == c.proto.scope {
			kind = "local"
		} else if local != nil {
			kind = "upvalue"
		}
		return kind + " '" + e.Value + "'"
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return "field '" + key.Value + "'"
		}
		return "field '?'"
	}
	return ""
}
