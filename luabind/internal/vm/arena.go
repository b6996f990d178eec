package vm

// Nearly every table made in a search callback is dead when it returns. So a callback runs in a region, whose
// tables come from a pool and go back to it when the region ends.
//
// Every table, closure and cell has an owner: the region that made it, or none if it is lasting. The invariant is
// that nothing points at an object of a younger region. A store into an object that the running region owns
// cannot break it, and that one comparison is all that a store costs. Any other store goes to effects.go, which
// makes the stored value lasting, with all that it reaches. The pool lets go of a table that has become lasting.

// header begins every object that can change.
type header struct {
	owner uint64
	// watchers depend on the object. See watcher.go.
	watchers watcherSet
	// results, if set, are those of the memo that made it.
	results Results
}

// Owners. From firstRegion on, each region has two: an even one for its arguments, and the next for the rest.
const (
	lasting = iota
	// special is lasting, but a store must be looked at even outside a region.
	special
	firstRegion
)

func (h *header) isScratch() bool { return h.owner >= firstRegion }

func (h *header) isArgument() bool { return h.isScratch() && h.owner%2 == 0 }

const (
	maxPooled = 1 << 16
	// maxPoolBytes bounds the garbage that the pool can keep alive.
	maxPoolBytes = 16 << 20
)

type arena struct {
	Region
	tables []*Table
	shapes []*Shape
	// spent counts the bytes allocated in regions since the pool was last emptied.
	spent      int
	lastOwner  uint64
	openedHere int
	// stateTables counts the first tables, which are the outermost region's arguments.
	stateTables int
	// sealed is the latest region to be opened, as it was once it had its arguments. It has no owner if those may have
	// changed since, or if anything has been kept that could tell them from new ones.
	sealed Region
}

// Region is the state of the innermost open region.
type Region struct {
	owner                  uint64
	usedTables, usedShapes int
	isTouched              bool
}

// EnterRegion opens a region and returns what LeaveRegion needs. Build the
// callback's arguments next, then call SealArguments.
func (rt *Runtime) EnterRegion() (outer Region) {
	outer = rt.Region
	rt.lastOwner += 2
	rt.owner = rt.lastOwner
	rt.isTouched = false
	rt.sealed.owner = lasting
	rt.openedHere++
	rt.yieldBarriers++
	return outer
}

// SealArguments marks the tables made so far as the callback's arguments.
func (rt *Runtime) SealArguments() {
	rt.owner++
	if rt.openedHere == 1 {
		rt.stateTables = rt.usedTables
	}
	if rt.openedHere == 1 && rt.owner == rt.lastOwner+1 {
		rt.sealed = rt.Region
	}
}

// ReenterRegion is EnterRegion and SealArguments with the arguments of the latest region, which are still in the
// pool. It does nothing, and reports false, unless no script could tell them from a fresh copy.
func (rt *Runtime) ReenterRegion() (outer Region, ok bool) {
	if rt.sealed.owner == lasting || rt.openedHere > 0 {
		return outer, false
	}
	outer = rt.Region
	rt.Region = rt.sealed
	rt.openedHere++
	rt.yieldBarriers++
	return outer, true
}

// ArgumentsTouched is false only if the sealed tables are surely unchanged.
func (rt *Runtime) ArgumentsTouched() bool { return rt.isTouched }

// LeaveRegion takes back the region's tables. The caller must hold none of them.
func (rt *Runtime) LeaveRegion(outer Region) {
	if rt.isTouched {
		rt.sealed.owner = lasting
	}
	outer.isTouched = outer.isTouched || rt.isTouched
	rt.Region = outer
	rt.openedHere--
	rt.yieldBarriers--
}

// InCallback reports whether a region is open.
func (rt *Runtime) InCallback() bool { return rt.openedHere > 0 }

// NewRecord makes a table with some items and a shape. The caller must write all its Items and Fields at once,
// and no nil as the last item.
func (rt *Runtime) NewRecord(items int, shape *Shape) *Table {
	t := rt.pooled(items, len(shape.keys))
	if t == nil {
		return rt.freshRecord(items, shape)
	}
	t.shape = shape
	t.metatable = nil
	return t
}

