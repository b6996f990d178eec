package packed

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// Unpack makes a fresh Lua value, with the metatables that classes remembers,
// if it is not nil. The empty string is nil.
func (c *Codec) Unpack(packed string, classes *Classes) vm.Value {
	if packed == "" {
		return vm.Nil
	}
	if classes != nil && len(classes.exceptions) > 0 {
		if original, ok := classes.exceptions[packed]; ok {
			return copyValue(c.rt, original, c.rt.NewTable)
		}
	}
	if c.classes = classes; classes != nil && !classes.hasAny {
		c.classes = nil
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
	case isNumber(tag):
		return vm.Number(r.number(tag))
	case isText(tag):
		return vm.Text(r.text(tag))
	case tag == tagSet:
		return c.SetValue(Set(r.text(tag)))
	default:
		return vm.Bool(tag == tagTrue)
	}
}

func (c *Codec) decodeTable(r *reader, tag byte, at place) vm.Value {
	rt, count := c.rt, r.count()
	t := rt.NewTable(count)
	items := t.Fill(count)
	for i := range items {
		if small := r.data[r.at]; small < tagShortText {
			items[i] = vm.BoxByte(small)
			r.at++
		} else {
			// Scratch tables are made in order, so none ends up inside a lasting one.
			items[i] = c.decode(r, at.inside("")).Box()
		}
	}
	if tag == tagTable {
		for range r.count() {
			if isText(r.data[r.at]) {
				name := r.text(r.tag())
				rt.AddField(t, name, c.decode(r, at.inside(name)))
			} else {
				key := c.decode(r, at.inside(""))
				rt.Set(t, key, c.decode(r, at.inside("")))
			}
		}
	}
	if c.classes != nil {
		rt.SetMetatable(t, c.classes.usual[at.slot].metatable)
	}
	return t.Value()
}
