package search

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// goldenRatio is a multiplier that spreads bits well.
const goldenRatio = 0x9E3779B97F4A7C15

// none stands for no id.
const none = ^uint32(0)

// smallIndex is a number of slots that fits in a processor's cache.
const smallIndex = 1 << 16

// store keeps each state once, under a dense id in order of arrival. Everything
// else known about a state sits in flat columns under that id.
//
// The index is an open-addressed table whose slots hold 32 bits of hash above
// id+1. The hash only filters: identity is decided on the whole state.
type store[S comparable] struct {
	seed maphash.Seed
	// isText and isWord pick a faster way for states of those layouts.
	isText, isWord bool
	// shared, once set, lets other goroutines read the index.
	shared atomic.Pointer[[]uint64]
	// They read only the fields above, which this keeps out of the cache lines that every new state writes.
	_ [64]byte

	isShared bool
	slots    []uint64
	length   uint32
	values   column[S]
	texts    textArena
	// touched only keeps the reads in touch from being optimised away.
	touched uint64
	// reserve is told before the index takes this many more bytes, and may refuse.
	reserve func(bytes int64) bool
}

func newStore[S comparable](reserve func(bytes int64) bool) *store[S] {
	t := reflect.TypeFor[S]()
	return &store[S]{seed: maphash.MakeSeed(), slots: make([]uint64, 128), isText: isText(t), isWord: t.Size() == 8 && isIntegers(t), reserve: reserve}
}

// isIntegers reports whether a type is whole numbers with no gaps, and so is compared by its bits.
func isIntegers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isIntegers(t.Elem())
	case reflect.Struct:
		var size uintptr
		for field := range t.Fields() {
			if field.Name != "_" && isIntegers(field.Type) {
				size += field.Type.Size()
			}
		}
		return size == t.Size()
	default:
		return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr
	}
}

// isText reports whether a type is laid out, and compared, as a string.
func isText(t reflect.Type) bool {
	if t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Name != "_" {
		t = t.Field(0).Type
	}
	return t.Kind() == reflect.String
}

func asText[S comparable](state *S) *string { return (*string)(unsafe.Pointer(state)) }

func (s *store[S]) at(id uint32) (state S) {
	if s.isText {
		*asText(&state) = s.texts.at(id)
		return state
	}
	return *s.values.at(id)
}

func (s *store[S]) hash(state S) uint32 {
	if s.isText {
		return uint32(maphash.String(s.seed, *asText(&state)))
	}
	if s.isWord {
		high, low := bits.Mul64(binary.NativeEndian.Uint64((*[8]byte)(unsafe.Pointer(&state))[:])^goldenRatio>>1, goldenRatio)
		mixed := high ^ low
		return uint32(mixed ^ mixed>>32)
	}
	return uint32(maphash.Comparable(s.seed, state))
}

// probe returns the id of state, or none and the free slot where it belongs.
func (s *store[S]) probe(state S, hash uint32) (id, slot uint32) {
	mask := uint32(len(s.slots) - 1)
	for slot = hash & mask; s.slots[slot] != 0; slot = (slot + 1) & mask {
		entry := s.slots[slot]
		if id = uint32(entry) - 1; uint32(entry>>32) != hash {
			continue
		}
		if (s.isText && s.texts.at(id) == *asText(&state)) || (!s.isText && *s.values.at(id) == state) {
			return id, slot
		}
	}
	return none, slot
}

func (s *store[S]) find(state S) uint32 {
	id, _ := s.probe(state, s.hash(state))
	return id
}

// touch starts a slot on its way into the cache.
func (s *store[S]) touch(hash uint32) { s.touched += s.slots[hash&uint32(len(s.slots)-1)] }

func (s *store[S]) intern(state S) (id uint32, isNew bool) {
	return s.internHashed(state, s.hash(state))
}

func (s *store[S]) internHashed(state S, hash uint32) (id uint32, isNew bool) {
	id, slot := s.probe(state, hash)
	if id != none {
		return id, false
	}
	if s.isText {
		s.texts.push(*asText(&state))
	} else {
		s.values.push(state)
	}
	s.length++
	if s.isShared {
		atomic.StoreUint64(&s.slots[slot], uint64(hash)<<32|uint64(s.length))
	} else {
		s.slots[slot] = uint64(hash)<<32 | uint64(s.length)
	}
	// A small index is kept emptier, where speed costs no memory worth counting.
	if size := len(s.slots); int(s.length) > size/4*3 || (size <= smallIndex && int(s.length) > size/4) {
		s.grow()
	}
	return s.length - 1, true
}

// grow doubles the index. After a refusal the search is ending, and the free
// quarter of the index serves until it does.
func (s *store[S]) grow() {
	const worthAsking, slotsOfHugePages = 1 << 16, 1 << 19
	if len(s.slots) >= worthAsking && !s.reserve(int64(len(s.slots))*16) && int(s.length) < len(s.slots)-1 {
		return
	}
	old := s.slots
	s.slots = make([]uint64, 2*len(old))
	if len(s.slots) >= slotsOfHugePages {
		adviseHugePages(s.slots)
	}
	mask := uint32(len(s.slots) - 1)
	for _, entry := range old {
		if entry != 0 {
			slot := uint32(entry>>32) & mask
			for s.slots[slot] != 0 {
				slot = (slot + 1) & mask
			}
			s.slots[slot] = entry
		}
	}
	if s.isShared {
		s.shareIndex()
	}
}

// shareIndex must precede mayHold.
func (s *store[S]) shareIndex() {
	s.isShared = true
	s.shared.Store(new(s.slots))
}

// mayHold reports whether some state has a hash. Any goroutine may ask.
func (s *store[S]) mayHold(hash uint32) bool {
	slots := *s.shared.Load()
	for slot := hash; ; slot++ {
		entry := atomic.LoadUint64(&slots[slot&uint32(len(slots)-1)])
		if entry == 0 || uint32(entry>>32) == hash {
			return entry != 0
		}
	}
}

const (
	blockSize = 1 << 16
	// wholeBlock is the length recorded for a text too long to share a block.
	wholeBlock = blockSize - 1
)

// textArena holds strings end to end in blocks that are never rewritten.
type textArena struct {
	blocks [][]byte
	spans  column[span]
}

type span struct {
	block          uint32
	offset, length uint16
}

func (a *textArena) push(text string) {
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+len(text) >= min(cap(a.blocks[last]), wholeBlock) {
		size := blockSize >> max(0, 7-len(a.blocks))
		a.blocks = append(a.blocks, make([]byte, 0, max(size, len(text))))
		last++
	}
	a.spans.push(span{uint32(last), uint16(len(a.blocks[last])), uint16(min(len(text), wholeBlock))})
	a.blocks[last] = append(a.blocks[last], text...)
}

func (a *textArena) at(id uint32) string {
	span := *a.spans.at(id)
	text := a.blocks[span.block][span.offset:]
	if span.length != wholeBlock {
		text = text[:span.length]
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
