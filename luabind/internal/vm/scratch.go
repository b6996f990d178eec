package vm

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Nearly every table made in a search callback is dead when it returns, and an
// LTable with named fields costs three Go maps. So inside a Region, tables come
// from an arena that is reused when the region ends, and their named fields
// wait in a short list.
//
// That is safe because nothing older can reach them. Any store that would let
// it, and any call of a host function or coroutine, is an escape: every live
// scratch table becomes an ordinary LTable where it stands, and is never reused.

const (
	arenaSize = 1024
	// maxReusedItems keeps one huge table from pinning its array for good.
	maxReusedItems = 4096
)

type scratchTable struct {
	Table
	// fields is in use while the table has no strdict.
	fields []Field
}

// addresses is a range of the arena.
type addresses struct{ base, size uintptr }

func (a addresses) hold(t *Table) bool { return uintptr(unsafe.Pointer(t))-a.base < a.size }

type scratch struct {
	arena []scratchTable
	// Tables before start have escaped; those from start to used are live.
	start    int
	reusable addresses
	// generation counts escapes and new arenas, which end every open region's use.
	generation uint64
	regions    uint64
	Region
}

// Region is the state of the innermost open region.
type Region struct {
	used, limit int
	serial      uint64
	// own holds the tables that the callback made itself, not its arguments.
	own     addresses
	touched bool
	began   uint64
}

// Backoff is one callback's record of escapes. A callback that escapes often
// gains nothing from the arena, and pins its garbage there.
type Backoff struct{ debt int }

const (
	escapeDebt = 16
	maxDebt    = 16 * escapeDebt
)

func (s *scratch) from(index int) addresses {
	if index >= len(s.arena) {
		return addresses{}
	}
	return addresses{uintptr(unsafe.Pointer(&s.arena[index])), uintptr(len(s.arena)-index) * unsafe.Sizeof(s.arena[0])}
}

func (s *scratch) find(t *Table) *scratchTable {
	if s.reusable.hold(t) {
		return (*scratchTable)(unsafe.Pointer(t))
	}
	return nil
}

// EnterRegion opens a region and returns what LeaveRegion needs. Build the
// callback's arguments next, then call SealArguments.
func (rt *Runtime) EnterRegion(backoff *Backoff) (outer Region) {
	s := &rt.scratch
	outer = s.Region
	outer.began = s.generation
	s.regions++
	s.serial, s.limit = s.regions, 0
	rt.yieldBarriers++
	if backoff.debt = max(backoff.debt-1, 0); backoff.debt < maxDebt {
		if s.used == s.start && len(s.arena)-s.used < arenaSize/2 {
			s.arena, s.start, s.used = make([]scratchTable, arenaSize), 0, 0
			s.reusable = s.from(0)
			s.generation++
		}
		s.limit = len(s.arena)
	}
	s.own = s.from(s.used)
	return outer
}

// SealArguments marks the tables made so far as the callback's arguments.
func (rt *Runtime) SealArguments() {
	s := &rt.scratch
	s.own, s.touched = s.from(s.used), s.used >= s.limit
}

// ArgumentsTouched is false only if the sealed tables are surely unchanged.
func (rt *Runtime) ArgumentsTouched() bool { return rt.scratch.touched }

// LeaveRegion takes back the region's tables. The caller must hold none of them.
func (rt *Runtime) LeaveRegion(outer Region, backoff *Backoff) {
	s := &rt.scratch
	rt.yieldBarriers--
	if outer.began != s.generation {
		if backoff.debt < maxDebt { // Or one that has backed off would never try again.
			backoff.debt += escapeDebt
		}
		outer = Region{used: s.start, serial: outer.serial, touched: true}
	}
	outer.touched = outer.touched || s.touched
	s.Region = outer
}

// NewTable makes an empty table with room for some items.
func (rt *Runtime) NewTable(items int) *Table {
	s := &rt.scratch
	if s.used >= s.limit {
		return NewLastingTable(items)
	}
	t := &s.arena[s.used]
	s.used++
	if t.strdict != nil {
		t.Table = Table{array: t.array}
	}
	if !isNil(t.metatable) {
		t.metatable = lua.LNil
	}
	if room := cap(t.array); room < items || room > maxReusedItems {
		t.array = make([]lua.LValue, max(items, 4))
	}
	t.array, t.fields = t.array[:0], t.fields[:0]
	return &t.Table
}

// NewLastingTable makes a table that Go code may keep.
func NewLastingTable(items int) *Table {
	t := &Table{metatable: lua.LNil}
	if items > 0 {
		t.array = make([]lua.LValue, 0, items)
	}
	return t
}

// noteStore must precede every change to a table.
func (rt *Runtime) noteStore(t *Table, value Value) {
	if uintptr(unsafe.Pointer(t))-rt.scratch.own.base >= rt.scratch.own.size { // Spelled out so that it inlines.
		rt.noteOlderStore(t, value)
	}
}

func (rt *Runtime) noteOlderStore(t *Table, value Value) {
	if rt.scratch.reusable.hold(t) {
		rt.scratch.touched = true
	} else if rt.IsGuarding && rt.guard.hold(t) {
		rt.FailWith(rt.guard.fault)
	}
	rt.Keep(value)
}

// Keep must be called on a value that will outlive the open region.
func (rt *Runtime) Keep(value Value) {
	s := &rt.scratch
	if value.ref == nil || s.serial == 0 {
		return
	}
	// A closure escapes even before there is a table, as its cells may get one later.
	if function := value.function(); s.reusable.hold(value.Table()) || (function != nil && len(function.upvalues) > 0) {
		rt.escape()
	}
}

func (rt *Runtime) escape() {
	s := &rt.scratch
	if s.serial == 0 {
		return
	}
	for i := s.start; i < s.used; i++ {
		t := &s.arena[i]
		t.moveFieldsToMaps()
		t.fields = nil
		if cap(t.array) > 2*len(t.array)+16 {
			t.array = append(make([]lua.LValue, 0, len(t.array)), t.array...)
		}
	}
	s.start, s.reusable = s.used, s.from(s.used)
	s.limit, s.own, s.touched = 0, addresses{}, true
	s.generation++
}
