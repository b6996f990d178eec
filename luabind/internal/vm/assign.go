package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

func (c *compiler) local(s *ast.LocalAssignStmt) (steps []step) {
	locals := c.chunk.Declared[s]
	if syntax.IsLocalFunction(s) {
		return c.localFunction(locals[0], s.Exprs[0])
	}
	if len(locals) != len(s.Exprs) {
		return append(c.fill(locals[0].Slot, len(locals), s.Exprs), c.cellsFor(locals)...)
	}
	// No value can see the new locals, so each may go straight to its slot.
	for i, local := range locals {
		value := c.named(s.Exprs[i], local.Name)
		if value.isConstant() && !local.Assigned {
			c.constants.holders[local] = value.constant
		} else {
			steps = append(steps, c.declare(local, value.expression()))
		}
	}
	return steps
}

// fill evaluates a list into count slots, dropping values or adding nils.
func (c *compiler) fill(first, count int, trees []ast.Expr) (steps []step) {
	if len(trees) == count {
		for i, tree := range trees {
			steps = append(steps, step{run: c.expression(tree), slot: first + i})
		}
		return steps
	}
	values := c.openList(trees)
	return []step{statement(func(f *Frame) Value {
		results := values.evaluate(f)
		for i := range count {
			*f.slot(first + i) = nth(results, i)
		}
		return proceed()
	})}
}

// named is operand, but a function takes the name for its tracebacks.
func (c *compiler) named(tree ast.Expr, name string) operand {
	function, isFunction := tree.(*ast.FunctionExpr)
	if isFunction {
		return operand{evaluate: c.closure(function, name)}
	}
	return c.operand(tree)
}

func (c *compiler) localFunction(local *syntax.Local, tree ast.Expr) []step {
	function, _ := tree.(*ast.FunctionExpr)
	at := c.closureSite(function, local.Name)
	create := c.declare(local, func(f *Frame) Value { return at.create(f).Value() })
	return []step{create, statement(func(f *Frame) Value {
		value := *f.slot(local.Slot)
		if needsCell(local) {
			value = value.cell().value
		}
		at.capture(f, value.Function())
		return proceed()
	})}
}

func (c *compiler) definition(s *ast.FuncDefStmt) step {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
		target.SetLine(s.Line())
	}
	return c.assign(target, c.named(s.Func, nameOf(target)))
}

func nameOf(target ast.Expr) string {
	index, isIndex := target.(*ast.AttrGetExpr)
	if isIndex {
		target = index.Key
	}
	switch e := target.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.StringExpr:
		return e.Value
	}
	return ""
}

func (c *compiler) assign(target ast.Expr, value operand) step {
	name, isVariable := target.(*ast.IdentExpr)
	if !isVariable {
		index, _ := target.(*ast.AttrGetExpr)
		return c.assignIndex(index, value)
	}
	local := c.chunk.Uses[name]
	switch {
	case local == nil:
		return c.assignGlobal(name, value)
	case !needsCell(local):
		return step{run: value.expression(), slot: local.Slot}
	}
	at := &storeSite{object: c.holder(local), value: value, site: site{line: name.Line(), left: local.Name}}
	return statement(func(f *Frame) Value {
		assigned := at.value.load(f)
		variable := at.object.load(f).cell()
		if variable.owner != f.owner {
			f.line = at.line
			f.noteAssignment(&variable.header, at.left, assigned)
		}
		variable.value = assigned
		return proceed()
	})
}

// assignGlobal looks for the environment last, since the value's expression may change it.
func (c *compiler) assignGlobal(name *ast.IdentExpr, value operand) step {
	at := &storeSite{value: value, site: site{line: name.Line()}}
	at.own.name = Text(name.Value)
	at.handler.name = newIndexEvent
	return statement(func(f *Frame) Value {
		assigned := at.value.load(f)
		at.setField(f, f.function.env.Value(), assigned)
		return proceed()
	})
}

// assignment evaluates every table, key and value before it stores any.
func (c *compiler) assignment(s *ast.AssignStmt) (steps []step) {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return []step{c.assign(s.Lhs[0], c.named(s.Rhs[0], nameOf(s.Lhs[0])))}
	}
	count := len(s.Lhs)
	first, release := c.temporaries(3 * count)
	defer release()
	hold := func(tree ast.Expr, slot int) operand {
		value := c.operand(tree)
		if value.isConstant() {
			return value
		}
		steps = append(steps, step{run: value.expression(), slot: slot})
		return operand{slot: slot}
	}
	var stores []step
	for i, target := range s.Lhs {
		value := operand{slot: first + i}
		index, isIndex := target.(*ast.AttrGetExpr)
		if !isIndex {
			stores = append(stores, c.assign(target, value))
			continue
		}
		object := hold(index.Object, first+count+2*i)
		key := hold(index.Key, first+count+2*i+1)
		stores = append(stores, store(object, key, value, site{line: index.Line(), left: c.describe(index.Object)}))
	}
	slices.Reverse(stores) // As Lua does, which shows when two targets are the same.
	return slices.Concat(steps, c.fill(first, count, s.Rhs), stores)
}
