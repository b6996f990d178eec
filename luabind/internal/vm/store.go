package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// store compiles object[key] = value, for the target's operands.
func (c *compiler) store(target *form.Node, object, key, value operand) {
	s := &step{action: doStoreIndex, a: c.inSlot(object), b: key, c: value, general: storeIndex}
	if key.isConstant() && key.constant.IsText() {
		s.action, s.general = doStoreField, storeField
		s.cache = newFieldCache(key.constant)
	} else {
		s.b = c.inSlot(key)
	}
	c.emitFor(target, s)
}

func storeIndex(f *Frame, s *step) *step {
	object, key, value := s.a.load(f.base), s.b.load(f.base), s.c.load(f.base)
	t := object.Table()
	if t != nil && t.metatable == nil && t.owner == f.owner && key.IsText() {
		f.setField(t, key, value, false)
	} else {
		f.setIndex(object, key, value, s.nameOf(0))
	}
	return s.next
}

func storeField(f *Frame, s *step) *step {
	f.storeNamed(s, s.a.load(f.base), s.nameOf(0))
	return s.next
}

// storeGlobal looks for the environment last, since the value's expression may change it.
func storeGlobal(f *Frame, s *step) *step {
	f.storeNamed(s, f.function.env.Value(), "")
	return s.next
}

// storeNamed stores a step's c under the name in its cache.
func (f *Frame) storeNamed(s *step, object Value, objectName string) {
	t, name, value := object.Table(), s.cache.name, s.c.load(f.base)
	if t == nil || t.IsForeign() {
		f.setIndex(object, name, value, objectName)
		return
	}
	at := s.cache.position(t.shape)
	isNew := at == absent || t.fieldAt(at).IsNil()
	if isNew && t.metatable != nil && !t.metatable.field(newIndexEvent).IsNil() {
		f.setIndex(object, name, value, objectName)
		return
	}
	f.noteStore(t, name, value)
	if at == absent {
		f.setField(t, name, value, true)
	} else {
		*t.fieldAt(at) = value
	}
}
