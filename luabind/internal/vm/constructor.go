package vm

import "github.com/yuin/gopher-lua/ast"

// entry is one field of a constructor: positional, named, or with a computed key.
type entry struct {
	slot  int
	value expression
	named bool
	name  string
	tag   nameTag
	key   expression
}

func (c *compiler) constructor(e *ast.TableExpr) expression {
	fields := e.Fields
	var tail expression
	if last := len(fields) - 1; last >= 0 && fields[last].Key == nil && isOpen(fields[last].Value) {
		fields, tail = fields[:last], c.open(fields[last].Value)
	}
	// It is plain if no key is computed or repeated.
	entries, items, names, isPlain := make([]entry, len(fields)), 0, map[string]bool{}, true
	for i, field := range fields {
		if name, ok := field.Key.(*ast.StringExpr); ok {
			entries[i].named, entries[i].name, entries[i].tag = true, name.Value, tagOf(name.Value)
			isPlain = isPlain && !names[name.Value]
			names[name.Value] = true
		} else if field.Key != nil {
			entries[i].key, isPlain = c.expression(field.Key), false
		} else {
			items++
		}
		entries[i].slot, entries[i].value = c.operand(field.Value)
	}
	if !isPlain {
		return computedConstructor(entries, tail, e.Line())
	}
	return func(f *Frame) Value {
		t := f.NewTable(items)
		for i := range entries {
			e := &entries[i]
			if value := load(f, e.slot, e.value); e.named {
				f.addField(t, e.name, e.tag, value)
			} else {
				f.noteStore(t, value)
				t.array = append(t.array, f.box(value))
			}
		}
		if tail != nil {
			f.pushAll(t, f.Results(tail(f)))
		}
		t.array = t.array[:t.Len()]
		return t.Value()
	}
}

func (rt *Runtime) pushAll(t *Table, values []Value) {
	for _, value := range values {
		rt.noteStore(t, value)
		t.array = append(t.array, value.Box())
	}
}

// computedConstructor stores positional items last, so that they win over [1] = x.
func computedConstructor(entries []entry, tail expression, line int) expression {
	return func(f *Frame) Value {
		t := f.NewTable(0)
		var items []Value
		for _, e := range entries {
			switch {
			case e.named:
				f.SetField(t, e.name, load(f, e.slot, e.value))
			case e.key != nil:
				key, value := e.key(f), load(f, e.slot, e.value)
				f.line = line
				f.Set(t, key, value)
			default:
				items = append(items, load(f, e.slot, e.value))
			}
		}
		if tail != nil {
			items = append(items, f.Results(tail(f))...)
		}
		for i, item := range items {
			f.Set(t, Int(i+1), item)
		}
		return t.Value()
	}
}
