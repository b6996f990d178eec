package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// step is one operation on slots and constants, and a node of its function's flow graph. Branches, loops, 'break' and
// 'goto' are only the graph's edges.
//
// general is the whole meaning of a step, with every coercion, metamethod and error. action names its usual case,
// which Frame.run does in place.
type step struct {
	action action
	// wantsOne says that a call gives its first result, and never markSeveral.
	wantsOne bool
	line     int32
	// to is where the result goes, and a, b and c are the inputs.
	to      place
	a, b, c operand
	// A test that fails, and a loop that ends, go on to otherwise. So does a guarded step that meets what it did not
	// expect.
	next, otherwise *step
	cache           fieldCache
	// position is that of an item, an upvalue or a result, from 0.
	position uint
	// version is the runtime's when the step last found the function that it relies on.
	version uint64
	// list has the arguments of a call, the parts of a table or of a string, or the results of a function.
	list    *list
	general func(f *Frame, s *step) (next *step)
	// node is the expression, for its names in error messages.
	node *form.Node
}

// action is the usual case of a step. Those whose names end in Constant have a constant b, and the rest have slots
// unless they say otherwise.
type action uint8

const (
	// doGeneral has no usual case.
	doGeneral action = iota

	doCopy
	doCopyNumber
	doConstant
	doUpvalue
	doCell
	doGlobal
	doField
	doIndex
	// doIndexOfConstant has a table as its constant a.
	doIndexOfConstant
	doIndexConstant
	// doLength adds the constant b to the length.
	doLength

	doAdd
	doSubtract
	doMultiply
	doDivide
	doModulo
	doAddConstant
	doMultiplyConstant
	doDivideConstant
	doModuloConstant
	// doSubtractFrom has a constant a.
	doSubtractFrom

	// These stand for inlined calls, and hold while version does.
	doGuard
	doAbs
	doFloor
	doMin
	doMax

	doTest
	doEqual
	doEqualNumber
	doEqualSimple
	doLess
	doLessOrEqual
	doLessConstant
	doLessOrEqualConstant
	// These two test that the constant a is below b, or not above it.
	doConstantLess
	doConstantLessOrEqual

	doStoreCell
	doStoreField
	doStoreIndex
	doTable

	doPoll
	doStartCount
	doCountUp
	doStartEach
	doEach

	// These find a function, and hold while version does.
	doCallee
	doMethod
	doTextMethod
	doSetMethod

	// doOpenCall is a call whose last argument, b, may be several.
	doOpenCall
	doCall
	// These are calls that have been seen to reach the builtin c.
	doSubstring
	doByte
	doInsert
	doType
	// doResult takes one of the results of a call, and doResults makes several.
	doResult
	doResults
	doReturn
)

// isGuarded is for a step that is no test. It reports whether the step must have no effect and raise no error.
func (s *step) isGuarded() bool { return s.otherwise != nil }

// give stores the step's result, and goes on.
func (s *step) give(f *Frame, result Value) *step {
	return s.giveIn(f.base, result)
}

func (s *step) branch(holds bool) *step {
	if holds {
		return s.next
	}
	return s.otherwise
}

// nameOf is what an error calls an operand of the step's expression.
func (s *step) nameOf(operand int) string { return s.node.Args[operand].Name }
