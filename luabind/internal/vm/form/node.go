// Package form is the typed intermediate form of one Lua function.
//
// Lower makes it from the syntax tree, and Optimize runs the passes over it: Fold, Inline, Infer and Hoist. Package vm
// then makes steps of it. No pass removes what could raise an error. A quicker way to a value is recorded beside the
// original, which runs whenever one of the quicker way's guards fails.
package form

import (
	"fmt"
	"math"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Op says what a node does. The comments list its Args.
type Op string

// Constants.
const (
	Nil    Op = "nil"
	True   Op = "true"
	False  Op = "false"
	Number Op = "number"
	Text   Op = "text"
	Object Op = "object"
)

// Other expressions.
const (
	Local   Op = "local"
	Global  Op = "global"
	Dots    Op = "..."
	Closure Op = "closure"
	Index   Op = "index"  // object, key
	Call    Op = "call"   // function, arguments...
	Method  Op = "method" // receiver, arguments...
	Table   Op = "table"  // items and pairs...
	Pair    Op = "pair"   // key, value
	Concat  Op = ".."     // parts...
	And     Op = "and"
	Or      Op = "or"
	Not     Op = "not"
	Length  Op = "#"
	Negate  Op = "negate"

	Add      Op = "+"
	Subtract Op = "-"
	Multiply Op = "*"
	Divide   Op = "/"
	Modulo   Op = "%"
	Power    Op = "^"

	Less           Op = "<"
	LessOrEqual    Op = "<="
	Greater        Op = ">"
	GreaterOrEqual Op = ">="
	Equal          Op = "=="
	Unequal        Op = "~="

	// These four are math's functions. They appear only in Node.Inlined.
	Abs   Op = "abs"
	Floor Op = "floor"
	Min   Op = "min"
	Max   Op = "max"
)

// Statements. A Call or a Method may be one too.
const (
	Block         Op = "block"          // statements...
	List          Op = "list"           // expressions...
	Declare       Op = "declare"        // values...
	LocalFunction Op = "local-function" // closure
	Assign        Op = "assign"         // list of targets, list of values
	If            Op = "if"             // condition, block, condition, block..., block
	While         Op = "while"          // condition, block
	Repeat        Op = "repeat"         // block, condition
	Count         Op = "count"          // list of start, limit and step; block
	Each          Op = "each"           // list, block
	Return        Op = "return"         // values...
	Break         Op = "break"
	Goto          Op = "goto"
	Label         Op = "label"
)

// Type is what Infer knows of an expression's value.
type Type uint8

const (
	// Unknown may be any value.
	Unknown Type = iota
	// Boolean is always true or false.
	Boolean
	// Numeric is always a number.
	Numeric
	// Guarded is a number provided that the values it reads are numbers, and the functions it calls are as expected.
	Guarded
)

// Node is an expression or a statement.
type Node struct {
	Op   Op
	Args []*Node
	Line int
	// Name is what an error message calls the expression, such as "local 'x'", or is empty.
	Name string

	// Number is a constant, or the number of a label.
	Number float64
	// Text is a constant, or the name of a global, a method or a closure.
	Text string
	// Object is the runtime's own value: a constant, the function that an inlined call expects, or the inlined
	// function in whose environment a global is.
	Object fmt.Stringer
	Local  *syntax.Local
	// Declared are the locals of a declaration or a loop.
	Declared []*syntax.Local
	Function *ast.FunctionExpr

	// Inlined is a call's result, for as long as the callee is Object.
	Inlined *Node
	// Hoisted are the expressions that a loop works out before its first turn.
	Hoisted []*Node

	// IsOpen says that a call or '...' gives all its values when it is last in a list.
	IsOpen bool
	// IsPure says that trying the expression has no effect, so that it can be given up and evaluated again.
	IsPure bool
	Type   Type
}

// World is what the passes may ask of the runtime that will run the function.
type World interface {
	// Constant is the value of a captured local that never changes, or nil.
	Constant(local *syntax.Local) *Node
	// Callee is the function that an expression names now, or nil. The expression satisfies Node.Path.
	Callee(name *Node) *Callee
}

// Callee is a function that might be inlined. It has an Intrinsic, or else a Body.
type Callee struct {
	Object    fmt.Stringer
	Intrinsic Op
	Params    []*syntax.Local
	// Body is freshly lowered, and World is the one that it sees.
	Body  *Node
	World World
}

// Optimize runs every pass over the body of a function.
func Optimize(body *Node, world World) {
	Fold(body, world)
	Inline(body, world)
	Infer(body)
	Hoist(body)
}

// IsConstant reports whether the node is a value.
func (n *Node) IsConstant() bool {
	return n.Op == Number || n.Op == Text || n.Op == Nil || n.Op == True || n.Op == False || n.Op == Object
}

// IsArithmetic reports whether the node makes a number of numbers.
func (n *Node) IsArithmetic() bool {
	switch n.Op {
	case Add, Subtract, Multiply, Divide, Modulo, Power, Negate, Abs, Floor, Min, Max:
		return true
	}
	return false
}

// IsComparison reports whether the node is one of the six relations.
func (n *Node) IsComparison() bool {
	switch n.Op {
	case Less, LessOrEqual, Greater, GreaterOrEqual, Equal, Unequal:
		return true
	}
	return false
}

// IsNumberWork reports whether the node is a pure calculation, which can be done on bare numbers.
func (n *Node) IsNumberWork() bool { return n.IsPure && (n.IsArithmetic() || n.Inlined != nil) }

// Path is the global that the node names, and perhaps a field of it. For any other expression it is nil.
func (n *Node) Path() []string {
	switch {
	case n.Op == Global:
		return []string{n.Text}
	case n.Op == Index && n.Args[0].Op == Global && n.Args[1].Op == Text:
		return []string{n.Args[0].Text, n.Args[1].Text}
	}
	return nil
}

// walk visits the node after all of its Args.
func (n *Node) walk(visit func(*Node)) {
	for _, arg := range n.Args {
		arg.walk(visit)
	}
	visit(n)
}

// Mod is the % operator.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// Pow is the ^ operator. A whole power of two, as in a bit mask, is made directly.
func Pow(a, b float64) float64 {
	const bias, fractionBits = 1023, 52
	exponent := int(b)
	if a == 2 && float64(exponent) == b && -bias < exponent && exponent <= bias {
		return math.Float64frombits(uint64(exponent+bias) << fractionBits)
	}
	return math.Pow(a, b)
}

// Operators are the binary operators on numbers.
var Operators = map[Op]func(a, b float64) float64{
	Add:      func(a, b float64) float64 { return a + b },
	Subtract: func(a, b float64) float64 { return a - b },
	Multiply: func(a, b float64) float64 { return a * b },
	Divide:   func(a, b float64) float64 { return a / b },
	Modulo:   Mod,
	Power:    Pow,
}
