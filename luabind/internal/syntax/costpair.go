package syntax

import (
	"regexp"

	"github.com/yuin/gopher-lua/ast"
)

var costName = regexp.MustCompile(`(?i)cost|weight|price|dist|reward|^w$`)

func isCostPair(table *ast.TableExpr) bool {
	items := table.Fields
	return len(items) == 2 && items[0].Key == nil && items[1].Key == nil && namesCost(items[1].Value, maxNesting)
}

func namesCost(expression ast.Expr, depth int) bool {
	if depth == 0 {
		return false
	}
	switch e := expression.(type) {
	case *ast.IdentExpr:
		return costName.MatchString(e.Value)
	case *ast.AttrGetExpr:
		key, isName := e.Key.(*ast.StringExpr)
		if isName {
			return costName.MatchString(key.Value)
		}
		return namesCost(e.Object, depth-1)
	case *ast.FuncCallExpr:
		return costName.MatchString(e.Method) || namesCost(e.Func, depth-1)
	case *ast.ArithmeticOpExpr:
		return namesCost(e.Lhs, depth-1) || namesCost(e.Rhs, depth-1)
	}
	return false
}
