package vm

import "unsafe"

// fieldCache remembers where one name is in the shapes that a step has met.
type fieldCache struct {
	// shape is the first that had the name, and at is its position there.
	shape *Shape
	at    place
	// others is made when a second shape comes, or one that lacks the name.
	others *[cachedShapes]cachedPosition
	name   Value
}

type cachedPosition struct {
	shape *Shape
	at    place
}

const (
	cachedShapes = 16
	// absent is the position in a shape that lacks the name.
	absent place = -1
)

// noOthers is shared by every cache that has met no other shape.
var noOthers [cachedShapes]cachedPosition

func newFieldCache(name Value) fieldCache { return fieldCache{name: name, others: &noOthers} }

func (c *fieldCache) entryFor(s *Shape) *cachedPosition {
	const alignment = 16
	return &c.others[uintptr(unsafe.Pointer(s))/alignment%cachedShapes]
}

// lacks reports whether a shape is known not to have the name.
func (c *fieldCache) lacks(s *Shape) bool { return *c.entryFor(s) == cachedPosition{s, absent} }

// position finds the name in a shape, and remembers the answer if it will stay true.
func (c *fieldCache) position(s *Shape) place {
	if s == c.shape {
		return c.at
	}
	if c.entryFor(s).shape == s {
		return c.entryFor(s).at
	}
	found, at := s.find(c.name), absent
	if found != notFound {
		at = placeOfSlot(found)
	}
	switch {
	case s.isPooled:
	case at == absent && (s.isOwned || c.name == actionName): // See checkMissingAction.
	case at != absent && (c.shape == nil || s.isOwned):
		c.shape, c.at = s, at
	default:
		if c.others == &noOthers {
			c.others = new([cachedShapes]cachedPosition)
		}
		*c.entryFor(s) = cachedPosition{s, at}
	}
	return at
}

// get is the raw t[name], for a table that is not foreign. It gives nil for one that is.
func (c *fieldCache) get(t *Table) Value {
	at := c.position(t.shape)
	if at == absent {
		return Nil
	}
	return *t.fieldAt(at)
}

// fieldAt takes a position in the table's shape, for each key of which it has a field.
func (t *Table) fieldAt(at place) *Value { return at.in(unsafe.SliceData(t.fields)) }
