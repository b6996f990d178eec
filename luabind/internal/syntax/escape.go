package syntax

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	newerEscape   = regexp.MustCompile(`\\[xuz]`)
	hexEscape     = regexp.MustCompile(`^\\x([[:xdigit:]]{2})`)
	unicodeEscape = regexp.MustCompile(`^\\u\{([[:xdigit:]]+)\}`)
	longBracket   = regexp.MustCompile(`^(?:--)?\[(=*)\[`)
)

// withDecimalEscapes respells the escapes \x, \u and \z, which gopher-lua's scanner does not know. Every token stays
// on its line.
func withDecimalEscapes(source string) (string, *Error) {
	if !newerEscape.MatchString(source) {
		return source, nil
	}
	r := respeller{source: source, rest: source}
	for r.rest != "" {
		switch r.rest[0] {
		case '"', '\'':
			if fault := r.quoted(); fault != nil {
				return "", fault
			}
		case '-', '[':
			r.keep(verbatimLength(r.rest))
		default:
			r.keep(1)
		}
	}
	return string(r.out), nil
}

// verbatimLength measures the comment or long string that starts the text. It is 1 if there is neither.
func verbatimLength(text string) int {
	opener := longBracket.FindStringSubmatch(text)
	switch {
	case opener != nil:
		_, after, _ := strings.Cut(text[len(opener[0]):], "]"+opener[1]+"]")
		return len(text) - len(after)
	case !strings.HasPrefix(text, "--"):
		return 1
	}
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return len(text)
	}
	return end
}

type respeller struct {
	source, rest string
	out          []byte
	// skippedLines are the line ends that \z took from the current string, to be put back after it.
	skippedLines int
}

func (r *respeller) keep(count int) {
	count = min(count, len(r.rest))
	r.out = append(r.out, r.rest[:count]...)
	r.rest = r.rest[count:]
}

// replace writes bytes in place of so much source.
func (r *respeller) replace(count int, bytes ...byte) {
	for _, b := range bytes {
		r.out = fmt.Appendf(r.out, `\%03d`, b)
	}
	r.rest = r.rest[count:]
}

func (r *respeller) quoted() *Error {
	quote := r.rest[0]
	r.keep(1)
	r.skippedLines = 0
	for r.rest != "" && r.rest[0] != '\n' && r.rest[0] != '\r' {
		switch r.rest[0] {
		case quote:
			r.keep(1)
			// The space keeps a line end of ours from pairing with a CR that follows.
			r.out = append(r.out, strings.Repeat("\n ", r.skippedLines)...)
			return nil
		case '\\':
			if fault := r.escape(); fault != nil {
				return fault
			}
		default:
			r.keep(1)
		}
	}
	// The string is never closed, which the parser will report.
	r.out = append(r.out, strings.Repeat("\\\n ", r.skippedLines)...)
	return nil
}

func (r *respeller) escape() *Error {
	switch r.rest[:min(2, len(r.rest))] {
	case `\x`:
		return r.hex()
	case `\u`:
		return r.codePoint()
	case `\z`:
		r.skipSpace()
	case "\\\r", "\\\n":
		r.keep(1)
		if strings.HasPrefix(r.rest, "\r\n") || strings.HasPrefix(r.rest, "\n\r") {
			r.keep(1)
		}
		r.keep(1)
	default:
		r.keep(2)
	}
	return nil
}

func (r *respeller) hex() *Error {
	match := hexEscape.FindStringSubmatch(r.rest)
	if match == nil {
		return r.fault(`'\x' takes two hexadecimal digits, as in \x41; a backslash is written \\`)
	}
	value, _ := strconv.ParseUint(match[1], 16, 8)
	r.replace(len(match[0]), byte(value))
	return nil
}

func (r *respeller) codePoint() *Error {
	match := unicodeEscape.FindStringSubmatch(r.rest)
	if match == nil {
		return r.fault(`'\u' takes hexadecimal digits in braces, as in \u{2588}; a backslash is written \\`)
	}
	value, err := strconv.ParseInt(match[1], 16, 32)
	if err != nil || value > unicode.MaxRune {
		return r.fault(`'\u' goes no higher than \u{10FFFF}`)
	}
	encoded := utf8.AppendRune(nil, rune(value))
	if !utf8.ValidRune(rune(value)) {
		// Lua encodes a surrogate like any other code point, where Go substitutes U+FFFD.
		encoded = []byte{0xED, 0x80 | byte(value>>6&0x3F), 0x80 | byte(value&0x3F)}
	}
	r.replace(len(match[0]), encoded...)
	return nil
}

func (r *respeller) skipSpace() {
	after := strings.TrimLeft(r.rest[len(`\z`):], " \t\n\v\f\r")
	r.skippedLines += countLineEnds(r.rest[:len(r.rest)-len(after)])
	r.rest = after
	switch {
	case after == "":
		// The string goes on past the line end that the parser is given, so the source is incomplete, not wrong.
		r.out = append(r.out, strings.Repeat("\\\n", r.skippedLines)+`\`...)
		r.skippedLines = 0
	case after[0] >= '0' && after[0] <= '9':
		r.replace(1, after[0]) // It must not lengthen a decimal escape before the \z.
	}
}

func (r *respeller) fault(message string) *Error {
	done := r.source[:len(r.source)-len(r.rest)]
	return &Error{Line: 1 + countLineEnds(done), Message: message}
}

func countLineEnds(text string) int { return strings.Count(lineEnds.Replace(text), "\n") }
