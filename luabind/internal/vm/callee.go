package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// A step remembers a function that it found by name: a global, a field of a global, or a method of a class.
// It then relies on those names in those tables, which become special. A store to such a name in any special table
// advances the runtime's version, and every step looks again.
type reliance struct {
	// version starts at 1, so that a new step is out of date.
	version       uint64
	reliedNames   keyList
	hasChangedEnv bool
}

// rely reports false for a table whose changes would go unseen, or which will not last.
func (rt *Runtime) rely(t *Table, name Value) bool {
	if t == nil || t.isScratch() || t.IsForeign() {
		return false
	}
	t.owner = special
	if rt.reliedNames.find(name) == notFound {
		rt.reliedNames.add(name)
	}
	return true
}

// relyOnPath reads a global, or a field of one. It gives nil if that cannot be relied on.
func (rt *Runtime) relyOnPath(path []Value) Value {
	// Closures of one function share their steps, which therefore cannot tell their environments apart.
	if rt.hasChangedEnv {
		return Nil
	}
	found := rt.Globals.Value()
	for _, name := range path {
		if !rt.rely(found.Table(), name) {
			return Nil
		}
		found = found.Table().field(name)
	}
	return found
}

// noteReliedStore precedes a store into a special table.
func (rt *Runtime) noteReliedStore(key Value) {
	if key.IsText() && rt.reliedNames.find(key) != notFound {
		rt.version++
	}
}

func pathOf(n *form.Node) (path []Value) {
	for _, name := range n.Path() {
		path = append(path, Text(name))
	}
	return path
}

// callee compiles the function of a call. One such as table.insert is remembered.
func (c *compiler) callee(n *form.Node) operand {
	path := pathOf(n)
	if len(path) < 2 {
		return c.operand(n)
	}
	to := c.temporary()
	unknown := c.emitTest(&step{action: doCallee, to: to, general: func(f *Frame, s *step) *step {
		found := f.relyOnPath(path)
		if found.Function() == nil {
			s.action, s.general = doGeneral, giveUp
			return s.otherwise
		}
		s.version, s.b = f.version, constantOperand(found)
		return s
	}})
	c.otherwise(unknown, func() { c.evaluate(to, n) })
	return operand{place: to}
}

// method compiles the look-up of a method, for a receiver in a slot. It leaves both in a row from to.
func (c *compiler) method(to place, receiver operand, n *form.Node) {
	c.emitFor(n, &step{to: to, a: receiver, cache: newFieldCache(Text(n.Text)), general: findMethod})
}

// findMethod remembers the answer for receivers of one class, with b the method and c their metatable.
func findMethod(f *Frame, s *step) *step {
	receiver := s.a.load(f.base)
	found := f.getField(s, receiver)
	if s.version == f.version { // It serves another class, and would only swap to and fro.
		return s.giveMethod(f.base, found, receiver)
	}
	action, t := doGeneral, receiver.Table()
	switch {
	case receiver.IsText():
		action = doTextMethod
	case receiver.isSet():
		action = doSetMethod
	case t != nil && s.cache.lacks(t.shape):
		action = doMethod
	}
	if action == doGeneral || found.Function() == nil {
		return s.giveMethod(f.base, found, receiver)
	}
	metatable := f.MetatableOf(receiver)
	if f.relyOnMethod(metatable, s.cache.name) == found {
		s.action, s.version = action, f.version
		s.b, s.c = constantOperand(found), constantOperand(metatable.Value())
	}
	return s.giveMethod(f.base, found, receiver)
}

// relyOnMethod reads a name from a metatable's __index. It gives nil if that cannot be relied on.
func (rt *Runtime) relyOnMethod(metatable *Table, name Value) Value {
	if !rt.rely(metatable, indexEvent) {
		return Nil
	}
	class := metatable.field(indexEvent).Table()
	if !rt.rely(class, name) {
		return Nil
	}
	return class.field(name)
}
