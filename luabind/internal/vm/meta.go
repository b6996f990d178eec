package vm

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// maxIndexChain bounds a chain of __index or __newindex tables.
const maxIndexChain = 100

// MetatableOf returns the metatable of any value, or nil.
func (rt *Runtime) MetatableOf(v Value) *Table {
	if t := v.Table(); t != nil {
		return t.Metatable()
	}
	if data, ok := v.ref.(*lua.LUserData); ok {
		return Value{ref: data.Metatable}.Table()
	}
	return rt.typeMetatables[v.Type()]
}

// SetMetatableOf is debug.setmetatable.
func (rt *Runtime) SetMetatableOf(v Value, metatable *Table) {
	if t := v.Table(); t != nil {
		rt.SetMetatable(t, metatable)
		return
	}
	value := Nil
	if metatable != nil {
		value = metatable.Value()
	}
	rt.Keep(value)
	rt.Host.SetMetatable(v.Box(), value.ref)
	if v.Type() != lua.LTUserData {
		rt.typeMetatables[v.Type()] = metatable
	}
}

// Metamethod returns a field of a value's metatable, or nil.
func (rt *Runtime) Metamethod(v Value, event string) Value {
	if metatable := rt.MetatableOf(v); metatable != nil {
		return rt.Field(metatable, event)
	}
	return Nil
}

// site is where an operation stands in the source, and what its operands are
// called there, such as "field 'food'".
type site struct {
	line        int
	left, right string
}

func (rt *Runtime) failOperand(action string, v Value, name string) {
	if name == "" {
		rt.Fail("attempt to %s a %s value", action, v.Type())
	}
	rt.Fail("attempt to %s %s (a %s value)", action, name, v.Type())
}

// Index is object[key], with metamethods.
func (rt *Runtime) Index(object, key Value) Value { return rt.index(object, key, "") }

func (rt *Runtime) index(object, key Value, name string) Value {
	for range maxIndexChain {
		t := object.Table()
		if t != nil {
			if found := rt.Get(t, key); !found.IsNil() {
				return found
			}
		}
		switch handler := rt.Metamethod(object, "__index"); {
		case handler.IsNil() && t != nil:
			return Nil
		case handler.IsNil():
			rt.failOperand("index", object, name)
		case handler.Type() == lua.LTFunction:
			return rt.CallOne(handler, object, key)
		default:
			object, name = handler, ""
		}
	}
	rt.Fail("loop in gettable")
	return Nil
}

func (f *Frame) setIndex(object, key, value Value, at *site) {
	f.line = at.line
	name := at.left
	for range maxIndexChain {
		t, handler := object.Table(), f.Metamethod(object, "__newindex")
		switch {
		case t != nil && (handler.IsNil() || !f.Get(t, key).IsNil()):
			f.Set(t, key, value)
			return
		case handler.IsNil():
			f.failOperand("index", object, name)
		case handler.Type() == lua.LTFunction:
			f.CallOne(handler, object, key, value)
			return
		}
		object, name = handler, ""
	}
	f.Fail("loop in settable")
}

func (rt *Runtime) binaryMetamethod(a, b Value, event string) Value {
	if handler := rt.Metamethod(a, event); !handler.IsNil() {
		return handler
	}
	return rt.Metamethod(b, event)
}

// arithmetic handles operands that are not both numbers.
func (f *Frame) arithmetic(a, b Value, event string, apply func(x, y float64) float64, at *site) Value {
	x, aIsNumber := a.AsNumber()
	y, bIsNumber := b.AsNumber()
	if aIsNumber && bIsNumber {
		return Number(apply(x, y))
	}
	f.line = at.line
	handler := f.binaryMetamethod(a, b, event)
	if handler.IsNil() && aIsNumber {
		f.failOperand("perform arithmetic on", b, at.right)
	} else if handler.IsNil() {
		f.failOperand("perform arithmetic on", a, at.left)
	}
	return f.CallOne(handler, a, b)
}

// Mod is the % operator.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// sharedMetamethod is the handler of a comparison, which both operands must have.
func (rt *Runtime) sharedMetamethod(a, b Value, event string) Value {
	if handler := rt.Metamethod(a, event); !handler.IsNil() && a.Type() == b.Type() && RawEqual(handler, rt.Metamethod(b, event)) {
		return handler
	}
	return Nil
}

// Less is a < b, or a <= b with orEqual.
func (rt *Runtime) Less(a, b Value, orEqual bool) bool {
	if a.ref == nil && b.ref == nil {
		return a.num < b.num || (orEqual && a.num == b.num)
	}
	x, aIsText := a.Text()
	if y, bIsText := b.Text(); aIsText && bIsText {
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

// equalitySite is an == that may have been reported to OnEqualTables.
type equalitySite struct {
	line     int
	reported bool
}

func (f *Frame) equal(a, b Value, at *equalitySite) bool {
	if RawEqual(a, b) {
		return true
	}
	x, y := a.Table(), b.Table()
	if _, isData := a.ref.(*lua.LUserData); !isData && (x == nil || y == nil) {
		return false
	}
	f.line = at.line
	if handler := f.sharedMetamethod(a, b, "__eq"); !handler.IsNil() {
		return f.CallOne(handler, a, b).Truthy()
	}
	if budget := 4096; x != nil && f.scratch.serial != 0 && !at.reported && f.OnEqualTables != nil && f.sameContents(x, y, &budget) {
		at.reported = true
		f.OnEqualTables(f.Position().Prefix())
	}
	return false
}

// sameContents gives up, with false, after looking at budget entries.
func (rt *Runtime) sameContents(a, b *Table, budget *int) bool {
	var inA, inB Cursor
	for ; *budget > 0; *budget-- {
		key, value := rt.Next(a, &inA)
		if key.IsNil() {
			key, _ = rt.Next(b, &inB)
			return key.IsNil()
		}
		rt.Next(b, &inB)
		if other := rt.Get(b, key); !RawEqual(value, other) {
			if *budget--; value.Table() == nil || other.Table() == nil || !rt.sameContents(value.Table(), other.Table(), budget) {
				return false
			}
		}
	}
	return false
}

func (f *Frame) length(v Value, at *site) Value {
	if text, ok := v.Text(); ok {
		return Int(len(text))
	}
	f.line = at.line
	handler := f.Metamethod(v, "__len")
	if handler.IsNil() {
		f.failOperand("get length of", v, at.left)
	}
	return f.CallOne(handler, v, Nil)
}

// ToString is Lua's tostring.
func (rt *Runtime) ToString(v Value) Value {
	if handler := rt.Metamethod(v, "__tostring"); !handler.IsNil() {
		return rt.CallOne(handler, v)
	}
	if text, ok := v.AsText(); ok {
		return Text(text)
	}
	if v.Table() != nil {
		rt.Keep(v) // Its address must not come round again as another table's.
		return Text(fmt.Sprintf("table: %p", v.ref))
	}
	return Text(v.ref.String())
}
