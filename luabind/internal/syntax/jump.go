package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// block is the labels of a list of statements, and the place in it that is being resolved.
type block struct {
	labels map[string]label
	at     int
}

type label struct {
	statement ast.Stmt
	// lastLocal is the place of the block's last declaration in scope here, or -1.
	lastLocal int
	localName string
}

func newBlock(statements []ast.Stmt, hasUntil bool) (b block) {
	// No local is in scope where only labels follow.
	end := len(statements)
	for !hasUntil && end > 0 && isLabel(statements[end-1]) {
		end--
	}
	next := label{lastLocal: -1}
	for i, statement := range statements {
		if i == end {
			next.lastLocal = -1
		}
		switch s := statement.(type) {
		case *ast.LocalAssignStmt:
			next.lastLocal, next.localName = i, s.Names[0]
		case *ast.LabelStmt:
			if _, known := b.labels[s.Name]; known {
				fail(s, "label '%s' is already defined", s.Name)
			} else if b.labels == nil {
				b.labels = map[string]label{}
			}
			next.statement = s
			b.labels[s.Name] = next
		}
	}
	return b
}

func isLabel(s ast.Stmt) bool {
	_, ok := s.(*ast.LabelStmt)
	return ok
}

func (r *resolver) jump(s *ast.GotoStmt) {
	for _, b := range slices.Backward(r.scope.blocks) {
		target, found := b.labels[s.Label]
		if !found {
			continue
		}
		if target.lastLocal > b.at {
			fail(s, "'goto %s' jumps into the scope of local '%s'", s.Label, target.localName)
		}
		if _, numbered := r.chunk.Labels[target.statement]; !numbered {
			r.chunk.Labels[target.statement] = len(r.chunk.Labels)
		}
		r.chunk.Labels[s] = r.chunk.Labels[target.statement]
		return
	}
	fail(s, "no visible label '%s' for goto", s.Label)
}
