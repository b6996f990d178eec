package vm

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// read compiles a pure expression for use in a calculation. It gives nil wherever the ordinary way would go on to a
// metamethod, the host or an error.
func (c *compiler) read(n *form.Node) operand {
	switch {
	case n.IsConstant(), n.Op == form.Local:
		return c.operand(n)
	case n.Op == form.Global:
		return operand{evaluate: readGlobal(&fieldCache{name: Text(n.Text)}, objectOfNode(n).Function())}
	case n.Op != form.Index:
		return operand{evaluate: readNumber(c.calculation(n))}
	}
	object, key := c.read(n.Args[0]), c.read(n.Args[1])
	if n.Args[1].Op != form.Text {
		result := shortcutTo(object, key, nil)
		result.evaluate = readIndex(&terms{object, key})
		return result
	}
	cache := &fieldCache{name: key.constant}
	result := shortcutTo(object, key, cache)
	result.evaluate = readField(&object, cache)
	return result
}

//go:noinline
func readNumber(number calculation) expression {
	return func(f *Frame) Value { return numberOrNil(number(f)) }
}

// envOf is the environment of an inlined function, or if that is nil, of the running one.
func (f *Frame) envOf(inlined *Function) *Table {
	if inlined != nil {
		return inlined.env
	}
	return f.function.env
}

//go:noinline
func readGlobal(cache *fieldCache, inlined *Function) expression {
	return func(f *Frame) Value { return cache.read(f.envOf(inlined)) }
}

//go:noinline
func readField(object *operand, cache *fieldCache) expression {
	return func(f *Frame) Value {
		t := object.load(f).Table()
		if t != nil && t.shape == cache.shape {
			return t.fields[cache.at]
		}
		return cache.read(t)
	}
}

func (c *fieldCache) read(t *Table) Value {
	if t == nil || t.IsForeign() {
		return Nil
	}
	return c.get(t)
}

//go:noinline
func readIndex(at *terms) expression {
	return func(f *Frame) Value {
		object, key := at.a.load(f), at.b.load(f)
		item := itemAt(object, key)
		if !item.IsNil() {
			return item
		}
		t := object.Table()
		if t == nil || t.IsForeign() || key.IsNil() {
			return Nil
		}
		return t.Get(key)
	}
}

// calleeGuard checks that a name still stands for the function that was inlined.
type calleeGuard struct {
	// version is the runtime's when it last did.
	version  uint64
	result   calculation
	expected Value
	path     []Value
	inlined  *Function
}

func (c *compiler) inlined(call *form.Node) calculation {
	name, result := call.Args[0], call.Inlined
	if name.Op == form.Object {
		return c.calculation(result)
	}
	global := name
	if name.Op == form.Index {
		global = name.Args[0]
	}
	guard := &calleeGuard{expected: objectOfNode(call), path: pathOf(name), inlined: objectOfNode(global).Function()}
	if result.Op == form.Abs || result.Op == form.Floor {
		guard.result = c.term(result.Args[0]).number
	} else {
		guard.result = c.calculation(result)
	}
	return guard.around(result.Op)
}

// around does the work of abs and floor itself, to save a call.
//
//go:noinline
func (g *calleeGuard) around(op form.Op) calculation {
	switch op {
	case form.Abs:
		return func(f *Frame) float64 {
			if g.version != f.version && !g.holds(f) {
				return failure
			}
			return math.Abs(g.result(f))
		}
	case form.Floor:
		return func(f *Frame) float64 {
			if g.version != f.version && !g.holds(f) {
				return failure
			}
			return math.Floor(g.result(f))
		}
	}
	return func(f *Frame) float64 {
		if g.version != f.version && !g.holds(f) {
			return failure
		}
		return g.result(f)
	}
}

func (g *calleeGuard) holds(f *Frame) bool {
	t := f.envOf(g.inlined)
	if follow(t, g.path) != g.expected {
		return false
	}
	// Closures of one function share this guard, so it cannot tell their environments apart.
	if f.hasChangedEnv {
		return true
	}
	for _, name := range g.path {
		if !f.rely(t, name) {
			return true
		}
		t = t.field(name).Table()
	}
	g.version = f.version
	return true
}
