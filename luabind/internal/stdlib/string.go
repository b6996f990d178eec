package stdlib

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openString() {
	module := l.module("string", Functions{
		"byte":    bytesOf,
		"char":    fromBytes,
		"find":    find,
		"format":  format,
		"gmatch":  gmatch,
		"gsub":    gsub,
		"len":     func(f *vm.Frame) vm.Value { return vm.Int(len(f.PeekArg(1))) },
		"lower":   func(f *vm.Frame) vm.Value { return flipCase(f, 'A', 'Z') },
		"match":   match,
		"rep":     repeat,
		"reverse": reverse,
		"sub":     substring,
		"upper":   func(f *vm.Frame) vm.Value { return flipCase(f, 'a', 'z') },
	})
	SetQuick(module, "sub", quickSubstring, 2, 3)
	module.Field("sub").Function().Builtin().Intrinsic = vm.Sub
	SetQuick(module, "byte", quickByte, 1, 2)
	module.Field("byte").Function().Builtin().Intrinsic = vm.Byte
	SetQuick(module, "find", quickFind, 2, 3)
	SetQuick(module, "match", quickMatch, 2, 3)
	SetQuick(module, "gmatch", quickGmatch, 2)
	SetQuick(module, "gsub", quickGsub, 3)
	SetQuick(module, "rep", quickRepeat, 2)
	SetQuick(module, "len", quickLength, 1)
	SetQuick(module, "char", quickChar, 1)
}

func (l *library) openStringMethods() {
	module := l.loaded.Field("string").Table()
	l.rt.SetField(module, "gfind", module.Field("gmatch"))
	metatable := l.rt.NewLibrary(1)
	l.rt.SetField(metatable, "__index", module.Value())
	l.rt.SetMetatableOf(vm.Text(""), metatable)
}

// fromStart turns a position counted from the end into one counted from 1.
func fromStart(position, length int) int {
	if position < 0 {
		return max(0, position+length+1)
	}
	return position
}

func slice(text string, first, last int) string {
	first, last = max(fromStart(first, len(text)), 1), min(fromStart(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

// quickSubstring takes a string and positions that are whole numbers.
func quickSubstring(_ *vm.Runtime, text, from, to vm.Value) vm.Value {
	first, hasFirst := from.Int()
	if !hasFirst || !text.IsText() {
		return vm.Declined
	}
	length := text.TextLen()
	if from == to && uint(first-1) < uint(length) {
		return vm.Char(text.ByteAt(first - 1))
	}
	last, hasLast := to.Int()
	if to.IsNil() {
		last = length
	} else if !hasLast {
		return vm.Declined
	}
	first = max(fromStart(first, length), 1)
	last = min(fromStart(last, length), length)
	if first > last {
		return vm.Text("")
	}
	return text.Slice(first-1, last)
}

func quickLength(_ *vm.Runtime, text, _, _ vm.Value) vm.Value {
	if !text.IsText() {
		return vm.Declined
	}
	return vm.Int(text.TextLen())
}

func quickChar(_ *vm.Runtime, code, _, _ vm.Value) vm.Value {
	c, isWhole := code.Int()
	if !isWhole || uint(c) > 255 {
		return vm.Declined
	}
	return vm.Char(byte(c))
}

// quickRepeat makes a string of a few bytes.
func quickRepeat(rt *vm.Runtime, text, times, _ vm.Value) vm.Value {
	const most = 64
	count, isWhole := times.Int()
	if !text.IsText() || !isWhole || count > most || text.TextLen() > most || text.TextLen()*max(count, 0) > most {
		return vm.Declined
	}
	out := make([]byte, 0, most+len(vm.TextBuffer{}))
	for range count {
		out = text.AppendText(out)
	}
	return rt.NewText(out)
}

func quickByte(_ *vm.Runtime, text, at, _ vm.Value) vm.Value {
	position, isWhole := at.Int()
	if at.IsNil() {
		position, isWhole = 1, true
	}
	if !text.IsText() || !isWhole || uint(position-1) >= uint(text.TextLen()) {
		return vm.Declined
	}
	return vm.Int(int(text.ByteAt(position - 1)))
}

func substring(f *vm.Frame) vm.Value {
	return vm.Text(slice(f.PeekArg(1), f.IntArg(2), f.OptionalInt(3, -1)))
}

func bytesOf(f *vm.Frame) vm.Value {
	first := f.OptionalInt(2, 1)
	text := slice(f.PeekArg(1), first, f.OptionalInt(3, first))
	if len(text) == 1 {
		return vm.Int(int(text[0]))
	}
	results, several := f.ReturnMany(len(text))
	for i := range results {
		results[i] = vm.Int(int(text[i]))
	}
	return several
}

func fromBytes(f *vm.Frame) vm.Value {
	text := append(make([]byte, 0, 64), make([]byte, len(f.Args))...)
	for i := range text {
		code := f.IntArg(i + 1)
		if code < 0 || code > 255 {
			f.BadArg(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return vm.TextOf(text)
}

// flipCase leaves alone every byte that is not ASCII.
func flipCase(f *vm.Frame, low, high byte) vm.Value {
	f.Reserve(2 * len(f.PeekArg(1)))
	text := append(make([]byte, 0, 64), f.PeekArg(1)...)
	for i, c := range text {
		if c >= low && c <= high {
			text[i] ^= 'a' - 'A'
		}
	}
	return f.MadeTextOf(text)
}

func reverse(f *vm.Frame) vm.Value {
	f.Reserve(2 * len(f.PeekArg(1)))
	text := append(make([]byte, 0, 64), f.PeekArg(1)...)
	slices.Reverse(text)
	return f.MadeTextOf(text)
}

func repeat(f *vm.Frame) vm.Value {
	text, count := f.PeekArg(1), min(f.IntArg(2), vm.MaxString+1)
	if count <= 0 || text == "" {
		return vm.Text("")
	}
	f.ReserveString(int(min(int64(len(text))*int64(count), vm.MaxString+1))) // An int may have only 32 bits.
	return f.MadeText(strings.Repeat(text, count))
}
