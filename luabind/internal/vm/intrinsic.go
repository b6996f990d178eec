package vm

import "math"

// Intrinsic marks the few builtins that heuristics call so often that a call site does their work itself.
type Intrinsic uint8

// The first four are math's functions of these names. Sub is string.sub, and TypeOf is type.
const (
	Abs Intrinsic = iota + 1
	Floor
	Min
	Max
	Sub
	TypeOf
)

// withIntrinsic wraps the closure of a call whose callee is now an intrinsic, and is likely to stay so.
func (at *callSite) withIntrinsic(rt *Runtime, count int, general expression) expression {
	callee := at.function.constant
	if at.path != nil {
		callee = rt.Globals.field(at.path[0])
	}
	if len(at.path) == 2 && callee.Table() != nil {
		callee = callee.Table().field(at.path[1])
	}
	fn := callee.Function()
	if fn == nil || fn.builtin == nil {
		return general
	}
	site := &intrinsicSite{at, callee, general}
	switch which := fn.builtin.Intrinsic; {
	case which == Abs && count == 1:
		return intrinsicCall[[Abs]none](site)
	case which == Floor && count == 1:
		return intrinsicCall[[Floor]none](site)
	case which == Min && count == 2:
		return intrinsicCall[[Min]none](site)
	case which == Max && count == 2:
		return intrinsicCall[[Max]none](site)
	}
	return general
}

type intrinsicSite struct {
	*callSite
	expected Value
	general  expression
}

//go:noinline
func intrinsicCall[Which [Abs]none | [Floor]none | [Min]none | [Max]none](at *intrinsicSite) expression {
	return func(f *Frame) Value {
		var which Which
		call := at.callSite
		if call.version != f.version || call.known.pointer != at.expected.pointer {
			return at.general(f)
		}
		a := call.few[0].load(f)
		switch {
		case len(which) == int(Abs) && a.IsNumber():
			return Number(math.Abs(a.float()))
		case len(which) == int(Floor) && a.IsNumber():
			return Number(math.Floor(a.float()))
		case len(which) <= int(Floor):
			return at.callInFull(f, a)
		}
		b := call.few[1].load(f)
		switch {
		case !a.IsNumber() || !b.IsNumber():
			return at.callInFull(f, a, b)
		case len(which) == int(Min) && b.float() < a.float(), len(which) == int(Max) && b.float() > a.float():
			return b
		}
		return a
	}
}

func (at *intrinsicSite) callInFull(f *Frame, args ...Value) Value {
	f.line = at.line
	last := len(args) - 1
	copy(f.slots(at.first, last), args)
	f.Results(args[last])
	return at.invoke(f, at.expected, f.spread(at.first, last))
}
