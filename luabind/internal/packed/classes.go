package packed

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// Classes gives states their metatables back, although those are no part of the
// packed form. The same place in a state nearly always has the same metatable,
// so it remembers the first seen at each place, and keeps a whole copy of any
// state that breaks that rule.
type Classes struct {
	usual      [256]class
	exceptions map[string]vm.Value
	hasAny     bool

	// While a value is being packed: whether it brought a new metatable or broke the rule.
	isUnsettled, isException bool
}

type class struct {
	metatable *vm.Table
	seen      bool
}

// place is where a table sits in a value. Two places may share a slot, which
// only makes for more exceptions.
type place struct {
	depth int32
	slot  uint8
}

func (p place) inside(name string) place {
	slot := p.slot*37 + 1
	if name != "" {
		slot += uint8(len(name))*11 + name[0]*5 + name[len(name)-1]*2
	}
	return place{p.depth + 1, slot}
}

func (c *Classes) note(at place, metatable *vm.Table) {
	switch usual := &c.usual[at.slot]; {
	case !usual.seen:
		*usual = class{metatable, true}
		if metatable != nil {
			c.hasAny, c.isUnsettled = true, true
		}
	case usual.metatable != metatable:
		c.isUnsettled, c.isException = true, true
	}
}

// settle comes after packing, since keeping a table may move its fields.
func (c *Classes) settle(rt *vm.Runtime, packed string, v vm.Value) {
	for i := range c.usual {
		if metatable := c.usual[i].metatable; metatable != nil {
			rt.Keep(metatable.Value())
		}
	}
	if _, known := c.exceptions[packed]; c.isException && !known {
		if c.exceptions == nil {
			c.exceptions = map[string]vm.Value{}
		}
		c.exceptions[packed] = copyValue(rt, v, vm.NewLastingTable)
	}
	c.isUnsettled, c.isException = false, false
}

// Copy is a deep copy that keeps metatables, of a value that can be packed.
func (c *Codec) Copy(v vm.Value) vm.Value { return copyValue(c.rt, v, c.rt.NewTable) }

func copyValue(rt *vm.Runtime, v vm.Value, newTable func(items int) *vm.Table) vm.Value {
	original := v.Table()
	if original == nil {
		return v
	}
	t := newTable(original.Len())
	var cursor vm.Cursor
	for key, value := rt.Next(original, &cursor); !key.IsNil(); key, value = rt.Next(original, &cursor) {
		rt.Set(t, copyValue(rt, key, newTable), copyValue(rt, value, newTable))
	}
	rt.SetMetatable(t, original.Metatable())
	return t.Value()
}
