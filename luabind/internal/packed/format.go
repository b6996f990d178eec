// Package packed stores a Lua state or action as a short string. Two values are
// equal exactly when their strings are, in any runtime of the process.
//
// A value is a tag byte and what the tag calls for. A table holds its items, up
// to the first nil, and then its other entries in the order of their keys.
// If those keys are all names, the id of their layout stands for them.
// The strings live only in memory, so the format may change freely.
package packed

import (
	"encoding/binary"
	"math"
)

const (
	// MaxDepth is how deeply tables may nest, and MaxSize the most bytes in a value.
	MaxDepth = 200
	MaxSize  = 16 << 20
)

// Tags below tagShortText are the whole numbers themselves.
const (
	tagShortText = 0xC0 // plus the length
	shortTexts   = 32
)

const (
	tagFalse = tagShortText + shortTexts + iota
	tagTrue
	tagWhole    // varint
	tagNegative // varint of the magnitude
	tagFloat    // eight bytes
	tagText     // varint length, bytes
	tagSet      // varint length, bits
	tagList     // varint count, items
	tagTable    // varint count, items, varint count, keys and values
	tagRecord   // varint count, items, varint id of a layout, values
)

func appendNumber(out []byte, n float64) []byte {
	const exactlyWhole = 1 << 53
	switch whole := int64(n); {
	case float64(whole) != n || math.Abs(n) > exactlyWhole:
		return binary.BigEndian.AppendUint64(append(out, tagFloat), math.Float64bits(n))
	case whole < 0:
		return binary.AppendUvarint(append(out, tagNegative), uint64(-whole))
	case whole < tagShortText:
		return append(out, byte(whole))
	default:
		return binary.AppendUvarint(append(out, tagWhole), uint64(whole))
	}
}

func appendCount(out []byte, tag byte, count int) []byte {
	if count < 0x80 {
		return append(out, tag, byte(count))
	}
	return binary.AppendUvarint(append(out, tag), uint64(count))
}

func appendText(out []byte, text string) []byte {
	if len(text) < shortTexts {
		return append(append(out, tagShortText+byte(len(text))), text...)
	}
	return append(appendCount(out, tagText, len(text)), text...)
}

func appendBool(out []byte, b bool) []byte {
	if b {
		return append(out, tagTrue)
	}
	return append(out, tagFalse)
}

// reader walks a string that this package made.
type reader struct {
	data string
	at   int
}

func (r *reader) tag() byte {
	r.at++
	return r.data[r.at-1]
}

func (r *reader) count() (n int) {
	for shift := 0; ; shift += 7 {
		b := r.tag()
		if n |= int(b&0x7F) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) bytes(n int) string {
	r.at += n
	return r.data[r.at-n : r.at]
}

func isText(tag byte) bool { return (tag >= tagShortText && tag < tagFalse) || tag == tagText }

func isNumber(tag byte) bool { return tag < tagShortText || (tag >= tagWhole && tag <= tagFloat) }

// text reads what follows the tag of a text or a set.
func (r *reader) text(tag byte) string {
	if tag < tagFalse {
		return r.bytes(int(tag - tagShortText))
	}
	return r.bytes(r.count())
}

func (r *reader) number(tag byte) float64 {
	switch tag {
	case tagWhole:
		return float64(r.count())
	case tagNegative:
		return -float64(r.count())
	case tagFloat:
		return math.Float64frombits(binary.BigEndian.Uint64([]byte(r.bytes(8))))
	}
	return float64(tag)
}

// value returns the next value, still packed.
func (r *reader) value() string {
	start := r.at
	switch tag := r.tag(); {
	case isNumber(tag):
		r.number(tag)
	case isText(tag) || tag == tagSet:
		r.text(tag)
	case tag >= tagList:
		r.skip(r.count())
		switch tag {
		case tagTable:
			r.skip(2 * r.count())
		case tagRecord:
			r.skip(len(layoutAt(r.count())))
		}
	}
	return r.data[start:r.at]
}

func (r *reader) skip(values int) {
	for range values {
		if r.data[r.at] < tagShortText {
			r.at++
		} else {
			r.value()
		}
	}
}
