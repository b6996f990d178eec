package vm

import (
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// world is the form.World of one closure.
type world struct {
	env   *Table
	known *constants
}

func (fn *Function) world() world {
	proto := fn.proto
	known := &constants{holders: map[*syntax.Local]Value{}, outer: proto.outer}
	if proto.isSpecial {
		for i, local := range proto.scope.Upvalues {
			known.holders[local] = fn.upvalues[i]
		}
	}
	return world{fn.env, known}
}

func (fn *Function) optimized() (*form.Node, *constants) {
	body, w := form.Lower(fn.proto.chunk, fn.proto.tree), fn.world()
	form.Optimize(body, w)
	return body, w.known
}

// Form prints the form that a Lua function would be compiled from now. It reports false for any other value.
func (v Value) Form() (string, bool) {
	fn := v.Function()
	if fn == nil || fn.proto == nil {
		return "", false
	}
	body, _ := fn.optimized()
	return body.String(), true
}

func (w world) Constant(local *syntax.Local) *form.Node {
	value, isKnown := w.known.find(local)
	text, isText := value.Text()
	switch {
	case !isKnown:
		return nil
	case isText:
		return &form.Node{Op: form.Text, Text: text}
	case value.IsNumber():
		return &form.Node{Op: form.Number, Number: value.float()}
	}
	return &form.Node{Op: form.Object, Object: value}
}

func valueOfConstant(n *form.Node) Value {
	switch n.Op {
	case form.Number:
		return Number(n.Number)
	case form.Text:
		return Text(n.Text)
	case form.True, form.False:
		return Bool(n.Op == form.True)
	case form.Object:
		return objectOfNode(n)
	}
	return Nil
}

// objectOfNode is nil if the node has no Object.
func objectOfNode(n *form.Node) Value {
	value, ok := n.Object.(Value)
	if !ok {
		return Nil
	}
	return value
}

var intrinsicOps = map[Intrinsic]form.Op{Abs: form.Abs, Floor: form.Floor, Min: form.Min, Max: form.Max}

func (w world) Callee(name *form.Node) *form.Callee {
	value := objectOfNode(name)
	if name.Op != form.Object {
		value = follow(w.env, pathOf(name))
	}
	fn := value.Function()
	switch {
	case fn == nil:
		return nil
	case fn.builtin != nil && intrinsicOps[fn.builtin.Intrinsic] != "":
		return &form.Callee{Object: value, Intrinsic: intrinsicOps[fn.builtin.Intrinsic]}
	case fn.proto == nil || fn.proto.isLarge || fn.proto.tree.ParList.HasVargs:
		return nil
	}
	body := form.Lower(fn.proto.chunk, fn.proto.tree)
	if !form.IsSmall(body) {
		fn.proto.isLarge = true
		return nil
	}
	return &form.Callee{Object: value, Params: fn.proto.scope.Params, Body: body, World: fn.world()}
}

// follow reads a path of names with no metamethod and no call to the host. It gives nil if that is not enough.
func follow(t *Table, path []Value) (found Value) {
	for _, name := range path {
		if t == nil || t.IsForeign() {
			return Nil
		}
		found = t.field(name)
		t = found.Table()
	}
	return found
}
