package vm

import "unsafe"

// window is the part of the value stack from some slot on. A caller evaluates arguments into its highest slots,
// and those become the first slots of the callee's window.
//
// Invariants, which stand in for bounds checks: base points into a segment, which never moves; the segment has
// more than room slots from there on; and a function runs only in a window with room for all of its slots.
type window struct {
	base *Value
	room int
}

const segmentSize = 512

func windowOn(segment []Value) window { return window{&segment[0], len(segment) - 1} }

// place is where a slot is, in bytes from its window's base.
type place int

func placeOfSlot(i int) place { return place(i) * place(unsafe.Sizeof(Value{})) }

func (p place) in(base *Value) *Value { return (*Value)(unsafe.Add(unsafe.Pointer(base), p)) }

func (p place) loopIn(base *Value) *loopState {
	return (*loopState)(unsafe.Add(unsafe.Pointer(base), p))
}

func (w *window) slot(i int) *Value { return placeOfSlot(i).in(w.base) }

func (w *window) slots(first, count int) []Value { return unsafe.Slice(w.slot(first), count) }

func (w *window) from(first int) window { return window{w.slot(first), w.room - first} }

// takeSegment gives one with room for some slots. Give it back when done, or on an error leave it to the collector.
func (rt *Runtime) takeSegment(slots int) []Value {
	last := len(rt.freeSegments) - 1
	if last < 0 || len(rt.freeSegments[last]) <= slots {
		rt.Reserve(slots * valueBytes)
		return make([]Value, max(slots+1, segmentSize))
	}
	segment := rt.freeSegments[last]
	rt.freeSegments = rt.freeSegments[:last]
	return segment
}

func (rt *Runtime) giveBack(segment []Value) {
	const mostKept = 64
	if len(segment) == segmentSize && len(rt.freeSegments) < mostKept {
		rt.freeSegments = append(rt.freeSegments, segment)
	}
}
