package vm

import "github.com/pacrepl/pacrepl/luabind/internal/vm/form"

// edges are links of the flow graph whose target is not known yet.
type edges = []**step

// flow is the part of a flow graph that is being built.
type flow struct {
	// exits lead to the next step that is emitted, and breaks to the one after the innermost loop.
	exits, breaks edges
	labels        map[float64]*step
	// line is that of the statement, for the steps that have none of their own.
	line int
	// isGuarded is set during a run of guarded steps, and givenUp are their edges to its fallback.
	isGuarded bool
	givenUp   edges
}

func (c *flow) emit(s *step) *step {
	if s.line == 0 {
		s.line = int32(c.line)
	}
	c.jump(s)
	c.exits = append(c.exits, &s.next)
	return s
}

// emitFor emits the step of an expression that can fail.
func (c *flow) emitFor(n *form.Node, s *step) {
	s.node, s.line = n, int32(n.Line)
	c.emit(s)
	if c.isGuarded {
		c.givenUp = append(c.givenUp, &s.otherwise)
	}
}

func (c *flow) jump(target *step) {
	for _, exit := range c.exits {
		*exit = target
	}
	c.exits = c.exits[:0:0]
}

// otherwise emits a second branch, which some edges lead to. What follows comes after either.
func (c *flow) otherwise(taken edges, emitBranch func()) {
	ends := c.exits
	c.exits = taken
	emitBranch()
	c.exits = append(ends, c.exits...)
}

// label polls, since a 'goto' can make a loop.
func (c *flow) label(n *form.Node) *step {
	if c.labels == nil {
		c.labels = map[float64]*step{}
	}
	if c.labels[n.Number] == nil {
		c.labels[n.Number] = newPoll(n)
	}
	return c.labels[n.Number]
}

func newPoll(n *form.Node) *step {
	return &step{action: doPoll, line: int32(n.Line), general: pollAndRepeat}
}

// pollAndRepeat is for a step that stopped only because the alarm had rung.
func pollAndRepeat(f *Frame, s *step) *step {
	f.CheckContext()
	return s
}
