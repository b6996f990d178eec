package stdlib

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// search returns the first match from an offset, or an end of noMatch.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	class := ""
	if !anchored {
		m.frame.Poll()
		m.captured = 0
		start, end = searchSimply(m.subject, m.pattern, from)
		if end != notSimple {
			return start, end
		}
		class = leadingClass(strings.TrimPrefix(m.pattern, "("))
	}
	for start = from; start <= len(m.subject); start++ {
		if class != "" {
			start = m.skip(start, len(m.subject), class, true)
		}
		if end = m.matchAt(start); end != noMatch || anchored {
			return start, end
		}
	}
	return 0, noMatch
}

// capture returns the capture at an index. With none, the first is the whole match.
func (m *matcher) capture(index, start, end int) vm.Value {
	if index >= max(m.captured, 1) {
		m.frame.Fail("invalid capture index")
	}
	if m.captured == 0 {
		return vm.Text(m.subject[start:end])
	}
	switch c := m.captures[index]; c.end {
	case unclosed:
		m.frame.Fail("unfinished capture")
		return vm.Nil
	case positionOnly:
		return vm.Int(int(c.start) + 1)
	default:
		return vm.Text(m.subject[c.start:c.end])
	}
}

// allCaptures returns them as a builtin does.
func (m *matcher) allCaptures(start, end int) vm.Value {
	if m.captured <= 1 {
		return m.capture(0, start, end)
	}
	results, several := m.frame.ReturnMany(m.captured)
	for i := range results {
		results[i] = m.capture(i, start, end)
	}
	return several
}

func startArg(f *vm.Frame, subject string) int {
	return min(max(fromStart(f.OptionalInt(3, 1), len(subject))-1, 0), len(subject))
}

func find(f *vm.Frame) vm.Value {
	subject, pattern := f.PeekArg(1), f.PeekArg(2)
	from := startArg(f, subject)
	if f.Arg(4).Truthy() || isPlain(pattern) {
		start, end := searchPlainly(subject, pattern, from)
		if end == noMatch {
			return vm.Nil
		}
		return f.ReturnTwo(vm.Int(start+1), vm.Int(end))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{frame: f, subject: subject, pattern: pattern}
	start, end := m.search(from, anchored)
	if end == noMatch {
		return vm.Nil
	}
	results, several := f.ReturnMany(2 + m.captured)
	results[0], results[1] = vm.Int(start+1), vm.Int(end)
	for i := range m.captured {
		results[2+i] = m.capture(i, start, end)
	}
	return several
}

func match(f *vm.Frame) vm.Value {
	pattern, anchored := strings.CutPrefix(f.PeekArg(2), "^")
	m := matcher{frame: f, subject: f.PeekArg(1), pattern: pattern}
	start, end := m.search(startArg(f, m.subject), anchored)
	if end == noMatch {
		return vm.Nil
	}
	return m.allCaptures(start, end)
}

// gmatchStep captures the subject, the pattern, and the offset to go on from.
var gmatchStep = vm.Shared(&vm.Builtin{Name: "gmatch", Run: func(f *vm.Frame) vm.Value {
	captures := f.Captures()
	from, _ := captures[2].Int()
	subject, pattern := captures[0], captures[1]
	if pattern == vm.Char('.') && subject.IsText() {
		if from >= subject.TextLen() {
			return f.Return()
		}
		f.SetCapture(2, vm.Int(from+1))
		return vm.Char(subject.ByteAt(from))
	}
	start, end := searchValues(subject, pattern, vm.Int(from+1))
	switch end {
	case notSimple:
		return gmatchInFull(f, from)
	case noMatch:
		return f.Return()
	}
	f.SetCapture(2, vm.Int(end))
	f.Args = captures[:1] // So that the match is known for a part of it.
	return subject.Slice(start, end)
}})

func gmatchInFull(f *vm.Frame, from int) vm.Value {
	f.Args = f.Captures()[:2]
	m := matcher{frame: f, subject: f.PeekArg(1), pattern: f.PeekArg(2)}
	start, end := m.search(from, false)
	if end == noMatch {
		return f.Return()
	}
	f.SetCapture(2, vm.Int(max(end, start+1)))
	return m.allCaptures(start, end)
}

func gmatch(f *vm.Frame) vm.Value {
	f.PeekArg(1)
	f.PeekArg(2)
	return f.NewIterator(gmatchStep, f.Arg(1), f.Arg(2), vm.Int(0))
}

func quickGmatch(rt *vm.Runtime, subject, pattern, _ vm.Value) vm.Value {
	if !subject.IsText() || !pattern.IsText() {
		return vm.Declined
	}
	return rt.NewIterator(gmatchStep, subject, pattern, vm.Int(0))
}

func gsub(f *vm.Frame) vm.Value {
	pattern, anchored := strings.CutPrefix(f.PeekArg(2), "^")
	m := matcher{frame: f, subject: f.PeekArg(1), pattern: pattern}
	replacement, limit := f.Arg(3), f.OptionalInt(4, len(m.subject)+1)
	var room vm.TextBuffer
	template, isTemplate := peek(replacement, &room)
	if !isTemplate && replacement.Table() == nil && replacement.Type() != vm.TypeFunction {
		f.BadArg(3, "string/function/table expected")
	}
	if anchored {
		limit = min(limit, 1)
	}
	out := builder{frame: f}
	isLiteral := isTemplate && !strings.Contains(template, "%")
	count, copied := 0, 0
	for from := 0; count < limit; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		out.add(m.subject[copied:start])
		switch {
		case isLiteral:
			out.add(template)
		case isTemplate:
			m.expand(&out, template, start, end)
		default:
			out.add(m.lookUp(replacement, start, end, &room))
		}
		copied, from = end, max(end, start+1)
	}
	out.add(m.subject[copied:])
	return f.ReturnTwo(out.value(), vm.Int(count))
}

func (m *matcher) expand(out *builder, template string, start, end int) {
	for {
		literal, rest, found := strings.Cut(template, "%")
		out.add(literal)
		switch {
		case !found:
			return
		case rest == "":
			m.frame.Fail("invalid use of '%%' in replacement string")
		case rest[0] == '0':
			out.add(m.subject[start:end])
		case rest[0] >= '1' && rest[0] <= '9':
			var room vm.TextBuffer
			text, _ := peek(m.capture(int(rest[0]-'1'), start, end), &room)
			out.add(text)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a table or a function for the replacement.
func (m *matcher) lookUp(replacement vm.Value, start, end int, room *vm.TextBuffer) string {
	f := m.frame
	var value vm.Value
	if replacement.Table() != nil {
		value = f.Index(replacement, m.capture(0, start, end))
	} else {
		value = f.CallOne(replacement, f.Results(m.allCaptures(start, end))...)
	}
	if !value.Truthy() {
		return m.subject[start:end]
	}
	text, ok := peek(value, room)
	if !ok {
		f.Fail("invalid replacement value (a %s)", value.Type())
	}
	return text
}
