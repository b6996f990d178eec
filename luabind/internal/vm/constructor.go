package vm

import (
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// constructor evaluates a table's parts, and then makes it at once, with a shape that is known already.
func (c *compiler) constructor(to place, n *form.Node) {
	names, isPlain := namesOf(n)
	parts := &list{}
	s := &step{action: doTable, to: to, a: constantOperand(True), list: parts, line: int32(n.Line)}
	at := &constructorSite{}
	s.general = at.build
	if !isPlain {
		c.emit(&step{to: to, general: func(f *Frame, s *step) *step { return s.give(f, f.NewTable(0).Value()) }})
		s.action, s.general = doGeneral, at.addItems
	}
	for i, part := range n.Args {
		switch {
		case part.Op == form.Pair && isPlain:
			parts.fields = append(parts.fields, c.operand(part.Args[1]))
			continue
		case part.Op == form.Pair:
			c.pair(to, part, n.Line)
			continue
		case i == len(n.Args)-1 && part.IsOpen:
			s.a = operand{place: c.temporary()}
			c.open(s.a.place, part, allResults)
			at.endsInCall = part.Op != form.Dots
		default:
			s.a = c.operand(part)
		}
		parts.operands = append(parts.operands, s.a)
	}
	s.cache.shape = c.rt.shapeOf(names, true)
	c.emit(s)
}

// namesOf gives the keys of a constructor, if they are all different constant names.
func namesOf(n *form.Node) (_ []Value, isPlain bool) {
	var names keyList
	for _, part := range n.Args {
		if part.Op != form.Pair {
			continue
		}
		key := part.Args[0]
		if key.Op != form.Text || names.find(Text(key.Text)) != notFound {
			return nil, false
		}
		names.add(Text(key.Text))
	}
	return names.keys, true
}

// pair compiles a raw store into the table that is being made.
func (c *compiler) pair(table place, pair *form.Node, line int) {
	defer c.releaseTo(c.nextTemporary)
	key, value := c.operand(pair.Args[0]), c.operand(pair.Args[1])
	c.emit(&step{to: table, b: key, c: value, line: int32(line), general: func(f *Frame, s *step) *step {
		f.Set(s.to.in(f.base).Table(), s.b.load(f.base), s.c.load(f.base))
		return s.next
	}})
}

type constructorSite struct {
	// endsInCall says that the last item is a call, from which at least one value is expected.
	endsInCall bool
	// trimmed is made when it is first needed. See EndedInNil.
	trimmed *Shape
}

func (at *constructorSite) build(f *Frame, s *step) *step {
	t := f.newTableOf(s)
	lostItem := at.endsInCall && len(t.items) < len(s.list.operands) && len(t.items) > 0
	if lostItem || len(t.items) > 0 && t.items[len(t.items)-1].IsNil() {
		at.trim(f, t)
	}
	f.reportList(t)
	return s.give(f, t.Value())
}

// addItems ends a constructor with computed keys. The items come last, so that they win over [1] = x.
func (at *constructorSite) addItems(f *Frame, s *step) *step {
	t := s.to.in(f.base).Table()
	for i, item := range f.newTableOf(s).items {
		f.Set(t, Int(i+1), item)
	}
	f.reportList(t)
	return s.next
}

// newTableOf makes a table of a step's parts, whose last item may be nil.
func (f *Frame) newTableOf(s *step) *Table {
	items, last := s.list.operands, s.a.load(f.base)
	var more []Value
	if last.isSeveral() {
		items, more = items[:len(items)-1], f.results
	}
	t := f.NewRecord(len(items)+len(more), s.cache.shape)
	loadAll(t.items, items, f.base)
	copy(t.items[len(items):], more)
	loadAll(t.fields, s.list.fields, f.base)
	return t
}

func (f *Frame) reportList(t *Table) {
	if f.OnList != nil && len(t.items) > 0 {
		f.OnList(t, f.Position())
	}
}

// trim is for a table whose last item was nil, or a call that returned nothing.
func (at *constructorSite) trim(f *Frame, t *Table) {
	t.trimItems()
	if t.shape != f.emptyShape {
		return
	}
	if at.trimmed == nil {
		at.trimmed = &Shape{trimmedAt: f.Position()}
	}
	t.shape = at.trimmed
}

// EndedInNil reports whether a list's constructor had a last item that was nil, and where that is.
func (t *Table) EndedInNil() (Position, bool) {
	return t.shape.trimmedAt, t.shape.trimmedAt.Chunk != nil
}
