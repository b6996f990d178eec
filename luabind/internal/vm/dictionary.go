package vm

import "math/bits"

// minDenseKeys keeps small tables with holes out of the items, where # would count past the first hole.
const minDenseKeys = 64

// addEntry gives a table a new key in a shape of its own.
func (rt *Runtime) addEntry(t *Table, key, value Value) {
	size := len(t.fields)
	isMilestone := size >= 16 && size&(size-1) == 0
	if isMilestone {
		rt.Reserve(size * 4 * valueBytes)
		rt.dropDeadKeys(t)
	}
	if !t.isScratch() && rt.InCallback() {
		key = rt.detached(key)
	}
	s := rt.ownShape(t)
	s.add(key)
	t.fields = rt.push(t.fields, value)
	switch key.Type() {
	case TypeNumber:
		s.hasNumbers = true
	case TypeString, TypeBool:
	default:
		s.hasObjects = true
	}
	size = len(t.fields)
	if s.hasNumbers && size >= minDenseKeys && size&(size-1) == 0 {
		rt.densify(t)
	}
}

// dropDeadKeys does so only if they are most of the keys. Positions change, so the table gets a new shape.
func (rt *Runtime) dropDeadKeys(t *Table) {
	live := 0
	for _, value := range t.fields {
		if !value.IsNil() {
			live++
		}
	}
	if 2*live >= len(t.fields) {
		return
	}
	s := &Shape{isOwned: true, hasObjects: t.shape.hasObjects}
	fields := make([]Value, 0, live)
	for at, value := range t.fields {
		if !value.IsNil() {
			key := t.shape.keys[at]
			s.add(key)
			s.hasNumbers = s.hasNumbers || key.IsNumber()
			fields = append(fields, value)
		}
	}
	t.shape = s
	t.fields = fields
}

// takeSparse removes an index from the fields for good, and returns its value.
func (rt *Runtime) takeSparse(t *Table, i int) Value {
	at := t.shape.find(Int(i))
	if at == notFound {
		return Nil
	}
	value := t.fields[at]
	rt.ownShape(t).keys[at] = marker(markGone)
	t.fields[at] = Nil
	return value
}

// absorbSparse follows an append: the keys that now continue the items join them.
func (rt *Runtime) absorbSparse(t *Table) {
	before := len(t.items)
	rt.takeSparse(t, before)
	for {
		next := rt.takeSparse(t, len(t.items)+1)
		if next.IsNil() {
			break
		}
		t.items = rt.push(t.items, next)
	}
	if 4*(len(t.items)-before) > len(t.fields) {
		rt.dropDeadKeys(t)
	}
}

// densify moves indexes into the items as far as those would be over half full, by the rule of Lua 5.1.
// So a table that is filled out of order is as fast as a list, and # gives what Lua gives.
func (rt *Runtime) densify(t *Table) {
	var count, highest [bits.UintSize]int
	for at, key := range t.shape.keys {
		i, isWhole := key.Int()
		if isWhole && i >= 1 && !t.fields[at].IsNil() {
			size := bits.Len(uint(i - 1))
			count[size]++
			highest[size] = max(highest[size], i)
		}
	}
	length, filled := 0, 0
	for size := range bits.UintSize - 1 {
		filled += count[size]
		if count[size] > 0 && filled >= minDenseKeys/2 && len(t.items)+filled > 1<<size/2 {
			length = highest[size]
		}
	}
	if length == 0 {
		return
	}
	for len(t.items) < length {
		t.items = rt.push(t.items, rt.takeSparse(t, len(t.items)+1))
	}
	rt.absorbSparse(t)
	rt.dropDeadKeys(t)
}

// Cursor is a place in a traversal: the items first, then the other keys in
// order of insertion. The zero Cursor is the beginning.
type Cursor struct{ item, field int }

// pastItems is beyond any list, so one that grows is not entered again.
const pastItems = 1 << (bits.UintSize - 2)

// Next returns the entry at the cursor and moves on. The key is nil at the end.
func (t *Table) Next(c *Cursor) (key, value Value) {
	if t.IsForeign() {
		return t.shape.foreign.next(c)
	}
	for c.item < len(t.items) {
		value = t.items[c.item]
		c.item++
		if !value.IsNil() {
			return Int(c.item), value
		}
	}
	c.item = pastItems
	for c.field < len(t.fields) {
		value = t.fields[c.field]
		c.field++
		if !value.IsNil() {
			return t.shape.keys[c.field-1], value
		}
	}
	return Nil, Nil
}

// All yields the entries as pairs does.
func (t *Table) All(yield func(key, value Value) bool) {
	var cursor Cursor
	for {
		key, value := t.Next(&cursor)
		if key.IsNil() || !yield(key, value) {
			return
		}
	}
}

// CursorAfter is where a traversal goes on from key.
func (rt *Runtime) CursorAfter(t *Table, key Value) Cursor {
	if key.IsNil() {
		return Cursor{}
	}
	i, isWhole := key.Int()
	if isWhole && i >= 1 && i <= t.Len() {
		return Cursor{item: i}
	} else if isWhole {
		key = Int(i)
	}
	keys := &t.shape.keyList
	if t.IsForeign() {
		keys = &t.shape.foreign.known
	}
	at := keys.find(key)
	if at == notFound && (!isWhole || i < 1) { // An index may have left the items as they shrank.
		rt.Fail("invalid key to 'next'")
	}
	return Cursor{pastItems, at + 1}
}
