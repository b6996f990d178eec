package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// block is a list of statements and the place in it that is being resolved.
type block struct {
	statements []ast.Stmt
	at         int
	hasUntil   bool
}

func (b block) find(label string) int {
	return slices.IndexFunc(b.statements, func(s ast.Stmt) bool {
		candidate, ok := s.(*ast.LabelStmt)
		return ok && candidate.Name == label
	})
}

// endsAt reports whether only labels follow, so that no local is in scope there.
func (b block) endsAt(index int) bool {
	return !b.hasUntil && !slices.ContainsFunc(b.statements[index:], func(s ast.Stmt) bool {
		_, isLabel := s.(*ast.LabelStmt)
		return !isLabel
	})
}

func (r *resolver) jump(s *ast.GotoStmt) {
	for _, b := range slices.Backward(r.scope.blocks) {
		target := b.find(s.Label)
		if target < 0 {
			continue
		}
		for _, skipped := range b.statements[min(b.at, target):target] {
			if local, ok := skipped.(*ast.LocalAssignStmt); ok && !b.endsAt(target) {
				fail(s, "'goto %s' jumps into the scope of local '%s'", s.Label, local.Names[0])
			}
		}
		label := b.statements[target]
		if _, numbered := r.chunk.Labels[label]; !numbered {
			r.chunk.Labels[label] = len(r.chunk.Labels)
		}
		r.chunk.Labels[s] = r.chunk.Labels[label]
		return
	}
	fail(s, "no visible label '%s' for goto", s.Label)
}
