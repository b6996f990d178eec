package syntax

import "github.com/yuin/gopher-lua/ast"

// Mentions are the names that a chunk's code spells out, for hints about what it will do once it runs.
type Mentions struct {
	// HasCostPair says that some list of two items ends in the name of a cost, as { to, edge.weight } does.
	HasCostPair bool
	// Texts are its strings, and the names of its fields and methods.
	Texts map[string]bool
	// Reads are the variables, local or global, that it reads.
	Reads map[string]bool
	// Definitions are the names that it gives to functions at its top level, in order.
	Definitions []string
}

func definitions(statements []ast.Stmt) (names []string) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.FuncDefStmt:
			name, isPlain := s.Name.Func.(*ast.IdentExpr)
			if isPlain {
				names = append(names, name.Value)
			}
		case *ast.LocalAssignStmt:
			if len(s.Exprs) > 0 && isFunction(s.Exprs[0]) {
				names = append(names, s.Names[0])
			}
		case *ast.AssignStmt:
			name, isPlain := s.Lhs[0].(*ast.IdentExpr)
			if isPlain && isFunction(s.Rhs[0]) {
				names = append(names, name.Value)
			}
		}
	}
	return names
}

func isFunction(tree ast.Expr) bool {
	_, ok := tree.(*ast.FunctionExpr)
	return ok
}
