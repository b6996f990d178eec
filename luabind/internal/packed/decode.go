package packed

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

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
	rt.Poll()
	var t *vm.Table
	if tag == tagRecord {
		t = c.decodeRecord(r, count, at)
	} else {
		t = rt.NewList(count)
		c.decodeItems(r, t.Items(), at)
	}
	if tag == tagTable {
		for range r.count() {
			key := c.decode(r, at.inside(0))
			rt.Set(t, key, c.decode(r, at.inside(placeOf(key))))
		}
	}
	if c.classes != nil {
		rt.SetMetatable(t, c.classes.usual[at.slot].metatable)
		if c.classes.hasNeighbours {
			rt.ForbidAction(t)
		}
	}
	return t.Value()
}

func (c *Codec) decodeItems(r *reader, items []vm.Value, at place) {
	for i := range items {
		small := r.data[r.at]
		if small < tagShortText {
			items[i] = vm.Int(int(small))
			r.at++
		} else {
			items[i] = c.decode(r, at.inside(0))
		}
	}
}

func (c *Codec) decodeRecord(r *reader, count int, at place) *vm.Table {
	past := *r
	past.skip(count)
	layout := c.recordOf(past.count())
	t := c.rt.NewRecord(count, layout.shape)
	if count > 0 {
		c.decodeItems(r, t.Items(), at)
	}
	r.at = past.at
	fields := t.Fields()
	for i := range fields {
		small := r.data[r.at]
		if small < tagShortText {
			fields[i] = vm.Int(int(small))
			r.at++
		} else {
			fields[i] = c.decode(r, at.inside(layout.places[i]))
		}
	}
	return t
}

func (c *Codec) recordOf(id int) record {
	if id < len(c.records) && c.records[id].shape != nil {
		return c.records[id]
	}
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
	return made
}
