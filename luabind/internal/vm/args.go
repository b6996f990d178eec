package vm

import (
	"math"
)

// Arg returns a builtin's nth argument, counted from 1, or nil.
func (f *Frame) Arg(n int) Value {
	if n <= len(f.Args) {
		return f.Args[n-1]
	}
	return Nil
}

// BadArg raises an error about the nth argument.
func (f *Frame) BadArg(n int, why string) {
	f.failWithHint(argumentHint(f.Name(), f.Arg(n)), "bad argument #%d to '%s' (%s)", n, f.Name(), why)
}

// WrongType raises an error that the nth argument is not what was wanted.
func (f *Frame) WrongType(n int, wanted string) {
	got := "no value"
	if n <= len(f.Args) {
		got = f.Arg(n).Type().String()
	}
	if _, isSet := f.Arg(n).Set(); isSet {
		got = "set; its members are set:list()"
	} else if data := f.Arg(n).Userdata(); data != nil && data.Payload != nil {
		got = data.Payload.TypeName()
	}
	f.BadArg(n, wanted+" expected, got "+got)
}

// AnyArg returns the nth argument, which may be nil but must be given.
func (f *Frame) AnyArg(n int) Value {
	if n > len(f.Args) {
		f.BadArg(n, "value expected")
	}
	return f.Args[n-1]
}

// NumberArg returns the nth argument as a number.
func (f *Frame) NumberArg(n int) float64 {
	if n <= len(f.Args) && f.Args[n-1].IsNumber() {
		return f.Args[n-1].float()
	}
	number, ok := f.Arg(n).AsNumber()
	if !ok {
		f.WrongType(n, "number")
	}
	return number
}

// IntArg returns the nth argument truncated, and clamped so that sums cannot overflow.
func (f *Frame) IntArg(n int) int {
	const limit = math.MaxInt >> 1
	return int(min(max(f.Int64Arg(n), -limit), limit))
}

// Int64Arg is IntArg with the same range on every machine.
func (f *Frame) Int64Arg(n int) int64 {
	const limit = 1<<53 - 1
	switch number := f.NumberArg(n); {
	case number >= limit:
		return limit
	case number > -limit:
		return int64(number)
	}
	return -limit
}

// OptionalInt is IntArg with a default for nil.
func (f *Frame) OptionalInt(n, otherwise int) int {
	if f.Arg(n).IsNil() {
		return otherwise
	}
	return f.IntArg(n)
}

// TextArg returns the nth argument as a string.
func (f *Frame) TextArg(n int) string {
	text, ok := f.Arg(n).AsText()
	if !ok {
		f.WrongType(n, "string")
	}
	return text
}

// PeekArg is TextArg for the first or second argument, without allocating. The result must not outlive the call.
func (f *Frame) PeekArg(n int) string {
	arg := f.Arg(n)
	if !arg.IsText() {
		return f.TextArg(n)
	}
	return arg.Peek(&f.peeked[n-1])
}

// OptionalText is TextArg with a default for nil.
func (f *Frame) OptionalText(n int, otherwise string) string {
	if f.Arg(n).IsNil() {
		return otherwise
	}
	return f.TextArg(n)
}

// TableArg returns the nth argument, a table.
func (f *Frame) TableArg(n int) *Table {
	t := f.Arg(n).Table()
	if t == nil {
		f.WrongType(n, "table")
	}
	return t
}

// FunctionArg returns the nth argument, a function.
func (f *Frame) FunctionArg(n int) Value {
	if f.Arg(n).Function() == nil {
		f.WrongType(n, "function")
	}
	return f.Arg(n)
}
