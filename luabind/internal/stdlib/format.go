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
		return fmt.Sprintf(d.goFormat('d'), whole)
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

func (d directive) goFormat(verb byte) string {
	return "%" + d.flags + d.width + d.precision + string(verb)
}

func (d directive) unsigned(number float64) string {
	whole, ignored := uint64(number), "+ "
	if number < 0 {
		whole = uint64(int64(number))
	} else if whole == 0 {
		ignored += "#"
	}
	d.flags = strings.Map(func(flag rune) rune {
		if strings.ContainsRune(ignored, flag) {
			return -1
		}
		return flag
	}, d.flags)
	if d.verb == 'u' {
		d.verb = 'd'
	}
	return fmt.Sprintf(d.goFormat(d.verb), whole)
}

func (d directive) float(number float64) string {
	if d.precision == "" {
		d.precision = ".6"
	}
	if !math.IsInf(number, 0) && !math.IsNaN(number) {
		return fmt.Sprintf(d.goFormat(d.verb), number)
	}
	text, _ := vm.Number(number).AsText()
	if d.verb < 'a' {
		text = strings.ToUpper(text)
	}
	if number > 0 && strings.Contains(d.flags, "+") {
		text = "+" + text
	}
	return d.pad(text)
}

// pad counts bytes, where Go's formats count characters.
func (d directive) pad(text string) string {
	if d.width == "" {
		return text
	}
	width, _ := strconv.Atoi(d.width)
	spaces := strings.Repeat(" ", max(0, width-len(text)))
	if strings.Contains(d.flags, "-") {
		return text + spaces
	}
	return spaces + text
}
