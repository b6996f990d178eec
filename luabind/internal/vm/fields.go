package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const maxScratchFields = 12

// Field is a named field of a scratch table. Its Value may be nil.
type Field struct {
	Name  string
	tag   nameTag
	Value Value
}

// nameTag is a name's length above its first seven bytes, so that most names
// compare as one number.
type nameTag uint64

const longNames nameTag = 8 << 56

func tagOf(name string) nameTag {
	tag := nameTag(min(len(name), 255)) << 56
	for i := range min(len(name), 7) {
		tag |= nameTag(name[i]) << (48 - 8*i)
	}
	return tag
}

// SortsBefore orders names of under 255 bytes by length, and then by text.
func (f *Field) SortsBefore(other *Field) bool {
	return f.tag < other.tag || (f.tag == other.tag && f.Name < other.Name)
}

// Fields returns the named fields that are not in the table's maps, for reading.
func (rt *Runtime) Fields(t *Table) []Field {
	if s := rt.scratch.find(t); s != nil {
		return s.fields
	}
	return nil
}

func (t *scratchTable) find(name string, tag nameTag) *Field {
	for i := range t.fields {
		if f := &t.fields[i]; f.tag == tag && (tag < longNames || f.Name == name) {
			return f
		}
	}
	return nil
}

// setField reports false if the list is full.
func (t *scratchTable) setField(name string, value Value) bool {
	tag := tagOf(name)
	switch f := t.find(name, tag); {
	case f != nil:
		f.Value = value
	case value.IsNil():
	case len(t.fields) == maxScratchFields:
		return false
	default:
		t.fields = append(t.fields, Field{name, tag, value})
	}
	return true
}

// AddField is SetField for a table under construction that lacks the name.
func (rt *Runtime) AddField(t *Table, name string, value Value) {
	rt.addField(t, name, tagOf(name), value)
}

func (rt *Runtime) addField(t *Table, name string, tag nameTag, value Value) {
	if s := rt.scratch.find(t); s != nil && t.strdict == nil && len(s.fields) < maxScratchFields && !value.IsNil() {
		s.fields = append(s.fields, Field{name, tag, value})
	} else {
		rt.SetField(t, name, value)
	}
}

// moveFieldsToMaps keeps each field's position, so a traversal can go on.
func (t *scratchTable) moveFieldsToMaps() {
	if len(t.fields) == 0 {
		return
	}
	t.strdict, t.positions = map[string]lua.LValue{}, map[lua.LValue]int{}
	t.keys = slices.Grow(t.keys, len(t.fields))
	for i, field := range t.fields {
		t.keys = append(t.keys, Text(field.Name).ref)
		t.positions[t.keys[i]] = i
		if !field.Value.IsNil() {
			t.strdict[field.Name] = field.Value.Box()
		}
	}
	t.fields = t.fields[:0]
}
