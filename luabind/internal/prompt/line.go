// Package prompt parses lines that are typed one at a time, and lets them share locals as if they were one file.
package prompt

import (
	"errors"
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
	if chunk.Functions[chunk.Main].Returns {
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
	return chunk.Functions[chunk.Main].Assigns || len(topLocals(chunk)) > 0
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
