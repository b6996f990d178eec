package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// The places in the state of a generic 'for'. Over ipairs or pairs, the iterator is markItems or markEntries, the
// subject is the table, and the bits of the last two are a Cursor.
const (
	eachIterator = iota
	eachSubject
	eachControl
	eachField
	eachItem = eachControl
)

func (state *loopState) isOverTable() bool { return state[eachIterator].bits == tagMarker }

// mayGoOnInFields is true of ipairs if the body has cleared items behind it, so that the next may be a field.
func (state *loopState) mayGoOnInFields(t *Table) bool {
	return state[eachField].bits == pastItems && t.shape.hasNumbers
}

// start begins a loop over a table. That of ipairs starts past the fields.
func (state *loopState) start(mark int, subject Value, field uint64) {
	state[eachIterator], state[eachSubject] = marker(mark), subject
	state[eachItem], state[eachField] = Value{}, Value{bits: field}
}

func (c *compiler) startEach(turn *step, state int, n *form.Node) {
	header, count := n.Args[0].Args, len(n.Declared)
	turn.action, turn.general = doEach, func(f *Frame, s *step) *step { return f.nextTurn(s, count) }
	turn.b.place = placeOfSlot(n.Declared[0].Slot + 1)
	call := header[0]
	if call.Op != form.Call || !call.IsOpen || len(call.Args) != 2 || len(header) > 1 || count > 2 {
		c.fill(state, eachControl+1, header)
		c.emit(&step{to: turn.a.place, general: checkIterator})
		return
	}
	// One call with one argument is nearly always of ipairs or pairs.
	start := &step{action: doStartEach, to: turn.a.place, a: c.callee(call.Args[0])}
	argument := call.Args[1]
	constant := c.constantList(argument)
	if constant != nil {
		argument = &form.Node{Op: form.Object, Object: constant.Value()}
	}
	start.list = c.list([]*form.Node{argument})
	start.b = start.list.operands[0]
	start.general = func(f *Frame, s *step) *step { return f.startByCall(s, constant) }
	c.emitFor(call, start)
	other := c.emit(&step{to: turn.a.place, general: checkIterator})
	start.next, start.otherwise = turn, other
}

// constantList makes, once for all, a list of numbers and strings that only a loop will see. It gives nil for any other
// expression.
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

// startByCall calls a function that is not ipairs or pairs. In place of a constant list, that gets a copy.
func (f *Frame) startByCall(s *step, constant *Table) *step {
	args := s.list.gather(f)
	if constant != nil {
		args[0] = f.ShallowCopy(constant).Value()
	}
	header := f.Results(f.invoke(s, s.a.load(f.base), args))
	*s.to.loopIn(f.base) = loopState{nth(header, 0), nth(header, 1), nth(header, 2)}
	return s.otherwise
}

func checkIterator(f *Frame, s *step) *step {
	iterator := s.to.loopIn(f.base)[eachIterator]
	if iterator.Function() == nil && f.Metamethod(iterator, "__call").IsNil() {
		f.failWithHint(loopHint(iterator), "attempt to call a %s value", iterator.Type())
	}
	return s.next
}

// nextTurn begins a turn of a loop that has so many variables.
func (f *Frame) nextTurn(s *step, count int) *step {
	f.Poll()
	state := s.a.place.loopIn(f.base)
	if !state.isOverTable() {
		results := f.Results(f.call(state[eachIterator], state[eachSubject:eachControl+1], ""))
		state[eachControl] = nth(results, 0)
		for i := range count {
			*(s.to + placeOfSlot(i)).in(f.base) = nth(results, i)
		}
		return s.branch(!state[eachControl].IsNil())
	}
	t := state[eachSubject].Table()
	cursor := Cursor{int(state[eachItem].bits), int(state[eachField].bits)}
	var key, value Value
	if state[eachIterator].is(markEntries) {
		key, value = t.Next(&cursor)
	} else {
		cursor.item++
		key, value = Int(cursor.item), t.At(cursor.item)
	}
	state[eachItem].bits, state[eachField].bits = uint64(cursor.item), uint64(cursor.field)
	*s.to.in(f.base), *s.b.place.in(f.base) = key, value
	return s.branch(!value.IsNil())
}
