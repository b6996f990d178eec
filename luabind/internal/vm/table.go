package vm

import "math"

// Table is a Lua table: a list of items, and a field for each key of its shape.
//
// The items end in a value that is not nil, so their count is the table's length. No index within them, or just
// past them, has a field. A field that is set to nil keeps its place, so that a traversal can go on.
type Table struct {
	items     []Value
	shape     *Shape
	fields    []Value
	metatable *Table
	header
}

const (
	valueBytes = 16
	tableBytes = 80
)

// Shape says which keys the Fields have.
func (t *Table) Shape() *Shape { return t.shape }

// Fields are the values outside the items, some perhaps nil. Write them only into a table fresh from NewRecord.
func (t *Table) Fields() []Value { return t.fields }

// Metatable returns the table's metatable, or nil.
func (t *Table) Metatable() *Table {
	if t.metatable == foreignMark {
		return t.shape.foreign.Metatable()
	}
	return t.metatable
}

// Len is the # operator.
func (t *Table) Len() int {
	if t.IsForeign() {
		return t.shape.foreign.length()
	}
	return len(t.items)
}

// Items is t[1] to t[#t]. There may be nils among them. Write them only into a table fresh from NewRecord.
func (t *Table) Items() []Value {
	if t.IsForeign() {
		return t.shape.foreign.items()
	}
	return t.items
}

// At is the raw t[i].
func (t *Table) At(i int) Value {
	if uint(i-1) < uint(len(t.items)) {
		return t.items[i-1]
	}
	return t.field(Int(i))
}

// Get is the raw t[key].
func (t *Table) Get(key Value) Value {
	i, isWhole := key.Int()
	if isWhole {
		return t.At(i)
	}
	return t.field(key)
}

// Field is the raw t[name].
func (t *Table) Field(name string) Value { return t.field(Text(name)) }

func (t *Table) field(key Value) Value {
	at := t.shape.find(key)
	switch {
	case at != notFound:
		return t.fields[at]
	case t.IsForeign():
		return t.shape.foreign.Get(key)
	}
	return Nil
}

// SetField is the raw t[name] = value.
func (rt *Runtime) SetField(t *Table, name string, value Value) { rt.Set(t, Text(name), value) }

// Append is the raw t[#t+1] = value.
func (rt *Runtime) Append(t *Table, value Value) {
	if t.owner == rt.owner && t.hasRoomAtEnd() && !value.IsNil() {
		t.items = append(t.items, value)
		return
	}
	rt.Set(t, Int(t.Len()+1), value)
}

// hasRoomAtEnd reports whether a value can simply be put after the items. A foreign table has no room there.
func (t *Table) hasRoomAtEnd() bool { return len(t.items) < cap(t.items) && len(t.fields) == 0 }

// Owns reports whether a store into the table can neither fail nor be an effect.
func (rt *Runtime) Owns(t *Table) bool { return t.owner == rt.owner }

// Set is the raw t[key] = value.
func (rt *Runtime) Set(t *Table, key, value Value) {
	if key.IsText() && t.owner == rt.owner && !t.IsForeign() {
		rt.setField(t, key, value, false)
		return
	}
	i, isWhole := key.Int()
	switch {
	case isWhole:
		key = Int(i) // Not -0.
	case key.IsNil():
		rt.Fail("table index is nil")
	case key.IsNumber() && math.IsNaN(key.float()):
		rt.Fail("table index is NaN")
	}
	rt.noteStore(t, key, value)
	switch {
	case t.IsForeign():
		t.shape.foreign.Set(key, value)
	case isWhole && uint(i-1) < uint(len(t.items)):
		t.items[i-1] = value
		t.trimItems()
	case isWhole && i == len(t.items)+1:
		rt.appendItem(t, value)
	default:
		rt.setField(t, key, value, false)
	}
}

func (t *Table) trimItems() {
	for len(t.items) > 0 && t.items[len(t.items)-1].IsNil() {
		t.items = t.items[:len(t.items)-1]
	}
}

func (rt *Runtime) appendItem(t *Table, value Value) {
	if value.IsNil() {
		rt.noteNilCost(t)
		return
	}
	t.items = rt.push(t.items, value)
	if t.shape.hasNumbers {
		rt.absorbSparse(t)
	}
}

