package vm

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// constructorSite makes a table whose shape is known before it runs.
type constructorSite struct {
	entries []entry
	items   int
	shape   *Shape
	// tail, if not nil, gives any number of further items.
	tail expression
	line int
	// endsInCall says that tail is a call, from which at least one item is expected.
	endsInCall bool
	// trimmed is made when it is first needed. See EndedInNil.
	trimmed *Shape
}

// entry is an item, or has a key.
type entry struct {
	value  operand
	isItem bool
	// at is its place among the items or the fields.
	at  int
	key operand
}

func (c *compiler) constructor(n *form.Node) expression {
	at := &constructorSite{line: n.Line}
	fields := n.Args
	last := len(fields) - 1
	if last >= 0 && fields[last].IsOpen {
		at.tail = c.open(fields[last], allResults)
		at.endsInCall = fields[last].Op != form.Dots
		fields = fields[:last]
	}
	var names keyList
	isPlain := true
	for _, field := range fields {
		next := entry{isItem: field.Op != form.Pair, at: at.items}
		if next.isItem {
			next.value = c.operand(field)
			at.items++
		} else {
			next.key, next.value = c.operand(field.Args[0]), c.operand(field.Args[1])
			next.at = len(names.keys)
			name := next.key.constant
			isPlain = isPlain && next.key.isConstant() && name.IsText() && names.find(name) == notFound
			if isPlain {
				names.add(name)
			}
		}
		at.entries = append(at.entries, next)
	}
	if !isPlain {
		return at.withComputedKeys
	}
	at.shape = c.rt.shapeOf(names.keys, true)
	return plainConstructor(at)
}

//go:noinline
func plainConstructor(at *constructorSite) expression {
	return func(f *Frame) Value {
		t := f.NewRecord(at.items, at.shape)
		for i := range at.entries {
			e := &at.entries[i]
			value := e.value.load(f)
			if e.isItem {
				t.items[e.at] = value
			} else {
				t.fields[e.at] = value
			}
		}
		if at.tail != nil {
			f.appendResults(t, at.tail(f))
			if at.endsInCall && len(t.items) == at.items && at.items > 0 {
				at.trim(f, t)
			}
		}
		if len(t.items) > 0 && t.items[len(t.items)-1].IsNil() {
			at.trim(f, t)
		}
		if f.OnList != nil {
			at.report(f, t)
		}
		return t.Value()
	}
}

func (at *constructorSite) report(f *Frame, t *Table) {
	if len(t.items) > 0 {
		f.OnList(t, Position{f.function.proto.chunk, at.line})
	}
}

// trim is for a table whose last item was nil, or a call that returned nothing.
func (at *constructorSite) trim(f *Frame, t *Table) {
	t.trimItems()
	if t.shape != f.emptyShape {
		return
	}
	if at.trimmed == nil {
		at.trimmed = &Shape{trimmedAt: Position{f.function.proto.chunk, at.line}}
	}
	t.shape = at.trimmed
}

// EndedInNil reports whether a list's constructor had a last item that was nil, and where that is.
func (t *Table) EndedInNil() (Position, bool) {
	return t.shape.trimmedAt, t.shape.trimmedAt.Chunk != nil
}

func (rt *Runtime) appendResults(t *Table, result Value) {
	if !result.is(markSeveral) {
		t.items = rt.push(t.items, result)
		return
	}
	if len(t.items)+len(rt.results) > cap(t.items) {
		rt.Reserve(len(rt.results) * valueBytes)
		t.items = slices.Grow(t.items, len(rt.results))
	}
	t.items = append(t.items, rt.results...)
}

// withComputedKeys stores the items last, so that they win over [1] = x.
func (at *constructorSite) withComputedKeys(f *Frame) Value {
	t, items := f.NewTable(0), f.NewList(at.items)
	for i := range at.entries {
		e := &at.entries[i]
		if e.isItem {
			items.items[e.at] = e.value.load(f)
			continue
		}
		key, value := e.key.load(f), e.value.load(f)
		f.line = at.line
		f.Set(t, key, value)
	}
	if at.tail != nil {
		f.appendResults(items, at.tail(f))
	}
	for i, item := range items.items {
		f.Set(t, Int(i+1), item)
	}
	if f.OnList != nil {
		at.report(f, t)
	}
	return t.Value()
}
