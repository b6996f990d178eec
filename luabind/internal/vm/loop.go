package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// loopState is the three temporaries that a 'for' keeps.
type loopState [3]Value

// The places in the state of a numeric 'for'.
const (
	countNext = iota
	countLimit
	countStep
)

// The places in the state of a generic 'for'. Over ipairs or pairs, the iterator is markItems or markEntries, and the
// subject is the table. Over ipairs, the bits of the control count the turns.
const (
	eachIterator = iota
	eachSubject
	eachControl
)

func (c *compiler) loop(n *form.Node) {
	first, release := c.temporaries(len(n.Hoisted))
	defer release()
	for i, hoisted := range n.Hoisted {
		// A guard that fails here leaves its NaN in the slot, and so fails where the value is used.
		number := c.calculation(hoisted)
		c.emit(&step{action: doSetNumber, slot: first + i, number: number, run: alwaysFailed})
		c.hoisted[hoisted] = first + i
	}
	outerBreaks := c.breaks
	c.breaks = nil
	switch n.Op {
	case form.While:
		top := c.emit(&step{action: doPoll, line: n.Line})
		c.breaks = c.test(n.Args[0])
		c.block(n.Args[1])
		c.jump(top)
	case form.Repeat:
		top := c.emit(&step{action: doPoll, line: n.Line})
		c.block(n.Args[0])
		again := c.test(n.Args[1])
		c.breaks = append(c.breaks, c.exits...)
		c.exits = again
		c.jump(top)
	default:
		c.forLoop(n)
	}
	c.exits, c.breaks = c.breaks, outerBreaks
}

func alwaysFailed(*Frame) Value { return Number(failure) }

func (c *compiler) forLoop(n *form.Node) {
	state, release := c.temporaries(len(loopState{}))
	defer release()
	header := n.Args[0].Args
	turn := &step{action: doCount, slot: n.Declared[0].Slot, from: state, line: n.Line}
	if n.Op == form.Count {
		c.do(startCount(&countSite{c.operand(header[0]), c.operand(header[1]), c.operand(header[2]), state, n.Line}))
		if header[2].Op == form.Number && header[2].Number > 0 {
			turn.action = doCountUp
		}
	} else {
		turn.action = doEach
		turn.each = &eachSite{first: turn.slot, count: len(n.Declared), state: state, depth: c.eachDepth, line: n.Line}
		c.do(c.startEach(turn.each, header))
		c.eachDepth++
		defer func() { c.eachDepth-- }()
	}
	c.emit(turn)
	c.breaks = edges{&turn.otherwise}
	c.cellsFor(n.Declared)
	c.block(n.Args[1])
	c.jump(turn)
}

type countSite struct {
	start, limit, step operand
	state, line        int
}

//go:noinline
func startCount(at *countSite) expression {
	return func(f *Frame) Value {
		start, limit, step := at.start.load(f), at.limit.load(f), at.step.load(f)
		if !start.IsNumber() || !limit.IsNumber() || !step.IsNumber() {
			start = at.number(f, start, "initial value")
			limit = at.number(f, limit, "limit")
			step = at.number(f, step, "step")
		}
		state := f.loopState(at.state)
		state[countNext].setNumber(start.float())
		state[countLimit].setNumber(limit.float())
		state[countStep].setNumber(step.float())
		return Value{}
	}
}

func (at *countSite) number(f *Frame, v Value, role string) Value {
	n, ok := v.AsNumber()
	if !ok {
		f.line = at.line
		f.Fail("'for' %s must be a number", role)
	}
	return Number(n)
}

// countEitherWay begins a turn of a numeric 'for' whose step may have any sign, or reports false.
func (s *step) countEitherWay(f *Frame) bool {
	state := f.loopState(s.from)
	i, last, by := state[countNext].float(), state[countLimit].float(), state[countStep].float()
	state[countNext].setNumber(i + by)
	f.slot(s.slot).setNumber(i)
	f.pollAt(s.line)
	return by > 0 && i <= last || by <= 0 && i >= last
}

// eachSite is a generic 'for'. Its variables take count slots from first.
type eachSite struct {
	first, count, state, depth, line int
}

