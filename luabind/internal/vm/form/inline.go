package form

import "github.com/pacrepl/pacrepl/luabind/internal/syntax"

const (
	// mostInlinedNodes bounds what one call becomes, and mostInlinedDepth the calls followed to get there.
	mostInlinedNodes = 64
	mostInlinedDepth = 2
)

var intrinsicArity = map[Op]int{Abs: 1, Floor: 1, Min: 2, Max: 2}

// Inline sets Node.Inlined for calls of math's simplest functions, and of small functions that only calculate.
func Inline(body *Node, world World) { inline(body, world, mostInlinedDepth) }

func inline(body *Node, world World, depth int) {
	body.walk(func(n *Node) {
		if n.Op != Call || n.Args[0].Op != Object && n.Args[0].Path() == nil {
			return
		}
		callee, args := world.Callee(n.Args[0]), n.Args[1:]
		var result *Node
		switch {
		case callee == nil:
			return
		case callee.Body == nil && len(args) == intrinsicArity[callee.Intrinsic]:
			result = node(callee.Intrinsic, args...)
		case callee.Body != nil && len(args) == len(callee.Params) && depth > 0:
			result = expand(callee, args, depth-1)
		}
		if result != nil && fits(result) {
			n.Inlined, n.Object = result, callee.Object
		}
	})
}

// expand gives a function's result in terms of the arguments, if it declares locals and returns a calculation.
func expand(callee *Callee, args []*Node, depth int) *Node {
	statements := callee.Body.Args
	last := len(statements) - 1
	if last < 0 || statements[last].Op != Return || len(statements[last].Args) != 1 {
		return nil
	}
	Fold(callee.Body, callee.World)
	inline(callee.Body, callee.World, depth)
	s := substitution{callee: callee, values: map[*syntax.Local]*Node{}, isUsed: map[*syntax.Local]bool{}}
	for i, param := range callee.Params {
		s.values[param] = args[i]
	}
	for _, statement := range statements[:last] {
		if statement.Op != Declare || len(statement.Args) != len(statement.Declared) {
			return nil
		}
		for i, local := range statement.Declared {
			s.values[local] = s.apply(statement.Args[i])
		}
	}
	result := s.apply(statements[last].Args[0])
	for local, value := range s.values {
		// A value that the result leaves out could still raise an error.
		s.hasFailed = s.hasFailed || !s.isUsed[local] && !value.IsConstant() && value.Op != Local
	}
	if s.hasFailed || !result.IsArithmetic() && result.Inlined == nil {
		return nil
	}
	return result
}

// substitution rewrites a callee's expressions in its caller's terms.
type substitution struct {
	callee    *Callee
	values    map[*syntax.Local]*Node
	isUsed    map[*syntax.Local]bool
	hasFailed bool
}

func (s *substitution) apply(n *Node) *Node {
	if n.Op == Local && s.values[n.Local] != nil {
		s.isUsed[n.Local] = true
		return s.values[n.Local]
	}
	s.hasFailed = s.hasFailed || n.Op == Local
	copied := *n
	if n.Op == Global && n.Object == nil {
		copied.Object = s.callee.Object
	}
	copied.Args = make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		copied.Args[i] = arg
		if n.Inlined == nil || i == 0 {
			copied.Args[i] = s.apply(arg)
		}
	}
	if n.Inlined != nil {
		// The outermost call is the one that is made if a guard fails, so this one keeps only its callee.
		copied.Args = copied.Args[:1]
		copied.Inlined = s.apply(n.Inlined)
	}
	return &copied
}

// fits reports whether an expression is small, and has only operations that may be pure.
func fits(n *Node) bool {
	room := mostInlinedNodes
	var visit func(n *Node) bool
	visit = func(n *Node) bool {
		room--
		switch {
		case room < 0:
			return false
		case n.Inlined != nil:
			return visit(n.Inlined)
		case !n.IsConstant() && !n.IsArithmetic() && n.Op != Local && n.Op != Global && n.Op != Index && n.Op != Length:
			return false
		}
		for _, arg := range n.Args {
			if !visit(arg) {
				return false
			}
		}
		return true
	}
	return visit(n)
}

// IsSmall reports whether a function's body is short enough to be worth offering as a Callee.
func IsSmall(body *Node) bool {
	count := 0
	body.walk(func(*Node) { count++ })
	return count <= mostInlinedNodes
}
