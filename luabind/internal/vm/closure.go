package vm

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// closureSite makes the closures of one function expression.
type closureSite struct {
	proto *prototype
	// special is for the first closure that a main chunk makes here, which is nearly always the only one.
	special *prototype
	sources []holder
}

func (c *compiler) closureSite(tree *ast.FunctionExpr, name string) *closureSite {
	at := &closureSite{proto: newPrototype(c.chunk, tree, name, c.constants)}
	if c.proto.tree == c.chunk.Main {
		at.special = newPrototype(c.chunk, tree, name, c.constants)
		at.special.isSpecial = true
	}
	for _, local := range at.proto.scope.Upvalues {
		at.sources = append(at.sources, c.holderOf(local))
	}
	return at
}

// create and capture are apart so that a local function can be stored before it captures itself.
func (at *closureSite) create(f *Frame) *Function {
	fn := &Function{proto: at.proto, env: f.function.env, header: header{owner: f.owner}}
	f.charge(functionBytes + len(at.sources)*(valueBytes+cellBytes))
	if at.special != nil {
		fn.proto = at.special
		at.special = nil
	}
	return fn
}

func (at *closureSite) capture(f *Frame, fn *Function) {
	if len(at.sources) == 0 {
		return
	}
	fn.upvalues = make([]Value, len(at.sources))
	for i := range at.sources {
		fn.upvalues[i] = at.sources[i].get(f)
	}
}

func (c *compiler) closure(to place, n *form.Node) {
	at := c.closureSite(n.Function, n.Text)
	c.emit(&step{to: to, general: func(f *Frame, s *step) *step {
		fn := at.create(f)
		at.capture(f, fn)
		return s.give(f, fn.Value())
	}})
}

func (c *compiler) localFunction(n *form.Node) {
	local := n.Declared[0]
	at := c.closureSite(n.Args[0].Function, local.Name)
	c.emit(&step{to: placeOfSlot(local.Slot), general: func(f *Frame, s *step) *step {
		fn := at.create(f)
		s.give(f, fn.Value())
		if needsCell(local) {
			makeCell(f, s)
		}
		at.capture(f, fn)
		return s.next
	}})
}
