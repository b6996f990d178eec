package vm

import "strings"

// Shape says where a table keeps the value of each key outside its items. A key's position in a shape never
// changes, so a site that has seen the shape need not look again.
//
// Records share their shapes, which never change: adding a name leads to a child. A table with many keys, or with
// keys that are not names, owns its shape and adds to it in place. That is all that a dictionary is.
type Shape struct {
	keyList
	isOwned bool
	// isPooled marks an owned shape that the arena will use again, and so that no site may remember.
	isPooled bool
	// hasNumbers and hasObjects are false only if no key is a number, and if none is compared by identity.
	hasNumbers, hasObjects bool

	names    keyList
	children []*Shape

	foreign *foreign
	// trimmedAt is the constructor whose lists have this empty shape when their last item is nil.
	trimmedAt Position
	// These belong to package packed, and are only for a shape that is not owned. The second is for tables in which
	// some fields are nil, by the bits of their positions.
	Packing        *Packing
	PackingWithout map[uint64]*Packing
}

// Packing is how the fields of a shape are packed.
type Packing struct {
	// ID stands for the names, if it is not negative.
	ID int
	// IsOrdinary says that the ID takes one byte, and that the shape is not that of a neighbour.
	IsOrdinary bool
	// Order lists the fields' positions in the order of their names, and Places gives a short hash of each name.
	Order  []int
	Places []uint8
}

// Keys are the shape's keys by position, for reading.
func (s *Shape) Keys() []Value { return s.keys }

// IsOwned reports whether the shape may yet change.
func (s *Shape) IsOwned() bool { return s.isOwned }

// Limits on shared shapes. Names that a script computes have less room than those that it spells out, so that
// its dictionaries cannot crowd out its records.
const (
	maxSharedKeys     = 32
	maxSharedNameLen  = 64
	maxSpelledShapes  = 8192
	maxComputedShapes = 2048
	maxChildren       = 48
)

// child is the shared shape with one more name, or nil if the table must own its shape.
func (rt *Runtime) child(s *Shape, name Value, isSpelled bool) *Shape {
	if s.isOwned || !name.IsText() {
		return nil
	}
	at := s.names.find(name)
	if at != notFound {
		return s.children[at]
	}
	hasRoom := rt.sharedShapes < maxComputedShapes && len(s.children) < maxChildren
	if isSpelled {
		hasRoom = rt.sharedShapes < maxSpelledShapes
	}
	if !hasRoom || len(s.keys) >= maxSharedKeys || name.TextLen() > maxSharedNameLen {
		return nil
	}
	if name.isLongText() {
		name = Text(strings.Clone(name.longText())) // It may be part of something large.
	}
	child := &Shape{}
	child.copyFrom(s)
	child.add(name)
	s.names.add(name)
	s.children = append(s.children, child)
	rt.sharedShapes++
	return child
}

func (s *Shape) copyFrom(other *Shape) {
	s.keyList.copyFrom(&other.keyList)
	s.hasNumbers = other.hasNumbers
	s.hasObjects = other.hasObjects
}

// ShapeOf is a shape for records with these different names, in this order.
func (rt *Runtime) ShapeOf(names []Value) *Shape { return rt.shapeOf(names, false) }

func (rt *Runtime) shapeOf(names []Value, isSpelled bool) *Shape {
	s := rt.emptyShape
	for i := 0; s != nil && i < len(names); i++ {
		s = rt.child(s, names[i], isSpelled)
	}
	if s != nil {
		return s
	}
	s = &Shape{}
	for _, name := range names {
		s.add(name)
	}
	return s
}

// ownShape makes the table's shape one that it may change.
func (rt *Runtime) ownShape(t *Table) *Shape {
	if !t.shape.isOwned {
		owned := rt.newOwnedShape(t)
		owned.copyFrom(t.shape)
		t.shape = owned
	}
	return t.shape
}

// share lets copies of a table have its shape. From then on, whichever adds a key copies the shape first.
func (s *Shape) share() *Shape {
	s.isOwned = false
	s.isPooled = false
	return s
}
