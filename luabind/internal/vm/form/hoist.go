package form

import "github.com/pacrepl/pacrepl/luabind/internal/syntax"

// mostHoisted bounds the slots that one loop takes.
const mostHoisted = 8

// Hoist lists in Node.Hoisted the calculations in a loop that are the same at every turn: those on constants, and on
// locals from outside the loop that are never assigned. It runs after Infer.
func Hoist(body *Node) {
	h := hoisting{declaredIn: map[*syntax.Local]*Node{}}
	h.visit(body, nil)
}

type hoisting struct {
	// declaredIn is the innermost loop of each local met so far.
	declaredIn map[*syntax.Local]*Node
}

func (h hoisting) visit(n, loop *Node) {
	// One operation costs no more than reading its result would.
	isWorthIt := n.IsArithmetic() && (n.Op == Power || n.Op == Modulo || hasArithmetic(n.Args))
	if loop != nil && isWorthIt && len(loop.Hoisted) < mostHoisted && h.isUnchanged(n, loop) {
		loop.Hoisted = append(loop.Hoisted, n)
		return
	}
	args := n.Args
	switch n.Op {
	case Count, Each:
		h.visit(args[0], loop)
		args, loop = args[1:], n
	case While, Repeat:
		loop = n
	}
	for _, local := range n.Declared {
		h.declaredIn[local] = loop
	}
	for _, arg := range args {
		h.visit(arg, loop)
	}
}

func hasArithmetic(args []*Node) bool {
	return args[0].IsArithmetic() || args[len(args)-1].IsArithmetic()
}

func (h hoisting) isUnchanged(n, loop *Node) bool {
	if n.Op == Local {
		return !n.Local.Assigned && h.declaredIn[n.Local] != loop
	}
	if !n.IsArithmetic() {
		return n.Op == Number
	}
	for _, arg := range n.Args {
		if !h.isUnchanged(arg, loop) {
			return false
		}
	}
	return true
}
