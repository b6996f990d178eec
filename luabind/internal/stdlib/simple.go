package stdlib

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Most patterns are simple: plain text, one class, or one class and a +. They need no backtracking and cannot be in
// error, so the calls that use them need no frame.

var isSpecial = [256]bool{
	'^': true, '$': true, '*': true, '+': true, '?': true, '.': true, '(': true, '[': true, '%': true, '-': true,
}

func isPlain(pattern string) bool {
	for i := range len(pattern) {
		if isSpecial[pattern[i]] {
			return false
		}
	}
	return true
}

// notSimple stands for the end of a match that only a matcher can find.
const notSimple = -2

// maxUnpolled is the longest subject that is scanned without a look for cancellation.
const maxUnpolled = 1 << 16

// searchSimply returns the first match from an offset, or an end of noMatch or notSimple.
func searchSimply(subject, pattern string, from int) (start, end int) {
	if len(subject)-from > maxUnpolled || from > len(subject) {
		return 0, notSimple
	}
	class := leadingClass(pattern)
	switch {
	case class == "" || class == "^":
		return 0, notSimple
	case len(class) == len(pattern):
		start = scan(subject, from, class, true)
		end = start + 1
	case pattern[len(class):] == "+":
		start = scan(subject, from, class, true)
		end = scan(subject, start, class, false)
	case isPlain(pattern) && strings.IndexByte(pattern, ')') < 0:
		return searchPlainly(subject, pattern, from)
	default:
		return 0, notSimple
	}
	if start == len(subject) {
		return 0, noMatch
	}
	return start, end
}

func searchPlainly(subject, text string, from int) (start, end int) {
	offset := strings.Index(subject[from:], text)
	if offset < 0 {
		return 0, noMatch
	}
	return from + offset, from + offset + len(text)
}

// searchValues is searchSimply for the arguments of find or match.
func searchValues(subject, pattern, position vm.Value) (start, end int) {
	if !subject.IsText() || !pattern.IsText() {
		return 0, notSimple
	}
	from := 0
	if !position.IsNil() {
		first, isWhole := position.Int()
		if !isWhole || first < 1 {
			return 0, notSimple
		}
		from = first - 1
	}
	var subjectRoom, patternRoom vm.TextBuffer
	return searchSimply(subject.Peek(&subjectRoom), pattern.Peek(&patternRoom), from)
}

func quickFind(rt *vm.Runtime, subject, pattern, position vm.Value) vm.Value {
	start, end := searchValues(subject, pattern, position)
	switch end {
	case notSimple:
		return vm.Declined
	case noMatch:
		return vm.Nil
	}
	return rt.ReturnTwo(vm.Int(start+1), vm.Int(end))
}

func quickMatch(_ *vm.Runtime, subject, pattern, position vm.Value) vm.Value {
	start, end := searchValues(subject, pattern, position)
	switch end {
	case notSimple:
		return vm.Declined
	case noMatch:
		return vm.Nil
	}
	return subject.Slice(start, end)
}

// quickGsub puts one byte in place of each member of a class, as on a board.
func quickGsub(rt *vm.Runtime, subject, pattern, replacement vm.Value) vm.Value {
	var room [128]byte
	if !subject.IsText() || !pattern.IsText() || !replacement.IsText() || subject.TextLen() > len(room) {
		return vm.Declined
	}
	var subjectRoom, patternRoom vm.TextBuffer
	text, class := subject.Peek(&subjectRoom), pattern.Peek(&patternRoom)
	isByte := replacement.TextLen() == 1 && replacement.ByteAt(0) != '%'
	if !isByte || class == "" || class == "^" || len(leadingClass(class)) != len(class) {
		return vm.Declined
	}
	out := room[:copy(room[:], text)]
	count := 0
	for at := scan(text, 0, class, true); at < len(text); at = scan(text, at+1, class, true) {
		out[at] = replacement.ByteAt(0)
		count++
	}
	return rt.ReturnTwo(rt.NewText(out), vm.Int(count))
}
