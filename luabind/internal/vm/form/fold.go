package form

import "github.com/pacrepl/pacrepl/luabind/internal/syntax"

// Fold puts constants in the place of locals that never hold anything else, and of operations on constants.
func Fold(body *Node, world World) {
	declared := map[*syntax.Local]*Node{}
	body.walk(func(n *Node) {
		var value *Node
		switch {
		case n.Op == Declare && len(n.Args) == len(n.Declared):
			for i, local := range n.Declared {
				if n.Args[i].IsConstant() && !local.Assigned {
					declared[local] = n.Args[i]
				}
			}
		case n.Op == Local && declared[n.Local] != nil:
			value = declared[n.Local]
		case n.Op == Local && !n.Local.Assigned:
			value = world.Constant(n.Local)
		default:
			value = calculate(n)
		}
		if value != nil {
			*n = Node{Op: value.Op, Number: value.Number, Text: value.Text, Object: value.Object, Line: n.Line, Name: n.Name}
		}
	})
}

// calculate is the value of an operation on constants, or nil.
func calculate(n *Node) *Node {
	switch {
	case n.Op == Length && n.Args[0].Op == Text:
		return &Node{Op: Number, Number: float64(len(n.Args[0].Text))}
	case !n.IsArithmetic() || n.Args[0].Op != Number:
		return nil
	case n.Op == Negate:
		return &Node{Op: Number, Number: -n.Args[0].Number}
	case n.Args[1].Op == Number:
		return &Node{Op: Number, Number: Operators[n.Op](n.Args[0].Number, n.Args[1].Number)}
	}
	return nil
}
