package packed

import (
	"encoding/binary"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Most of a state is plain values: small whole numbers, short strings and booleans.

const wordBytes = 8

// smallNumber reports whether a value is a number that is its own tag.
func smallNumber(v vm.Value) (byte, bool) {
	n, isWhole := v.Natural()
	return byte(n), isWhole && n < tagShortText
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

// inOrder are the positions of an ordinary list's items.
var inOrder = func() (positions [longestOrdinary]int) {
	for i := range positions {
		positions[i] = i
	}
	return positions
}()

// appendPlain appends the values at some positions, up to the first that is not plain or until out is nearly full, and
// counts them. It makes no calls, so that its variables stay in registers.
func appendPlain(out []byte, values []vm.Value, positions []int) ([]byte, int) {
	const twoVarintBytes = 1 << 14
	room, end := out[:cap(out)], len(out)
	for i, position := range positions {
		v := values[position]
		n, isWhole := v.Natural()
		if isWhole && n < tagShortText && uint(end) < uint(len(room)) {
			room[end] = byte(n)
			end++
			continue
		}
		word, isShortText := v.TextWord()
		size := wordSize(word)
		switch {
		case end+wordBytes > len(room):
			return room[:end], i
		case isShortText:
			word += tagShortText
		case isWhole && n < twoVarintBytes:
			word, size = tagWhole|(n&0x7F|0x80)<<8|n>>7<<16, 3
		case v.IsBool():
			word, size = uint64(boolTag(v)), 1
		default:
			return room[:end], i
		}
		binary.LittleEndian.PutUint64(room[end:end+wordBytes], word)
		end += size
	}
	return room[:end], len(positions)
}

// readPlain fills in values from the ith up to the first that is not plain. It says how far it got in both.
func readPlain(data string, at int, values []vm.Value, i int) (filled, end int) {
	for ; i < len(values); i++ {
		tag := data[at]
		switch {
		case tag < tagShortText:
			values[i] = vm.OfByte(tag)
		case tag <= tagShortText+vm.MaxWordText:
			length := int(tag - tagShortText)
			values[i] = vm.TextOfWord(wordAt(data, at)>>8, length)
			at += length
		case tag == tagWhole && data[at+2] < 0x80:
			values[i] = vm.Int(int(data[at+1]&0x7F) | int(data[at+2])<<7)
			at += 2
		case tag == tagFalse || tag == tagTrue:
			values[i] = vm.Bool(tag == tagTrue)
		default:
			return i, at
		}
		at++
	}
	return i, at
}

// wordAt reads eight bytes, or as many as there are.
func wordAt(data string, at int) (word uint64) {
	if at+wordBytes <= len(data) {
		return binary.LittleEndian.Uint64([]byte(data[at : at+wordBytes]))
	}
	for i := len(data) - 1; i >= at; i-- {
		word = word<<8 | uint64(data[i])
	}
	return word
}
