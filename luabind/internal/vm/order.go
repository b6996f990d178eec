package vm

import (
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// remember gives a new key its place in the order. A key set to nil keeps its
// place, so that a traversal can go on from it, until an insertion finds most
// places dead.
func (t *Table) remember(key lua.LValue) {
	if _, known := t.positions[key]; known {
		return
	}
	if t.positions == nil || len(t.keys) > 2*(len(t.dict)+len(t.strdict))+8 {
		t.dropDeadKeys()
	}
	t.positions[key] = len(t.keys)
	t.keys = append(t.keys, key)
}

func (t *Table) dropDeadKeys() {
	t.keys = slices.DeleteFunc(t.keys, func(key lua.LValue) bool { return t.valueOf(key) == nil })
	t.positions = make(map[lua.LValue]int, len(t.keys))
	for i, key := range t.keys {
		t.positions[key] = i
	}
}

func (t *Table) valueOf(key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		return t.strdict[string(name)]
	}
	return t.dict[key]
}

// absorbSparse follows an append: the keys that now continue the array join it.
func (t *Table) absorbSparse() {
	for {
		key := sparseIndex(len(t.array))
		if position, known := t.positions[key]; known {
			t.keys[position] = lua.LNil
			delete(t.positions, key)
			delete(t.dict, key)
		}
		next, ok := t.dict[key+1]
		if !ok {
			return
		}
		t.array = append(t.array, next)
	}
}

// minDenseKeys keeps small tables with holes out of the array, where # would
// count past the first hole.
const minDenseKeys = 64

// densify moves sparse keys into the array as far as it would be a quarter
// full, which makes a table filled out of order as fast as a list.
func (t *Table) densify() {
	var count, highest [bits.UintSize]int
	for key := range t.dict {
		if i, ok := key.(sparseIndex); ok {
			size := bits.Len(uint(i))
			count[size]++
			highest[size] = max(highest[size], int(i))
		}
	}
	length, filled := 0, 0
	for size := range count {
		if filled += count[size]; count[size] > 0 && filled >= minDenseKeys/2 && highest[size]-len(t.array) <= 4*filled {
			length = highest[size]
		}
	}
	if length == 0 {
		return
	}
	for i := len(t.array) + 1; i <= length; i++ {
		item, ok := t.dict[sparseIndex(i)]
		if !ok {
			item = lua.LNil
		}
		t.array = append(t.array, item)
		delete(t.dict, sparseIndex(i))
	}
	t.dropDeadKeys()
	t.absorbSparse()
}

// Cursor is a place in a traversal: the array first, then the other keys in
// order of insertion. The zero Cursor is the beginning.
type Cursor struct{ item, key int }

// pastItems is beyond any array, so one that grows is not entered again.
const pastItems = 1 << (bits.UintSize - 2)

// Next returns the entry at the cursor and moves on. The key is nil at the end.
func (rt *Runtime) Next(t *Table, c *Cursor) (key, value Value) {
	for c.item < len(t.array) {
		if c.item++; !isNil(t.array[c.item-1]) {
			return Int(c.item), Unbox(t.array[c.item-1])
		}
	}
	c.item = pastItems
	for fields := rt.Fields(t); c.key < len(fields); {
		if c.key++; !fields[c.key-1].Value.IsNil() {
			return Text(fields[c.key-1].Name), fields[c.key-1].Value
		}
	}
	for c.key < len(t.keys) {
		c.key++
		key := t.keys[c.key-1]
		if found := t.valueOf(key); found != nil {
			if i, ok := key.(sparseIndex); ok {
				return Int(int(i)), Unbox(found)
			}
			return Unbox(key), Unbox(found)
		}
	}
	return Nil, Nil
}

// CursorAfter is where a traversal goes on from key.
func (rt *Runtime) CursorAfter(t *Table, key Value) Cursor {
	i, isIndex := key.index()
	if key.IsNil() || (isIndex && i <= len(t.array)) {
		return Cursor{item: i}
	}
	if name, ok := key.Text(); ok {
		if at := slices.IndexFunc(rt.Fields(t), func(f Field) bool { return f.Name == name }); at >= 0 {
			return Cursor{pastItems, at + 1}
		}
	}
	if position, known := t.positions[hashKey(key)]; known {
		return Cursor{pastItems, position + 1}
	}
	if !isIndex { // An index may have left the array as it shrank.
		rt.Fail("invalid key to 'next'")
	}
	return Cursor{item: pastItems}
}

// HasMaps reports whether the table may have entries outside its Items and Fields.
func (t *Table) HasMaps() bool { return len(t.keys) > 0 }
