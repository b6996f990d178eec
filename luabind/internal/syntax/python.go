package syntax

import (
	"regexp"
	"strings"
)

// habit is Python's way to write something, and Lua's.
type habit struct {
	// pattern is compiled only when there is an error to explain.
	pattern, advice string
}

// headerHabits are lines that end in a colon. The first match counts, here and below.
var headerHabits = []habit{
	{`^for\s+\w+\s+in\s+range\s*\(.*:$`, "write for i = 1, n do ... end, which includes both bounds"},
	{`^for\b.*\bin\b.*:$`,
		"write for i, x in ipairs(list) do ... end, or for key, value in pairs(t) do ... end"},
	{`^def\s+\w+\s*\(.*:$`, "write function name(a, b) ... end"},
	{`\bfunction\b[\w\s.:]*\([^()]*\)\s*:$`, "a function takes no colon, and closes with 'end'"},
	{`^elif\b.*:$`, "write elseif ... then"},
	{`^else\s*:$`, "'else' takes no colon, and the whole 'if' closes with 'end'"},
	{`^(if|elseif|for|while)\b.*:$`,
		"a block opens with 'then' or 'do' rather than a colon, and closes with 'end'"},
	{`^class\s+\w+.*:$`, "Lua has no classes: use a table and functions"},
	{`^(try|except|finally)\b.*:$`, "to catch an error, write local ok, result = pcall(f)"},
}

// lineHabits are looked for in the line where the parser stopped.
var lineHabits = []habit{
	{`^def\s+\w+\s*\(`, "write function name(a, b) ... end"},
	{`(^|\s)elif\s+[^=\s]`, "write elseif ... then"},
	{`^(import\s+\w|from\s+[\w.]+\s+import\b)`, `write local name = require "name"; math needs no import`},
	{`^raise\s+\w`, `write error("message")`},
	{`^assert\s+\w`, `write assert(condition, "message")`},
	{`^del\s+\w`, "to remove a key, write t[key] = nil; for an item of a list, table.remove(list, i)"},
	{`^(global|nonlocal)\s+\w`, "leave it out: a function may assign any variable that it can see"},
	{`^yield\s+[\w({]`, "collect the items in a table, and return that"},
	{`\blambda\b[\w\s,]*:`, "write function(x) return ... end"},
}

// tokenHabits also need the parser to have stopped at a certain token.
var tokenHabits = map[string][]habit{
	":": {
		{`\bfunction\b[\w\s.:]*\([^()]*\)\s*:`, "a function takes no colon, and closes with 'end'"},
		{`\[[^\[\]]*:[^\[\]]*\]`, "Lua has no slices: write s:sub(i, j), or {unpack(list, i, j)}"},
		{`(^|[{,])\s*(""|\d+)\s*:`, `a table's fields are written {name = 1, ["any key"] = 2}`},
	},
	"is":   {{`\sis\s`, "write == or ~=; None is nil"}},
	"in":   {{`\b(if|elseif|while|return|and|or)\b.*\sin\s`, "to test for a key, write t[key] ~= nil"}},
	"not":  {{`\snot\s+in\s`, "to test for a missing key, write t[key] == nil"}},
	"[":    {comprehension},
	"for":  {comprehension},
	"if":   {conditional},
	"else": {conditional},
	",":    {{`(^|[=,({]|\breturn)\s*\([^()]*,`, "Lua has no tuples: write a table, as {x, y}"}},
	"=": {
		{`\bfunction\b[\w\s.:]*\([^()]*\w\s*=[^=]`, "a parameter has no default: write x = x or 1 below"},
		{`^[^()]*\w\(([^(){}]*,)?\s*\w+\s*=[^=]`, "arguments have no names: pass them in order, or in a table"},
	},
	"#": {{`(^|\s)#(\s|$)`, "a comment starts with --"}},
}

var (
	conditional   = habit{`(=|\breturn\b|\().*\S\s+if\s[^;]*\selse\s`, "write condition and a or b"}
	comprehension = habit{`[\[({].*\sfor\s.*\sin\s.*[\])}]`, "Lua has no comprehensions: fill a table in a loop"}
)

// wordHabits read as the start of an assignment, so the parser stops at whatever follows them.
var wordHabits = []habit{
	{`(^|\b(then|else|do)\s+)continue(\s+end)?$`,
		"Lua has no 'continue': write goto continue, and put ::continue:: last in the loop"},
	{`(^|\b(then|else|do)\s+)pass(\s+end)?$`, "Lua has no 'pass': a block may be empty"},
}

var (
	stringOrComment = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|--.*`)
	opensBlock      = regexp.MustCompile(`\b(then|do)\b`)
)

// codeOf drops a line's comment and margins, and empties its strings.
func codeOf(line string) string {
	return strings.TrimSpace(stringOrComment.ReplaceAllStringFunc(line, func(match string) string {
		if strings.HasPrefix(match, "--") {
			return ""
		}
		return `""`
	}))
}

func adviceFor(code string, habits []habit) string {
	for _, h := range habits {
		if regexp.MustCompile(h.pattern).MatchString(code) {
			return h.advice
		}
	}
	return ""
}

// explainHeader blames a line that ends in a colon, or returns nil. The parser can take the colon and the next line for
// a method call, and so stop up to two lines of code later.
func explainHeader(upToFault []string) *Error {
	passed := 0
	for line := len(upToFault); line > 0 && passed <= 2; line-- {
		code := codeOf(upToFault[line-1])
		advice := adviceFor(code, headerHabits)
		switch {
		case advice != "":
			return &Error{Line: line, Message: "syntax error near ':'; " + advice}
		case passed > 0 && opensBlock.MatchString(code):
			return nil // It was a method call indeed.
		case code != "":
			passed++
		}
	}
	return nil
}

// pythonAdvice looks at the line where the parser stopped, and the line of code before it.
func pythonAdvice(token, text, before string) string {
	code := codeOf(text)
	if strings.HasPrefix(strings.TrimSpace(text), `"""`) {
		return "a long comment is written --[[ ... ]]"
	}
	for _, habits := range [][]habit{lineHabits, tokenHabits[token], wordHabits} {
		advice := adviceFor(code, habits)
		if advice != "" {
			return advice
		}
	}
	if strings.HasPrefix(code, token) {
		return adviceFor(codeOf(before), wordHabits)
	}
	return ""
}
