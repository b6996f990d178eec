package vm

import "iter"

// Store holds the contents of a table that has reached the host, which may change them at any time.
type Store interface {
	Get(key Value) Value
	Set(key, value Value)
	// Keys yields each key that has a value, in the same order on every run.
	Keys() iter.Seq[Value]
	Metatable() *Table
	SetMetatable(metatable *Table)
}

// foreign gives a Store the length and the order that one of our tables would have.
type foreign struct {
	Store
	border int
	// known are the keys outside the items, in the order first seen.
	known keyList
}

// foreignMark is the metatable field of a foreign table. It has no items or fields either, so every fast path
// passes it by.
var foreignMark = &Table{shape: &Shape{}}

// IsForeign reports whether the table's contents are in a Store.
func (t *Table) IsForeign() bool { return t.metatable == foreignMark }

// Store is where the contents of a foreign table are, and otherwise nil.
func (t *Table) Store() Store {
	if !t.IsForeign() {
		return nil
	}
	return t.shape.foreign.Store
}

// Relocate makes store hold a table's contents from now on. It returns a table with the former contents, which
// the caller must put into the store.
func (rt *Runtime) Relocate(t *Table, store Store) (former *Table) {
	rt.Keep(t.Value())
	former = &Table{items: t.items, shape: t.shape, fields: t.fields, metatable: t.metatable}
	moved := &foreign{Store: store, border: len(t.items)}
	moved.known.copyFrom(&t.shape.keyList)
	t.items = nil
	t.fields = nil
	t.shape = &Shape{isOwned: true, foreign: moved}
	t.metatable = foreignMark
	if t.owner == special {
		rt.version++
	}
	t.owner = special
	rt.watchingHost |= t.watchers
	if t == rt.Globals {
		rt.watchingHost = ^watcherSet(0)
	}
	return former
}

// Local is the table itself, or for a foreign one a table of ours with its present contents.
func (rt *Runtime) Local(t *Table) *Table {
	if !t.IsForeign() {
		return t
	}
	local := rt.NewTable(0)
	for key, value := range t.All {
		rt.Set(local, key, value)
	}
	local.metatable = t.Metatable()
	return local
}

func (f *foreign) length() int {
	for f.border > 0 && f.Get(Int(f.border)).IsNil() {
		f.border--
	}
	for !f.Get(Int(f.border + 1)).IsNil() {
		f.border++
	}
	return f.border
}

func (f *foreign) items() []Value {
	items := make([]Value, f.length())
	for i := range items {
		items[i] = f.Get(Int(i + 1))
	}
	return items
}

func (f *foreign) isItem(key Value) bool {
	i, isWhole := key.Int()
	return isWhole && i >= 1 && i <= f.border
}

func (f *foreign) next(c *Cursor) (key, value Value) {
	if *c == (Cursor{}) {
		f.learnKeys()
	}
	for c.item < f.border {
		c.item++
		value = f.Get(Int(c.item))
		if !value.IsNil() {
			return Int(c.item), value
		}
	}
	c.item = pastItems
	for c.field < len(f.known.keys) {
		key = f.known.keys[c.field]
		c.field++
		if key.is(markGone) || f.isItem(key) {
			continue
		}
		value = f.Get(key)
		if !value.IsNil() {
			return key, value
		}
	}
	return Nil, Nil
}

func (f *foreign) learnKeys() {
	f.length()
	live, before := 0, len(f.known.keys)
	for key := range f.Keys() {
		live++
		if !f.isItem(key) && f.known.find(key) == notFound {
			f.known.add(key)
		}
	}
	// No traversal may go on once a key is added, so positions may change then.
	if len(f.known.keys) > before && len(f.known.keys) > 2*live {
		old := f.known.keys
		f.known = keyList{}
		for _, key := range old {
			if !key.is(markGone) && !f.Get(key).IsNil() {
				f.known.add(key)
			}
		}
	}
}
