package vm

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

func (f *Frame) pollAt(line int) {
	if f.alarm.Load() {
		f.line = line
		f.CheckContext()
	}
}

// afterLoop is how a loop ends when its body ended with other than proceeding.
func afterLoop(end flow) flow {
	if end == breaking {
		return proceeding
	}
	return end
}

func (c *compiler) while(s *ast.WhileStmt) statement {
	test, body, line := c.condition(s.Condition), c.block(s.Stmts), s.Line()
	return func(f *Frame) flow {
		for test(f) {
			if end := body(f); end != proceeding {
				return afterLoop(end)
			}
			f.pollAt(line)
		}
		return proceeding
	}
}

func (c *compiler) repeat(s *ast.RepeatStmt) statement {
	body, until, line := c.block(s.Stmts), c.condition(s.Condition), s.Line()
	return func(f *Frame) flow {
		for {
			if end := body(f); end != proceeding || until(f) {
				return afterLoop(end)
			}
			f.pollAt(line)
		}
	}
}

func (c *compiler) loopBody(locals []*syntax.Local, trees []ast.Stmt) statement {
	return sequence(append(c.cellsFor(locals), c.block(trees)))
}

func (c *compiler) numericFor(s *ast.NumberForStmt) statement {
	start, limit, step := c.expression(s.Init), c.expression(s.Limit), expression(func(*Frame) Value { return Number(1) })
	if s.Step != nil {
		step = c.expression(s.Step)
	}
	locals, line := c.chunk.Declared[s], s.Line()
	slot, body := locals[0].Slot, c.loopBody(locals, s.Stmts)
	number := func(f *Frame, v Value, role string) float64 {
		n, ok := v.AsNumber()
		if !ok {
			f.line = line
			f.Fail("'for' %s must be a number", role)
		}
		return n
	}
	return func(f *Frame) flow {
		a, b, c := start(f), limit(f), step(f)
		i, last, by := a.num, b.num, c.num
		if a.ref != nil || b.ref != nil || c.ref != nil {
			i, last, by = number(f, a, "initial value"), number(f, b, "limit"), number(f, c, "step")
		}
		for variable := &f.slots[slot]; (by > 0 && i <= last) || (by <= 0 && i >= last); i += by {
			if variable.num = i; variable.ref != nil {
				variable.ref = nil
			}
			if end := body(f); end != proceeding {
				return afterLoop(end)
			}
			f.pollAt(line)
		}
		return proceeding
	}
}

// iteration is a generic for loop, whose variables take count slots from first.
type iteration struct {
	first, count, line int
	body               statement
}

func (c *compiler) genericFor(s *ast.GenericForStmt) statement {
	locals := c.chunk.Declared[s]
	loop := &iteration{locals[0].Slot, len(locals), s.Line(), c.loopBody(locals, s.Stmts)}
	call, _ := s.Exprs[0].(*ast.FuncCallExpr)
	if call == nil || call.Func == nil || call.AdjustRet || len(s.Exprs) > 1 || len(call.Args) != 1 || len(locals) > 2 {
		header := c.openList(0, s.Exprs)
		return func(f *Frame) flow { return loop.overCalls(f, header.evaluate(f)) }
	}
	callee, args := c.expression(call.Func), c.openList(0, call.Args)
	at := &callSite{line: call.Line(), name: c.describe(call.Func), wanted: allResults}
	return func(f *Frame) flow {
		function, values := callee(f), args.evaluate(f)
		if fn, t := function.function(), nth(values, 0).Table(); fn == f.Ipairs && t != nil {
			return loop.overItems(f, t)
		} else if fn == f.Pairs && t != nil {
			return loop.overEntries(f, t)
		}
		return loop.overCalls(f, f.Results(at.call(f, function, values)))
	}
}

func (l *iteration) overItems(f *Frame, t *Table) flow {
	variables := f.slots[l.first : l.first+l.count]
	for i := 0; i < len(t.array) && !isNil(t.array[i]); i++ {
		if variables[0] = Int(i + 1); len(variables) == 2 {
			variables[1] = Unbox(t.array[i])
		}
		if end := l.body(f); end != proceeding {
			return afterLoop(end)
		}
		f.pollAt(l.line)
	}
	return proceeding
}

func (l *iteration) overEntries(f *Frame, t *Table) flow {
	variables := f.slots[l.first : l.first+l.count]
	var cursor Cursor
	for key, value := f.Next(t, &cursor); !key.IsNil(); key, value = f.Next(t, &cursor) {
		if variables[0] = key; len(variables) == 2 {
			variables[1] = value
		}
		if end := l.body(f); end != proceeding {
			return afterLoop(end)
		}
		f.pollAt(l.line)
	}
	return proceeding
}

func (l *iteration) overCalls(f *Frame, header []Value) flow {
	iterator, state, control := nth(header, 0), nth(header, 1), nth(header, 2)
	for {
		f.line = l.line
		f.spread = append(f.spread[:0], state, control)
		results := f.Results(f.call(iterator, f.spread, ""))
		if control = nth(results, 0); control.IsNil() {
			return proceeding
		}
		for i := range l.count {
			f.slots[l.first+i] = nth(results, i)
		}
		if end := l.body(f); end != proceeding {
			return afterLoop(end)
		}
		f.pollAt(l.line)
	}
}
