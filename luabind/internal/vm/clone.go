package vm

import (
	"errors"
	"slices"
)

// Cloner copies the objects of one runtime into another that was opened in the same way, so that both give the same
// answers. Strings and sets never change, and are shared. It runs on the goroutine of the first, inside Protect.
type Cloner struct {
	from, to *Runtime
	clones   map[Value]Value
	// unfilled are originals whose clones are still empty.
	unfilled []Value
	shapes   map[*Shape]*Shape
	protos   map[*prototype]*prototype
}

// EndOpening follows the making of the libraries. A Cloner pairs the builtins made before then by their order.
func (rt *Runtime) EndOpening() { rt.isOpen = true }

func (rt *Runtime) noteOpened(functions []Function) {
	if !rt.isOpen {
		rt.opened = append(rt.opened, functions)
	}
}

// NewCloner copies the globals. It stops with an error when the context of to is done.
func NewCloner(from, to *Runtime) *Cloner {
	c := &Cloner{
		from: from, to: to,
		clones: map[Value]Value{}, shapes: map[*Shape]*Shape{}, protos: map[*prototype]*prototype{},
	}
	for i, functions := range from.opened {
		for j := range functions {
			c.clones[functions[j].Value()] = to.opened[i][j].Value()
		}
	}
	to.copiesUnlimited = from.copiesUnlimited || !from.HasMemoryLimit()
	to.hasChangedEnv = from.hasChangedEnv
	to.watching = from.watching
	to.watchedNames = keyList{}
	to.watchedNames.copyFrom(&from.watchedNames)
	to.watchedGlobals = slices.Clone(from.watchedGlobals)
	to.isEdited = slices.Clone(from.isEdited)
	to.watchingHost, to.modules = 0, nil // A clone has no foreign table, and never calls require.
	to.Globals = c.Table(from.Globals)
	to.MetatableOfSets = c.Table(from.MetatableOfSets)
	for kind, metatable := range from.typeMetatables {
		to.typeMetatables[kind] = c.Table(metatable)
	}
	for _, t := range from.guarded {
		to.Guard(c.Table(t), from.guardFault)
	}
	return c
}

// Watcher is the copy of a watcher, which depends on the copies of the same objects.
func (c *Cloner) Watcher(w *Watcher) *Watcher { return &Watcher{rt: c.to, bit: w.bit} }

// Table is Clone for a table, or nil.
func (c *Cloner) Table(t *Table) *Table { return c.Clone(t.OrNil()).Table() }

// Clone is the copy of a value. It stays empty until Finish.
func (c *Cloner) Clone(v Value) Value {
	if v.header() == nil && v.Coroutine() == nil {
		return v
	}
	clone, isKnown := c.clones[v]
	if isKnown {
		return clone
	}
	switch v.bits {
	case tagTable:
		clone = new(Table).Value()
	case tagFunction:
		clone = new(Function).Value()
	case tagCell:
		clone = new(cell).holder()
	case tagUserdata: // To use one of these two is an effect, so they are only for their identity.
		clone = new(Userdata).Value()
	default:
		clone = (&Coroutine{&thread{Status: "dead"}}).Value()
	}
	if h := v.header(); h != nil && (h.watchers != 0 || h.results != 0 || v.Table() == c.from.Globals) {
		*clone.header() = header{owner: special, watchers: h.watchers, results: h.results}
	}
	c.clones[v] = clone
	c.unfilled = append(c.unfilled, v)
	return clone
}

// Finish fills in every clone.
func (c *Cloner) Finish() {
	for len(c.unfilled) > 0 {
		c.to.Poll()
		last := len(c.unfilled) - 1
		v := c.unfilled[last]
		c.unfilled = c.unfilled[:last]
		switch clone := c.clones[v]; v.bits {
		case tagTable:
			c.fillTable(clone.Table(), c.from.Local(v.Table()))
		case tagFunction:
			c.fillFunction(clone.Function(), v.Function())
		case tagCell:
			clone.cell().value = c.Clone(v.cell().value)
		case tagUserdata:
			clone.Userdata().metatable = c.Table(v.Userdata().metatable)
		}
	}
}

func (c *Cloner) all(values []Value) []Value {
	clones := slices.Clone(values)
	for i, v := range values {
		if v.bits >= tagTable && v.bits <= tagCell {
			clones[i] = c.Clone(v)
		}
	}
	return clones
}

func (c *Cloner) fillTable(clone, t *Table) {
	clone.items = c.all(t.items)
	clone.fields = c.all(t.fields)
	clone.metatable = c.Table(t.metatable)
	clone.shape = c.shape(t.shape)
}

func (c *Cloner) shape(s *Shape) *Shape {
	if s.trimmedAt.Chunk != nil {
		return &Shape{trimmedAt: s.trimmedAt}
	}
	clone := c.shapes[s]
	if clone != nil {
		return clone
	}
	if !s.isOwned && !slices.ContainsFunc(s.keys, func(key Value) bool { return !key.IsText() }) {
		clone = c.to.shapeOf(s.keys, true)
	} else {
		clone = &Shape{isOwned: s.isOwned}
		clone.copyFrom(s)
	}
	if s.hasObjects && clone.hasObjects {
		clone.keys = c.all(s.keys)
		clone.reindex()
	}
	if !s.isOwned {
		c.shapes[s] = clone
	}
	return clone
}

func (c *Cloner) fillFunction(clone, fn *Function) {
	clone.upvalues = c.all(fn.upvalues)
	clone.env = c.Table(fn.env)
	switch {
	case fn.proto != nil:
		clone.proto = c.prototype(fn.proto)
	case fn.builtin.Clone != nil:
		clone.builtin = fn.builtin.Clone(c)
	default:
		clone.builtin = &Builtin{Name: fn.builtin.Name, Run: func(f *Frame) Value {
			f.Abandon(errNoClone)
			return Nil
		}}
	}
}

var errNoClone = errors.New("the function has no copy in this runtime")

func (c *Cloner) prototype(proto *prototype) *prototype {
	clone := c.protos[proto]
	if clone == nil {
		clone = newPrototype(proto.chunk, proto.tree, proto.name, nil)
		clone.isSpecial = proto.isSpecial
		c.protos[proto] = clone
	}
	return clone
}

// Shared marks a builtin that has no state but its captures, and so can be its own clone.
func Shared(builtin *Builtin) *Builtin {
	builtin.Clone = func(*Cloner) *Builtin { return builtin }
	return builtin
}
