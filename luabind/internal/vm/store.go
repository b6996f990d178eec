package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// storeSite is object[key] = value.
type storeSite struct {
	object, key, value operand
	// own is for a key that is a constant name.
	own, handler fieldCache
	site
}

func (c *compiler) assignIndex(target *form.Node, value operand) expression {
	names := site{line: target.Line, left: target.Args[0].Name}
	object, key := c.operand(target.Args[0]), c.operand(target.Args[1])
	if object.evaluate == nil && isJustPastEnd(target) {
		return storeAfterEnd(&storeSite{object: object, value: value, site: names}, key)
	}
	return store(object, key, value, names)
}

func store(object, key, value operand, names site) expression {
	at := &storeSite{object: object, key: key, value: value, site: names}
	if object.isSlot() && key.isSlot() {
		return storeAtLocals(at)
	}
	if !key.isConstant() || !key.constant.IsText() {
		return storeIndex(at)
	}
	at.own.name = key.constant
	at.handler.name = newIndexEvent
	return storeField(at)
}

// isJustPastEnd recognises t[#t + 1], for a local t.
func isJustPastEnd(target *form.Node) bool {
	list, sum := target.Args[0], target.Args[1]
	if sum.Op != form.Add || sum.Args[0].Op != form.Length || sum.Args[1].Op != form.Number || sum.Args[1].Number != 1 {
		return false
	}
	return list.Op == form.Local && list.Local == sum.Args[0].Args[0].Local
}

//go:noinline
func storeAfterEnd(at *storeSite, key operand) expression {
	at.key = key
	general := storeIndex(at)
	return func(f *Frame) Value {
		t := at.object.inPlace(f).Table()
		if t == nil || t.metatable != nil {
			return general(f)
		}
		length := len(t.items)
		value := at.value.load(f)
		if len(t.items) == length && t.metatable == nil && t.canAppend(f.Runtime, value) {
			t.items = append(t.items, value)
		} else {
			f.setIndex(t.Value(), Int(length+1), value, &at.site)
		}
		return Value{}
	}
}

//go:noinline
func storeIndex(at *storeSite) expression {
	return func(f *Frame) Value {
		object, key, value := at.object.load(f), at.key.load(f), at.value.load(f)
		t := object.Table()
		i, isWhole := key.Int()
		if t != nil && isWhole && t.metatable == nil && t.owner == f.owner && !value.IsNil() {
			if uint(i-1) < uint(len(t.items)) {
				t.items[i-1] = value
				return Value{}
			}
			if i == len(t.items)+1 && t.canAppend(f.Runtime, value) {
				t.items = append(t.items, value)
				return Value{}
			}
		}
		f.setIndex(object, key, value, &at.site)
		return Value{}
	}
}

// storeAtLocals is storeIndex for a table and a key that are locals, which the value's expression cannot change.
//
//go:noinline
func storeAtLocals(at *storeSite) expression {
	return func(f *Frame) Value {
		value := at.value.load(f)
		object, key := *f.slot(at.object.slot), *f.slot(at.key.slot)
		t, i := object.Table(), int(key.float())
		if t != nil && key == Int(i) && t.metatable == nil && t.owner == f.owner && !value.IsNil() {
			if uint(i-1) < uint(len(t.items)) {
				t.items[i-1] = value
				return Value{}
			}
			if i-1 == len(t.items) && t.canAppend(f.Runtime, value) {
				t.items = append(t.items, value)
				return Value{}
			}
		}
		f.setIndex(object, key, value, &at.site)
		return Value{}
	}
}

//go:noinline
func storeField(at *storeSite) expression {
	return func(f *Frame) Value {
		object, value := at.object.load(f), at.value.load(f)
		t := object.Table()
		if t != nil && t.shape == at.own.shape && t.owner == f.owner && !t.fields[at.own.at].IsNil() {
			t.fields[at.own.at] = value
		} else {
			at.setField(f, object, value)
		}
		return Value{}
	}
}

func (at *storeSite) setField(f *Frame, object, value Value) {
	t, name := object.Table(), at.own.name
	if t == nil || t.IsForeign() {
		f.setIndex(object, name, value, &at.site)
		return
	}
	isNew := at.own.get(t).IsNil()
	if isNew && t.metatable != nil && !at.handler.get(t.metatable).IsNil() {
		f.setIndex(object, name, value, &at.site)
		return
	}
	f.line = at.line
	f.noteStore(t, name, value)
	if t.shape == at.own.shape {
		t.fields[at.own.at] = value
	} else {
		f.setField(t, name, value, true)
	}
}
