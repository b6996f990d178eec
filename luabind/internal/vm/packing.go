package vm

import "math"

// This file has what package packed needs to read and make values and tables without a call.

// byteBits are the bits of the numbers 0 to 255.
var byteBits = func() (bits [256]uint64) {
	for n := range bits {
		bits[n] = math.Float64bits(float64(n))
	}
	return bits
}()

// Natural returns v if it is a whole number from 0 to 2^32 - 1, and not -0.
func (v Value) Natural() (uint64, bool) {
	n := uint64(uint32(int64(v.float())))
	return n, math.Float64bits(float64(int64(n))) == v.bits && v.pointer == nil
}

// OfByte makes a Lua number.
func OfByte(n byte) Value { return Value{bits: byteBits[n]} }

// TextWord returns a short string as its length and then its bytes, from the lowest byte of the word up.
func (v Value) TextWord() (word uint64, isShortText bool) { return v.bits, v.is(markShortText) }

// Words folds the two words of a value into one.
func (v Value) Words() uint64 { return v.bits ^ v.bits>>32 ^ uint64(v.Address()) }

// MaxWordText is the length of the longest string that has a TextWord.
const MaxWordText = maxShortText

// TextOfWord makes a string of the lowest bytes of a word, at most MaxWordText of them.
func TextOfWord(word uint64, length int) Value { return shortText(word&(1<<(8*length&63)-1), length) }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return v.is(markTrue) || v.is(markFalse) }

// IsPlainData is true of nil, booleans, short strings, and numbers other than NaN.
func (v Value) IsPlainData() bool {
	if v.pointer == nil {
		return !math.IsNaN(v.float())
	}
	return v.IsSimple()
}

// HasOwnContents is true of a table that is not foreign, and whose metatable, if any, the running region did not make.
func (rt *Runtime) HasOwnContents(t *Table) bool {
	return t.metatable == nil || (t.metatable != foreignMark && t.metatable.owner != rt.owner)
}

// Contents are Items, Fields and Metatable, for a table that is not foreign. A foreign one has no items here.
func (t *Table) Contents() (items, fields []Value, metatable *Table) {
	return t.items, t.fields, t.metatable
}

// NewLike is NewRecord with the length, keys and metatable of a table that is not foreign.
func (rt *Runtime) NewLike(t *Table) *Table {
	like := rt.pooled(len(t.items), len(t.fields))
	if like == nil {
		like = rt.freshRecord(len(t.items), t.shape)
	}
	like.shape = t.shape.share()
	like.metatable = t.metatable
	return like
}
