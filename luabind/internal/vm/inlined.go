package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// An inlined call or a hoisted calculation is a run of guarded steps, which have no effect and raise no error. If one
// meets anything but a number, a plain field or the function that it expects, it goes on to the fallback: the same
// expression, compiled as it is written. So an error in an inlined function has its own line and its frame.

// withFallback emits guarded steps, and then what runs instead if one gives up. Inside another run it needs none.
func (c *compiler) withFallback(guarded, fallback func()) {
	if c.isGuarded {
		guarded()
		return
	}
	c.isGuarded = true
	guarded()
	givenUp := c.givenUp
	c.isGuarded, c.givenUp = false, nil
	c.isFallback = true
	c.otherwise(givenUp, fallback)
	c.isFallback = false
}

func giveUp(_ *Frame, s *step) *step { return s.otherwise }

var intrinsicActions = map[form.Op]action{form.Abs: doAbs, form.Floor: doFloor, form.Min: doMin, form.Max: doMax}

// inlined emits the guarded steps of a call.
func (c *compiler) inlined(to place, call *form.Node) {
	name, result := call.Args[0], call.Inlined
	s := &step{action: doGuard, to: to, general: calleeGuardOf(call).check}
	intrinsic, isIntrinsic := intrinsicActions[result.Op]
	if !isIntrinsic {
		if name.Op != form.Object {
			c.emitFor(call, s)
		}
		c.evaluate(to, result)
		return
	}
	s.action, s.a = intrinsic, c.operand(result.Args[0])
	if len(result.Args) == 1 {
		s.a = c.inSlot(s.a)
	} else {
		s.b = c.operand(result.Args[1])
	}
	c.emitFor(call, s)
}

// calleeGuard checks that a name still stands for the function that was inlined.
type calleeGuard struct {
	expected Value
	// path is empty if the name is that of a constant.
	path []Value
}

func calleeGuardOf(call *form.Node) *calleeGuard {
	return &calleeGuard{expected: objectOfNode(call), path: pathOf(call.Args[0])}
}

// check tries the step again if all that it lacked was the runtime's version.
func (g *calleeGuard) check(f *Frame, s *step) *step {
	if s.version == f.version {
		return s.otherwise
	}
	if len(g.path) > 0 && f.relyOnPath(g.path) != g.expected {
		return s.otherwise
	}
	s.version = f.version
	return s
}

func checkEnvironments(f *Frame, s *step) *step {
	if f.hasChangedEnv {
		return s.otherwise
	}
	s.version = f.version
	return s.next
}
