package packed

import (
	"encoding/binary"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Most of a state is plain values: small numbers, short strings and booleans. The loops here pack and unpack runs of
// them. They make no calls, so that their variables stay in registers, and stop at whatever needs one.

const wordBytes = 8

// smallNumber reports whether a value is a number that is its own tag.
func smallNumber(v vm.Value) (byte, bool) {
	n, isByte := v.Byte()
	return n, isByte && n < tagShortText
}

// wordSize is how many bytes a string takes when packed, given its TextWord.
func wordSize(word uint64) int { return 1 + int(word&vm.MaxWordText) }

// appendWord appends a string that is given as its TextWord.
func appendWord(out []byte, word uint64) []byte {
	return binary.LittleEndian.AppendUint64(out, word+tagShortText)[:len(out)+wordSize(word)]
}

// boolTag is the tag of a value that is a boolean.
func boolTag(v vm.Value) byte {
	if v.Truthy() {
		return tagTrue
	}
	return tagFalse
}

// appendPlain appends values up to the first that is not plain, or until out is nearly full, and counts them.
func appendPlain(out []byte, values []vm.Value) ([]byte, int) {
	room, end := out[:cap(out)], len(out)
	for i, v := range values {
		small, isSmall := smallNumber(v)
		if isSmall && uint(end) < uint(len(room)) {
			room[end] = small
			end++
			continue
		}
		word, isShortText := v.TextWord()
		switch {
		case end+wordBytes > len(room):
			return room[:end], i
		case isShortText:
			binary.LittleEndian.PutUint64(room[end:end+wordBytes], word+tagShortText)
			end += wordSize(word)
		case v.IsBool():
			room[end] = boolTag(v)
			end++
		default:
			return room[:end], i
		}
	}
	return room[:end], len(values)
}

// appendPlainAt is appendPlain for the values at some positions.
func appendPlainAt(out []byte, values []vm.Value, positions []int) ([]byte, int) {
	room, end := out[:cap(out)], len(out)
	for i, position := range positions {
		v := values[position]
		small, isSmall := smallNumber(v)
		if isSmall && uint(end) < uint(len(room)) {
			room[end] = small
			end++
			continue
		}
		word, isShortText := v.TextWord()
		switch {
		case end+wordBytes > len(room):
			return room[:end], i
		case isShortText:
			binary.LittleEndian.PutUint64(room[end:end+wordBytes], word+tagShortText)
			end += wordSize(word)
		case v.IsBool():
			room[end] = boolTag(v)
			end++
		default:
			return room[:end], i
		}
	}
	return room[:end], len(positions)
}

// plain reads values up to the first that is not plain, or is a string too near the end for one load, and counts them.
func (r *reader) plain(values []vm.Value) int {
	data, at := r.data, r.at
	for i := range values {
		tag := data[at]
		switch {
		case tag < tagShortText:
			values[i] = vm.OfByte(tag)
		case tag <= tagShortText+vm.MaxWordText && at+wordBytes <= len(data):
			length := int(tag - tagShortText)
			values[i] = vm.TextOfWord(binary.LittleEndian.Uint64([]byte(data[at:at+wordBytes]))>>8, length)
			at += length
		case tag == tagFalse || tag == tagTrue:
			values[i] = vm.Bool(tag == tagTrue)
		default:
			r.at = at
			return i
		}
		at++
	}
	r.at = at
	return len(values)
}
