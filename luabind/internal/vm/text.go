package vm

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// A string of up to maxShortText bytes is always short: its length is the tag, and its bytes are the rest of the
// bits, the first lowest and the unused ones zero. So two short strings are equal exactly when their bits are.
// A longer string points at bytes that never change, and has its length above the tag.
const maxShortText = 7

func shortText(bytes uint64, length int) Value {
	return Value{unsafe.Pointer(&marks[markShortText]), bytes<<8 | uint64(length)}
}

// Char makes a string of one byte.
func Char(c byte) Value { return shortText(uint64(c), 1) }

// Text makes a Lua string.
func Text(s string) Value {
	if len(s) > maxShortText {
		return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(len(s))<<8 | tagLongText}
	}
	return shortText(wordOf(s), len(s))
}

// TextOf makes a Lua string of a copy of some bytes.
func TextOf(bytes []byte) Value {
	if len(bytes) > maxShortText {
		return Text(string(bytes))
	}
	return shortText(wordOf(bytes), len(bytes))
}

// wordOf reads up to eight bytes, in pieces that may overlap.
func wordOf[T string | []byte](s T) uint64 {
	switch n := len(s); {
	case n >= 4:
		first := uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
		s = s[n-4:]
		last := uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
		return uint64(first) | uint64(last)<<(8*(n-4)&63)
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	return 0
}

// IsText reports whether v is a string.
func (v Value) IsText() bool { return v.pointer != nil && uint8(v.bits) <= tagLongText }

func (v Value) isLongText() bool { return uint8(v.bits) == tagLongText && v.pointer != nil }

func (v Value) longText() string { return unsafe.String((*byte)(v.pointer), v.bits>>8) }

// TextLen is the length of a value that is a string.
func (v Value) TextLen() int {
	if uint8(v.bits) == tagLongText {
		return int(v.bits >> 8)
	}
	return int(uint8(v.bits))
}

// ByteAt is a byte of a value that is a string, counted from 0.
func (v Value) ByteAt(i int) byte {
	if uint8(v.bits) == tagLongText {
		return v.longText()[i]
	}
	return byte(v.bits >> (8 * (i + 1) & 63))
}

// Slice is v[from:to] of a value that is a string.
func (v Value) Slice(from, to int) Value {
	if uint8(v.bits) == tagLongText {
		return Text(v.longText()[from:to])
	}
	length := to - from
	return shortText(v.bits>>8>>(8*from&63)&(1<<(8*length&63)-1), length)
}

// TextBuffer is room in which to read a short string.
type TextBuffer [8]byte

// Peek reads a value that is a string without allocating. The result lasts only until the buffer is used again.
func (v Value) Peek(buffer *TextBuffer) string {
	if uint8(v.bits) == tagLongText {
		return v.longText()
	}
	binary.LittleEndian.PutUint64(buffer[:], v.bits>>8)
	return unsafe.String(&buffer[0], v.bits&maxShortText)
}

// Text returns v if it is a string. A short one is copied out; Peek is for the hot paths.
func (v Value) Text() (string, bool) {
	if !v.IsText() {
		return "", false
	}
	if v.isLongText() {
		return v.longText(), true
	}
	var buffer TextBuffer
	binary.LittleEndian.PutUint64(buffer[:], v.bits>>8)
	return string(buffer[:v.TextLen()]), true
}

// AppendText appends a value that is a string.
func (v Value) AppendText(out []byte) []byte {
	if uint8(v.bits) == tagLongText {
		return append(out, v.longText()...)
	}
	return binary.LittleEndian.AppendUint64(out, v.bits>>8)[:len(out)+int(v.bits&maxShortText)]
}

// A set points at bytes of its own, at least one, so that it has an identity as any userdata does. Above the
// tag are 24 bits of length, and then the low half of the owner of the region that made it.
const setBlockSize = 512

// NewSet makes a set of a copy of its bits, which must not end in a zero byte.
func NewSet[T string | []byte](rt *Runtime, bits T) Value {
	size := max(len(bits), 1)
	if len(rt.setBlock) < size {
		rt.setBlock = make([]byte, max(size, setBlockSize))
		rt.charge(len(rt.setBlock))
	}
	own := rt.setBlock[:size]
	rt.setBlock = rt.setBlock[size:]
	copy(own, bits)
	return Value{unsafe.Pointer(&own[0]), rt.owner<<32 | uint64(len(bits))<<8 | tagSet}
}

func (v Value) isSet() bool { return uint8(v.bits) == tagSet && v.pointer != nil }

// Set returns the bits of v if it is a set.
func (v Value) Set() (bits string, ok bool) {
	if !v.isSet() {
		return "", false
	}
	return unsafe.String((*byte)(v.pointer), uint32(v.bits)>>8), true
}

func (v Value) setOwner() uint32 { return uint32(v.bits >> 32) }

// CompareNames orders two values that are strings by length, and then by their bytes.
func CompareNames(a, b Value) int {
	if a.isLongText() && b.isLongText() {
		return cmp.Or(cmp.Compare(a.bits, b.bits), strings.Compare(a.longText(), b.longText()))
	}
	return cmp.Compare(bits.ReverseBytes64(a.bits), bits.ReverseBytes64(b.bits))
}