// pooled takes the pool's next table, if there is one with room. It is small enough to be inlined.
func (a *arena) pooled(items, fields int) *Table {
	if a.owner < firstRegion || a.usedTables >= len(a.tables) {
		return nil
	}
	t := a.tables[a.usedTables]
	if t == nil || t.owner < firstRegion || cap(t.items) < items || cap(t.fields) < fields {
		return nil
	}
	a.usedTables++
	t.owner = a.owner
	t.items = t.items[:items]
	t.fields = t.fields[:fields]
	return t
}

// freshRecord allocates. In a region, the table joins the pool with the room of the one that it replaces.
func (rt *Runtime) freshRecord(items int, shape *Shape) *Table {
	t := &Table{shape: shape, header: header{owner: rt.owner}}
	rt.charge(tableBytes)
	if rt.owner >= firstRegion && rt.usedTables < maxPooled {
		if rt.usedTables == len(rt.tables) {
			rt.tables = append(rt.tables, nil)
		}
		old := rt.tables[rt.usedTables]
		if old != nil && old.isScratch() {
			t.items = old.items
			t.fields = old.fields
		}
		rt.tables[rt.usedTables] = t
		rt.usedTables++
		rt.spend(tableBytes)
	}
	t.items = rt.withLength(t.items, items)
	t.fields = rt.withLength(t.fields, len(shape.keys))
	return t
}

func (rt *Runtime) withLength(values []Value, length int) []Value {
	if cap(values) < length {
		return rt.makeValues(length)
	}
	return values[:length]
}

// NewTable makes an empty table with room for some items.
func (rt *Runtime) NewTable(items int) *Table {
	t := rt.NewRecord(items, rt.emptyShape)
	t.items = t.items[:0]
	return t
}

// NewList is NewRecord for items alone.
func (rt *Runtime) NewList(items int) *Table { return rt.NewRecord(items, rt.emptyShape) }

// NewLibrary makes a lasting dictionary with room for some names.
func (rt *Runtime) NewLibrary(names int) *Table {
	shape := &Shape{isOwned: true, keyList: keyList{keys: make([]Value, 0, names)}}
	if names > maxUnindexed {
		shape.index = make([]uint32, 0, indexSize(names))
	}
	return &Table{shape: shape, fields: make([]Value, 0, names)}
}

// newOwnedShape is pooled if the table is the running region's.
func (rt *Runtime) newOwnedShape(t *Table) *Shape {
	rt.charge(shapeBytes)
	if t.owner != rt.owner || !t.isScratch() || rt.usedShapes == maxPooled {
		return &Shape{isOwned: true}
	}
	if rt.usedShapes == len(rt.shapes) {
		rt.shapes = append(rt.shapes, nil)
	}
	s := rt.shapes[rt.usedShapes]
	if s == nil || !s.isPooled {
		s = &Shape{isOwned: true, isPooled: true}
		rt.shapes[rt.usedShapes] = s
	}
	rt.usedShapes++
	return s
}

func (rt *Runtime) spend(bytes int) {
	rt.spent += bytes
	if rt.spent > maxPoolBytes {
		clear(rt.tables)
		clear(rt.shapes)
		rt.spent = 0
		rt.sealed.owner = lasting
	}
}

// Keep must be called on a value that will outlive the open region.
func (rt *Runtime) Keep(value Value) {
	if value.IsNumber() || value.IsSimple() {
		return
	}
	if !value.IsText() {
		rt.sealed.owner = lasting // A set has no header, but has an identity.
	}
	h := value.header()
	if h == nil || !h.isScratch() {
		return
	}
	rt.walk(value, func(v Value, h *header) bool {
		if !h.isScratch() {
			return false
		}
		// Later changes to an argument will not be seen as such.
		rt.isTouched = rt.isTouched || h.isArgument()
		h.owner = lasting
		if t := v.Table(); t != nil {
			t.shape.isPooled = false
			t.items = withoutSlack(t.items)
			t.fields = withoutSlack(t.fields)
		}
		return true
	})
}

// withoutSlack drops the room that a pooled table got for an earlier use.
func withoutSlack(values []Value) []Value {
	if cap(values) <= 2*len(values)+2 {
		return values
	}
	return append([]Value(nil), values...)
}
