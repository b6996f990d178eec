package packed

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A layout is the names of a record's fields, packed and in order. The process has one list of them, so that a
// packed value can be read and compared without a runtime. It only grows: a layout that finds it full is spelled
// out in every value, from then on as before, and so equal values always pack alike.
const (
	maxLayouts     = 4096
	maxLayoutBytes = 4 << 20
	noLayout       = -1
)

var layouts struct {
	sync.Mutex
	// isFull lets ids be read without the lock.
	isFull atomic.Bool
	ids    map[string]int
	bytes  int
	names  [maxLayouts][]View
}

func layoutAt(id int) []View { return layouts.names[id] }

// layoutID takes packed names, end to end. It returns noLayout if there is no room for them.
func layoutID(names []byte) int {
	if !layouts.isFull.Load() {
		layouts.Lock()
		defer layouts.Unlock()
	}
	id, isKnown := layouts.ids[string(names)]
	switch {
	case isKnown:
		return id
	case layouts.isFull.Load() || len(names) > maxLayoutBytes/16:
		return noLayout
	case layouts.ids == nil:
		layouts.ids = map[string]int{}
	}
	id = len(layouts.ids)
	r := reader{data: string(names)}
	for r.at < len(r.data) {
		layouts.names[id] = append(layouts.names[id], View(r.value()))
	}
	layouts.ids[r.data] = id
	layouts.bytes += len(names) + 16*len(layouts.names[id])
	layouts.isFull.Store(id+1 == maxLayouts || layouts.bytes > maxLayoutBytes)
	return id
}

// entry is a packed key and its value.
type entry struct{ key, value View }

// compareKeys does not go by the bytes of tables, in which ids would make the order differ from run to run.
func compareKeys(a, b View) int {
	switch {
	case a[0] < tagShortText || b[0] < tagShortText:
		return int(a[0]) - int(b[0])
	case a.Kind() == KindTable && b.Kind() == KindTable:
		return strings.Compare(a.String(), b.String())
	case a.Kind() == KindText && b.Kind() == KindText && len(a) != len(b):
		return len(a) - len(b)
	}
	return strings.Compare(string(a), string(b))
}

// appendEntries ends a table whose items are written, and whose tag is at tagAt.
func appendEntries(out []byte, tagAt int, entries []entry) []byte {
	if len(entries) == 0 {
		return out
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
	id := noLayout
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.key.Kind() != KindText }) {
		names := make([]byte, 0, 128)
		for _, e := range entries {
			names = append(names, e.key...)
		}
		id = layoutID(names)
	}
	out = beginFields(out, tagAt, id, len(entries))
	for _, e := range entries {
		if id == noLayout {
			out = append(out, e.key...)
		}
		out = append(out, e.value...)
	}
	return out
}

func beginFields(out []byte, tagAt, id, count int) []byte {
	if id == noLayout {
		out[tagAt] = tagTable
		return binary.AppendUvarint(out, uint64(count))
	}
	out[tagAt] = tagRecord
	return binary.AppendUvarint(out, uint64(id))
}
