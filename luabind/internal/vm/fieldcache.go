package vm

import "unsafe"

// fieldCache remembers where one name is in the shapes that a step has met.
type fieldCache struct {
	// shape is the first that had the name, and at is its position there.
	shape *Shape
	at    int
	// others is made when a second shape comes, or one that lacks the name.
	others *[cachedShapes]cachedPosition
	name   Value
}

type cachedPosition struct {
	shape *Shape
	at    int
}

const (
	cachedShapes = 16
	// notCached is the position for a shape that has not been met. That for one without the name is notFound.
	notCached = notFound - 1
)

func (c *fieldCache) entryFor(s *Shape) *cachedPosition {
	const alignment = 16
	return &c.others[uintptr(unsafe.Pointer(s))/alignment%cachedShapes]
}

func (c *fieldCache) otherPosition(s *Shape) int {
	if c.others == nil || c.entryFor(s).shape != s {
		return notCached
	}
	return c.entryFor(s).at
}

// lacks reports whether a shape is known not to have the name.
func (c *fieldCache) lacks(s *Shape) bool {
	return c.others != nil && *c.entryFor(s) == cachedPosition{s, notFound}
}

// position finds the name in a shape, and remembers the answer if it will stay true.
func (c *fieldCache) position(s *Shape) int {
	if s == c.shape {
		return c.at
	}
	at := c.otherPosition(s)
	if at != notCached {
		return at
	}
	at = s.find(c.name)
	switch {
	case s.isPooled:
	case at == notFound && (s.isOwned || c.name == actionName): // See checkMissingAction.
	case at != notFound && (c.shape == nil || s.isOwned):
		c.shape, c.at = s, at
	default:
		if c.others == nil {
			c.others = new([cachedShapes]cachedPosition)
		}
		*c.entryFor(s) = cachedPosition{s, at}
	}
	return at
}

// get is the raw t[name], for a table that is not foreign. It gives nil for one that is.
func (c *fieldCache) get(t *Table) Value {
	at := c.position(t.shape)
	if at == notFound {
		return Nil
	}
	return t.fields[at]
}
