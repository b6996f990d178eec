package vm

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Type is one of Lua's types.
type Type uint8

// A set is of TypeUserdata.
const (
	TypeNil Type = iota
	TypeBool
	TypeNumber
	TypeString
	TypeFunction
	TypeUserdata
	TypeThread
	TypeTable
	TypeCount
)

func (t Type) String() string {
	return [...]string{"nil", "boolean", "number", "string", "function", "userdata", "thread", "table"}[t]
}

var typeTexts = func() (texts [TypeCount]Value) {
	for t := range TypeCount {
		texts[t] = Text(t.String())
	}
	return texts
}()

// Text is the type's name as a Lua string.
func (t Type) Text() Value { return typeTexts[t] }

var typeOfTag = [tagMask + 1]Type{
	TypeString, TypeString, TypeString, TypeString, TypeString, TypeString, TypeString, TypeString,
	tagLongText: TypeString, tagSet: TypeUserdata, tagNil & tagMask: TypeNil, tagBool & tagMask: TypeBool,
	tagTable & tagMask: TypeTable, tagFunction & tagMask: TypeFunction, tagUserdata & tagMask: TypeUserdata,
	tagCoroutine & tagMask: TypeThread,
	tagCell & tagMask:      TypeUserdata, tagMarker & tagMask: TypeUserdata, tagSeveral & tagMask: TypeUserdata,
}

// Type is the Lua type of v.
func (v Value) Type() Type {
	if v.IsNumber() {
		return TypeNumber
	}
	return typeOfTag[uint8(v.bits)]
}

// Userdata is a Go value in Lua. Set its metatable with Runtime.SetMetatableOf.
type Userdata struct {
	header
	Payload   Payload
	metatable *Table
}

// Payload is what a userdata holds. It may be nil.
type Payload interface {
	// TypeName is what an error calls it.
	TypeName() string
}

// cell holds a local that is both captured and assigned.
type cell struct {
	header
	value Value
}

// AsNumber converts as arithmetic does: a string may hold a numeral.
func (v Value) AsNumber() (float64, bool) {
	if !v.IsText() {
		return v.Number()
	}
	if v.TextLen() == 1 && v.ByteAt(0)-'0' <= 9 {
		return float64(v.ByteAt(0) - '0'), true
	}
	text, _ := v.Text()
	return syntax.ParseNumber(text)
}

// AsText converts as concatenation does: a number becomes its numeral.
func (v Value) AsText() (string, bool) {
	if v.IsNumber() {
		var buffer [32]byte
		return string(syntax.AppendNumber(buffer[:0], v.float())), true
	}
	return v.Text()
}

// String is tostring without metamethods.
func (v Value) String() string {
	text, ok := v.AsText()
	switch {
	case ok:
		return text
	case v.IsNil():
		return "nil"
	case v.Type() == TypeBool:
		return fmt.Sprint(v.Truthy())
	}
	return fmt.Sprintf("%s: %#x", v.Type(), v.Address())
}

// RawEqual is == without metamethods.
func RawEqual(a, b Value) bool {
	if a.IsNumber() {
		return b.IsNumber() && a.float() == b.float()
	}
	return sameKey(a, b)
}

// sameKey is RawEqual, but that numbers compare by their bits.
func sameKey(a, b Value) bool {
	return a.bits == b.bits && (a.pointer == b.pointer || sameLongText(a, b))
}

func sameLongText(a, b Value) bool {
	return a.isLongText() && b.pointer != nil && a.longText() == b.longText()
}
