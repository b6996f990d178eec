package vm

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm/form"
)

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
	callee := at.likelyCallee(rt)
	if callee.intrinsic() == 0 {
		return general
	}
	site := &intrinsicSite{at, callee, general}
	switch which := callee.intrinsic(); {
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
			return at.callInFull(f, at.expected, a)
		}
		b := call.few[1].load(f)
		switch {
		case !a.IsNumber() || !b.IsNumber():
			return at.callInFull(f, at.expected, a, b)
		case len(which) == int(Min) && b.float() < a.float(), len(which) == int(Max) && b.float() > a.float():
			return b
		}
		return a
	}
}

func (at *intrinsicSite) callInFull(f *Frame, callee Value, args ...Value) Value {
	f.line = at.line
	last := len(args) - 1
	copy(f.slots(at.first, last), args)
	f.Results(args[last])
	return at.invoke(f, callee, f.spread(at.first, last))
}

func (at *calleeSite) likelyCallee(rt *Runtime) Value {
	if at.path != nil {
		return follow(rt.Globals, at.path)
	}
	return at.function.constant
}

// intrinsic is zero for any other value.
func (v Value) intrinsic() Intrinsic {
	fn := v.Function()
	if fn == nil || fn.builtin == nil {
		return 0
	}
	return fn.builtin.Intrinsic
}

func (rt *Runtime) stringMethod(name Value) Value {
	return follow(rt.typeMetatables[TypeString], []Value{indexEvent, name})
}

// isSubstring recognises text:sub(from, to).
func (at *callSite) isSubstring(rt *Runtime, count int) bool {
	return at.method != nil && count == 3 && rt.stringMethod(at.method.own.name).intrinsic() == Sub
}

//go:noinline
func substringCall(at *intrinsicSite) expression {
	return func(f *Frame) Value {
		call := at.callSite
		text, callee := call.few[0].load(f), call.known
		if !call.knowsMethodOf(f, text) {
			callee = call.findMethod(f, text)
		}
		from, to := call.few[1].load(f), call.few[2].load(f)
		first, last := int(from.float()), int(to.float())
		isUsual := callee.pointer == at.expected.pointer && text.IsText() && from == Int(first) && to == Int(last)
		switch {
		case isUsual && first == last && uint(first-1) < uint(text.TextLen()):
			return Char(text.ByteAt(first - 1))
		case isUsual && first >= 1 && first-1 <= last && last <= text.TextLen():
			return text.Slice(first-1, last)
		case isUsual:
			result := callee.Function().builtin.Quick[3](f.Runtime, text, from, to)
			if !result.is(markDeclined) {
				return result
			}
		}
		return at.callInFull(f, callee, text, from, to)
	}
}

// typeTest compiles type(x) == "name" or its opposite. It gives nil for any other comparison.
func (c *compiler) typeTest(n *form.Node) condition {
	call, name := n.Args[0], n.Args[1]
	if n.Op != form.Equal && n.Op != form.Unequal || name.Op != form.Text || call.Op != form.Call || len(call.Args) != 2 {
		return nil
	}
	head := call.Args[0]
	likely := objectOfNode(head)
	if head.Path() != nil {
		likely = follow(c.rt.Globals, pathOf(head))
	}
	if likely.intrinsic() != TypeOf {
		return nil
	}
	at := &callSite{calleeSite: c.calleeSite(head), line: call.Line, name: head.Name, first: c.nextTemporary}
	c.proto.calls = append(c.proto.calls, at)
	c.need(1)
	at.few[0] = c.listItem(call.Args[1], true)
	test := &typeTestSite{intrinsicSite{callSite: at, expected: likely}, Text(name.Text), TypeCount, n.Op == form.Equal}
	for kind := range TypeCount {
		if kind.String() == name.Text {
			test.kind = kind
		}
	}
	return test.condition()
}

type typeTestSite struct {
	intrinsicSite
	typeName Value
	kind     Type
	ifEqual  bool
}

//go:noinline
func (at *typeTestSite) condition() condition {
	return func(f *Frame) bool {
		callee, value := at.get(f), at.few[0].load(f)
		if callee == at.expected && !value.is(markSeveral) {
			return (value.Type() == at.kind) == at.ifEqual
		}
		return RawEqual(at.callInFull(f, callee, value), at.typeName) == at.ifEqual
	}
}
