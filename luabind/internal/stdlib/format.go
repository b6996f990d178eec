package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// directive is one % item of a format, as C reads it.
type directive struct {
	flags flags
	verb  byte
	// precision is negative if there is none.
	width, precision int
}

type flags uint8

const (
	alignLeft flags = 1 << iota
	plusSign
	spaceSign
	alternate
	zeroPadded
)

var flagOf = [256]flags{'-': alignLeft, '+': plusSign, ' ': spaceSign, '#': alternate, '0': zeroPadded}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func format(f *vm.Frame) vm.Value {
	out := builder{frame: f}
	text := f.PeekArg(1)
	for at, n := 0, 1; at < len(text); {
		switch {
		case text[at] != '%':
			out.addByte(text[at])
			at++
		case at+1 < len(text) && text[at+1] == '%':
			out.addByte('%')
			at += 2
		default:
			var d directive
			at = d.parse(f, text, at+1)
			n++
			d.apply(&out, n)
		}
	}
	return out.value()
}

// parse begins after the %, and returns where the directive ends.
func (d *directive) parse(f *vm.Frame, text string, at int) int {
	for ; at < len(text) && flagOf[text[at]] != 0; at++ {
		d.flags |= flagOf[text[at]]
	}
	d.width, at = twoDigits(text, at)
	d.precision = -1
	if at < len(text) && text[at] == '.' {
		d.precision, at = twoDigits(text, at+1)
	}
	if at == len(text) {
		f.Fail("invalid option '%%' to 'format'")
	}
	if isDigit(text[at]) {
		f.Fail("invalid format (width or precision too long)")
	}
	d.verb = text[at]
	return at + 1
}

// twoDigits reads no more than that, and perhaps none.
func twoDigits(text string, at int) (number, end int) {
	for end = at; end < len(text) && end < at+2 && isDigit(text[end]); end++ {
		number = 10*number + int(text[end]-'0')
	}
	return number, end
}

func (d *directive) apply(out *builder, n int) {
	f := out.frame
	switch d.verb {
	case 'd', 'i':
		whole := int64(f.NumberArg(n))
		size := uint64(whole)
		if whole < 0 {
			size = -size
		}
		d.addDigits(out, d.sign(whole < 0), size, 10)
	case 'u', 'o', 'x', 'X':
		d.addUnsigned(out, f.NumberArg(n))
	case 'e', 'E', 'f', 'g', 'G':
		d.addFloat(out, f.NumberArg(n))
	case 'c':
		d.addPadded(out, string([]byte{byte(f.IntArg(n))}))
	case 'q':
		out.add(`"` + quoter.Replace(f.TextArg(n)) + `"`)
	case 's':
		var room vm.TextBuffer
		text, _ := peek(f.ToString(f.AnyArg(n)), &room)
		if d.precision >= 0 {
			text = text[:min(d.precision, len(text))]
		}
		d.addPadded(out, text)
	default:
		f.Fail("invalid option '%%%c' to 'format'", d.verb)
	}
}

func (d *directive) has(flag flags) bool { return d.flags&flag != 0 }

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has(plusSign):
		return "+"
	case d.has(spaceSign):
		return " "
	}
	return ""
}

func (d *directive) addUnsigned(out *builder, number float64) {
	whole := uint64(number)
	if number < 0 {
		whole = uint64(int64(number))
	}
	switch {
	case d.verb == 'u':
		d.addDigits(out, "", whole, 10)
	case d.verb == 'o':
		d.addDigits(out, "", whole, 8)
	case d.has(alternate) && whole != 0:
		d.addDigits(out, "0"+string(d.verb), whole, 16)
	default:
		d.addDigits(out, "", whole, 16)
	}
}

// addDigits follows C, from which Go differs on zero and on prefixes.
func (d *directive) addDigits(out *builder, prefix string, whole uint64, base int) {
	digits := make([]byte, 0, 24)
	if d.verb == 'o' && d.has(alternate) {
		digits = append(digits, '0')
	}
	if whole != 0 {
		digits = strconv.AppendUint(digits, whole, base)
	}
	least := 1
	if d.precision >= 0 {
		least = d.precision
	} else if d.has(zeroPadded) && !d.has(alignLeft) {
		least = max(1, d.width-len(prefix))
	}
	spaces := d.width - len(prefix) - max(least, len(digits))
	if !d.has(alignLeft) {
		out.fill(' ', spaces)
	}
	for i := range len(prefix) {
		out.addByte(prefix[i])
	}
	out.fill('0', least-len(digits))
	for _, digit := range digits {
		if d.verb == 'X' && digit >= 'a' {
			digit -= 'a' - 'A'
		}
		out.addByte(digit)
	}
	if d.has(alignLeft) {
		out.fill(' ', spaces)
	}
}

func (d *directive) addFloat(out *builder, number float64) {
	if d.precision < 0 {
		d.precision = 6
	}
	switch {
	case math.IsInf(number, 0) || math.IsNaN(number):
		text, _ := vm.Number(math.Abs(number)).AsText()
		if d.verb < 'a' {
			text = strings.ToUpper(text)
		}
		d.addPadded(out, d.sign(number < 0)+text)
	case d.flags == 0 && d.verb == 'f':
		d.addPadded(out, string(strconv.AppendFloat(make([]byte, 0, 32), number, 'f', d.precision, 64)))
	default:
		layout := []byte{'%'}
		for _, flag := range []byte("-+ #0") {
			if d.has(flagOf[flag]) {
				layout = append(layout, flag)
			}
		}
		out.add(fmt.Sprintf(string(layout)+"*.*"+string(d.verb), d.width, d.precision, number))
	}
}

// addPadded counts bytes, where Go's formats count characters.
func (d *directive) addPadded(out *builder, text string) {
	if !d.has(alignLeft) {
		out.fill(' ', d.width-len(text))
	}
	out.add(text)
	if d.has(alignLeft) {
		out.fill(' ', d.width-len(text))
	}
}
