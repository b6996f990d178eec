package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// wanted is what the code around a call does with its results.
type wanted int

const (
	oneResult wanted = iota
	allResults
	tailPosition
)

func (c *compiler) call(to place, n *form.Node, wanted wanted) {
	defer c.releaseTo(c.nextTemporary)
	if n.Inlined == nil || c.isFallback {
		c.callInFull(to, n, wanted)
		return
	}
	c.withFallback(func() { c.inlined(to, n) }, func() { c.callInFull(to, n, wanted) })
}

func (c *compiler) callInFull(to place, n *form.Node, wanted wanted) {
	s := &step{action: doCall, to: to, wantsOne: wanted == oneResult, general: generalCall}
	if n.Op == form.Method {
		s.a = operand{place: c.temporary()}
		s.list = c.list(n.Args[:1])
		receiver := c.receiverOf(s.list)
		c.method(s.a.place, receiver, n)
		s.list.operands[0], s.list.moves = operand{place: placeOfSlot(s.list.first)}, nil
		c.extend(s.list, n.Args[1:])
	} else {
		s.a = c.callee(n.Args[0])
		s.list = c.list(n.Args[1:])
	}
	switch {
	case wanted == tailPosition:
		s.action, s.general = doGeneral, tailCall
	case s.list.isOpen:
		s.action, s.b = doOpenCall, s.list.operands[len(s.list.operands)-1]
	}
	c.emitFor(n, s)
}

// receiverOf is the one value of a list, in a slot.
func (c *compiler) receiverOf(l *list) operand {
	receiver := l.operands[0]
	if !receiver.isConstant() {
		return receiver
	}
	c.set(placeOfSlot(l.first), receiver)
	return operand{place: placeOfSlot(l.first)}
}

func generalCall(f *Frame, s *step) *step {
	callee := s.a.load(f.base)
	result := f.callQuickly(s, callee)
	if result.is(markDeclined) {
		result = f.invoke(s, callee, s.list.gather(f))
	}
	if s.wantsOne {
		result = f.First(result)
	}
	return s.give(f, result)
}

// callQuickly calls a builtin's Quick form, or declines.
func (f *Frame) callQuickly(s *step, callee Value) Value {
	fn, args := callee.Function(), s.list.operands
	if fn == nil || fn.builtin == nil || len(args) > maxQuickArgs || fn.builtin.Quick[len(args)] == nil {
		return Declined
	}
	a, b, c := Nil, Nil, Nil
	switch len(args) {
	case 3:
		c = args[2].load(f.base)
		fallthrough
	case 2:
		b = args[1].load(f.base)
		fallthrough
	case 1:
		a = args[0].load(f.base)
	}
	if s.list.isOpen && args[len(args)-1].load(f.base).isSeveral() {
		return Declined
	}
	if s.c.constant.pointer == nil {
		s.expect(fn)
	}
	return fn.builtin.Quick[len(args)](f.Runtime, a, b, c)
}

// expect follows a step's first call of a builtin, and takes the action that stands for it, if there is one.
func (s *step) expect(fn *Function) {
	s.c = constantOperand(fn.Value())
	switch which, count := fn.builtin.Intrinsic, len(s.list.operands); {
	case which == Sub && count == 3:
		s.action = doSubstring
	case which == Byte && count == 2:
		s.action = doByte
	case which == Insert && count == 2 && s.wantsOne:
		s.action = doInsert
	case which == TypeOf && count == 1:
		s.action = doType
	}
}

// invoke takes arguments that are in place on the stack, if they fit there.
func (f *Frame) invoke(s *step, callee Value, args []Value) Value {
	fn, first := callee.Function(), s.list.first
	isInPlace := len(args) == 0 || &args[0] == f.slot(first)
	switch {
	case fn == nil || !isInPlace:
		return f.call(callee, args, s.calleeName())
	case fn.proto == nil:
		return f.callBuiltin(fn, f.from(first), len(args))
	}
	return f.callLua(fn, f.from(first), len(args))
}

// tailCall hands the frame to a Lua function that fits in it. Any other is called, and its results are returned.
func tailCall(f *Frame, s *step) *step {
	callee := s.a.load(f.base)
	result := f.callQuickly(s, callee)
	if !result.is(markDeclined) {
		return s.give(f, result)
	}
	args := s.list.gather(f)
	if callee.Function() == nil {
		args = append([]Value{callee}, args...)
		callee = f.callHandler(callee, s.calleeName())
	}
	fn := callee.Function()
	if fn.proto == nil || len(args) > f.room || !f.fits(fn, f.window) {
		return s.give(f, f.invoke(s, callee, args))
	}
	copyValues(f.slots(0, len(args)), args)
	f.enter(fn, len(args))
	return fn.proto.entry
}

// calleeName is how the source spells the function of a call, such as "global 'f'". It is empty for any other step.
func (s *step) calleeName() string {
	switch {
	case s.list == nil || s.node == nil:
		return ""
	case s.node.Op == form.Method:
		return "method '" + s.node.Text + "'"
	case s.node.Op == form.Call:
		return s.nameOf(0)
	}
	return ""
}
