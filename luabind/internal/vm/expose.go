package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua looks for an index only in a table's array. So while a host
// function runs, the tables that it was given hold their sparse indexes there.

const (
	// An index is exposed if it is under one of these: in all, or for each sparse key of its table.
	exposedIndexes       = 1 << 16
	exposedIndexesPerKey = 16
)

// exposure is a table whose array was this long before it took in its sparse indexes.
type exposure struct {
	table  *Table
	length int
}

// expose covers the tables among values, and all that they hold.
func (rt *Runtime) expose(values []Value) {
	if !rt.hasSparseIndexes {
		return
	}
	var met []*Table
	isMet := map[*Table]bool{}
	meet := func(item lua.LValue) {
		if t := (Value{ref: item}).Table(); t != nil && !isMet[t] {
			isMet[t], met = true, append(met, t)
		}
	}
	for _, value := range values {
		meet(value.ref)
	}
	for i := 0; i < len(met); i++ {
		t := met[i]
		for _, item := range t.array {
			meet(item)
		}
		for _, key := range t.keys {
			meet(t.valueOf(key))
		}
		rt.exposeIndexes(t)
	}
}

func (rt *Runtime) exposeIndexes(t *Table) {
	length, limit := len(t.array), max(exposedIndexes, exposedIndexesPerKey*len(t.dict))
	for key, item := range t.dict {
		if i, ok := key.(sparseIndex); ok && int(i) <= limit {
			for len(t.array) < int(i) {
				t.array = append(t.array, lua.LNil)
			}
			t.array[i-1] = item
			delete(t.dict, key)
		}
	}
	if len(t.array) > length {
		rt.exposed = append(rt.exposed, exposure{t, length})
	}
}

// conceal undoes all but the first exposures, keeping what was stored meanwhile.
// The keys regain their places, so a traversal can go on.
func (rt *Runtime) conceal(kept int) {
	for _, e := range slices.Backward(rt.exposed[kept:]) {
		t := e.table
		length := min(e.length, len(t.array))
		for i := length; i < len(t.array); i++ {
			if key := sparseIndex(i + 1); !isNil(t.array[i]) {
				t.dict[key] = t.array[i]
			}
		}
		rest := t.array[length:]
		t.array = slices.Clone(t.array[:length])
		for i, item := range rest {
			if !isNil(item) {
				t.remember(sparseIndex(length + i + 1))
			}
		}
		t.array = t.Items()
		t.absorbSparse()
	}
	rt.exposed = slices.Delete(rt.exposed, kept, len(rt.exposed))
}
