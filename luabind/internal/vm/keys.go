package vm

import (
	"hash/maphash"
	"math/bits"
)

// keyList is keys in order of insertion, each found in constant time. No key is -0 or NaN.
type keyList struct {
	keys []Value
	// index is open-addressed, and holds positions plus one. It is empty while the keys are few.
	index []uint32
}

const (
	maxUnindexed = 4
	notFound     = -1
)

var textSeed = maphash.MakeSeed()

func hashOf(key Value) uint64 {
	if key.isLongText() {
		return maphash.String(textSeed, key.longText())
	}
	return hashOfWords(key)
}

func hashOfWords(key Value) uint64 {
	const odd, otherOdd = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93
	high, low := bits.Mul64(key.bits^uint64(key.Address())<<8^otherOdd, odd)
	return (high ^ low) * odd >> 32
}

// find returns a key's position, or notFound. Most keys are equal only to their own two words, and take no call.
func (l *keyList) find(key Value) int {
	if key.isLongText() {
		return l.findLongText(key)
	}
	if len(l.index) == 0 {
		for at, known := range l.keys {
			if known.bits == key.bits && known.pointer == key.pointer {
				return at
			}
		}
		return notFound
	}
	mask := uint64(len(l.index) - 1)
	for slot := hashOfWords(key); ; slot++ {
		at := int(l.index[slot&mask]) - 1
		if at == notFound || l.keys[at] == key {
			return at
		}
	}
}

func (l *keyList) findLongText(key Value) int {
	if len(l.index) == 0 {
		for at, known := range l.keys {
			if known.bits == key.bits && (known.pointer == key.pointer || sameLongText(known, key)) {
				return at
			}
		}
		return notFound
	}
	mask := uint64(len(l.index) - 1)
	for slot := maphash.String(textSeed, key.longText()); ; slot++ {
		at := int(l.index[slot&mask]) - 1
		if at == notFound {
			return at
		}
		known := l.keys[at]
		if known.bits == key.bits && (known.pointer == key.pointer || sameLongText(known, key)) {
			return at
		}
	}
}

// add appends a key that is not there yet.
func (l *keyList) add(key Value) {
	l.keys = append(l.keys, key)
	switch {
	case len(l.keys) <= maxUnindexed:
	case 2*len(l.keys) > len(l.index):
		l.reindex()
	default:
		l.enter(len(l.keys) - 1)
	}
}

func indexSize(keys int) int { return 2 << bits.Len(uint(keys)) }

func (l *keyList) reindex() {
	l.index = l.index[:0]
	if len(l.keys) <= maxUnindexed {
		return
	}
	// A pooled list is likely to grow as it did before, and clearing a little room is quicker than entering again.
	const mostAhead = 256
	size := max(indexSize(len(l.keys)), min(1<<bits.Len(uint(cap(l.index)))/2, mostAhead))
	l.index = append(l.index, make([]uint32, size)...)
	for at, key := range l.keys {
		if !key.is(markGone) {
			l.enter(at)
		}
	}
}

func (l *keyList) enter(at int) {
	mask := uint64(len(l.index) - 1)
	slot := hashOf(l.keys[at])
	for l.index[slot&mask] != 0 {
		slot++
	}
	l.index[slot&mask] = uint32(at + 1)
}

// copyFrom reuses the list's own room.
func (l *keyList) copyFrom(other *keyList) {
	l.keys = append(l.keys[:0], other.keys...)
	l.index = append(l.index[:0], other.index...)
}
