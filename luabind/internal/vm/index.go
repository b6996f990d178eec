package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// fieldCache remembers where one name is in the last two shapes that had it, and a shape that has not.
type fieldCache struct {
	shape *Shape
	at    int

	lacking    *Shape
	otherShape *Shape
	otherAt    int
	name       Value
}

// get is the raw t[name].
func (c *fieldCache) get(t *Table) Value {
	if t.shape == c.shape {
		return t.fields[c.at]
	}
	return c.miss(t)
}

func (c *fieldCache) miss(t *Table) Value {
	s := t.shape
	switch s {
	case c.lacking:
		return Nil
	case c.otherShape:
		return t.fields[c.otherAt]
	}
	at := s.find(c.name)
	if at == notFound {
		if s.isOwned {
			return t.field(c.name)
		}
		c.lacking = s
		return Nil
	}
	if !s.isPooled {
		c.otherShape, c.otherAt = c.shape, c.at
		c.shape, c.at = s, at
	}
	return t.fields[at]
}

// fieldSite reads object.name, with caches for the usual way to find a method.
type fieldSite struct {
	object                  operand
	own, handler, inherited fieldCache
	site
}

var (
	indexEvent    = Text("__index")
	newIndexEvent = Text("__newindex")
)

func newFieldSite(name Value, at site) *fieldSite {
	return &fieldSite{
		own:       fieldCache{name: name},
		handler:   fieldCache{name: indexEvent},
		inherited: fieldCache{name: name},
		site:      at,
	}
}

func (s *fieldSite) get(f *Frame, object Value) Value {
	var metatable *Table
	t := object.Table()
	switch {
	case t != nil:
		found := Nil
		if t.shape != s.own.lacking {
			found = s.own.get(t)
		}
		metatable = t.metatable
		if !found.IsNil() {
			return found
		}
		if s.own.name == actionName {
			f.checkMissingAction(t, s.line)
		}
		if metatable == nil {
			return Nil
		}
	case object.IsText():
		metatable = f.typeMetatables[TypeString]
	default:
		metatable = f.MetatableOf(object)
	}
	if metatable != nil {
		class := s.handler.get(metatable).Table()
		if class != nil {
			found := s.inherited.get(class)
			if !found.IsNil() {
				return found
			}
		}
	}
	f.line = s.line
	return f.index(object, s.own.name, s.left)
}

// cached is the value of a field that the cache knows, or nil.
func (c *fieldCache) cached(t *Table) Value {
	if t != nil && t.shape == c.shape {
		return t.fields[c.at]
	}
	return Nil
}

func (c *compiler) global(n *form.Node) expression {
	at := newFieldSite(Text(n.Text), site{line: n.Line})
	if n.Text == "True" || n.Text == "False" {
		return pythonBoolean(at, n.Text)
	}
	return func(f *Frame) Value {
		value := at.own.cached(f.function.env)
		if !value.IsNil() {
			return value
		}
		return at.get(f, f.function.env.Value())
	}
}

//go:noinline
func namedField[Kind operandKind](at *fieldSite) expression {
	return func(f *Frame) Value {
		var kind Kind
		var object Value
		switch len(kind) {
		case len(inSlot{}):
			object = *f.slot(at.object.slot)
		case len(inConstant{}):
			object = at.object.constant
		default:
			object = at.object.evaluate(f)
		}
		t := object.Table()
		if t != nil && t.shape == at.own.shape && !t.fields[at.own.at].IsNil() {
			return t.fields[at.own.at]
		}
		return at.get(f, object)
	}
}

func (c *compiler) index(n *form.Node) operand {
	names := site{line: n.Line, left: n.Args[0].Name}
	object, key := c.operand(n.Args[0]), c.operand(n.Args[1])
	if n.Args[1].Op != form.Text {
		result := shortcutTo(object, key, nil)
		result.evaluate = binaryOf[lookUp](&binarySite{object, key, names.getIndex})
		return result
	}
	at := newFieldSite(key.constant, names)
	at.object = object
	result := shortcutTo(object, key, &at.own)
	result.evaluate = byKind(&object, namedField[inSlot], namedField[inConstant], namedField[computed])(at)
	return result
}

// shortcutTo begins the operand object[key]. The cache is nil unless the key is a constant name.
func shortcutTo(object, key operand, cache *fieldCache) operand {
	item, isWhole := key.constant.Int()
	switch {
	case !object.isSlot():
	case cache != nil:
		return operand{slot: object.slot, shortcut: len(inField{}), field: cache}
	case key.isSlot():
		return operand{slot: object.slot, shortcut: len(inIndex{}), item: key.slot}
	case key.isConstant() && isWhole && item > 0:
		return operand{slot: object.slot, shortcut: len(inItem{}), item: item}
	}
	return operand{}
}

func (at *site) getIndex(f *Frame, object, key Value) Value {
	t := object.Table()
	if t == nil || t.metatable != nil || t.shape.hasObjects {
		f.line = at.line
		return f.index(object, key, at.left)
	}
	if key == Int(0) {
		return f.getItemZero(t, at.line)
	}
	return t.Get(key)
}
