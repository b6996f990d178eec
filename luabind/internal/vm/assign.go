package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

func (c *compiler) local(s *ast.LocalAssignStmt) statement {
	locals := c.chunk.Declared[s]
	if syntax.IsLocalFunction(s) {
		return c.localFunction(locals[0], s.Exprs[0])
	}
	if len(locals) == len(s.Exprs) {
		// No value can see the new locals, so each may go straight to its slot.
		statements := make([]statement, len(locals))
		for i, local := range locals {
			if value, ok := c.constant(s.Exprs[i]); ok && !local.Assigned {
				c.constants[local] = value
			}
			statements[i] = c.declare(local, c.named(s.Exprs[i], local.Name))
		}
		return sequence(statements)
	}
	return sequence(append([]statement{c.fill(locals[0].Slot, len(locals), s.Exprs)}, c.cellsFor(locals)...))
}

// fill evaluates a list into count slots, dropping values or adding nils.
func (c *compiler) fill(first, count int, trees []ast.Expr) statement {
	values := c.openList(0, trees)
	return func(f *Frame) flow {
		results := values.evaluate(f)
		for i := range count {
			f.slots[first+i] = nth(results, i)
		}
		return proceeding
	}
}

// named is expression, but a function takes the name for its tracebacks.
func (c *compiler) named(tree ast.Expr, name string) expression {
	if function, ok := tree.(*ast.FunctionExpr); ok {
		return c.closure(function, name)
	}
	return c.expression(tree)
}

func (c *compiler) localFunction(local *syntax.Local, tree ast.Expr) statement {
	function, _ := tree.(*ast.FunctionExpr)
	create, capture := c.closureInSteps(function, local.Name)
	store, holder := c.declare(local, func(f *Frame) Value { return create(f).Value() }), c.holder(local)
	return func(f *Frame) flow {
		store(f)
		value := holder(f)
		if needsCell(local) {
			value = value.cell().value
		}
		capture(f, value.function())
		return proceeding
	}
}

func (c *compiler) definition(s *ast.FuncDefStmt) statement {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
		target.SetLine(s.Line())
	}
	return c.assign(target, c.closure(s.Func, nameOf(target)))
}

func nameOf(target ast.Expr) string {
	if index, ok := target.(*ast.AttrGetExpr); ok {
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

func (c *compiler) assign(target ast.Expr, value expression) statement {
	name, isVariable := target.(*ast.IdentExpr)
	if !isVariable {
		index, _ := target.(*ast.AttrGetExpr)
		return c.assignIndex(index, value)
	}
	local := c.chunk.Uses[name]
	if local == nil {
		key, at := Text(name.Value), &site{line: name.Line()}
		return func(f *Frame) flow {
			v := value(f)
			f.setIndex(f.env().Value(), key, v, at)
			return proceeding
		}
	}
	if !needsCell(local) {
		return c.declare(local, value)
	}
	holder := c.holder(local)
	return func(f *Frame) flow {
		v := value(f)
		cell := holder(f).cell()
		if cell.region != f.scratch.serial {
			f.Keep(v)
		}
		cell.value = v
		return proceeding
	}
}

// assignment evaluates every table, key and value before it stores any.
func (c *compiler) assignment(s *ast.AssignStmt) statement {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return c.assign(s.Lhs[0], c.named(s.Rhs[0], nameOf(s.Lhs[0])))
	}
	count := len(s.Lhs)
	first, release := c.temporaries(3 * count)
	defer release()
	var prepare, stores []statement
	for i, target := range s.Lhs {
		valueSlot, objectSlot, keySlot := first+i, first+count+2*i, first+count+2*i+1
		index, isIndex := target.(*ast.AttrGetExpr)
		if !isIndex {
			stores = append(stores, c.assign(target, func(f *Frame) Value { return f.slots[valueSlot] }))
			continue
		}
		object, key := c.expression(index.Object), c.expression(index.Key)
		at := &site{line: index.Line(), left: c.describe(index.Object)}
		prepare = append(prepare, func(f *Frame) flow {
			f.slots[objectSlot], f.slots[keySlot] = object(f), key(f)
			return proceeding
		})
		stores = append(stores, func(f *Frame) flow {
			f.setIndex(f.slots[objectSlot], f.slots[keySlot], f.slots[valueSlot], at)
			return proceeding
		})
	}
	prepare = append(prepare, c.fill(first, count, s.Rhs))
	slices.Reverse(stores) // As Lua does, which shows when two targets are the same.
	return sequence(append(prepare, stores...))
}
