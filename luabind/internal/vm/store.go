package vm

import "github.com/yuin/gopher-lua/ast"

// storeSite is object[key] = value.
type storeSite struct {
	object, key, value operand
	// own is for a key that is a constant name.
	own, handler fieldCache
	site
}

func (c *compiler) assignIndex(target *ast.AttrGetExpr, value operand) step {
	names := site{line: target.Line(), left: c.describe(target.Object)}
	object := c.operand(target.Object)
	if object.evaluate == nil && c.isJustPastEnd(target) {
		return statement(storeAfterEnd(&storeSite{object: object, value: value, site: names}, c.operand(target.Key)))
	}
	return store(object, c.operand(target.Key), value, names)
}

func store(object, key, value operand, names site) step {
	at := &storeSite{object: object, key: key, value: value, site: names}
	if !key.isConstant() || !key.constant.IsText() {
		return statement(storeIndex(at))
	}
	at.own.name = key.constant
	at.handler.name = newIndexEvent
	return statement(storeField(at))
}

// isJustPastEnd recognises t[#t + 1], for a local t.
func (c *compiler) isJustPastEnd(target *ast.AttrGetExpr) bool {
	sum, isSum := target.Key.(*ast.ArithmeticOpExpr)
	if !isSum || sum.Operator != "+" {
		return false
	}
	length, isLength := sum.Lhs.(*ast.UnaryLenOpExpr)
	one, isNumber := c.constantNumber(sum.Rhs)
	if !isLength || !isNumber || one != 1 {
		return false
	}
	list, _ := target.Object.(*ast.IdentExpr)
	measured, _ := length.Expr.(*ast.IdentExpr)
	return c.chunk.Uses[list] != nil && c.chunk.Uses[list] == c.chunk.Uses[measured]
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
		return proceed()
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
				return proceed()
			}
			if i == len(t.items)+1 && t.canAppend(f.Runtime, value) {
				t.items = append(t.items, value)
				return proceed()
			}
		}
		f.setIndex(object, key, value, &at.site)
		return proceed()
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
		return proceed()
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
