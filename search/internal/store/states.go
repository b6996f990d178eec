// Package store holds what a search keeps: its states, flat columns beside them, a queue and a path.
package store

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

// None stands for no id.
const None = ^uint32(0)

// smallIndex is a number of slots that fits in a processor's cache.
const smallIndex = 1 << 16

// States keeps each state once, under a dense id in order of arrival. Everything
// else known about a state sits in flat columns under that id.
//
// The index is an open-addressed table whose slots hold 32 bits of hash above
// id+1. The hash only filters: identity is decided on the whole state.
type States[S comparable] struct {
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
	values   Column[S]
	texts    textArena
	// reserve is told before the index takes this many more bytes, and may refuse.
	reserve func(bytes int64) bool
}

// NewStates returns an empty store, which asks reserve before its index takes much more memory.
func NewStates[S comparable](reserve func(bytes int64) bool) *States[S] {
	t := reflect.TypeFor[S]()
	return &States[S]{
		seed:    maphash.MakeSeed(),
		slots:   make([]uint64, 128),
		isText:  isText(t),
		isWord:  t.Size() == 8 && isIntegers(t),
		reserve: reserve,
	}
}

// Len is the number of states.
func (s *States[S]) Len() uint32 { return s.length }

// Freeze ends all adding, and lets go of reserve and of whatever that keeps alive.
func (s *States[S]) Freeze() { s.reserve = nil }

// Clear removes every state if the store is small and private enough to be worth using again, and reports whether it
// did. States that it gave out stay valid.
func (s *States[S]) Clear() bool {
	if s.isShared || len(s.slots) > smallIndex {
		return false
	}
	clear(s.slots)
	s.length = 0
	s.values.Clear()
	s.texts = textArena{}
	return true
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

// At is the state with an id.
func (s *States[S]) At(id uint32) (state S) {
	if s.isText {
		*asText(&state) = s.texts.At(id)
		return state
	}
	return *s.values.At(id)
}

// Hash may be called by any goroutine.
func (s *States[S]) Hash(state S) uint32 {
	if s.isText {
		return uint32(maphash.String(s.seed, *asText(&state)))
	}
	if s.isWord {
		word := binary.NativeEndian.Uint64((*[8]byte)(unsafe.Pointer(&state))[:])
		high, low := bits.Mul64(word^goldenRatio>>1, goldenRatio)
		mixed := high ^ low
		return uint32(mixed ^ mixed>>32)
	}
	return uint32(maphash.Comparable(s.seed, state))
}

// probe returns the id of state, or None and the free slot where it belongs.
func (s *States[S]) probe(state S, hash uint32) (id, slot uint32) {
	mask := uint32(len(s.slots) - 1)
	for slot = hash & mask; s.slots[slot] != 0; slot = (slot + 1) & mask {
		entry := s.slots[slot]
		if id = uint32(entry) - 1; uint32(entry>>32) != hash {
			continue
		}
		if (s.isText && s.texts.At(id) == *asText(&state)) || (!s.isText && *s.values.At(id) == state) {
			return id, slot
		}
	}
	return None, slot
}

// Find returns the id of a state, or None.
func (s *States[S]) Find(state S) uint32 {
	id, _ := s.probe(state, s.Hash(state))
	return id
}

// Prefetch starts the slots of some hashes on their way into the cache.
func (s *States[S]) Prefetch(hashes []uint32) { prefetchSlots(s.slots, hashes) }

// PrefetchShared is Prefetch for any goroutine, after Share.
func (s *States[S]) PrefetchShared(hashes []uint32) { prefetchSlots(*s.shared.Load(), hashes) }

func prefetchSlots(slots []uint64, hashes []uint32) {
	mask, last := uint32(len(slots)-1), len(hashes)-1
	for i := 0; i <= last; i += 3 {
		a, b, c := hashes[i], hashes[min(i+1, last)], hashes[min(i+2, last)]
		prefetch(unsafe.Pointer(&slots[a&mask]), unsafe.Pointer(&slots[b&mask]), unsafe.Pointer(&slots[c&mask]))
	}
}

// Intern returns the id of a state, and adds it if it is new.
func (s *States[S]) Intern(state S) (id uint32, isNew bool) {
	return s.InternHashed(state, s.Hash(state))
}

// FindHashed is Find for a state whose hash is known.
func (s *States[S]) FindHashed(state S, hash uint32) uint32 {
	id, _ := s.probe(state, hash)
	return id
}

// InternHashed is Intern for a state whose hash is known.
func (s *States[S]) InternHashed(state S, hash uint32) (id uint32, isNew bool) {
	id, slot := s.probe(state, hash)
	if id != None {
		return id, false
	}
	if s.isText {
		s.texts.Push(*asText(&state))
	} else {
		s.values.Push(state)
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
func (s *States[S]) grow() {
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
		s.shared.Store(new(s.slots))
	}
}

// Share must precede MayHold.
func (s *States[S]) Share() {
	if !s.isShared {
		s.isShared = true
		s.shared.Store(new(s.slots))
	}
}

// MayHold reports whether some state has a hash. Any goroutine may ask.
func (s *States[S]) MayHold(hash uint32) bool {
	slots := *s.shared.Load()
	for slot := hash; ; slot++ {
		entry := atomic.LoadUint64(&slots[slot&uint32(len(slots)-1)])
		if entry == 0 || uint32(entry>>32) == hash {
			return entry != 0
		}
	}
}

// PrefetchNext is for a search that takes states in turn. It fetches what At will read for a state that comes soon,
// and, for a later one, the first of those reads and its item in a column.
func PrefetchNext[S comparable, T any](s *States[S], column *Column[T], soon, later uint32) {
	item := unsafe.Pointer(column.At(later))
	if !s.isText {
		prefetch(item, unsafe.Pointer(s.values.At(later)), item)
		return
	}
	prefetch(item, unsafe.Pointer(s.texts.spans.At(later)), unsafe.Pointer(unsafe.StringData(s.texts.At(soon))))
}
