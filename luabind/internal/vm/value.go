// Package vm runs Lua 5.1 as steps compiled from the typed form of package
// form, over values and tables of its own. docs/executor.md has the design.
//
// Lua errors travel as panics of *Error. Every entry from outside goes through
// Runtime.Protect, and all other functions here may raise them.
package vm

import (
	"math"
	"unsafe"
)

// Value is any Lua value, in two words. The zero Value is the number 0, not nil.
//
// Invariants, on which the unsafe conversions here and in text.go rest:
//   - If pointer is nil, bits is a float64. Otherwise the low byte of bits is a tag.
//   - pointer is to an object of the type that the tag names, or for a value with no object, to one of marks.
//   - Only these two files put a pointer and a tag together.
type Value struct {
	pointer unsafe.Pointer
	bits    uint64
}

// The tags below tagLongText are the lengths of short strings.
const (
	tagLongText = iota + 8
	tagSet
)

// Each of these tags is all of a value's bits. They are those of NaNs that no arithmetic makes and HostNumber lets
// nobody bring in, so one comparison tells such a value from any other.
const (
	tagNil = iota + tagSet + 1 + ^uint64(tagMask)
	tagBool
	tagTable
	tagFunction
	tagUserdata
	tagCoroutine
	tagCell
	tagMarker
	tagSeveral
)

const tagMask = 0xFF

// Each mark is only an address. The two that are not true come first.
const (
	markNil = iota
	markFalse
	markTrue
	markShortText
	// markSeveral stands for a call's results when there is not exactly one. They are in Runtime.results.
	markSeveral
	// markItems and markEntries stand for the iterators of ipairs and pairs, in the state of a loop.
	markItems
	markEntries
	markDeclined
	// markGone holds the place of a key that has moved to a table's items.
	markGone
	markCount
)

var marks [markCount]byte

func marker(mark int) Value { return Value{unsafe.Pointer(&marks[mark]), tagMarker} }

func (v Value) is(mark int) bool { return v.pointer == unsafe.Pointer(&marks[mark]) }

// several is how a call gives other than one result.
var several = Value{unsafe.Pointer(&marks[markSeveral]), tagSeveral}

func (v Value) isSeveral() bool { return v.bits == tagSeveral }

// Nil, True and False are the Lua constants.
var (
	Nil   = Value{unsafe.Pointer(&marks[markNil]), tagNil}
	True  = Bool(true)
	False = Bool(false)
)

// Declined is how a Quick function asks for its builtin to be called in full.
var Declined = marker(markDeclined)

// Number makes a Lua number.
func Number(n float64) Value { return Value{bits: math.Float64bits(n)} }

// HostNumber is Number for one from Go code outside this module.
func HostNumber(n float64) Value {
	if math.IsNaN(n) {
		n = math.Copysign(math.NaN(), n)
	}
	return Number(n)
}

// Int makes a Lua number.
func Int(n int) Value { return Number(float64(n)) }

// Bool makes a Lua boolean.
func Bool(b bool) Value {
	offset := 0
	if b {
		offset = 1
	}
	return Value{unsafe.Add(unsafe.Pointer(&marks[markFalse]), offset), tagBool}
}

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.bits == tagNil }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool { return uintptr(v.pointer)-uintptr(unsafe.Pointer(&marks)) > markFalse }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v.pointer == nil }

func (v Value) float() float64 { return math.Float64frombits(v.bits) }

// Number returns v if it is a number.
func (v Value) Number() (float64, bool) {
	if v.pointer != nil {
		return 0, false
	}
	return v.float(), true
}

// Int returns v if it is a whole number that an int holds.
func (v Value) Int() (int, bool) {
	n := math.Float64frombits(v.bits)
	return int(n), v.pointer == nil && float64(int(n)) == n
}

// position is v - 1 if v is a whole number from 1 to 2^32, and otherwise past the end of any list. The low byte of such
// a number is 0, as that of no tag is but the empty string's, whose bits are those of 0.
func (v Value) position() uint {
	i := int(v.float())
	if Int(i).bits != v.bits {
		return math.MaxUint
	}
	return uint(i - 1)
}

func (v Value) isTable() bool { return v.bits == tagTable }

// table is for a value that isTable.
func (v Value) table() *Table { return (*Table)(v.pointer) }

// objectOf is nil unless v has the tag.
func objectOf[T any](v Value, tag uint64) *T {
	if v.bits != tag {
		return nil
	}
	return (*T)(v.pointer)
}

// Table returns v if it is a table, and otherwise nil.
func (v Value) Table() *Table {
	if v.bits != tagTable {
		return nil
	}
	return (*Table)(v.pointer)
}

// Function returns v if it is a function, and otherwise nil.
func (v Value) Function() *Function {
	if v.bits != tagFunction {
		return nil
	}
	return (*Function)(v.pointer)
}

// Userdata returns v if it is a userdata other than a set, and otherwise nil.
func (v Value) Userdata() *Userdata { return objectOf[Userdata](v, tagUserdata) }

// Coroutine returns v if it is a coroutine, and otherwise nil.
func (v Value) Coroutine() *Coroutine { return objectOf[Coroutine](v, tagCoroutine) }

func (v Value) cell() *cell { return objectOf[cell](v, tagCell) }

// Value makes a Lua value of the table.
func (t *Table) Value() Value { return Value{unsafe.Pointer(t), tagTable} }

// Value makes a Lua value of the function.
func (fn *Function) Value() Value { return Value{unsafe.Pointer(fn), tagFunction} }

// Value makes a Lua value of the userdata.
func (u *Userdata) Value() Value { return Value{unsafe.Pointer(u), tagUserdata} }

// Value makes a Lua value of the coroutine.
func (c *Coroutine) Value() Value { return Value{unsafe.Pointer(c), tagCoroutine} }

func (c *cell) holder() Value { return Value{unsafe.Pointer(c), tagCell} }

// IsSimple reports whether v is nil, a boolean or a short string, and so equal only to its very own two words.
func (v Value) IsSimple() bool {
	return uintptr(v.pointer)-uintptr(unsafe.Pointer(&marks)) <= markShortText
}
