package packed

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String spells the value in Lua, so that it can be typed back in.
func (v View) String() string {
	if n, ok := v.Number(); ok {
		return FormatNumber(n)
	}
	if text, ok := v.Text(); ok {
		return Quote(text)
	}
	switch v.Kind() {
	case KindNil:
		return "nil"
	case KindBool:
		return strconv.FormatBool(v.Truthy())
	default:
	}
	var parts []string
	for item := range v.Items() {
		parts = append(parts, item.String())
	}
	for key, value := range v.Entries() {
		name, isText := key.Text()
		if !isText || !IsName(name) {
			name = "[" + key.String() + "]"
		}
		parts = append(parts, name+"="+value.String())
	}
	if v.Kind() == KindSet {
		return "pac.set{" + strings.Join(parts, ", ") + "}"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// FormatNumber uses the fewest digits that give the number back.
func FormatNumber(n float64) string {
	switch {
	case math.IsInf(n, 1):
		return "math.huge"
	case math.IsInf(n, -1):
		return "-math.huge"
	case n == math.Trunc(n) && math.Abs(n) < 1e21:
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

// Quote spells a Lua string with no control characters in it.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + text[:size])
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r) && r != utf8.RuneError:
			out.WriteString(text[:size])
		default:
			for i := range size {
				fmt.Fprintf(&out, `\%03d`, text[i])
			}
		}
		text = text[size:]
	}
	return out.String() + `"`
}

// Keywords are Lua's reserved words.
func Keywords() []string {
	return strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
}

// IsName reports whether text can follow a dot.
func IsName(text string) bool {
	for i, c := range []byte(text) {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9' || i == 0) {
			return false
		}
	}
	return text != "" && (len(text) == 1 || !slices.Contains(Keywords(), text))
}

// AppendJSON writes lists and sets as arrays, and other tables as objects whose
// keys are spelled as text. An infinite number is the string "inf" or "-inf".
func (v View) AppendJSON(out []byte) []byte {
	if n, ok := v.Number(); ok && math.IsInf(n, 0) {
		return strconv.AppendQuote(out, strings.Replace(FormatNumber(n), "math.huge", "inf", 1))
	}
	if text, ok := v.Text(); ok {
		quoted, _ := json.Marshal(text)
		return append(out, quoted...)
	}
	switch v.Kind() {
	case KindNil:
		return append(out, "null"...)
	case KindBool, KindNumber:
		return append(out, v.String()...)
	default:
	}
	brackets, count := "[]", 0
	if v.HasEntries() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	add := func(key string, value View) {
		if count++; count > 1 {
			out = append(out, ',')
		}
		if v.HasEntries() {
			out = append(View(appendText(nil, key)).AppendJSON(out), ':')
		}
		out = value.AppendJSON(out)
	}
	for item := range v.Items() {
		add(strconv.Itoa(count+1), item)
	}
	for key, value := range v.Entries() {
		name, isText := key.Text()
		if !isText {
			name = key.String()
		}
		add(name, value)
	}
	return append(out, brackets[1])
}
