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
			*s.to.in(base) = *s.a.place.in(base)
			s = s.next
			continue
		case doCopyNumber:
			a := s.a.place.in(base)
			if a.IsNumber() {
				s = s.giveNumber(base, a.float())
				continue
			}
		case doConstant:
			*s.to.in(base) = s.a.constant
			s = s.next
			continue
		case doUpvalue:
			*s.to.in(base) = f.function.upvalues[s.cache.at]
			s = s.next
			continue
		case doCell:
			*s.to.in(base) = s.a.load(base).cell().value
			s = s.next
			continue
		case doGlobal:
			t := f.function.env
			if t.shape == s.cache.shape && !t.fields[s.cache.at].IsNil() {
				*s.to.in(base) = t.fields[s.cache.at]
				s = s.next
				continue
			}
		case doField:
			t := s.a.place.in(base).Table()
			if t == nil {
				break
			}
			at := s.cache.at
			if t.shape != s.cache.shape {
				at = s.cache.otherPosition(t.shape)
			}
			if uint(at) < uint(len(t.fields)) && !t.fields[at].IsNil() {
				*s.to.in(base) = t.fields[at]
				s = s.next
				continue
			}
			if at != notCached && t.metatable == nil {
				*s.to.in(base) = Nil
				s = s.next
				continue
			}
		case doIndex:
			t := s.a.load(base).Table()
			i, isWhole := s.b.place.in(base).Int()
			if isWhole && t != nil && uint(i-1) < uint(len(t.items)) && !t.items[i-1].IsNil() {
				*s.to.in(base) = t.items[i-1]
				s = s.next
				continue
			}
		case doIndexConstant:
			t, at := s.a.place.in(base).Table(), s.cache.at
			if t != nil && uint(at) < uint(len(t.items)) && !t.items[at].IsNil() {
				*s.to.in(base) = t.items[at]
				s = s.next
				continue
			}
		case doLength:
			a := s.a.load(base)
			t := a.Table()
			if t != nil && t.metatable == nil {
				s = s.giveNumber(base, float64(len(t.items))+s.b.constant.float())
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
			t, at := s.a.place.in(base).Table(), s.cache.at
			if t != nil && t.shape == s.cache.shape && t.owner == rt.owner && !t.fields[at].IsNil() {
				t.fields[at] = s.c.load(base)
				s = s.next
				continue
			}
		case doStoreIndex:
			t, value := s.a.place.in(base).Table(), s.c.load(base)
			i, isWhole := s.b.load(base).Int()
			if !isWhole || t == nil || t.metatable != nil || t.owner != rt.owner || value.IsNil() {
				break
			}
			if i-1 == len(t.items) && t.hasRoomAtEnd() {
				t.items = t.items[:i]
			}
			if uint(i-1) < uint(len(t.items)) {
				t.items[i-1] = value
				s = s.next
				continue
			}
		case doTable:
			last := s.a.load(base)
			if last.IsNil() || last.is(markSeveral) || rt.OnList != nil {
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
			*s.to.in(base) = t.Value()
			s = s.next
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
			t := subject.Table()
			if t != nil && maker.pointer == rt.Ipairs.pointer {
				s.to.loopIn(base).start(markItems, subject)
				s = s.next
				continue
			}
			if t != nil && maker.pointer == rt.Pairs.pointer && t.metatable == nil {
				s.to.loopIn(base).start(markEntries, subject)
				s = s.next
				continue
			}
		case doEach:
			state := s.a.place.loopIn(base)
			t := state[eachSubject].Table()
			if !state.isOverTable() || rt.alarm.Load() {
				break
			}
			i := state[eachItem].bits
			if i < uint64(len(t.items)) && !t.items[i].IsNil() {
				state[eachItem].bits++
				*s.b.place.in(base) = t.items[i]
				s = s.giveNumber(base, float64(int(i)+1))
				continue
			}
			if i < uint64(len(t.items)) || t.IsForeign() {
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
				*s.to.in(base) = s.b.constant
				s = s.next
				continue
			}
		case doMethod:
			t := s.a.place.in(base).Table()
			if t != nil && s.version == rt.version && t.metatable == s.c.constant.Table() && s.cache.lacks(t.shape) {
				*s.to.in(base) = s.b.constant
				s = s.next
				continue
			}
		case doTextMethod:
			if s.a.place.in(base).IsText() && s.version == rt.version {
				*s.to.in(base) = s.b.constant
				s = s.next
				continue
			}
		case doSetMethod:
			if s.a.place.in(base).isSet() && s.version == rt.version {
				*s.to.in(base) = s.b.constant
				s = s.next
				continue
			}

		case doOpenCall:
			if s.b.load(base).is(markSeveral) {
				break
			}
			fallthrough
		case doCall:
			fn, callee, args := s.a.load(base).Function(), f.callee, s.list
			if fn == nil || fn.proto == nil || callee == nil {
				break
			}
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
			text, from := args[0].load(base), args[1].load(base)
			i, isWhole := from.Int()
			isOneByte := isWhole && from == args[2].load(base) && text.IsText() && uint(i-1) < uint(text.TextLen())
			if isOneByte && s.callsExpected(base) {
				*s.to.in(base) = Char(text.ByteAt(i - 1))
				s = s.next
				continue
			}
		case doByte:
			args := s.list.operands[:2]
			text := args[0].load(base)
			i, isWhole := args[1].load(base).Int()
			if isWhole && text.IsText() && uint(i-1) < uint(text.TextLen()) && s.callsExpected(base) {
				s = s.giveNumber(base, float64(text.ByteAt(i-1)))
				continue
			}
		case doInsert:
			args := s.list.operands[:2]
			t, value := args[0].load(base).Table(), args[1].load(base)
			if t == nil || t.owner != rt.owner || value.IsNil() || value.is(markSeveral) {
				break
			}
			if t.hasRoomAtEnd() && s.callsExpected(base) {
				t.items = t.items[:len(t.items)+1]
				t.items[len(t.items)-1] = value
				*s.to.in(base) = Nil
				s = s.next
				continue
			}
		case doType:
			value := s.list.operands[0].load(base)
			if !value.is(markSeveral) && s.callsExpected(base) {
				*s.to.in(base) = value.Type().Text()
				s = s.next
				continue
			}
		case doResult:
			value := *s.a.place.in(base)
			if value.is(markSeveral) {
				value = nth(rt.results, s.cache.at)
			} else if s.cache.at > 0 {
				value = Nil
			}
			*s.to.in(base) = value
			s = s.next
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
			if value.is(markSeveral) && s.wantsOne {
				value = nth(rt.results, 0)
			}
			*s.to.in(base) = value
			s = s.next
			continue
		}
		f.step, rt.top = s, f
		s = s.general(f, s)
		rt, base = f.Runtime, f.base
	}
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
