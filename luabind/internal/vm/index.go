package vm

import (
	"unsafe"

	"github.com/yuin/gopher-lua/ast"
)

// fieldCache remembers one named field of one lasting table, until a field
// with a like name is stored anywhere.
type fieldCache struct {
	name    string
	tag     nameTag
	version *uint64
	table   *Table
	seen    uint64
	value   Value
}

func (c *compiler) fieldCache(name string) fieldCache {
	return fieldCache{name: name, tag: tagOf(name), version: c.rt.versionOf(name)}
}

func (c *fieldCache) holds(t *Table) bool { return c.table == t && c.seen == *c.version }

// get is the raw t[name].
func (c *fieldCache) get(rt *Runtime, t *Table) Value {
	if s := rt.scratch.find(t); s != nil {
		if f := s.find(c.name, c.tag); f != nil {
			return f.Value
		} else if t.strdict == nil {
			return Nil
		}
		return rt.Field(t, c.name)
	}
	if !c.holds(t) {
		c.table, c.seen, c.value = t, *c.version, rt.Field(t, c.name)
	}
	return c.value
}

// fieldSite reads object.name, with caches for the usual way to find a method.
type fieldSite struct {
	own, handler, inherited fieldCache
	key                     Value
	site
}

func (c *compiler) fieldSite(name string, at site) *fieldSite {
	return &fieldSite{c.fieldCache(name), c.fieldCache("__index"), c.fieldCache(name), Text(name), at}
}

func (s *fieldSite) get(f *Frame, object Value) Value {
	var metatable *Table
	if t := object.Table(); t != nil {
		found := s.own.get(f.Runtime, t)
		if metatable = t.Metatable(); metatable == nil || !found.IsNil() {
			return found
		}
	} else {
		metatable = f.MetatableOf(object)
	}
	if metatable != nil {
		if class := s.handler.value.Table(); class != nil && s.handler.holds(metatable) && s.inherited.holds(class) && !s.inherited.value.IsNil() {
			return s.inherited.value
		}
		if class := s.handler.get(f.Runtime, metatable).Table(); class != nil {
			if found := s.inherited.get(f.Runtime, class); !found.IsNil() {
				return found
			}
		}
	}
	f.line = s.line
	return f.index(object, s.key, s.left)
}

func (f *Frame) env() *Table { return (*Table)(unsafe.Pointer(f.function.Env)) }

func (c *compiler) global(e *ast.IdentExpr) expression {
	at := c.fieldSite(e.Value, site{line: e.Line()})
	return func(f *Frame) Value {
		if at.own.holds(f.env()) && !at.own.value.IsNil() {
			return at.own.value
		}
		return at.get(f, f.env().Value())
	}
}

// namedIndex reads object.name. A library's function, as in math.floor, takes one call.
func (c *compiler) namedIndex(tree ast.Expr, field *fieldSite) expression {
	if name, ok := tree.(*ast.IdentExpr); ok && c.chunk.Uses[name] == nil {
		global := c.fieldSite(name.Value, site{line: name.Line()})
		return func(f *Frame) Value {
			if t := global.own.value.Table(); t != nil && global.own.holds(f.env()) && field.own.holds(t) && !field.own.value.IsNil() {
				return field.own.value
			}
			return field.get(f, global.get(f, f.env().Value()))
		}
	}
	slot, object := c.operand(tree)
	name, tag := field.own.name, field.own.tag
	return func(f *Frame) Value {
		o := load(f, slot, object)
		if t := o.Table(); t != nil {
			if s := f.scratch.find(t); s != nil {
				if found := s.find(name, tag); found != nil && !found.Value.IsNil() {
					return found.Value
				}
			} else if field.own.holds(t) && !field.own.value.IsNil() {
				return field.own.value
			}
		}
		return field.get(f, o)
	}
}

func (c *compiler) index(e *ast.AttrGetExpr) expression {
	at := &site{line: e.Line(), left: c.describe(e.Object)}
	constant, isConstant := c.constant(e.Key)
	if name, ok := constant.Text(); ok && isConstant {
		return c.namedIndex(e.Object, c.fieldSite(name, *at))
	}
	objectSlot, object := c.operand(e.Object)
	if i, ok := constant.index(); ok && isConstant {
		return func(f *Frame) Value {
			o := load(f, objectSlot, object)
			if t := o.Table(); t != nil && uint(i-1) < uint(len(t.array)) && !isNil(t.array[i-1]) {
				return Unbox(t.array[i-1])
			}
			return f.getIndex(o, constant, at)
		}
	}
	keySlot, key := c.operand(e.Key)
	return func(f *Frame) Value {
		o, k := load(f, objectSlot, object), load(f, keySlot, key)
		if t, i := o.Table(), int(k.num); t != nil && k.isItemOf(t, i) && !isNil(t.array[i-1]) {
			return Unbox(t.array[i-1])
		}
		return f.getIndex(o, k, at)
	}
}

// isItemOf reports whether v is i, a place in the table's array.
func (v Value) isItemOf(t *Table, i int) bool {
	return uint(i-1) < uint(len(t.array)) && v.ref == nil && float64(i) == v.num
}

func (f *Frame) getIndex(object, key Value, at *site) Value {
	if t := object.Table(); t != nil && isNil(t.metatable) {
		return f.Get(t, key)
	}
	f.line = at.line
	return f.index(object, key, at.left)
}

func (c *compiler) assignIndex(target *ast.AttrGetExpr, value expression) statement {
	objectSlot, object := c.operand(target.Object)
	keySlot, key := c.operand(target.Key)
	at := &site{line: target.Line(), left: c.describe(target.Object)}
	return func(f *Frame) flow {
		o, k, v := load(f, objectSlot, object), load(f, keySlot, key), value(f)
		t, i := o.Table(), int(k.num)
		switch f.line = at.line; {
		case t == nil || !isNil(t.metatable):
			f.setIndex(o, k, v, at)
		case k.isItemOf(t, i) && !v.IsNil():
			f.noteStore(t, v)
			t.array[i-1] = v.Box()
		case i == len(t.array)+1 && i <= cap(t.array) && k.ref == nil && float64(i) == k.num && t.dict == nil && !v.IsNil():
			f.noteStore(t, v)
			t.array = append(t.array, v.Box())
		default:
			f.Set(t, k, v)
		}
		return proceeding
	}
}
