package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// loopState is the temporaries that a 'for' keeps.
type loopState [4]Value

// The places in the state of a numeric 'for'.
const (
	countNext = iota
	countLimit
	countStep
)

func (c *compiler) loop(n *form.Node) {
	for _, hoisted := range n.Hoisted {
		c.hoist(hoisted)
	}
	outerBreaks := c.breaks
	c.breaks = nil
	switch n.Op {
	case form.While:
		top := c.emit(newPoll(n))
		c.breaks = c.test(n.Args[0])
		c.block(n.Args[1])
		c.jump(top)
	case form.Repeat:
		top := c.emit(newPoll(n))
		c.block(n.Args[0])
		ends := c.negated(c.test(n.Args[1]))
		c.breaks = append(c.breaks, ends...)
		c.jump(top)
	default:
		c.forLoop(n)
	}
	c.exits, c.breaks = c.breaks, outerBreaks
}

// hoist makes a calculation before its loop. If a guard fails, its slot holds no number, and each use makes it anew.
func (c *compiler) hoist(n *form.Node) {
	to := c.temporary()
	c.withFallback(func() { c.evaluate(to, n) }, func() { c.set(to, constantOperand(Nil)) })
	c.hoisted[n] = to
}

func (c *compiler) forLoop(n *form.Node) {
	state := c.temporaries(len(loopState{}))
	turn := &step{to: placeOfSlot(n.Declared[0].Slot), a: operand{place: placeOfSlot(state)}, line: int32(n.Line)}
	if n.Op == form.Count {
		c.startCount(turn, n.Args[0].Args)
	} else {
		c.startEach(turn, state, n)
	}
	c.releaseTo(state + len(loopState{}))
	c.breaks = c.emitTest(turn)
	c.cellsFor(n.Declared...)
	c.block(n.Args[1])
	c.jump(turn)
}

func (c *compiler) startCount(turn *step, header []*form.Node) {
	start := &step{to: turn.a.place, general: startAnyCount}
	start.a, start.b, start.c = c.operand(header[0]), c.operand(header[1]), c.operand(header[2])
	turn.general = countEitherWay
	if start.c.isNumber() && start.c.constant.float() > 0 {
		start.action = doStartCount
		turn.action, turn.c, turn.general = doCountUp, start.c, pollAndRepeat
	}
	c.emit(start)
}

func startAnyCount(f *Frame, s *step) *step {
	number := func(o *operand, role string) Value {
		n, ok := o.load(f.base).AsNumber()
		if !ok {
			f.Fail("'for' %s must be a number", role)
		}
		return Number(n)
	}
	*s.to.loopIn(f.base) = loopState{number(&s.a, "initial value"), number(&s.b, "limit"), number(&s.c, "step")}
	return s.next
}

// countEitherWay begins a turn of a numeric 'for' whose step may have any sign.
func countEitherWay(f *Frame, s *step) *step {
	state := s.a.place.loopIn(f.base)
	i, last, by := state[countNext].float(), state[countLimit].float(), state[countStep].float()
	state[countNext].setNumber(i + by)
	s.giveNumber(f.base, i)
	f.Poll()
	return s.branch(by > 0 && i <= last || by <= 0 && i >= last)
}
