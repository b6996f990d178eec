package vm

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

// edges are links of the flow graph whose target is not known yet.
type edges = []**step

// flow is the part of a flow graph that is being built.
type flow struct {
	// exits lead to the next step that is emitted, and breaks to the one after the innermost loop.
	exits, breaks edges
	labels        map[float64]*step
	// eachDepth counts the generic 'for' loops around this point.
	eachDepth int
}

func (c *flow) emit(s *step) *step {
	c.jump(s)
	c.exits = append(c.exits, &s.next)
	return s
}

func (c *flow) jump(target *step) {
	for _, exit := range c.exits {
		*exit = target
	}
	c.exits = nil
}

func (c *flow) do(run expression) { c.emit(&step{action: doRun, run: run}) }

func (c *flow) leave(results expression) { c.jump(&step{action: doReturn, run: results}) }

func (c *flow) set(slot int, value operand) {
	switch {
	case value.isConstant():
		c.emit(&step{action: doSetConstant, slot: slot, constant: value.constant})
	case value.isSlot():
		c.emit(&step{action: doCopy, slot: slot, from: value.slot})
	case value.shortcut == len(inField{}):
		c.emit(&step{action: doSetField, slot: slot, from: value.slot, field: value.field, run: value.evaluate})
	case value.shortcut == len(inIndex{}):
		c.emit(&step{action: doSetItem, slot: slot, from: value.slot, key: value.item, run: value.evaluate})
	case value.number != nil:
		c.emit(&step{action: doSetNumber, slot: slot, number: value.number, run: value.evaluate})
	default:
		c.emit(&step{action: doSet, slot: slot, run: value.evaluate})
	}
}

// label polls, since a 'goto' can make a loop.
func (c *flow) label(n *form.Node) *step {
	if c.labels == nil {
		c.labels = map[float64]*step{}
	}
	if c.labels[n.Number] == nil {
		c.labels[n.Number] = &step{action: doPoll, line: n.Line}
	}
	return c.labels[n.Number]
}

func (c *compiler) block(n *form.Node) {
	for _, statement := range n.Args {
		c.statement(statement)
	}
}

func (c *compiler) statement(n *form.Node) {
	switch n.Op {
	case form.Declare:
		c.declaration(n)
	case form.LocalFunction:
		c.localFunction(n)
	case form.Assign:
		c.assignment(n.Args[0].Args, n.Args[1].Args)
	case form.Call, form.Method:
		c.do(c.call(n, oneResult))
	case form.Block:
		c.block(n)
	case form.If:
		c.branches(n.Args)
	case form.While, form.Repeat, form.Count, form.Each:
		c.loop(n)
	case form.Return:
		c.leave(c.results(n.Args))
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

// test emits a condition. What is emitted next runs if it holds, and the edges returned are taken if it does not.
func (c *compiler) test(n *form.Node) (ifFalse edges) {
	switch {
	case n.Op == form.Not:
		ifTrue := c.test(n.Args[0])
		ifFalse, c.exits = c.exits, ifTrue
		return ifFalse
	case n.Op == form.And:
		ifFalse = c.test(n.Args[0])
		return append(ifFalse, c.test(n.Args[1])...)
	case n.Op == form.Or:
		toSecond := c.test(n.Args[0])
		ifTrue := c.exits
		c.exits = toSecond
		ifFalse = c.test(n.Args[1])
		c.exits = append(ifTrue, c.exits...)
		return ifFalse
	case n.IsComparison():
		return edges{&c.emit(&step{action: doTest, test: c.comparison(n)}).otherwise}
	}
	value := c.operand(n)
	switch {
	case value.isConstant() && value.constant.Truthy():
		return nil
	case value.isSlot():
		return edges{&c.emit(&step{action: doTestSlot, slot: value.slot}).otherwise}
	}
	return edges{&c.emit(&step{action: doTestValue, run: value.expression()}).otherwise}
}
