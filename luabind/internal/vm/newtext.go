package vm

import (
	"strings"
	"unsafe"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Nearly every string made in a callback is dead when it returns, so small ones are cut from a block, which is one
// allocation for many. No byte of a block is written twice. A string keeps its whole block alive, which a census
// cannot see, so a script with a memory budget gets no blocks.
const (
	textBlockSize = 512
	maxCutText    = textBlockSize / 4
)

type textBlocks struct {
	textBlock *[textBlockSize]byte
	// textLeft is the number of unused bytes, which are at the block's start.
	textLeft int
	// copiesUnlimited marks a clone of a runtime that has no budget. Its own limit only stops a call that runs away.
	copiesUnlimited bool
}

// NewText makes a string of a copy of a few bytes, too few to Reserve, and counts them against the budget.
func (rt *Runtime) NewText(bytes []byte) Value {
	if len(bytes) <= maxShortText {
		return shortText(wordOf(bytes), len(bytes))
	}
	rt.charge(len(bytes))
	return rt.copyText(bytes)
}

// copyText takes more bytes than a short string has.
func (rt *Runtime) copyText(bytes []byte) Value {
	size := len(bytes)
	if size > maxCutText || !rt.InCallback() || (rt.HasMemoryLimit() && !rt.copiesUnlimited) {
		return rt.MadeText(string(bytes))
	}
	if size > rt.textLeft {
		rt.textBlock = new([textBlockSize]byte)
		rt.textLeft = textBlockSize
	}
	rt.textLeft -= size
	own := rt.textBlock[rt.textLeft:]
	copy(own, bytes)
	return Text(unsafe.String(&own[0], size))
}

// detached is a value that keeps no block alive, for a table that will outlast the callback.
func (rt *Runtime) detached(v Value) Value {
	if rt.textBlock == nil || !v.isLongText() || v.TextLen() > maxCutText {
		return v
	}
	return Text(strings.Clone(v.longText()))
}

// JoinFew concatenates strings and numbers with a string between them. It declines any other value, and a result
// that is not small.
func (rt *Runtime) JoinFew(parts []Value, separator Value) Value {
	const most = 1 << 9
	separatorLength := separator.TextLen()
	if len(parts) > most || separatorLength > most {
		return Declined
	}
	out := rt.text[:0]
	for i, part := range parts {
		if i > 0 && separatorLength > 0 {
			out = separator.AppendText(out)
		}
		switch {
		case len(out) > most:
			return Declined
		case part.IsNumber():
			out = syntax.AppendNumber(out, part.float())
		case part.IsText() && part.TextLen() <= most:
			out = part.AppendText(out)
		default:
			return Declined
		}
	}
	rt.text = out
	return rt.NewText(out)
}
