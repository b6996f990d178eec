package store

import (
	"encoding/binary"
	"unsafe"
)

const (
	blockSize = 1 << 16
	// wholeBlock is the length recorded for a text too long to share a block.
	wholeBlock = blockSize - 1
)

// textArena holds strings end to end in blocks that are never rewritten.
type textArena struct {
	blocks [][]byte
	spans  Column[span]
}

// span says where a text is: two bytes of offset, two of length, three of block, and inBlock. A text that fits is in
// the span itself, with its length last, which saves its bytes and a cache miss.
type span [8]byte

const (
	mostInSpan = len(span{}) - 1
	inBlock    = 0xFF
)

func (a *textArena) Push(text string) {
	at := a.spans.At(a.spans.Push(span{}))
	if len(text) <= mostInSpan {
		copy(at[:], text)
		at[mostInSpan] = byte(len(text))
		return
	}
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+len(text) >= min(cap(a.blocks[last]), wholeBlock) {
		size := blockSize >> max(0, 7-len(a.blocks))
		a.blocks = append(a.blocks, make([]byte, 0, max(size, len(text))))
		last++
	}
	offset, length := uint64(len(a.blocks[last])), uint64(min(len(text), wholeBlock))
	binary.LittleEndian.PutUint64(at[:], offset|length<<16|uint64(last)<<32|inBlock<<56)
	a.blocks[last] = append(a.blocks[last], text...)
}

func (a *textArena) At(id uint32) string {
	at := a.spans.At(id)
	if at[mostInSpan] != inBlock {
		return unsafe.String(&at[0], at[mostInSpan])
	}
	word := binary.LittleEndian.Uint64(at[:])
	block, offset, length := a.blocks[word<<8>>40], uint16(word), uint16(word>>16)
	if length == wholeBlock {
		return unsafe.String(&block[0], len(block))
	}
	return unsafe.String(&block[offset], length)
}
