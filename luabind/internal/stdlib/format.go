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
	flags, width string
	// precision includes its dot.
	precision string
	verb      byte
}

func format(f *vm.Frame) vm.Value {
	out := builder{frame: f}
	for rest, n := f.TextArg(1), 1; ; {
		literal, after, found := strings.Cut(rest, "%")
		out.add(literal)
		if !found {
			return out.value()
		}
		if strings.HasPrefix(after, "%") {
			out.add("%")
			rest = after[1:]
			continue
		}
		var d directive
		d, rest = parseDirective(f, after)
		n++
		out.add(d.apply(f, n))
	}
}

func parseDirective(f *vm.Frame, text string) (d directive, rest string) {
	take := func(characters string) string {
		rest := strings.TrimLeft(text, characters)
		taken := text[:len(text)-len(rest)]
		text = rest
		return taken
	}
	d.flags, d.width = take("-+ #0"), take("0123456789")
	if strings.HasPrefix(text, ".") {
		text = text[1:]
		d.precision = "." + take("0123456789")
	}
	if len(d.width) > 2 || len(d.precision) > 3 {
		f.Fail("invalid format (width or precision too long)")
	}
	if text == "" {
		f.Fail("invalid option '%%' to 'format'")
	}
	d.verb = text[0]
	return d, text[1:]
}

func (d directive) apply(f *vm.Frame, n int) string {
	switch d.verb {
	case 'd', 'i':
		whole := int64(f.NumberArg(n))
		if d.flags == "" && d.width == "" && d.precision == "" {
			return strconv.FormatInt(whole, 10)
		}
		return d.padDigits(d.sign(whole < 0), strings.TrimPrefix(strconv.FormatInt(whole, 10), "-"))
	case 'u', 'o', 'x', 'X':
		return d.unsigned(f.NumberArg(n))
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(f.NumberArg(n))
	case 'c':
		return d.pad(string([]byte{byte(f.IntArg(n))}))
	case 'q':
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(f.TextArg(n)) + `"`
	case 's':
		text, _ := f.ToString(f.AnyArg(n)).AsText()
		if d.precision != "" {
			length, _ := strconv.Atoi(d.precision[1:])
			text = text[:min(length, len(text))]
		}
		return d.pad(text)
	}
	f.Fail("invalid option '%%%c' to 'format'", d.verb)
	return ""
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) unsigned(number float64) string {
	whole := uint64(number)
	if number < 0 {
		whole = uint64(int64(number))
	}
	prefix, digits := "", strconv.FormatUint(whole, 10)
	if d.verb != 'u' {
		digits = fmt.Sprintf("%"+string(d.verb), whole)
	}
	if d.has("#") && whole != 0 && (d.verb == 'x' || d.verb == 'X') {
		prefix = "0" + string(d.verb)
	}
	return d.padDigits(prefix, digits)
}

// padDigits follows C, from which Go differs on zero and on prefixes.
func (d directive) padDigits(prefix, digits string) string {
	least := 1
	if d.precision != "" {
		least, _ = strconv.Atoi(d.precision[1:])
	} else if d.has("0") && !d.has("-") {
		width, _ := strconv.Atoi(d.width)
		least = max(1, width-len(prefix))
	}
	if digits = strings.TrimPrefix(digits, "0"); d.verb == 'o' && d.has("#") {
		digits = "0" + digits
	}
	return d.pad(prefix + strings.Repeat("0", max(0, least-len(digits))) + digits)
}

func (d directive) float(number float64) string {
	if d.precision == "" {
		d.precision = ".6"
	}
	if !math.IsInf(number, 0) && !math.IsNaN(number) {
		return fmt.Sprintf("%"+d.flags+d.width+d.precision+string(d.verb), number)
	}
	text, _ := vm.Number(math.Abs(number)).AsText()
	if d.verb < 'a' {
		text = strings.ToUpper(text)
	}
	return d.pad(d.sign(number < 0) + text)
}

// pad counts bytes, where Go's formats count characters.
func (d directive) pad(text string) string {
	if d.width == "" {
		return text
	}
	width, _ := strconv.Atoi(d.width)
	spaces := strings.Repeat(" ", max(0, width-len(text)))
	if d.has("-") {
		return text + spaces
	}
	return spaces + text
}
