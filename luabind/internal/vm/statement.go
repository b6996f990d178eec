package vm

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// step is one entry of a block. It takes in the two commonest statements, to save each a call: setting a local,
// and an 'if' around another step.
type step struct {
	// test, unless nil, says whether to run.
	test expression
	run  expression
	// slot takes the value of run. With noSlot, run is a statement.
	slot int
}

func statement(run expression) step { return step{run: run, slot: noSlot} }

func proceed() Value { return marker(markProceed, 0) }

// breakLabel is what a break carries. A goto carries its label's number, plus one.
const breakLabel = 0

type block []step

func (b block) run(f *Frame) Value {
	for i := range b {
		s := &b[i]
		if s.test != nil && !s.test(f).Truthy() {
			continue
		}
		value := s.run(f)
		if s.slot != noSlot {
			*f.slot(s.slot) = value
		} else if !value.is(markProceed) {
			return value
		}
	}
	return proceed()
}

//go:noinline
func sequence(steps block) expression {
	if len(steps) == 1 && steps[0].test == nil && steps[0].slot == noSlot {
		return steps[0].run
	}
	return func(f *Frame) Value { return steps.run(f) }
}

func (c *compiler) block(trees []ast.Stmt) []step {
	// Each label that is used begins a stretch.
	stretches := [][]step{nil}
	labels := map[int]int{}
	for _, tree := range trees {
		_, isLabel := tree.(*ast.LabelStmt)
		label, isUsed := c.chunk.Labels[tree]
		last := len(stretches) - 1
		if !isLabel {
			stretches[last] = append(stretches[last], c.statement(tree)...)
		} else if isUsed {
			labels[label+1] = len(stretches)
			stretches = append(stretches, nil)
		}
	}
	if len(labels) == 0 {
		return stretches[0]
	}
	return []step{statement(withLabels(stretches, labels))}
}

//go:noinline
func withLabels(stretches [][]step, labels map[int]int) expression {
	runs := make([]expression, len(stretches))
	for i, steps := range stretches {
		runs[i] = sequence(steps)
	}
	return func(f *Frame) Value {
		for i := 0; i < len(runs); {
			end := runs[i](f)
			if end.is(markProceed) {
				i++
				continue
			}
			if !end.is(markJump) {
				return end
			}
			target, isOurs := labels[end.carried()]
			if !isOurs {
				return end
			}
			i = target
		}
		return proceed()
	}
}

func (c *compiler) statement(tree ast.Stmt) []step {
	switch s := tree.(type) {
	case *ast.LocalAssignStmt:
		return c.local(s)
	case *ast.AssignStmt:
		return c.assignment(s)
	case *ast.FuncDefStmt:
		return []step{c.definition(s)}
	case *ast.FuncCallStmt:
		c.need(1)
		return []step{{run: c.expression(s.Expr), slot: c.nextTemporary}}
	case *ast.DoBlockStmt:
		return c.block(s.Stmts)
	case *ast.IfStmt:
		return []step{c.branch(s)}
	}
	return []step{statement(c.control(tree))}
}

func (c *compiler) control(tree ast.Stmt) expression {
	switch s := tree.(type) {
	case *ast.WhileStmt:
		return c.while(s)
	case *ast.RepeatStmt:
		return c.repeat(s)
	case *ast.NumberForStmt:
		return c.numericFor(s)
	case *ast.GenericForStmt:
		return c.genericFor(s)
	case *ast.ReturnStmt:
		return c.results(s.Exprs)
	case *ast.BreakStmt:
		return func(*Frame) Value { return marker(markJump, breakLabel) }
	case *ast.GotoStmt:
		label, line := c.chunk.Labels[s]+1, s.Line()
		return func(f *Frame) Value {
			f.pollAt(line)
			return marker(markJump, label)
		}
	}
	panic(fmt.Sprintf("unknown statement %T", tree))
}

func (c *compiler) branch(s *ast.IfStmt) step {
	trees, otherwise := syntax.Branches(s)
	var arms []step
	for _, tree := range trees {
		test := c.expression(tree.Condition)
		arms = append(arms, guarded(test, c.block(tree.Then)))
	}
	if len(otherwise) > 0 {
		arms = append(arms, guarded(nil, c.block(otherwise)))
	}
	if len(arms) == 1 {
		return arms[0]
	}
	return statement(func(f *Frame) Value {
		for i := range arms {
			arm := &arms[i]
			if arm.test != nil && !arm.test(f).Truthy() {
				continue
			}
			value := arm.run(f)
			if arm.slot == noSlot {
				return value
			}
			*f.slot(arm.slot) = value
			break
		}
		return proceed()
	})
}

func guarded(test expression, body []step) step {
	if len(body) == 1 && body[0].test == nil {
		return step{test, body[0].run, body[0].slot}
	}
	return step{test, sequence(body), noSlot}
}
