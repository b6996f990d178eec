package vm

// action is what a step does.
type action uint8

const (
	// doRun calls run for its effect, and doReturn for the function's result.
	doRun action = iota
	doReturn
	// These set slot: to the value of run; to that of number, or of run if a guard fails; to constant; to slot from.
	doSet
	doSetNumber
	doSetConstant
	doCopy
	// These set slot to a field, or to the item at the index in slot key, of the table in slot from; or else run.
	doSetField
	doSetItem
	// These go on to otherwise if a value is false: that of test, of run, or in slot.
	doTest
	doTestValue
	doTestSlot
	// doPoll heeds a cancellation.
	doPoll
	// These begin a turn of a 'for', or go on to otherwise. Its variables start at slot, and its state at from.
	doCountUp
	doCount
	doEach
)

// step is a node of a function's flow graph. Branches, loops, 'break' and 'goto' are only its edges.
type step struct {
	action          action
	slot, from, key int
	field           *fieldCache
	next, otherwise *step
	run             expression
	number          calculation
	test            condition
	constant        Value
	line            int
	each            *eachSite
}

// runner makes a function's body of its first step.
//
//go:noinline
func runner(entry *step) expression {
	return func(f *Frame) Value {
		s := entry
		for {
			switch s.action {
			case doRun:
				s.run(f)
			case doReturn:
				return s.run(f)
			case doSet:
				value := s.run(f)
				*f.slot(s.slot) = value
			case doSetNumber:
				x := s.number(f)
				if isFailure(x) {
					value := s.run(f)
					*f.slot(s.slot) = value
				} else {
					f.slot(s.slot).setNumber(x)
				}
			case doSetConstant:
				*f.slot(s.slot) = s.constant
			case doCopy:
				*f.slot(s.slot) = *f.slot(s.from)
			case doSetField:
				value := s.field.cached(f.slot(s.from).Table())
				if value.IsNil() {
					value = s.run(f)
				}
				*f.slot(s.slot) = value
			case doSetItem:
				value := itemAt(*f.slot(s.from), *f.slot(s.key))
				if value.IsNil() {
					value = s.run(f)
				}
				*f.slot(s.slot) = value
			case doTest:
				if !s.test(f) {
					s = s.otherwise
					continue
				}
			case doTestValue:
				if !s.run(f).Truthy() {
					s = s.otherwise
					continue
				}
			case doTestSlot:
				if !f.slot(s.slot).Truthy() {
					s = s.otherwise
					continue
				}
			case doPoll:
				f.pollAt(s.line)
			case doCountUp:
				state := f.loopState(s.from)
				i := state[countNext].float()
				if !(i <= state[countLimit].float()) {
					s = s.otherwise
					continue
				}
				state[countNext].bits = Number(i + state[countStep].float()).bits
				f.slot(s.slot).setNumber(i)
				f.pollAt(s.line)
			case doCount:
				if !s.countEitherWay(f) {
					s = s.otherwise
					continue
				}
			case doEach:
				state := f.loopState(s.from)
				t, i := state[eachSubject].Table(), int(state[eachControl].bits)
				if state[eachIterator].is(markItems) && uint(i) < uint(len(t.items)) && !t.items[i].IsNil() {
					state[eachControl].bits++
					*f.slot(s.slot + 1) = t.items[i]
					f.slot(s.slot).setNumber(float64(i + 1))
					f.pollAt(s.line)
				} else if !s.each.advance(f, state) {
					s = s.otherwise
					continue
				}
			}
			s = s.next
		}
	}
}

// setNumber spares the collector's write barrier when the place holds a number already.
func (v *Value) setNumber(x float64) {
	if v.pointer != nil {
		v.pointer = nil
	}
	v.bits = Number(x).bits
}

func (f *Frame) pollAt(line int) {
	if f.alarm.Load() {
		f.checkContextAt(line)
	}
}

func (f *Frame) checkContextAt(line int) {
	f.line = line
	f.CheckContext()
}
