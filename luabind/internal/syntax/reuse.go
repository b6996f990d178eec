package syntax

import "github.com/yuin/gopher-lua/ast"

// reuse finds a local table that is changed after it was made the first item of a list, as a successor is of its step.
type reuse struct {
	// clock counts the stores and the listings met so far, in the order of the text.
	clock int
}

// uses are the latest times at which a local was stored into and listed.
type uses struct {
	stored, listed int
	storeLine      int
}

// noteStore follows the resolving of an assignment's target, such as t.x or t.row[i].
func (r *resolver) noteStore(target ast.Expr) {
	root := target
	for field, isField := root.(*ast.AttrGetExpr); isField; field, isField = root.(*ast.AttrGetExpr) {
		root = field.Object
	}
	local := r.localOf(root)
	if local == nil {
		return
	}
	r.clock++
	local.stored, local.storeLine = r.clock, target.Line()
	if local.listed > 0 {
		r.noteReuse(local)
	}
}

// noteListing follows the resolving of a constructor.
func (r *resolver) noteListing(list *ast.TableExpr) {
	if len(list.Fields) < 2 || list.Fields[0].Key != nil {
		return
	}
	local := r.localOf(list.Fields[0].Value)
	if local != nil {
		r.clock++
		local.listed = r.clock
	}
}

// noteLoop follows a loop that began at a time, and whose next turn stores into what this one listed.
func (r *resolver) noteLoop(began int) {
	for _, local := range r.scope.locals {
		if local.stored > began && local.listed > began {
			r.noteReuse(local)
		}
	}
}

func (r *resolver) localOf(tree ast.Expr) *Local {
	name, _ := tree.(*ast.IdentExpr)
	return r.chunk.Uses[name]
}

func (r *resolver) noteReuse(local *Local) {
	if r.scope.reused == nil {
		r.scope.reused = map[*Local]int{}
	}
	r.scope.reused[local] = local.storeLine
}

// ReuseLine is the first line at which the function changes a table that it has listed, or 0. A local that is
// assigned again does not count, as it may hold another table by then.
func (f *Function) ReuseLine() (first int) {
	for local, line := range f.reused {
		if !local.Assigned && (first == 0 || line < first) {
			first = line
		}
	}
	return first
}