func (c *compiler) startEach(at *eachSite, header []*form.Node) expression {
	call := header[0]
	if call.Op != form.Call || !call.IsOpen || len(call.Args) != 2 || len(header) > 1 || at.count > 2 {
		values := c.openList(header)
		return func(f *Frame) Value { return at.startCalls(f, values.evaluate(f)) }
	}
	c.need(1)
	maker := &callSite{line: call.Line, name: call.Args[0].Name, wanted: allResults, first: c.nextTemporary}
	maker.calleeSite = c.calleeSite(call.Args[0])
	maker.few[0] = c.listItem(call.Args[1], true)
	general, list := startOverTable(at, maker), c.constantList(call.Args[1])
	if list == nil {
		return general
	}
	return func(f *Frame) Value {
		if maker.version != f.version || maker.known != f.Ipairs || f.OnList != nil {
			return general(f)
		}
		*f.loopState(at.state) = loopState{marker(markItems, 0), list.Value(), Value{}}
		return Value{}
	}
}

// constantList makes, once for all, a list of numbers and strings that only a loop over ipairs will see. It gives nil
// for any other expression.
func (c *compiler) constantList(n *form.Node) *Table {
	if n.Op != form.Table {
		return nil
	}
	list := &Table{shape: c.rt.emptyShape}
	for _, item := range n.Args {
		if item.Op != form.Number && item.Op != form.Text {
			return nil
		}
		list.items = append(list.items, valueOfConstant(item))
	}
	return list
}

// startOverTable is for a loop over one call with one argument, which is nearly always of ipairs or pairs.
//
//go:noinline
func startOverTable(at *eachSite, maker *callSite) expression {
	return func(f *Frame) Value {
		callee, argument := maker.get(f), maker.few[0].load(f)
		t, state := argument.Table(), f.loopState(at.state)
		switch {
		case t != nil && callee == f.Ipairs:
			state[eachIterator] = marker(markItems, 0)
			state[eachControl].setNumber(0)
		case t != nil && callee == f.Pairs && t.metatable == nil:
			state[eachIterator] = marker(markEntries, 0)
			for len(f.cursors) <= at.depth {
				f.cursors = append(f.cursors, Cursor{})
			}
			f.cursors[at.depth] = Cursor{}
		default:
			f.line = maker.line
			f.Results(argument)
			return at.startCalls(f, f.Results(maker.invoke(f, callee, f.spread(maker.first, 0))))
		}
		state[eachSubject] = argument
		return Value{}
	}
}

func (at *eachSite) startCalls(f *Frame, header []Value) Value {
	iterator := nth(header, 0)
	if iterator.Function() == nil && f.Metamethod(iterator, "__call").IsNil() {
		f.line = at.line
		f.failWithHint(loopHint(iterator), "attempt to call a %s value", iterator.Type())
	}
	*f.loopState(at.state) = loopState{iterator, nth(header, 1), nth(header, 2)}
	return Value{}
}

// advance begins a turn, or reports false.
func (at *eachSite) advance(f *Frame, state *loopState) bool {
	var key, value Value
	t := state[eachSubject].Table()
	switch {
	case state[eachIterator].is(markEntries):
		key, value = t.Next(&f.cursors[at.depth])
	case !state[eachIterator].is(markItems):
		return at.callIterator(f, state)
	case !t.IsForeign():
		return false
	default:
		state[eachControl].bits++
		i := int(state[eachControl].bits)
		key, value = Int(i), t.At(i)
	}
	if key.IsNil() || value.IsNil() {
		return false
	}
	*f.slot(at.first) = key
	*f.slot(at.first + 1) = value
	f.pollAt(at.line)
	return true
}

func (at *eachSite) callIterator(f *Frame, state *loopState) bool {
	f.pollAt(at.line)
	f.line = at.line
	results := f.Results(f.call(state[eachIterator], state[eachSubject:], ""))
	state[eachControl] = nth(results, 0)
	for i := range at.count {
		*f.slot(at.first + i) = nth(results, i)
	}
	return !state[eachControl].IsNil()
}
