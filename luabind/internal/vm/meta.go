package vm

import (
	"math/bits"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// maxIndexChain bounds a chain of __index or __newindex tables.
const maxIndexChain = 100

// MetatableOf returns the metatable of any value, or nil.
func (rt *Runtime) MetatableOf(v Value) *Table {
	_, isSet := v.Set()
	switch {
	case isSet:
		return rt.MetatableOfSets
	case v.Table() != nil:
		return v.Table().Metatable()
	case v.Userdata() != nil:
		return v.Userdata().metatable
	}
	return rt.typeMetatables[v.Type()]
}

// SetMetatableOf is debug.setmetatable.
func (rt *Runtime) SetMetatableOf(v Value, metatable *Table) {
	_, isSet := v.Set()
	switch {
	case isSet:
		rt.Fail("cannot change the metatable of a set")
	case v.Table() != nil:
		rt.SetMetatable(v.Table(), metatable)
	case v.Userdata() != nil:
		rt.Keep(metatable.OrNil())
		rt.noteChange(&v.Userdata().header, Nil, metatable.OrNil())
		v.Userdata().metatable = metatable
	default:
		everyWatcher := ^watcherSet(0) >> max(0, sharedWatcherBit+1-rt.watcherCount)
		rt.noteAssignment(&header{owner: special, watchers: everyWatcher}, "", metatable.OrNil())
		rt.typeMetatables[v.Type()] = metatable
		rt.version++
	}
}

// Metamethod returns a field of a value's metatable, or nil.
func (rt *Runtime) Metamethod(v Value, event string) Value { return rt.metamethod(v, Text(event)) }

func (rt *Runtime) metamethod(v, event Value) Value {
	metatable := rt.MetatableOf(v)
	if metatable == nil {
		return Nil
	}
	return metatable.field(event)
}

func (rt *Runtime) failOperand(action string, v Value, name string) {
	if name == "" {
		rt.Fail("attempt to %s a %s value", action, v.Type())
	}
	rt.failWithHint(nameHint(v, name), "attempt to %s %s (a %s value)", action, name, v.Type())
}

// Index is object[key], with metamethods.
func (rt *Runtime) Index(object, key Value) Value { return rt.index(object, key, "") }

func (rt *Runtime) index(object, key Value, name string) Value {
	for range maxIndexChain {
		t := object.Table()
		if t != nil {
			if found := t.Get(key); !found.IsNil() {
				return found
			}
			if t.shape.hasObjects {
				rt.CheckMissingKey(t, key)
			}
		}
		switch handler := rt.metamethod(object, indexEvent); {
		case handler.IsNil() && t != nil:
			return Nil
		case handler.IsNil():
			rt.failOperand("index", object, name)
		case handler.Function() != nil:
			return rt.CallOne(handler, object, key)
		default:
			object, name = handler, ""
		}
	}
	rt.Fail("loop in gettable")
	return Nil
}

func (f *Frame) setIndex(object, key, value Value, name string) {
	if key.isTableOrSet() && object.Table() != nil && f.metamethod(object, newIndexEvent).IsNil() {
		f.CheckStoredKey(object.Table(), key, value)
	}
	if t := object.Table(); t != nil && t.metatable == nil {
		f.Set(t, key, value)
		return
	}
	for range maxIndexChain {
		t, handler := object.Table(), f.metamethod(object, newIndexEvent)
		switch {
		case t != nil && (handler.IsNil() || !t.Get(key).IsNil()):
			f.Set(t, key, value)
			return
		case handler.IsNil():
			f.failOperand("index", object, name)
		case handler.Function() != nil:
			f.CallOne(handler, object, key, value)
			return
		}
		object, name = handler, ""
	}
	f.Fail("loop in settable")
}

func (rt *Runtime) binaryMetamethod(a, b, event Value) Value {
	handler := rt.metamethod(a, event)
	if !handler.IsNil() {
		return handler
	}
	return rt.metamethod(b, event)
}

// arithmetic handles operands that are not both numbers.
func (f *Frame) arithmetic(a, b Value, op *operator, leftName, rightName string) Value {
	x, aIsNumber := a.AsNumber()
	y, bIsNumber := b.AsNumber()
	if aIsNumber && bIsNumber {
		return Number(op.apply(x, y))
	}
	handler := f.binaryMetamethod(a, b, op.event)
	if handler.IsNil() && aIsNumber {
		f.failOperand("perform arithmetic on", b, rightName)
	} else if handler.IsNil() {
		f.failOperand("perform arithmetic on", a, leftName)
	}
	return f.CallOne(handler, a, b)
}

// sharedMetamethod is the handler of a comparison, which both operands must have.
func (rt *Runtime) sharedMetamethod(a, b Value, event string) Value {
	if handler := rt.Metamethod(a, event); !handler.IsNil() && a.Type() == b.Type() && RawEqual(handler, rt.Metamethod(b, event)) {
		return handler
	}
	return Nil
}

// Less is a < b, or a <= b with orEqual.
func (rt *Runtime) Less(a, b Value, orEqual bool) bool {
	if a.IsNumber() && b.IsNumber() {
		return a.float() < b.float() || (orEqual && a.float() == b.float())
	}
	if a.IsText() && b.IsText() {
		var roomA, roomB TextBuffer
		x, y := a.Peek(&roomA), b.Peek(&roomB)
		return x < y || (orEqual && x == y)
	}
	if orEqual {
		if handler := rt.sharedMetamethod(a, b, "__le"); !handler.IsNil() {
			return rt.CallOne(handler, a, b).Truthy()
		}
	}
	switch handler := rt.sharedMetamethod(a, b, "__lt"); {
	case !handler.IsNil() && orEqual:
		return !rt.CallOne(handler, b, a).Truthy()
	case !handler.IsNil():
		return rt.CallOne(handler, a, b).Truthy()
	case a.Type() == b.Type():
		rt.Fail("attempt to compare two %s values", a.Type())
	}
	rt.Fail("attempt to compare %s with %s", a.Type(), b.Type())
	return false
}

func (f *Frame) equal(a, b Value, at *equalitySite) bool {
	if RawEqual(a, b) {
		return true
	}
	if bitsA, isSet := a.Set(); isSet {
		bitsB, isSet := b.Set()
		return isSet && bitsA == bitsB
	}
	if a.Type() != b.Type() || (a.Table() == nil && a.Userdata() == nil) {
		return false
	}
	handler := f.sharedMetamethod(a, b, "__eq")
	if !handler.IsNil() {
		return f.CallOne(handler, a, b).Truthy()
	}
	if a.Table() != nil && f.InCallback() {
		f.checkUnequal(a.Table(), b.Table(), at)
	}
	return false
}

func (f *Frame) length(v Value, name string) Value {
	if v.IsText() {
		return Int(v.TextLen())
	}
	if bits, isSet := v.Set(); isSet {
		return Int(CountBits(bits))
	}
	handler := f.Metamethod(v, "__len")
	if handler.IsNil() && v.Table() != nil {
		return Int(v.Table().Len())
	}
	if handler.IsNil() {
		f.failOperand("get length of", v, name)
	}
	return f.CallOne(handler, v, Nil)
}

// CountBits is the number of members of a set.
func CountBits(set string) (count int) {
	for i := range len(set) {
		count += bits.OnesCount8(set[i])
	}
	return count
}

// ToString is Lua's tostring.
func (rt *Runtime) ToString(v Value) Value {
	handler := rt.Metamethod(v, "__tostring")
	switch {
	case !handler.IsNil():
		return rt.CallOne(handler, v)
	case v.IsText():
		return v
	case v.IsNumber():
		rt.text = syntax.AppendNumber(rt.text[:0], v.float())
		return TextOf(rt.text)
	}
	if v.Type() != TypeNil && v.Type() != TypeBool {
		rt.NoteEffect(ReadsOutside, "tostring") // A label differs from runtime to runtime.
		rt.Keep(v)                              // The pool must not hand it out as another table.
	}
	return Text(rt.labelOf(v))
}
