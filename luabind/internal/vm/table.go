package vm

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Table is a lua.LTable seen field by field. Its own methods cannot shrink the
// array, keep a sparse key out of it or start a small map.
//
// The array ends in a value, and the key just past it is never in dict, so its
// length is the table's. keys and positions hold the order of insertion.
type Table struct {
	metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	positions map[lua.LValue]int
}

// checkTableLayout guards the view against another version of gopher-lua.
func checkTableLayout() error {
	ours, theirs := reflect.TypeFor[Table](), reflect.TypeFor[lua.LTable]()
	same := ours.NumField() == theirs.NumField()
	for i := 0; same && i < ours.NumField(); i++ {
		same = ours.Field(i).Type == theirs.Field(i).Type
	}
	if !same {
		return errors.New("this version of gopher-lua lays out its tables differently from v1.1.2")
	}
	return nil
}

// Value makes a Lua value of the table.
func (t *Table) Value() Value { return Value{ref: (*lua.LTable)(unsafe.Pointer(t))} }

// Metatable returns the table's metatable, or nil.
func (t *Table) Metatable() *Table { return Value{ref: t.metatable}.Table() }

// Len is the # operator.
func (t *Table) Len() int {
	n := len(t.array)
	for n > 0 && isNil(t.array[n-1]) { // Only a host leaves these behind.
		n--
	}
	return n
}

// Items is t[1] to t[#t], for reading. There may be nils among them.
func (t *Table) Items() []lua.LValue { return t.array[:t.Len()] }

// At is the raw t[i].
func (t *Table) At(i int) Value {
	if uint(i-1) < uint(len(t.array)) {
		return Unbox(t.array[i-1])
	}
	return t.hashed(Int(i))
}

// sparseIndex keys an index that lies past the array. As an LNumber, gopher-lua
// would take it for a place in the array.
type sparseIndex int

func (i sparseIndex) String() string     { return lua.LNumber(i).String() }
func (sparseIndex) Type() lua.LValueType { return lua.LTNumber }

func (t *Table) hashed(key Value) Value {
	if len(t.dict) == 0 {
		return Nil
	}
	var found lua.LValue
	if i, ok := key.index(); ok {
		found = t.dict[sparseIndex(i)]
	} else if key.ref == nil {
		found = t.dict[lua.LNumber(key.num)]
	} else {
		found = t.dict[key.ref]
	}
	if found == nil {
		return Nil
	}
	return Unbox(found)
}

// index returns v if it is a number that could be a place in an array.
func (v Value) index() (int, bool) {
	i := int(v.num)
	return i, v.ref == nil && float64(i) == v.num && i >= 1 && i < lua.MaxArrayIndex
}

func hashKey(key Value) lua.LValue {
	if i, ok := key.index(); ok {
		return sparseIndex(i)
	}
	return key.Box()
}

// Field is the raw t[name].
func (rt *Runtime) Field(t *Table, name string) Value {
	if t.strdict != nil {
		if found, ok := t.strdict[name]; ok {
			return Unbox(found)
		}
	} else if s := rt.scratch.find(t); s != nil {
		if f := s.find(name, tagOf(name)); f != nil {
			return f.Value
		}
	}
	return Nil
}

// Get is the raw t[key].
func (rt *Runtime) Get(t *Table, key Value) Value {
	if i := int(key.num); key.ref == nil && float64(i) == key.num {
		return t.At(i)
	}
	if name, ok := key.Text(); ok {
		return rt.Field(t, name)
	}
	return t.hashed(key)
}

// Set is the raw t[key] = value.
func (rt *Runtime) Set(t *Table, key, value Value) {
	if name, ok := key.Text(); ok {
		rt.SetField(t, name, value)
		return
	}
	rt.noteStore(t, value)
	if i := int(key.num); key.ref == nil && float64(i) == key.num && uint(i-1) <= uint(len(t.array)) {
		rt.setItem(t, i, value)
		return
	}
	if key.IsNil() {
		rt.Fail("table index is nil")
	} else if key.ref == nil && math.IsNaN(key.num) {
		rt.Fail("table index is NaN")
	}
	rt.noteStore(t, key)
	rt.setHashed(t, hashKey(key), value)
}

// setItem stores within the array or just past it.
func (rt *Runtime) setItem(t *Table, i int, value Value) {
	switch {
	case i <= len(t.array):
		t.array[i-1] = value.Box()
		if i == len(t.array) && value.IsNil() {
			t.array = t.Items()
		}
	case !value.IsNil():
		rt.push(t, value.Box())
		if t.dict != nil {
			t.absorbSparse()
		}
	}
}

// push lengthens the array, asking first when that takes a large allocation.
func (rt *Runtime) push(t *Table, item lua.LValue) {
	if len(t.array) == cap(t.array) {
		// Doubling makes far less garbage than append's own growth, until it would waste too much.
		const mostDoubled = 1 << 20
		more := max(min(len(t.array), mostDoubled), len(t.array)/4, 4)
		rt.Reserve((len(t.array) + more) * 16)
		t.array = append(make([]lua.LValue, 0, len(t.array)+more), t.array...)
	}
	t.array = append(t.array, item)
}

// Append is the raw t[#t+1] = value.
func (rt *Runtime) Append(t *Table, value Value) {
	rt.noteStore(t, value)
	rt.setItem(t, t.Len()+1, value)
}

// Fill gives a table fresh from NewTable n items, to be written as scalars at once.
func (t *Table) Fill(n int) []lua.LValue {
	t.array = t.array[:n]
	return t.array
}

// SetField is the raw t[name] = value.
func (rt *Runtime) SetField(t *Table, name string, value Value) {
	rt.noteStore(t, value)
	if t.strdict == nil {
		if s := rt.scratch.find(t); s != nil && s.setField(name, value) {
			return
		}
		rt.openMaps(t)
	}
	*rt.versionOf(name)++
	before := len(t.strdict)
	if value.IsNil() {
		delete(t.strdict, name)
	} else if t.strdict[name] = value.Box(); len(t.strdict) > before {
		t.remember(Text(name).ref)
	}
}

// SetMetatable sets a table's metatable, which may be nil.
func (rt *Runtime) SetMetatable(t, metatable *Table) {
	value := Nil
	if metatable != nil {
		value = metatable.Value()
	}
	rt.noteStore(t, value)
	t.metatable = value.ref
}

func (rt *Runtime) openMaps(t *Table) {
	if s := rt.scratch.find(t); s != nil {
		s.moveFieldsToMaps()
	}
	if t.strdict == nil {
		t.strdict = map[string]lua.LValue{}
	}
}

func (rt *Runtime) setHashed(t *Table, key lua.LValue, value Value) {
	if value.IsNil() {
		delete(t.dict, key)
		return
	}
	if t.dict == nil {
		rt.openMaps(t)
		t.dict = map[lua.LValue]lua.LValue{}
	}
	before := len(t.dict)
	if t.dict[key] = value.Box(); len(t.dict) == before {
		return
	}
	if _, ok := key.(sparseIndex); ok {
		rt.hasSparseIndexes = true
	}
	before = len(t.keys)
	t.remember(key)
	if size := len(t.keys); size > before && size >= minDenseKeys && size&(size-1) == 0 {
		t.densify()
	}
}

// Remove is table.remove, for a position from 1 to #t.
func (rt *Runtime) Remove(t *Table, position int) Value {
	rt.noteStore(t, Nil)
	items := t.Items()
	removed := Unbox(items[position-1])
	t.array = slices.Delete(items, position-1, position)
	t.array = t.Items()
	return removed
}
