package store

import "unsafe"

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

type span struct {
	block          uint32
	offset, length uint16
}

func (a *textArena) Push(text string) {
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+len(text) >= min(cap(a.blocks[last]), wholeBlock) {
		size := blockSize >> max(0, 7-len(a.blocks))
		a.blocks = append(a.blocks, make([]byte, 0, max(size, len(text))))
		last++
	}
	a.spans.Push(span{uint32(last), uint16(len(a.blocks[last])), uint16(min(len(text), wholeBlock))})
	a.blocks[last] = append(a.blocks[last], text...)
}

func (a *textArena) At(id uint32) string {
	span := *a.spans.At(id)
	text := a.blocks[span.block][span.offset:]
	if span.length != wholeBlock {
		text = text[:span.length]
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
