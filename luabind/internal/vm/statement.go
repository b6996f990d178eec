package vm

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

func (c *compiler) block(trees []ast.Stmt) statement {
	var statements []statement
	labels := map[flow]int{}
	for _, tree := range trees {
		if _, isLabel := tree.(*ast.LabelStmt); !isLabel {
			statements = append(statements, c.statement(tree))
		} else if label, isUsed := c.chunk.Labels[tree]; isUsed {
			labels[firstLabel+flow(label)] = len(statements)
		}
	}
	if len(labels) == 0 {
		return sequence(statements)
	}
	return func(f *Frame) flow {
		for i := 0; i < len(statements); {
			if end := statements[i](f); end == proceeding {
				i++
			} else if target, isOurs := labels[end]; isOurs {
				i = target
			} else {
				return end
			}
		}
		return proceeding
	}
}

// sequence unrolls short blocks: a call of its own for each place is easier to predict.
func sequence(statements []statement) statement {
	switch len(statements) {
	case 1:
		return statements[0]
	case 2:
		first, second := statements[0], statements[1]
		return func(f *Frame) flow {
			if end := first(f); end != proceeding {
				return end
			}
			return second(f)
		}
	case 3:
		first, second, third := statements[0], statements[1], statements[2]
		return func(f *Frame) flow {
			if end := first(f); end != proceeding {
				return end
			}
			if end := second(f); end != proceeding {
				return end
			}
			return third(f)
		}
	}
	return func(f *Frame) flow {
		for _, run := range statements {
			if end := run(f); end != proceeding {
				return end
			}
		}
		return proceeding
	}
}

func (c *compiler) statement(tree ast.Stmt) statement {
	switch s := tree.(type) {
	case *ast.LocalAssignStmt:
		return c.local(s)
	case *ast.AssignStmt:
		return c.assignment(s)
	case *ast.FuncDefStmt:
		return c.definition(s)
	case *ast.FuncCallStmt:
		call := c.expression(s.Expr)
		return func(f *Frame) flow {
			call(f)
			return proceeding
		}
	case *ast.DoBlockStmt:
		return c.block(s.Stmts)
	case *ast.IfStmt:
		return c.branch(s)
	case *ast.WhileStmt:
		return c.while(s)
	case *ast.RepeatStmt:
		return c.repeat(s)
	case *ast.NumberForStmt:
		return c.numericFor(s)
	case *ast.GenericForStmt:
		return c.genericFor(s)
	case *ast.ReturnStmt:
		results := c.results(s.Exprs)
		return func(f *Frame) flow {
			f.result = results(f)
			return returning
		}
	case *ast.BreakStmt:
		return func(*Frame) flow { return breaking }
	case *ast.GotoStmt:
		label, line := firstLabel+flow(c.chunk.Labels[s]), s.Line()
		return func(f *Frame) flow {
			f.pollAt(line)
			return label
		}
	}
	panic(fmt.Sprintf("unknown statement %T", tree))
}

func (c *compiler) branch(s *ast.IfStmt) statement {
	trees, otherwiseTrees := syntax.Branches(s)
	tests, bodies := make([]condition, len(trees)), make([]statement, len(trees))
	for i, tree := range trees {
		tests[i], bodies[i] = c.condition(tree.Condition), c.block(tree.Then)
	}
	if test, body := tests[0], bodies[0]; len(trees) == 1 && len(otherwiseTrees) == 0 {
		return func(f *Frame) flow {
			if test(f) {
				return body(f)
			}
			return proceeding
		}
	}
	otherwise := c.block(otherwiseTrees)
	return func(f *Frame) flow {
		for i, test := range tests {
			if test(f) {
				return bodies[i](f)
			}
		}
		return otherwise(f)
	}
}