// push is append, but asks first when that takes a large allocation.
func (rt *Runtime) push(values []Value, value Value) []Value {
	if len(values) == cap(values) {
		values = rt.grown(values)
	}
	return append(values, value)
}

func (rt *Runtime) grown(values []Value) []Value {
	// Doubling makes far less garbage than append's own growth, until it would waste too much.
	const mostDoubled = 1 << 20
	more := max(min(len(values), mostDoubled), len(values)/4, 2)
	return append(rt.makeValues(len(values) + more)[:0], values...)
}

func (rt *Runtime) makeValues(count int) []Value {
	rt.Reserve(count * valueBytes)
	return make([]Value, count)
}

func (rt *Runtime) setField(t *Table, key, value Value, isSpelled bool) {
	// A record that is being copied gains its names in the order that the first of its kind did.
	s := t.shape
	if len(s.children) > 0 && s.names.keys[0] == key && len(t.fields) < cap(t.fields) && !value.IsNil() {
		t.fields = append(t.fields, value)
		t.shape = s.children[0]
		return
	}
	at := s.find(key)
	if at != notFound {
		t.fields[at] = value
		return
	}
	if value.IsNil() {
		return
	}
	child := rt.child(s, key, isSpelled)
	if child == nil {
		rt.addEntry(t, key, value)
		return
	}
	t.fields = rt.push(t.fields, value)
	t.shape = child
}

// SetMetatable sets a table's metatable, which may be nil.
func (rt *Runtime) SetMetatable(t, metatable *Table) {
	rt.noteStore(t, Nil, metatable.OrNil())
	if t.IsForeign() {
		t.shape.foreign.SetMetatable(metatable)
	} else {
		t.metatable = metatable
	}
}

// OrNil is Value for a table that may be nil.
func (t *Table) OrNil() Value {
	if t == nil {
		return Nil
	}
	return t.Value()
}

// Insert is table.insert, at any position.
func (rt *Runtime) Insert(t *Table, position int, value Value) {
	length := t.Len()
	if t.IsForeign() || t.shape.hasNumbers || position < 1 || position > length {
		for i := length; i >= position; i-- {
			rt.Set(t, Int(i+1), t.At(i))
			rt.Poll()
		}
		rt.Set(t, Int(position), value)
		return
	}
	rt.noteStore(t, Nil, value)
	t.items = rt.push(t.items, value)
	copy(t.items[position:], t.items[position-1:])
	t.items[position-1] = value
}

// Remove is table.remove, for a position from 1 to #t.
func (rt *Runtime) Remove(t *Table, position int) Value {
	removed := t.At(position)
	if t.IsForeign() {
		for i, last := position, t.Len(); i <= last; i++ {
			rt.Set(t, Int(i), t.At(i+1))
		}
		return removed
	}
	rt.noteStore(t, Nil, Nil)
	last := len(t.items) - 1
	if position <= last {
		copy(t.items[position-1:], t.items[position:])
	}
	t.items[last] = Nil
	t.trimItems()
	return removed
}

// ShallowCopy is a new table with the same keys, values and metatable. The caller may write its Items and Fields.
func (rt *Runtime) ShallowCopy(t *Table) *Table {
	t = rt.Local(t)
	clone := rt.NewRecord(len(t.items), t.shape.share())
	copyValues(clone.items, t.items)
	copyValues(clone.fields, t.fields)
	clone.metatable = t.metatable
	return clone
}

// copyValues spares a few values the calls that copy makes for them.
func copyValues(to, from []Value) {
	const few = 6
	if len(from) > few {
		copy(to, from)
		return
	}
	for i, value := range from { //nolint:staticcheck // See above.
		to[i] = value
	}
}

// HasObjectKeys is false only if every key is a number, a string or a boolean.
func (t *Table) HasObjectKeys() bool { return t.shape.hasObjects }

// SetItems is the raw t[i] = items[i] for each i.
func (rt *Runtime) SetItems(t *Table, items []Value) {
	if t.owner == rt.owner && len(items) == len(t.items) {
		copyValues(t.items, items)
		t.trimItems()
		return
	}
	for i, item := range items {
		rt.Set(t, Int(i+1), item)
	}
}
