package vm

import "github.com/yuin/gopher-lua/ast"

func (f *Frame) pollAt(line int) {
	if f.alarm.Load() {
		f.checkContextAt(line)
	}
}

func (f *Frame) checkContextAt(line int) {
	f.line = line
	f.CheckContext()
}

// afterLoop is how a loop ends when its body did not proceed.
func afterLoop(end Value) Value {
	if end == marker(markJump, breakLabel) {
		return proceed()
	}
	return end
}

// loopSite is any loop. Its variables take count slots from first.
type loopSite struct {
	body               block
	test               expression
	first, count, line int
	start, limit, step operand
}

func (c *compiler) loopSite(s ast.Stmt, body []ast.Stmt) *loopSite {
	locals := c.chunk.Declared[s]
	at := &loopSite{count: len(locals), line: s.Line()}
	if len(locals) > 0 {
		at.first = locals[0].Slot
	}
	at.body = append(c.cellsFor(locals), c.block(body)...)
	return at
}

func (c *compiler) while(s *ast.WhileStmt) expression {
	at := c.loopSite(s, s.Stmts)
	at.test = c.expression(s.Condition)
	return func(f *Frame) Value {
		for at.test(f).Truthy() {
			end := at.body.run(f)
			if !end.is(markProceed) {
				return afterLoop(end)
			}
			f.pollAt(at.line)
		}
		return proceed()
	}
}

func (c *compiler) repeat(s *ast.RepeatStmt) expression {
	at := c.loopSite(s, s.Stmts)
	at.test = c.expression(s.Condition)
	return func(f *Frame) Value {
		for {
			end := at.body.run(f)
			if !end.is(markProceed) || at.test(f).Truthy() {
				return afterLoop(end)
			}
			f.pollAt(at.line)
		}
	}
}

func (c *compiler) numericFor(s *ast.NumberForStmt) expression {
	at := c.loopSite(s, s.Stmts)
	at.start = c.operand(s.Init)
	at.limit = c.operand(s.Limit)
	at.step = constantOperand(Int(1))
	if s.Step != nil {
		at.step = c.operand(s.Step)
	}
	return func(f *Frame) Value {
		start, limit, step := at.start.load(f), at.limit.load(f), at.step.load(f)
		if !start.IsNumber() || !limit.IsNumber() || !step.IsNumber() {
			start = at.number(f, start, "initial value")
			limit = at.number(f, limit, "limit")
			step = at.number(f, step, "step")
		}
		last, by := limit.float(), step.float()
		for i := start.float(); (by > 0 && i <= last) || (by <= 0 && i >= last); i += by {
			*f.slot(at.first) = Number(i)
			end := at.body.run(f)
			if !end.is(markProceed) {
				return afterLoop(end)
			}
			f.pollAt(at.line)
		}
		return proceed()
	}
}

func (at *loopSite) number(f *Frame, v Value, role string) Value {
	n, ok := v.AsNumber()
	if !ok {
		f.line = at.line
		f.Fail("'for' %s must be a number", role)
	}
	return Number(n)
}

func (c *compiler) genericFor(s *ast.GenericForStmt) expression {
	at := c.loopSite(s, s.Stmts)
	call, _ := s.Exprs[0].(*ast.FuncCallExpr)
	isPlainCall := call != nil && call.Func != nil && !call.AdjustRet && len(call.Args) == 1
	if !isPlainCall || len(s.Exprs) > 1 || at.count > 2 {
		header := c.openList(s.Exprs)
		return func(f *Frame) Value { return at.overCalls(f, header.evaluate(f)) }
	}
	c.need(1)
	header := &callSite{line: call.Line(), name: c.describe(call.Func), wanted: allResults, first: c.nextTemporary}
	header.calleeSite = c.calleeSite(call.Func)
	header.few[0] = c.listItem(call.Args[0], true)
	return func(f *Frame) Value {
		callee, argument := header.get(f), header.few[0].load(f)
		t := argument.Table()
		switch {
		case t != nil && callee == f.Ipairs:
			return at.overItems(f, t)
		case t != nil && callee == f.Pairs && t.metatable == nil:
			return at.overEntries(f, t)
		}
		f.line = header.line
		f.Results(argument)
		return at.overCalls(f, f.Results(header.invoke(f, callee, f.spread(header.first, 0))))
	}
}

// turn runs the body of a loop with up to two variables.
func (at *loopSite) turn(f *Frame, key, value Value) Value {
	*f.slot(at.first) = key
	if at.count == 2 {
		*f.slot(at.first + 1) = value
	}
	return at.body.run(f)
}

func (at *loopSite) overItems(f *Frame, t *Table) Value {
	for i := 0; ; i++ {
		item := Nil
		if i < len(t.items) {
			item = t.items[i]
		} else if t.IsForeign() {
			item = t.At(i + 1)
		}
		if item.IsNil() {
			return proceed()
		}
		end := at.turn(f, Int(i+1), item)
		if !end.is(markProceed) {
			return afterLoop(end)
		}
		f.pollAt(at.line)
	}
}

func (at *loopSite) overEntries(f *Frame, t *Table) Value {
	var cursor Cursor
	for {
		key, value := t.Next(&cursor)
		if key.IsNil() {
			return proceed()
		}
		end := at.turn(f, key, value)
		if !end.is(markProceed) {
			return afterLoop(end)
		}
		f.pollAt(at.line)
	}
}

func (at *loopSite) overCalls(f *Frame, header []Value) Value {
	iterator, state, control := nth(header, 0), nth(header, 1), nth(header, 2)
	if iterator.Function() == nil && f.Metamethod(iterator, "__call").IsNil() {
		f.line = at.line
		f.failWithHint(loopHint(iterator), "attempt to call a %s value", iterator.Type())
	}
	for {
		f.line = at.line
		results := f.Results(f.call(iterator, []Value{state, control}, ""))
		control = nth(results, 0)
		if control.IsNil() {
			return proceed()
		}
		for i := range at.count {
			*f.slot(at.first + i) = nth(results, i)
		}
		end := at.body.run(f)
		if !end.is(markProceed) {
			return afterLoop(end)
		}
		f.pollAt(at.line)
	}
}
