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
		"len":     func(f *vm.Frame) vm.Value { return vm.Int(len(f.TextArg(1))) },
		"lower":   func(f *vm.Frame) vm.Value { return flipCase(f, 'A', 'Z') },
		"match":   match,
		"rep":     repeat,
		"reverse": reverse,
		"sub":     substring,
		"upper":   func(f *vm.Frame) vm.Value { return flipCase(f, 'a', 'z') },
	})
	l.rt.SetField(module, "gfind", l.rt.Field(module, "gmatch"))
	metatable := vm.NewLastingTable(0)
	l.rt.SetField(metatable, "__index", module.Value())
	l.rt.SetMetatableOf(vm.Text(""), metatable)
}

// fromStart turns a position counted from the end into one counted from 1.
func fromStart(position int, text string) int {
	if position < 0 {
		return max(0, position+len(text)+1)
	}
	return position
}

func slice(text string, first, last int) string {
	first, last = max(fromStart(first, text), 1), min(fromStart(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func substring(f *vm.Frame) vm.Value {
	return vm.Text(slice(f.TextArg(1), f.IntArg(2), f.OptionalInt(3, -1)))
}

func bytesOf(f *vm.Frame) vm.Value {
	first := f.OptionalInt(2, 1)
	text := slice(f.TextArg(1), first, f.OptionalInt(3, first))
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
	text := make([]byte, len(f.Args))
	for i := range text {
		code := f.IntArg(i + 1)
		if code < 0 || code > 255 {
			f.BadArg(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return vm.Text(string(text))
}

// flipCase leaves alone every byte that is not ASCII.
func flipCase(f *vm.Frame, low, high byte) vm.Value {
	f.Reserve(2 * len(f.TextArg(1)))
	text := []byte(f.TextArg(1))
	for i, c := range text {
		if c >= low && c <= high {
			text[i] ^= 'a' - 'A'
		}
	}
	return vm.Text(string(text))
}

func reverse(f *vm.Frame) vm.Value {
	f.Reserve(2 * len(f.TextArg(1)))
	text := []byte(f.TextArg(1))
	slices.Reverse(text)
	return vm.Text(string(text))
}

func repeat(f *vm.Frame) vm.Value {
	text, count := f.TextArg(1), min(f.IntArg(2), vm.MaxString+1)
	if count <= 0 || text == "" {
		return vm.Text("")
	}
	f.ReserveString(len(text) * count)
	return vm.Text(strings.Repeat(text, count))
}

// builder makes a string whose length the script controls.
type builder struct {
	strings.Builder
	frame *vm.Frame
}

func (b *builder) add(text string) {
	if needed := b.Len() + len(text); needed > b.Cap() {
		b.frame.ReserveString(needed)
		b.frame.Reserve(2*b.Cap() + len(text))
		b.Grow(len(text))
	}
	b.WriteString(text)
}

func (b *builder) value() vm.Value {
	if b.Len() > vm.MaxString {
		b.frame.ReserveString(b.Len())
	}
	return vm.Text(b.String())
}
