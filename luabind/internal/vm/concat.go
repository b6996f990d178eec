package vm

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// concatenation compiles a whole chain of .. into one join.
func (c *compiler) concatenation(to place, n *form.Node) {
	c.emitFor(n, &step{to: to, list: c.list(n.Args), general: joinParts})
}

func joinParts(f *Frame, s *step) *step {
	parts := s.list.gather(f)
	joined := f.JoinFew(parts, shortText(0, 0))
	if !joined.is(markDeclined) {
		return s.give(f, joined)
	}
	joined, ok := f.Join(parts, "")
	if !ok {
		joined = f.concatenateInPairs(s, parts)
	}
	return s.give(f, joined)
}

// Join concatenates strings and numbers. It reports false on any other value.
func (rt *Runtime) Join(parts []Value, separator string) (Value, bool) {
	const longestNumeral, longestInBuffer = 24, 1 << 12
	size := len(separator) * len(parts)
	for _, part := range parts {
		switch {
		case part.IsNumber():
			size += longestNumeral
		case part.IsText():
			size += part.TextLen()
		default:
			return Nil, false
		}
	}
	switch {
	case size <= maxShortText && separator == "":
		return joinShort(parts), true
	case size > longestInBuffer:
		return rt.joinLong(parts, separator, size), true
	}
	buffer := rt.text[:0]
	for i, part := range parts {
		if i > 0 && separator != "" {
			buffer = append(buffer, separator...)
		}
		if part.IsNumber() {
			buffer = syntax.AppendNumber(buffer, part.float())
		} else {
			buffer = part.AppendText(buffer)
		}
	}
	rt.text = buffer
	rt.charge(len(buffer))
	return rt.MadeTextOf(buffer), true
}

func joinShort(parts []Value) Value {
	var bytes uint64
	length := 0
	for _, part := range parts {
		bytes |= part.bits >> 8 << (8 * length & 63)
		length += part.TextLen()
	}
	return shortText(bytes, length)
}

func (rt *Runtime) joinLong(parts []Value, separator string, size int) Value {
	rt.ReserveString(size)
	var long strings.Builder
	long.Grow(size)
	for i, part := range parts {
		if i > 0 {
			long.WriteString(separator)
		}
		text, _ := part.AsText()
		long.WriteString(text)
	}
	return rt.MadeText(long.String())
}

// concatenateInPairs goes from the right, as metamethods expect.
func (f *Frame) concatenateInPairs(s *step, parts []Value) Value {
	last := len(parts) - 1
	right, rightName := parts[last], s.nameOf(last)
	for i := last - 1; i >= 0; i-- {
		left := parts[i]
		joined, ok := f.Join([]Value{left, right}, "")
		if !ok {
			handler := f.binaryMetamethod(left, right, Text("__concat"))
			if _, leftIsFine := left.AsText(); handler.IsNil() && leftIsFine {
				f.failOperand("concatenate", right, rightName)
			} else if handler.IsNil() {
				f.failOperand("concatenate", left, s.nameOf(i))
			}
			joined = f.CallOne(handler, left, right)
		}
		right, rightName = joined, ""
	}
	return right
}
