package vm

import "math"

// run follows steps until the frame's function returns. A usual call of a Lua function is followed here too.
//
// Each case does its step's usual case and goes on, or else leaves the switch having changed nothing. The cases make no
// calls that are not inlined: one would make Go save the loop's variables to memory at every step.
func (f *Frame) run(s *step) Value {
	outermost, rt, base := f, f.Runtime, f.base
	for {
		switch s.action {
		case doGeneral:
		case doCopy:
			s = s.giveIn(base, *s.a.place.in(base))
			continue
		case doCopyNumber:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, a.float())
				continue
			}
		case doConstant:
			s = s.giveIn(base, s.a.constant)
			continue
		case doUpvalue:
			s = s.giveIn(base, f.function.upvalues[s.position])
			continue
		case doCell:
			s = s.giveIn(base, s.a.load(base).cell().value)
			continue
		case doGlobal:
			t := f.function.env
			if t.shape == s.cache.shape && !t.fieldAt(s.cache.at).IsNil() {
				s = s.giveIn(base, *t.fieldAt(s.cache.at))
				continue
			}
		case doField:
			a := s.a.place.in(base)
			if !a.isTable() {
				break
			}
			t := a.table()
			if t.shape == s.cache.shape && !t.fieldAt(s.cache.at).IsNil() {
				s = s.giveIn(base, *t.fieldAt(s.cache.at))
				continue
			}
			known := s.cache.entryFor(t.shape)
			if known.shape == t.shape && known.at != absent && !t.fieldAt(known.at).IsNil() {
				s = s.giveIn(base, *t.fieldAt(known.at))
				continue
			}
			if (known.shape == t.shape || t.shape == s.cache.shape) && t.metatable == nil {
				s = s.giveIn(base, Nil)
				continue
			}
		case doIndex:
			a, at := s.a.place.in(base), s.b.place.in(base).position()
			if a.isTable() && at < uint(len(a.table().items)) && !a.table().items[at].IsNil() {
				s = s.giveIn(base, a.table().items[at])
				continue
			}
		case doIndexOfConstant:
			items, at := s.a.constant.table().items, s.b.place.in(base).position()
			if at < uint(len(items)) && !items[at].IsNil() {
				s = s.giveIn(base, items[at])
				continue
			}
		case doIndexConstant:
			a, at := s.a.place.in(base), s.position
			if a.isTable() && at < uint(len(a.table().items)) && !a.table().items[at].IsNil() {
				s = s.giveIn(base, a.table().items[at])
				continue
			}
		case doLength:
			a := s.a.load(base)
			if a.isTable() && a.table().metatable == nil {
				s = s.giveNumber(base, float64(len(a.table().items))+s.b.constant.float())
				continue
			}
			if a.IsText() {
				s = s.giveNumber(base, float64(a.TextLen())+s.b.constant.float())
				continue
			}

		case doAdd:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.giveNumber(base, a.float()+b.float())
				continue
			}
		case doSubtract:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.giveNumber(base, a.float()-b.float())
				continue
			}
		case doMultiply:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.giveNumber(base, a.float()*b.float())
				continue
			}
		case doDivide:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.giveNumber(base, a.float()/b.float())
				continue
			}
		case doModulo:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.giveNumber(base, modulo(a.float(), b.float()))
				continue
			}
		case doAddConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, a.float()+s.c.constant.float())
				continue
			}
		case doMultiplyConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, a.float()*s.c.constant.float())
				continue
			}
		case doDivideConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, a.float()/s.c.constant.float())
				continue
			}
		case doModuloConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, modulo(a.float(), s.c.constant.float()))
				continue
			}
		case doSubtractFrom:
			b := s.b.place.in(base)
			if b.IsNumber() {
				s = s.giveNumber(base, s.a.constant.float()-b.float())
				continue
			}

		case doGuard:
			if s.version == rt.version {
				s = s.next
				continue
			}
		case doAbs:
			a := s.a.place.in(base)
			if a.IsNumber() && s.version == rt.version {
				s = s.giveNumber(base, math.Abs(a.float()))
				continue
			}
		case doFloor:
			a := s.a.place.in(base)
			if a.IsNumber() && s.version == rt.version {
				s = s.giveNumber(base, floor(a.float()))
				continue
			}
		case doMin:
			a, b := s.a.load(base), s.b.load(base)
			if a.IsNumber() && b.IsNumber() && s.version == rt.version {
				if b.float() < a.float() {
					a = b
				}
				s = s.giveNumber(base, a.float())
				continue
			}
		case doMax:
			a, b := s.a.load(base), s.b.load(base)
			if a.IsNumber() && b.IsNumber() && s.version == rt.version {
				if b.float() > a.float() {
					a = b
				}
				s = s.giveNumber(base, a.float())
				continue
			}

		case doTest:
			s = s.branch(s.a.place.in(base).Truthy())
			continue
		case doEqual:
			a, b := *s.a.place.in(base), *s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.branch(a.float() == b.float())
				continue
			}
			if a.IsSimple() || b.IsSimple() {
				s = s.branch(a == b)
				continue
			}
		case doEqualNumber:
			a := s.a.place.in(base)
			s = s.branch(a.IsNumber() && a.float() == s.b.constant.float())
			continue
		case doEqualSimple:
			s = s.branch(*s.a.place.in(base) == s.b.constant)
			continue
		case doLess:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.branch(a.float() < b.float())
				continue
			}
		case doLessOrEqual:
			a, b := s.a.place.in(base), s.b.place.in(base)
			if a.IsNumber() && b.IsNumber() {
				s = s.branch(a.float() <= b.float())
				continue
			}
		case doLessConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.branch(a.float() < s.b.constant.float())
				continue
			}
		case doLessOrEqualConstant:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.branch(a.float() <= s.b.constant.float())
				continue
			}
		case doConstantLess:
			b := s.b.place.in(base)
			if b.IsNumber() {
				s = s.branch(s.a.constant.float() < b.float())
				continue
			}
		case doConstantLessOrEqual:
			b := s.b.place.in(base)
			if b.IsNumber() {
				s = s.branch(s.a.constant.float() <= b.float())
				continue
			}

		case doStoreCell:
			variable := s.a.load(base).cell()
			if variable.owner == rt.owner {
				variable.value = s.c.load(base)
				s = s.next
				continue
			}
		case doStoreField:
			a := s.a.place.in(base)
			if !a.isTable() {
				break
			}
			t := a.table()
			if t.shape == s.cache.shape && t.owner == rt.owner && !t.fieldAt(s.cache.at).IsNil() {
				*t.fieldAt(s.cache.at) = s.c.load(base)
				s = s.next
				continue
			}
		case doStoreIndex:
			a, at, value := s.a.place.in(base), s.b.place.in(base).position(), s.c.load(base)
			if !a.isTable() || a.table().metatable != nil || a.table().owner != rt.owner || value.IsNil() {
				break
			}
			t := a.table()
			if at < uint(len(t.items)) {
				t.items[at] = value
				s = s.next
				continue
			}
			if at == uint(len(t.items)) && at < uint(cap(t.items)) && len(t.fields) == 0 {
				t.items = t.items[:at+1]
				t.items[at] = value
				s = s.next
				continue
			}
		case doTable:
			last := s.a.load(base)
			if last.IsNil() || last.isSeveral() || rt.OnList != nil {
				break
			}
			items, fields := s.list.operands, s.list.fields
			t := rt.pooled(len(items), len(fields))
			if t == nil {
				break
			}
			t.shape, t.metatable = s.cache.shape, nil
			loadAll(t.items, items, base)
			loadAll(t.fields, fields, base)
			s = s.giveIn(base, t.Value())
			continue

		case doPoll:
			if !rt.alarm.Load() {
				s = s.next
				continue
			}
		case doStartCount:
			start, limit, state := s.a.load(base), s.b.load(base), s.to.loopIn(base)
			if start.IsNumber() && limit.IsNumber() {
				state[countNext].setNumber(start.float())
				state[countLimit].setNumber(limit.float())
				s = s.next
				continue
			}
		case doCountUp:
			state := s.a.place.loopIn(base)
			i := state[countNext].float()
			if !(i <= state[countLimit].float()) {
				s = s.otherwise
				continue
			}
			if !rt.alarm.Load() {
				state[countNext].bits = Number(i + s.c.constant.float()).bits
				s = s.giveNumber(base, i)
				continue
			}
		case doStartEach:
			maker, subject := s.a.load(base), s.b.load(base)
			if subject.isTable() && maker.pointer == rt.Ipairs.pointer {
				s.to.loopIn(base).start(markItems, subject, pastItems)
				s = s.next
				continue
			}
			if subject.isTable() && maker.pointer == rt.Pairs.pointer && subject.table().metatable == nil {
				s.to.loopIn(base).start(markEntries, subject, 0)
				s = s.next
				continue
			}
		case doEach:
			state := s.a.place.loopIn(base)
			if !state.isOverTable() || rt.alarm.Load() {
				break
			}
			t, i := state[eachSubject].table(), state[eachItem].bits
			if i < uint64(len(t.items)) && !t.items[i].IsNil() {
				state[eachItem].bits++
				*s.b.place.in(base) = t.items[i]
				s = s.giveNumber(base, float64(int(i)+1))
				continue
			}
			if i < uint64(len(t.items)) || t.IsForeign() || state.mayGoOnInFields(t) {
				break
			}
			i = state[eachField].bits
			for i < uint64(len(t.fields)) && t.fields[i].IsNil() {
				i++
			}
			if i >= uint64(len(t.fields)) {
				s = s.otherwise
				continue
			}
			state[eachItem].bits = pastItems
			state[eachField].bits = i + 1
			*s.to.in(base), *s.b.place.in(base) = t.shape.keys[i], t.fields[i]
			s = s.next
			continue

		case doCallee:
			if s.version == rt.version {
				s = s.giveIn(base, s.b.constant)
				continue
			}
		case doMethod:
			a := *s.a.place.in(base)
			if !a.isTable() || s.version != rt.version {
				break
			}
			if a.table().metatable == s.c.constant.table() && s.cache.lacks(a.table().shape) {
				s = s.giveMethod(base, s.b.constant, a)
				continue
			}
		case doTextMethod:
			a := *s.a.place.in(base)
			if a.IsText() && s.version == rt.version {
				s = s.giveMethod(base, s.b.constant, a)
				continue
			}
		case doSetMethod:
			a := *s.a.place.in(base)
			if a.isSet() && s.version == rt.version {
				s = s.giveMethod(base, s.b.constant, a)
				continue
			}

		case doOpenCall:
			if s.b.load(base).isSeveral() {
				break
			}
			fallthrough
		case doCall:
			a, callee, args := s.a.load(base), f.callee, s.list
			if a.bits != tagFunction || a.Function().proto == nil || callee == nil {
				break
			}
			fn := a.Function()
			proto, room := fn.proto, f.room-args.first
			depth := f.depth + proto.depthUnits
			if proto.arity != len(args.operands) || proto.slots > room || depth > rt.depthLimit || rt.alarm.Load() {
				break
			}
			args.move(base)
			base = placeOfSlot(args.first).in(base)
			f.step, callee.base, callee.function = s, base, fn
			callee.room, callee.depth = room, depth
			f, s = callee, proto.entry
			continue
		case doSubstring:
			args := s.list.operands[:3]
			text, from, to := args[0].load(base), args[1].load(base), args[2].load(base)
			at := from.position()
			if from.bits == to.bits && text.IsText() && at < uint(text.TextLen()) && s.callsExpected(base) {
				s = s.giveIn(base, Char(text.ByteAt(int(at))))
				continue
			}
		case doByte:
			args := s.list.operands[:2]
			text, at := args[0].load(base), args[1].load(base).position()
			if text.IsText() && at < uint(text.TextLen()) && s.callsExpected(base) {
				s = s.giveNumber(base, float64(text.ByteAt(int(at))))
				continue
			}
		case doInsert:
			args := s.list.operands[:2]
			t, value := args[0].load(base).Table(), args[1].load(base)
			if t == nil || t.owner != rt.owner || value.IsNil() || value.isSeveral() {
				break
			}
			if t.hasRoomAtEnd() && s.callsExpected(base) {
				t.items = t.items[:len(t.items)+1]
				t.items[len(t.items)-1] = value
				s = s.giveIn(base, Nil)
				continue
			}
		case doType:
			value := s.list.operands[0].load(base)
			if !value.isSeveral() && s.callsExpected(base) {
				s = s.giveIn(base, value.Type().Text())
				continue
			}
		case doResult:
			value := *s.a.place.in(base)
			if value.isSeveral() {
				value = nth(rt.results, int(s.position))
			} else if s.position > 0 {
				value = Nil
			}
			s = s.giveIn(base, value)
			continue
		case doResults:
			results := s.list.operands
			if len(results) <= cap(rt.results) {
				rt.results = rt.results[:len(results)]
				loadAll(rt.results, results, base)
				s = s.next
				continue
			}
		case doReturn:
			value := s.a.load(base)
			if f == outermost {
				return value
			}
			f = f.caller
			s, base = f.step, f.base
			if value.isSeveral() && s.wantsOne {
				value = nth(rt.results, 0)
			}
			s = s.giveIn(base, value)
			continue
		}
		f.step, rt.top = s, f
		s = s.general(f, s)
		rt, base = f.Runtime, f.base
	}
}

// giveIn is give for a frame's base.
func (s *step) giveIn(base *Value, result Value) *step {
	*s.to.in(base) = result
	return s.next
}

// giveMethod also puts the receiver in the next slot, as the call's first argument.
func (s *step) giveMethod(base *Value, method, receiver Value) *step {
	*s.to.in(base), *(s.to + placeOfSlot(1)).in(base) = method, receiver
	return s.next
}

// giveNumber is give for a number.
func (s *step) giveNumber(base *Value, x float64) *step {
	s.to.in(base).setNumber(x)
	return s.next
}

// setNumber spares the collector's write barrier when the place holds a number already.
func (v *Value) setNumber(x float64) {
	if v.pointer != nil {
		v.pointer = nil
	}
	v.bits = Number(x).bits
}

func (s *step) callsExpected(base *Value) bool { return s.a.load(base).pointer == s.c.constant.pointer }

func loadAll(values []Value, operands []operand, base *Value) {
	values = values[:len(operands)]
	for i := range operands {
		values[i] = operands[i].load(base)
	}
}
