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
	if IsTable(packed) {
		table, _ := c.decodeTable(packed, 0, place{})
		return table.Value()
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
		var t *vm.Table
		t, r.at = c.decodeTable(r.data, r.at-1, at)
		return t.Value()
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

// decodeTable reads the table whose tag is at from, and says where it ends. It deals with an ordinary list or record
// itself, and leaves the rest to decodeAnyTable.
func (c *Codec) decodeTable(data string, from int, at place) (t *vm.Table, end int) {
	switch tag, count := data[from], data[from+1]; {
	case tag == tagList && count <= longestOrdinary:
		t = c.rt.NewList(int(count))
		items, _, _ := t.Contents()
		end = c.decodeValues(data, from+2, items, nil, at)
	case tag == tagRecord && count == 0 && c.isOrdinaryLayout(data[from+2]):
		layout := &c.records[data[from+2]]
		t = c.rt.NewRecord(0, layout.shape)
		end = c.decodeValues(data, from+3, t.Fields(), layout, at)
	default:
		t, end = c.decodeAnyTable(data, from, at)
	}
	if c.classes != nil {
		c.restoreClass(t, at)
	}
	return t, end
}

func (c *Codec) isOrdinaryLayout(id byte) bool {
	return id <= longestOrdinary && int(id) < len(c.records) && c.records[id].shape != nil
}

func (c *Codec) restoreClass(t *vm.Table, at place) {
	metatable := c.classes.usual[at.slot].metatable
	if metatable != nil {
		c.rt.SetMetatable(t, metatable)
	}
	if c.classes.hasNeighbours {
		c.rt.ForbidAction(t)
	}
}

func (c *Codec) decodeAnyTable(data string, from int, at place) (t *vm.Table, end int) {
	r := &reader{data, from}
	tag, count := r.tag(), r.count()
	if tag == tagRecord {
		return c.decodeRecord(r, count, at)
	}
	t = c.rt.NewList(count)
	items, _, _ := t.Contents()
	r.at = c.decodeValues(data, r.at, items, nil, at)
	if tag == tagTable {
		c.rt.Poll()
		for range r.count() {
			key := c.decode(r, at.inside(0))
			c.rt.Set(t, key, c.decode(r, at.inside(placeOf(key))))
		}
	}
	return t, r.at
}

// decodeValues fills in the items of a table, or with a layout its fields, and says where they end.
func (c *Codec) decodeValues(data string, from int, values []vm.Value, layout *record, at place) (end int) {
	for i := 0; ; i++ {
		i, from = readPlain(data, from, values, i)
		if i == len(values) {
			return from
		}
		if data[from] < tagList {
			r := reader{data, from}
			values[i] = c.decode(&r, at)
			from = r.at
			continue
		}
		var name uint8
		if layout != nil {
			name = layout.places[i]
		}
		c.rt.Poll()
		var t *vm.Table
		t, from = c.decodeTable(data, from, at.inside(name))
		values[i] = t.Value()
	}
}

func (c *Codec) decodeRecord(r *reader, count int, at place) (t *vm.Table, end int) {
	past := *r
	past.skip(count)
	id := past.count()
	if id >= len(c.records) || c.records[id].shape == nil {
		c.learnRecord(id)
	}
	layout := &c.records[id]
	t = c.rt.NewRecord(count, layout.shape)
	items, fields, _ := t.Contents()
	c.decodeValues(r.data, r.at, items, nil, at)
	return t, c.decodeValues(r.data, past.at, fields, layout, at)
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
