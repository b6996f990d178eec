package form

import "github.com/pacrepl/pacrepl/luabind/internal/syntax"

// Infer sets the Type and IsPure of every expression.
//
// A local is Numeric if everything stored in it is. That is supposed at its declaration, and the function is gone over
// again whenever an assignment proves it wrong.
func Infer(body *Node) {
	const mostRounds = 4
	in := inference{isNumeric: map[*syntax.Local]bool{}, isRefuted: map[*syntax.Local]bool{}, hasChanged: true}
	for round := 1; in.hasChanged; round++ {
		in.hasChanged = false
		in.trustsAssigned = round < mostRounds
		in.visit(body)
	}
}

type inference struct {
	isNumeric, isRefuted       map[*syntax.Local]bool
	trustsAssigned, hasChanged bool
}

func (in *inference) declare(local *syntax.Local, isNumeric bool) {
	isTrusted := !local.Assigned || in.trustsAssigned && !local.Captured && !in.isRefuted[local]
	in.isNumeric[local] = isNumeric && isTrusted
}

func (in *inference) visit(n *Node) {
	if n.Op == Count {
		in.declare(n.Declared[0], true)
	}
	for _, arg := range n.Args {
		in.visit(arg)
	}
	switch n.Op {
	case Declare:
		for i, local := range n.Declared {
			in.declare(local, len(n.Args) == len(n.Declared) && n.Args[i].Type == Numeric)
		}
	case Assign:
		values := n.Args[1].Args
		for i, target := range n.Args[0].Args {
			if in.isNumeric[target.Local] && (i >= len(values) || values[i].Type != Numeric) {
				in.isRefuted[target.Local] = true
				in.hasChanged = true
			}
		}
	default:
		n.Type, n.IsPure = in.typeOf(n)
	}
}

func (in *inference) typeOf(n *Node) (result Type, isPure bool) {
	isPure = true
	isNumeric := true
	for _, arg := range n.Args {
		isPure = isPure && arg.IsPure
		isNumeric = isNumeric && arg.Type == Numeric
	}
	switch {
	case n.Inlined != nil:
		in.visitInlined(n.Inlined)
		return Guarded, true
	case n.Op == Number, n.Op == Local && in.isNumeric[n.Local]:
		return Numeric, true
	case n.Op == True, n.Op == False:
		return Boolean, true
	case n.IsConstant(), n.Op == Local, n.Op == Global, n.Op == Index:
		return Unknown, isPure
	case n.IsArithmetic() && isNumeric:
		return Numeric, isPure
	case isPure && (n.IsArithmetic() || n.Op == Length):
		return Guarded, true
	case n.IsComparison(), n.Op == Not:
		return Boolean, false
	case (n.Op == And || n.Op == Or) && n.Args[0].Type == Boolean && n.Args[1].Type == Boolean:
		return Boolean, false
	}
	return Unknown, false
}

// visitInlined goes through an inlined call's result once, and not through its arguments as well.
func (in *inference) visitInlined(n *Node) {
	if n.Inlined == nil {
		for _, arg := range n.Args {
			in.visitInlined(arg)
		}
	}
	n.Type, n.IsPure = in.typeOf(n)
}
