package packed

import (
	"unsafe"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// record is a layout in the terms of one runtime.
type record struct {
	shape  *vm.Shape
	places []uint8
}

// Unpack makes a fresh Lua value, with the metatables that classes remembers,
// if it is not nil. The empty string is nil.
func (c *Codec) Unpack(packed string, classes *Classes) vm.Value {
	if packed == "" {
		return vm.Nil
	}
	if classes != nil && len(classes.exceptions) > 0 {
		original, isException := classes.exceptions[packed]
		if isException {
			clone, _ := c.Copy(original)
			return clone
		}
	}
	c.classes = nil
	if classes != nil && classes.hasAny {
		c.classes = classes
		classes.lastGiven = packed
	}
	return c.decode(&reader{data: packed}, place{})
}

// AreSame reports whether two packed values are the very same bytes in memory, which is quicker to tell than equality.
func AreSame(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

// IsTable reports whether a packed value is a table, and so could be changed.
func IsTable(packed string) bool { return packed != "" && packed[0] >= tagList }

func (c *Codec) decode(r *reader, at place) vm.Value {
	switch tag := r.tag(); {
	case tag < tagShortText:
		return vm.Int(int(tag))
	case tag >= tagList:
		return c.decodeTable(r, tag, at)
	case tag == tagTrue || tag == tagFalse:
		return vm.Bool(tag == tagTrue)
	case isText(tag):
		return vm.Text(r.text(tag))
	case tag == tagSet:
		return vm.NewSet(c.rt, r.text(tag))
	default:
		return vm.Number(r.number(tag))
	}
}

func (c *Codec) decodeTable(r *reader, tag byte, at place) vm.Value {
	rt, count := c.rt, r.count()
	var t *vm.Table
	if tag == tagRecord {
		t = c.decodeRecord(r, count, at)
	} else {
		t = rt.NewList(count)
		items, _, _ := t.Contents()
		c.decodeValues(r, items, nil, at)
	}
	if tag == tagTable {
		rt.Poll()
		for range r.count() {
			key := c.decode(r, at.inside(0))
			rt.Set(t, key, c.decode(r, at.inside(placeOf(key))))
		}
	}
	if c.classes != nil {
		metatable := c.classes.usual[at.slot].metatable
		if metatable != nil {
			rt.SetMetatable(t, metatable)
		}
		if c.classes.hasNeighbours {
			rt.ForbidAction(t)
		}
	}
	return t.Value()
}

// decodeValues fills in the items of a table, or with their places its fields.
func (c *Codec) decodeValues(r *reader, values []vm.Value, places []uint8, at place) {
	for i := 0; i < len(values); i++ {
		if r.data[r.at] <= tagTrue {
			i += r.plain(values[i:])
			if i == len(values) {
				return
			}
		}
		var name uint8
		if places != nil {
			name = places[i]
		}
		tag := r.data[r.at]
		if tag < tagList {
			values[i] = c.decode(r, at)
			continue
		}
		r.at++
		c.rt.Poll()
		values[i] = c.decodeTable(r, tag, at.inside(name))
	}
}

func (c *Codec) decodeRecord(r *reader, count int, at place) *vm.Table {
	past := *r
	if count > 0 {
		past.skip(count)
	}
	id := past.count()
	if id >= len(c.records) || c.records[id].shape == nil {
		c.learnRecord(id)
	}
	layout := &c.records[id]
	t := c.rt.NewRecord(count, layout.shape)
	items, fields, _ := t.Contents()
	if count > 0 {
		c.decodeValues(r, items, nil, at)
	}
	r.at = past.at
	c.decodeValues(r, fields, layout.places, at)
	return t
}

func (c *Codec) learnRecord(id int) {
	var made record
	var names []vm.Value
	for _, packed := range layoutAt(id) {
		text, _ := packed.Text()
		names = append(names, vm.Text(text))
		made.places = append(made.places, placeOf(vm.Text(text)))
	}
	made.shape = c.rt.ShapeOf(names)
	c.records = append(c.records, make([]record, max(0, id+1-len(c.records)))...)
	c.records[id] = made
}
