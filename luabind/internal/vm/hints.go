package vm

import (
	"fmt"
	"strings"
)

// namesFromPython are the names that people who know Python reach for, with the Lua for each.
var namesFromPython = map[string]string{
	"global 'len'":       "the length of a list or string is #x",
	"global 'range'":     "to count, write: for i = 1, n do",
	"global 'enumerate'": "write: for i, x in ipairs(list) do",
	"global 'abs'":       "write math.abs",
	"global 'min'":       "write math.min",
	"global 'max'":       "write math.max",
	"global 'int'":       "write math.floor(x), or tonumber(text)",
	"global 'float'":     "write tonumber(text); infinity is math.huge",
	"global 'str'":       "write tostring",
	"global 'sorted'":    "table.sort(list) sorts in place",
	"global 'set'":       "write pac.set{...} for whole numbers, or use a table's keys",
	"local 'self'":       "call a method with a colon, as in object:method()",
	"field 'get'":        "write t[key], which is nil if there is no such key",
	"method 'get'":       "write t[key], which is nil if there is no such key",
	"field 'append'":     appendHint,
	"method 'append'":    appendHint,
	"method 'add'":       "a set never changes: write set = set:with(n). For a list, write table.insert(list, x)",
	"method 'split'":     "write: for word in text:gmatch('%S+') do",
	"field 'pop'":        popHint,
	"method 'pop'":       popHint,
	"field 'items'":      itemsHint,
	"method 'items'":     itemsHint,
}

const (
	appendHint = "write table.insert(list, x), or list[#list + 1] = x"
	popHint    = "write table.remove(list)"
	itemsHint  = "write: for key, value in pairs(t) do"
)

func nameHint(v Value, name string) string {
	if !v.IsNil() {
		return ""
	}
	return namesFromPython[name]
}

func loopHint(iterator Value) string {
	if _, isSet := iterator.Set(); isSet {
		return "to go through a set, write: for _, x in ipairs(set:list()) do"
	}
	if iterator.Table() != nil {
		return "to go through a list, write: for _, x in ipairs(list) do"
	}
	return ""
}

func argumentHint(function string, argument Value) string {
	if argument.Table() == nil || (function != "max" && function != "min") {
		return ""
	}
	return "it takes numbers, not a list: write math." + function + "(unpack(list))"
}

// zeroRead is the latest read of index 0 from a list that has none.
type zeroRead struct {
	function *prototype
	line     int
}

func (f *Frame) noteZeroRead(t *Table) {
	if len(t.items) > 0 {
		f.lastZeroRead = zeroRead{f.function.proto, f.Position().Line}
	}
}

// zeroHint is for an error about nil, soon after such a read in the function at fault.
func (rt *Runtime) zeroHint(message string) string {
	const soon = 3
	f, read := rt.innermostLua(), rt.lastZeroRead
	if f == nil || f.function.proto != read.function || !strings.Contains(message, "nil") {
		return ""
	}
	line := f.Position().Line
	if line < read.line || line > read.line+soon {
		return ""
	}
	return fmt.Sprintf("line %d reads index 0, but a Lua list starts at 1", read.line)
}

// checkPythonBoolean follows the read of a global that is nil.
func (f *Frame) checkPythonBoolean(name string) {
	if name == "True" || name == "False" {
		f.Fail("%s is an undefined name; write %s", name, strings.ToLower(name))
	}
}

// noteNilCost follows the appending of nil to a list. If the list could be a step that lacks only its cost, it is
// marked as if its constructor had ended in nil there.
func (rt *Runtime) noteNilCost(t *Table) {
	if len(t.items) != 2 || t.shape != rt.emptyShape || t.owner != rt.owner {
		return
	}
	f := rt.innermostLua()
	if f == nil {
		return
	}
	at := f.Position()
	if rt.lastTrimmed == nil || rt.lastTrimmed.trimmedAt != at {
		rt.lastTrimmed = &Shape{trimmedAt: at}
	}
	t.shape = rt.lastTrimmed
}
