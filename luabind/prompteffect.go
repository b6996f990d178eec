package luabind

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Enter is [Problem.Eval] for a prompt that keeps its definitions. If the source
// ran to its end, and assigned or changed anything that Lua can reach, statement
// is Lua that does so again and that other statements may follow in a file.
// Printing, and filling heuristicInfo or a pac.memoize cache, are no change.
func (p *Problem) Enter(ctx context.Context, source string) (values []string, statement string, err error) {
	chunk, isExpression, err := parsePrompt(source)
	if err != nil {
		return nil, "", syntaxError(err)
	}
	isKept := defines(chunk.Main.Stmts)
	mustCompare := !isKept && !isLookUp(chunk)
	var before [sha256.Size]byte
	if mustCompare {
		before, err = p.fingerprint(ctx)
		if err != nil {
			return nil, "", err
		}
	}
	values, err = p.Eval(ctx, source)
	if err != nil {
		return values, "", err
	}
	if mustCompare {
		after, err := p.fingerprint(ctx)
		isKept = err != nil || after != before // In doubt, nothing is lost.
	}
	if !isKept {
		return values, "", nil
	}
	return values, asStatement(source, chunk, isExpression), nil
}

// fingerprint digests all that a line can change, but for the cache in 'problem'.
func (p *Problem) fingerprint(ctx context.Context) (digest [sha256.Size]byte, err error) {
	w := p.world
	p.defineProblem()
	problem := w.global("problem").Table()
	if problem != nil && !problem.Field("heuristicInfo").IsNil() {
		defer w.rt.SetField(problem, "heuristicInfo", problem.Field("heuristicInfo"))
		w.rt.SetField(problem, "heuristicInfo", vm.True)
	}
	roots := []vm.Value{w.rt.Globals.Value()}
	locals := w.visibleLocals()
	for _, name := range slices.Sorted(maps.Keys(locals)) {
		roots = append(roots, locals[name])
	}
	err = w.protect(ctx, func() { digest = w.rt.Fingerprint(roots...) })
	return digest, err
}

func asStatement(source string, chunk *syntax.Chunk, isExpression bool) string {
	if isExpression {
		alone, err := syntax.Parse(promptName, source)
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

// defines is true even of an assignment that changes nothing now, since it wins over later edits of the script.
func defines(statements []ast.Stmt) bool {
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

// isLookUp spares a line such as 'maze.width' the walk through all of a large problem's data.
func isLookUp(chunk *syntax.Chunk) bool {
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
