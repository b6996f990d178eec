package vm

import (
	"errors"
	"slices"
)

// Cloner copies the objects of one runtime into another that was opened in the same way, so that both give the same
// answers. Strings and sets never change, and are shared. It runs on the goroutine of the first, inside Protect.
type Cloner struct {
	from, to *Runtime
	twins    map[Value]Value
	// unfilled are originals whose twins are still empty.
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
		twins: map[Value]Value{}, shapes: map[*Shape]*Shape{}, protos: map[*prototype]*prototype{},
	}
	for i, functions := range from.opened {
		for j := range functions {
			c.twins[functions[j].Value()] = to.opened[i][j].Value()
		}
	}
	to.hasChangedEnv = from.hasChangedEnv
	to.hasWarnedOfKey = from.hasWarnedOfKey
	to.ignoredEvents = slices.Clone(from.ignoredEvents)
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

// Table is Twin for a table, or nil.
func (c *Cloner) Table(t *Table) *Table { return c.Twin(t.orNil()).Table() }

// Twin is the copy of a value. It stays empty until Finish.
func (c *Cloner) Twin(v Value) Value {
	if v.header() == nil && v.Coroutine() == nil {
		return v
	}
	twin, isKnown := c.twins[v]
	if isKnown {
		return twin
	}
	switch v.bits {
	case tagTable:
		twin = new(Table).Value()
	case tagFunction:
		twin = new(Function).Value()
	case tagCell:
		twin = new(cell).holder()
	case tagUserdata: // To use one of these two is an effect, so they are only for their identity.
		twin = new(Userdata).Value()
	default:
		twin = (&Coroutine{&thread{Status: "dead"}}).Value()
	}
	c.twins[v] = twin
	c.unfilled = append(c.unfilled, v)
	return twin
}

// Finish fills in every twin.
func (c *Cloner) Finish() {
	for len(c.unfilled) > 0 {
		c.to.Poll()
		last := len(c.unfilled) - 1
		v := c.unfilled[last]
		c.unfilled = c.unfilled[:last]
		switch twin := c.twins[v]; v.bits {
		case tagTable:
			c.fillTable(twin.Table(), c.from.Local(v.Table()))
		case tagFunction:
			c.fillFunction(twin.Function(), v.Function())
		case tagCell:
			twin.cell().value = c.Twin(v.cell().value)
		case tagUserdata:
			twin.Userdata().metatable = c.Table(v.Userdata().metatable)
		}
	}
}

func (c *Cloner) all(values []Value) []Value {
	twins := slices.Clone(values)
	for i, v := range values {
		if v.bits >= tagTable && v.bits <= tagCell {
			twins[i] = c.Twin(v)
		}
	}
	return twins
}

func (c *Cloner) fillTable(twin, t *Table) {
	twin.items = c.all(t.items)
	twin.fields = c.all(t.fields)
	twin.metatable = c.Table(t.metatable)
	twin.shape = c.shape(t.shape)
}

func (c *Cloner) shape(s *Shape) *Shape {
	if s == &c.from.trimmedShape {
		return &c.to.trimmedShape
	}
	twin := c.shapes[s]
	if twin != nil {
		return twin
	}
	if !s.isOwned && !slices.ContainsFunc(s.keys, func(key Value) bool { return !key.IsText() }) {
		twin = c.to.shapeOf(s.keys, true)
	} else {
		twin = &Shape{isOwned: s.isOwned}
		twin.copyFrom(s)
	}
	if s.hasObjects && twin.hasObjects {
		twin.keys = c.all(s.keys)
		twin.reindex()
	}
	if !s.isOwned {
		c.shapes[s] = twin
	}
	return twin
}

func (c *Cloner) fillFunction(twin, fn *Function) {
	twin.upvalues = c.all(fn.upvalues)
	twin.env = c.Table(fn.env)
	switch {
	case fn.proto != nil:
		twin.proto = c.prototype(fn.proto)
	case fn.builtin.Twin != nil:
		twin.builtin = fn.builtin.Twin(c)
	default:
		twin.builtin = &Builtin{Name: fn.builtin.Name, Run: func(f *Frame) Value {
			f.Abandon(errNoTwin)
			return Nil
		}}
	}
}

var errNoTwin = errors.New("the function has no copy in this runtime")

func (c *Cloner) prototype(proto *prototype) *prototype {
	twin := c.protos[proto]
	if twin == nil {
		twin = newPrototype(proto.chunk, proto.tree, proto.name, nil)
		twin.isSpecial = proto.isSpecial
		c.protos[proto] = twin
	}
	return twin
}

// Shared marks a builtin that has no state but its captures, and so can be its own twin.
func Shared(builtin *Builtin) *Builtin {
	builtin.Twin = func(*Cloner) *Builtin { return builtin }
	return builtin
}
