// Package prompt parses lines that are typed one at a time, and lets them share locals as if they were one file.
package prompt

import (
	"errors"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Name is what errors call a typed line.
const Name = "prompt"

// Parse reads a line as an expression if it can, and else as statements.
func Parse(source string) (chunk *syntax.Chunk, isExpression bool, err error) {
	chunk, expressionErr := syntax.Parse(Name, "return "+source)
	if expressionErr == nil {
		return chunk, true, nil
	}
	if chunk, err = syntax.Parse(Name, source); err != nil {
		if fault, ok := errors.AsType[*syntax.Error](expressionErr); ok && fault.Incomplete {
			err = expressionErr
		}
		return nil, false, err
	}
	return chunk, false, nil
}

// AsStatement rewrites a line so that other statements may follow it in a file.
func AsStatement(source string, chunk *syntax.Chunk, isExpression bool) string {
	if isExpression {
		alone, err := syntax.Parse(Name, source)
		if err != nil {
			return "do local _ = " + source + "\nend"
		}
		chunk = alone
	}
	if mayReturn(chunk.Main.Stmts) {
		return "do (function(...) " + source + "\nend)() end"
	}
	// A bracket would call whatever the line before ends with.
	if strings.HasPrefix(strings.TrimSpace(source), "(") {
		return "do end " + source
	}
	return source
}

// Defines reports whether a line assigns anything. It is true even of an assignment that changes nothing now,
// since that wins over later edits of the script.
func Defines(chunk *syntax.Chunk) bool {
	statements := chunk.Main.Stmts
	return slices.ContainsFunc(statements, is[*ast.LocalAssignStmt]) ||
		contains(statements, is[*ast.AssignStmt]) ||
		contains(statements, is[*ast.FuncDefStmt])
}

func mayReturn(statements []ast.Stmt) bool { return contains(statements, is[*ast.ReturnStmt]) }

func is[T ast.Stmt](statement ast.Stmt) bool {
	_, ok := statement.(T)
	return ok
}

// contains looks inside blocks, but not inside functions.
func contains(statements []ast.Stmt, matches func(ast.Stmt) bool) bool {
	return slices.ContainsFunc(statements, func(statement ast.Stmt) bool {
		return matches(statement) || contains(blockOf(statement), matches)
	})
}

func blockOf(statement ast.Stmt) []ast.Stmt {
	switch s := statement.(type) {
	case *ast.DoBlockStmt:
		return s.Stmts
	case *ast.WhileStmt:
		return s.Stmts
	case *ast.RepeatStmt:
		return s.Stmts
	case *ast.NumberForStmt:
		return s.Stmts
	case *ast.GenericForStmt:
		return s.Stmts
	case *ast.IfStmt:
		return slices.Concat(s.Then, s.Else)
	}
	return nil
}

// IsLookUp spares a line such as 'maze.width' the walk through all of a large problem's data.
func IsLookUp(chunk *syntax.Chunk) bool {
	if len(chunk.Main.Stmts) != 1 {
		return false
	}
	returned, ok := chunk.Main.Stmts[0].(*ast.ReturnStmt)
	return ok && len(returned.Exprs) == 1 && isPath(returned.Exprs[0])
}

func isPath(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.IdentExpr, *ast.StringExpr, *ast.NumberExpr:
		return true
	case *ast.AttrGetExpr:
		return isPath(e.Object) && isPath(e.Key)
	}
	return false
}
