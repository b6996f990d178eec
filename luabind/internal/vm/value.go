// Package vm runs Lua 5.1 as Go closures compiled from gopher-lua's syntax
// tree, over gopher-lua's values and tables. docs/executor.md has the design.
//
// Lua errors travel as panics of *Error. Every entry from outside goes through
// Runtime.Protect, and all other functions here may raise them.
package vm

import (
	"math"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Value is a gopher-lua value with its numbers unboxed: ref is nil for those.
// The zero Value is therefore 0, not nil.
type Value struct {
	ref lua.LValue
	num float64
}

// Nil, True and False are the Lua constants.
var (
	Nil   = Value{ref: lua.LNil}
	True  = Value{ref: lua.LTrue}
	False = Value{ref: lua.LFalse}
)

// Number makes a Lua number.
func Number(n float64) Value { return Value{num: n} }

// Int makes a Lua number.
func Int(n int) Value { return Value{num: float64(n)} }

// Bool makes a Lua boolean.
func Bool(b bool) Value { return Value{ref: lua.LBool(b)} }

// Boxing allocates, so the commonest values are boxed once.
var (
	smallNumbers [1024]lua.LValue
	characters   [256]lua.LValue
)

func init() {
	for i := range smallNumbers {
		smallNumbers[i] = lua.LNumber(i)
	}
	for i := range characters {
		characters[i] = lua.LString([]byte{byte(i)})
	}
}

// Text makes a Lua string.
func Text(s string) Value {
	if len(s) == 1 {
		return Value{ref: characters[s[0]]}
	}
	return Value{ref: lua.LString(s)}
}

// Unbox converts from gopher-lua's representation.
func Unbox(boxed lua.LValue) Value {
	if n, ok := boxed.(lua.LNumber); ok {
		return Value{num: float64(n)}
	}
	return Value{ref: boxed}
}

// Box converts to gopher-lua's representation.
func (v Value) Box() lua.LValue {
	if v.ref != nil {
		return v.ref
	}
	if i := int(v.num); isSmallNumber(i, v.num) {
		return smallNumbers[i]
	}
	return lua.LNumber(v.num)
}

// isSmallNumber reports whether n is i, and boxed already. -0 is not.
func isSmallNumber(i int, n float64) bool {
	return uint(i) < uint(len(smallNumbers)) && math.Float64bits(float64(i)) == math.Float64bits(n)
}

// BoxByte boxes a small whole number without allocating.
func BoxByte(n byte) lua.LValue { return smallNumbers[n] }

func isNil(boxed lua.LValue) bool {
	_, ok := boxed.(*lua.LNilType)
	return ok
}

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return isNil(v.ref) }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool {
	if b, ok := v.ref.(lua.LBool); ok {
		return bool(b)
	}
	return !isNil(v.ref)
}

// Number returns v if it is a number.
func (v Value) Number() (float64, bool) { return v.num, v.ref == nil }

// Text returns v if it is a string.
func (v Value) Text() (string, bool) {
	s, ok := v.ref.(lua.LString)
	return string(s), ok
}

// Table returns v if it is a table, and otherwise nil.
func (v Value) Table() *Table {
	t, _ := v.ref.(*lua.LTable)
	return (*Table)(unsafe.Pointer(t))
}

// Ref returns the gopher-lua value, or nil for a number.
func (v Value) Ref() lua.LValue { return v.ref }

// Type is the Lua type of v.
func (v Value) Type() lua.LValueType {
	if v.ref == nil {
		return lua.LTNumber
	}
	return v.ref.Type()
}

// AsNumber converts as arithmetic does: a string may hold a numeral.
func (v Value) AsNumber() (float64, bool) {
	if s, ok := v.Text(); ok {
		return syntax.ParseNumber(s)
	}
	return v.Number()
}

// AsText converts as concatenation does: a number becomes its numeral.
func (v Value) AsText() (string, bool) {
	if v.ref == nil {
		var buffer [32]byte
		return string(syntax.AppendNumber(buffer[:0], v.num)), true
	}
	return v.Text()
}

// RawEqual is == without metamethods.
func RawEqual(a, b Value) bool {
	if a.ref == nil || b.ref == nil {
		return a.ref == nil && b.ref == nil && a.num == b.num
	}
	if s, ok := a.ref.(lua.LString); ok {
		other, ok := b.ref.(lua.LString)
		return ok && s == other
	}
	return a.ref == b.ref
}

// internalValue lets the executor's own markers sit where a Lua value can.
type internalValue struct{}

func (internalValue) String() string       { return "internal value" }
func (internalValue) Type() lua.LValueType { return lua.LTUserData }

// several stands for a call's results when there is not exactly one. They are
// in Runtime.results until the next call.
type several struct{ internalValue }

var severalResults = Value{ref: several{}}

func (v Value) isSeveral() bool {
	_, ok := v.ref.(several)
	return ok
}

// cell holds a local that is both captured and assigned.
type cell struct {
	internalValue
	value Value
	// region is the scratch region in which it was made.
	region uint64
}

func (v Value) cell() *cell {
	c, _ := v.ref.(*cell)
	return c
}
