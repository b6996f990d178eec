package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

var (
	indexEvent    = Text("__index")
	newIndexEvent = Text("__newindex")
)

func (c *compiler) global(to place, n *form.Node) {
	if n.Object != nil { // It belongs to an inlined function, which has our environment unless one has been changed.
		c.emitFor(n, &step{action: doGuard, general: checkEnvironments})
	}
	c.emitFor(n, &step{action: doGlobal, to: to, cache: newFieldCache(Text(n.Text)), general: readGlobal})
}

func readGlobal(f *Frame, s *step) *step {
	env := f.function.env
	value := s.cache.get(env)
	switch {
	case !value.IsNil():
		return s.give(f, value)
	case s.isGuarded():
		return s.otherwise
	}
	value = f.index(env.Value(), s.cache.name, "")
	if value.IsNil() {
		f.checkPythonBoolean(s.node.Text)
	}
	return s.give(f, value)
}

func (c *compiler) index(to place, n *form.Node) {
	object, key := c.operand(n.Args[0]), c.operand(n.Args[1])
	s := &step{to: to, a: object, b: key, general: readIndex}
	item, isWhole := key.constant.Int()
	switch {
	case key.isConstant() && key.constant.IsText():
		s.action, s.a, s.general = doField, c.inSlot(object), readField
		s.cache = newFieldCache(key.constant)
	case key.isConstant() && isWhole && item > 0:
		s.action, s.a = doIndexConstant, c.inSlot(object)
		s.position = uint(item - 1)
	default:
		s.action, s.b = doIndex, c.inSlot(key)
		if object.isConstant() {
			s.action = doIndexOfConstant
		}
		if object.isConstant() && !object.constant.isTable() {
			s.action = doGeneral
		}
	}
	c.emitFor(n, s)
}

func readField(f *Frame, s *step) *step {
	object := s.a.load(f.base)
	if !s.isGuarded() {
		return s.give(f, f.getField(s, object))
	}
	t := object.Table()
	if t == nil || s.cache.get(t).IsNil() {
		return s.otherwise
	}
	return s.give(f, s.cache.get(t))
}

// getField is object.name, for the name in a step's cache.
func (f *Frame) getField(s *step, object Value) Value {
	name, t := s.cache.name, object.Table()
	if t != nil {
		found := s.cache.get(t)
		if !found.IsNil() {
			return found
		}
		if name == actionName {
			f.checkMissingAction(t)
		}
		if t.metatable == nil {
			return Nil
		}
	}
	return f.index(object, name, s.nameOf(0))
}

func readIndex(f *Frame, s *step) *step {
	object, key := s.a.load(f.base), s.b.load(f.base)
	t := object.Table()
	if t != nil && !t.IsForeign() {
		value := t.Get(key)
		if !value.IsNil() {
			return s.give(f, value)
		}
	}
	switch {
	case s.isGuarded():
		return s.otherwise
	case t == nil || t.metatable != nil || t.shape.hasObjects:
		return s.give(f, f.index(object, key, s.nameOf(0)))
	case key == Int(0):
		f.noteZeroRead(t)
	}
	return s.give(f, Nil)
}
