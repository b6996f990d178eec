package vm

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

func (c *compiler) block(n *form.Node) {
	for _, statement := range n.Args {
		c.statement(statement)
	}
}

func (c *compiler) statement(n *form.Node) {
	defer c.releaseTo(c.nextTemporary)
	c.line = n.Line
	switch n.Op {
	case form.Declare:
		c.declaration(n)
	case form.LocalFunction:
		c.localFunction(n)
	case form.Assign:
		c.assignment(n.Args[0].Args, n.Args[1].Args)
	case form.Call, form.Method:
		c.call(c.temporary(), n, oneResult)
	case form.Block:
		c.block(n)
	case form.If:
		c.branches(n.Args)
	case form.While, form.Repeat, form.Count, form.Each:
		c.loop(n)
	case form.Return:
		c.results(n.Args)
	case form.Break:
		c.breaks = append(c.breaks, c.exits...)
		c.exits = nil
	case form.Goto:
		c.jump(c.label(n))
	case form.Label:
		c.emit(c.label(n))
	default:
		panic(fmt.Sprintf("unknown statement %s", n.Op))
	}
}

func (c *compiler) branches(arms []*form.Node) {
	var ends edges
	for ; len(arms) > 1; arms = arms[2:] {
		ifFalse := c.test(arms[0])
		c.block(arms[1])
		ends = append(ends, c.exits...)
		c.exits = ifFalse
	}
	c.block(arms[0])
	c.exits = append(c.exits, ends...)
}

// results compiles the list after 'return'.
func (c *compiler) results(nodes []*form.Node) {
	result := constantOperand(several)
	switch {
	case len(nodes) == 1 && nodes[0].IsOpen:
		result = operand{place: c.temporary()}
		c.open(result.place, nodes[0], tailPosition)
	case len(nodes) == 1:
		result = c.operand(nodes[0])
	default:
		s := &step{action: doResults, list: c.list(nodes), general: gatherResults}
		if s.list.isOpen {
			s.action = doGeneral
		}
		c.emit(s)
	}
	c.jump(&step{action: doReturn, a: result, line: int32(c.line)})
}

func gatherResults(f *Frame, s *step) *step {
	f.Return(s.list.gather(f)...)
	return s.next
}
