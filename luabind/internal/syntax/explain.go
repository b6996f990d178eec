package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// hints give the Lua 5.1 for what is typed out of habit, or pasted from a page.
var hints = []struct{ text, advice string }{
	{"//", "write math.floor(a / b); a comment starts with --"},
	{"&&", "write 'and'"},
	{"||", "write 'or'"},
	{"&", "write bit.band(a, b)"},
	{"|", "write bit.bor(a, b)"},
	{"<<", "write bit.lshift(a, n)"},
	{">>", "write bit.rshift(a, n)"},
	{"!=", "write ~="},
	{"!", "write 'not'"},
	{"+=", "write x = x + y"},
	{"-=", "write x = x - y"},
	{"*=", "write x = x * y"},
	{"/=", "write x = x / y"},
	{"..=", "write x = x .. y"},
	{"**", "write a ^ b"},
	{"~", "write bit.bxor(a, b) or bit.bnot(a)"},
	{"<const>", "leave it out"},
	{"<close>", "leave it out"},
	{"\u00a0", "it is a no-break space: type a plain one"},
	{"\u201c", `type a straight quote, "`},
	{"\u201d", `type a straight quote, "`},
	{"\u2018", "type a straight quote, '"},
	{"\u2019", "type a straight quote, '"},
}

func explain(err *parse.Error, o outline, lines []string) *Error {
	if err.Pos.Line == parse.EOF {
		return explainEOF(err, o, lines)
	}
	line := err.Pos.Line
	if err.Pos.Column == 0 {
		line-- // The scanner has just read the newline that ends the faulty line.
	}
	line = max(1, min(line, len(lines)))
	text, at := lines[line-1], err.Pos.Column-1
	for _, hint := range hints {
		for start := max(0, at-len(hint.text)+1); start <= min(at, len(text)); start++ {
			if strings.HasPrefix(text[start:], hint.text) && !strings.HasPrefix(text[start:], "~=") {
				return &Error{Line: line, Message: fmt.Sprintf("Lua 5.1 has no '%s': %s", hint.text, hint.advice)}
			}
		}
	}
	if fault := explainHeader(lines[:line]); fault != nil {
		return fault
	}
	message := strings.Replace(strings.ToLower(err.Message), "parse error", "syntax error", 1)
	if err.Token != "" {
		message += fmt.Sprintf(" near '%.40s'", strings.ToValidUTF8(err.Token, "?"))
	}
	if err.Token == "=" && (strings.Contains(text, "if ") || strings.Contains(text, "while ") || strings.Contains(text, "return ")) {
		message += "; to compare, write =="
	} else if advice := advise(err.Token, o, lines[:line], lines); advice != "" {
		message += "; " + advice
	}
	return &Error{Line: line, Message: message}
}

var endsBlock = regexp.MustCompile(`\b(return|break)\b`)

// advise guesses at the cause of an error in the last line of upToFault.
func advise(token string, o outline, upToFault, lines []string) string {
	text, before := upToFault[len(upToFault)-1], ""
	for _, line := range slices.Backward(upToFault[:len(upToFault)-1]) {
		if before, _, _ = strings.Cut(line, "--"); strings.TrimSpace(before) != "" {
			break
		}
	}
	habit := pythonAdvice(token, text, before)
	switch {
	case habit != "":
		return habit
	case token == "#" && strings.HasPrefix(strings.TrimSpace(text), "#"):
		return "a comment starts with --"
	case token == "[":
		return "a list is written in braces, as {1, 2}"
	case len(o.unclosed) > 0 && endsBlock.MatchString(before) && strings.HasPrefix(strings.TrimSpace(text), token):
		// Nothing but the block's end may follow a return, so the parser stops before the source does.
		return explainUnclosed(o, lines).Message
	}
	return ""
}

func explainEOF(err *parse.Error, o outline, lines []string) *Error {
	lastLine := len(lines)
	for lastLine > 1 && strings.TrimSpace(lines[lastLine-1]) == "" {
		lastLine--
	}
	if strings.Contains(err.Message, "multiline") {
		return &Error{Line: lastLine, Message: "a long string or comment is never closed", Incomplete: true}
	}
	if fault := explainHeader(lines); fault != nil {
		fault.Incomplete = true // The colon may yet turn out to be a method call's.
		return fault
	}
	if len(o.unclosed) == 0 {
		return &Error{Line: lastLine, Message: "the source ends in the middle of a statement", Incomplete: true}
	}
	return explainUnclosed(o, lines)
}

func explainUnclosed(o outline, lines []string) *Error {
	opener := o.unclosed[len(o.unclosed)-1]
	closer, isBracket := map[string]string{"(": ")", "{": "}", "[": "]", "repeat": "until"}[opener.Str]
	if !isBracket {
		closer = "end"
		// An inner block that lacks its 'end' takes the next one, which is indented less.
		indent := func(line int) int { return len(lines[line-1]) - len(strings.TrimLeft(lines[line-1], " \t")) }
		for _, span := range o.spans {
			if span.opener.Pos.Line > opener.Pos.Line && indent(span.lastLine) < indent(span.opener.Pos.Line) {
				opener = span.opener
				break
			}
		}
	}
	message := fmt.Sprintf("'%s' expected to close the '%s' at line %d", closer, opener.Str, opener.Pos.Line)
	return &Error{Line: opener.Pos.Line, Message: message, Incomplete: true}
}
