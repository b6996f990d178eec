package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// A call site remembers a function that it found by name: a global, a field of a global, or a method of a class.
// It then relies on those names in those tables, which become special. A store to such a name in any special table
// advances the runtime's version, and every site looks again.
type reliance struct {
	// version starts at 1, so that a new site is out of date.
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

// noteReliedStore precedes a store into a special table.
func (rt *Runtime) noteReliedStore(key Value) {
	if key.IsText() && rt.reliedNames.find(key) != notFound {
		rt.version++
	}
}

// calleeSite finds the function of a call.
type calleeSite struct {
	// known is the answer at version, and for a method, for receivers with this metatable: nil for strings.
	version   uint64
	known     Value
	metatable *Table

	function operand
	// path is the global and the field that function spells, as far as it is no more than that.
	path   []Value
	method *fieldSite
}

func (c *compiler) calleeSite(n *form.Node) calleeSite {
	return calleeSite{function: c.operand(n), path: pathOf(n)}
}

func pathOf(n *form.Node) (path []Value) {
	for _, name := range n.Path() {
		path = append(path, Text(name))
	}
	return path
}

func (at *calleeSite) get(f *Frame) Value {
	if at.version == f.version {
		return at.known
	}
	return at.find(f)
}

func (at *calleeSite) find(f *Frame) Value {
	if at.function.isConstant() {
		return at.remember(f, at.function.constant)
	}
	// Closures of one function share this site, so it cannot tell their environments apart.
	if at.path == nil || f.hasChangedEnv {
		return at.function.load(f)
	}
	found := f.Globals.Value()
	for _, name := range at.path {
		if !f.rely(found.Table(), name) {
			return at.function.load(f)
		}
		found = found.Table().field(name)
	}
	if found.Function() == nil {
		at.path = nil
		return at.function.load(f)
	}
	return at.remember(f, found)
}

func (at *calleeSite) remember(f *Frame, function Value) Value {
	at.version = f.version
	at.known = function
	return function
}

// knowsMethodOf reports whether known is the receiver's method.
func (at *calleeSite) knowsMethodOf(f *Frame, receiver Value) bool {
	if at.version != f.version {
		return false
	}
	t := receiver.Table()
	if t == nil {
		return at.metatable == nil && receiver.IsText()
	}
	return t.metatable == at.metatable && t.shape == at.method.own.lacking && t.metatable != nil
}

func (at *calleeSite) findMethod(f *Frame, receiver Value) Value {
	found := at.method.get(f, receiver)
	var metatable *Table
	t, name := receiver.Table(), at.method.own.name
	switch {
	case at.version == f.version: // It serves another class, and would only swap to and fro.
		return found
	case receiver.IsText():
		metatable = f.typeMetatables[TypeString]
	case t != nil && t.shape == at.method.own.lacking:
		metatable = t.metatable
	}
	if !f.rely(metatable, indexEvent) {
		return found
	}
	class := metatable.field(indexEvent).Table()
	if !f.rely(class, name) || class.field(name) != found || found.Function() == nil {
		return found
	}
	at.metatable = nil
	if t != nil {
		at.metatable = metatable
	}
	return at.remember(f, found)
}
