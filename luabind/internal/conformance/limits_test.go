package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// numbered repeats a format, which has one operand, for 1 to count.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestDeepCalls(t *testing.T) {
	t.Parallel()
	const overflow = "false test.lua:1: stack overflow"
	expectOutputs(t, []example{
		{"10000 deep", `local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end print(f(10000))`, "10000"},
		{"10000 deep in a coroutine", `local function f(n) return n == 0 and 0 or 1 + f(n - 1) end print(coroutine.wrap(f)(10000))`, "10000"},
		{"10000 deep through pcall", `local function f(n) return n == 0 and 0 or 1 + select(2, pcall(f, n - 1)) end print(f(10000))`, "10000"},
		{"endless", `local function f() f() end print(pcall(f)) print(pcall(f))`, overflow + "\n" + overflow},
		{"endless, with a handler", `local function f() f() end print(xpcall(f, function(e) return e .. "!" end))`, overflow + "!"},
		{"endless in the handler", `local function f() f() end print(xpcall(f, f))`, "false error in error handling"},
		{"endless __index", `local t = setmetatable({}, {__index = function(t, k) return t[k] end}) print(pcall(function() return t.x end))`, overflow},
		{"endless gsub", `local function f() string.gsub("a", ".", f) end print(pcall(f))`, overflow},
		{"endless, deeply nested", `local function f() return ` + strings.Repeat("-(", 450) + "f()" + strings.Repeat(")", 450) + ` end print(pcall(f))`, overflow},
		{"endless, with many locals", `local function f() ` + numbered("local v%d ", 5000) + ` f() end print(pcall(f))`, overflow},
		{"endless, with ever more arguments", `local function f(...) f(1, ...) end print(pcall(f))`, overflow},
		{"endless coroutines", `local function f() coroutine.wrap(f)() end print(select(2, pcall(f)):match("stack.*"))`, "stack overflow: too many nested coroutines"},
		{"deep in each of a chain of coroutines", `local links = 0 local function f(n) if n > 0 then f(n - 1) else links = links + 1 coroutine.wrap(f)(10000) end end ` +
			`print(select(2, pcall(f, 0)):match("stack.*"), links <= 10)`, "stack overflow true"},
		{"a million tail calls", `local function f(n) if n == 0 then return "done" end return f(n - 1) end print(f(1e6))`, "done"},
		{"a million tail calls of a method", `local o = {} function o:f(n, ...) if n == 0 then return ... end return self:f(n - 1, ...) end print(o:f(1e6, 1, 2))`, "1 2"},
		{"a million tail calls through __call", `local o = setmetatable({}, {__call = function(o, n) if n == 0 then return "done" end return o(n - 1) end}) print(o(1e6))`, "done"},
	})
}

func TestHugeInputIsRefused(t *testing.T) {
	t.Parallel()
	const many, tooDeep = 100_000, "test.lua:1: the source is nested more than 1000 levels deep"
	expectErrors(t, []example{
		{"parentheses", "x = " + strings.Repeat("(", many), tooDeep},
		{"tables", "x = " + strings.Repeat("{", many), tooDeep},
		{"blocks", strings.Repeat("do ", many), tooDeep},
		{"functions", strings.Repeat("return function() ", many), tooDeep},
		{"not", "x = " + strings.Repeat("not ", many) + "x", tooDeep},
		{"powers", "x = " + strings.Repeat("2 ^ ", many) + "2", tooDeep},
		{"concatenation", "x = " + strings.Repeat("x .. ", many) + "x", tooDeep},
		{"sums", "x = " + strings.Repeat("1 + ", many) + "1", tooDeep},
		{"fields", "x = x" + strings.Repeat(".x", many), tooDeep},
		{"calls", "f" + strings.Repeat("()", many), tooDeep},
		{"function name", "function x" + strings.Repeat(".x", many) + "() end", tooDeep},
		{"upvalues", numbered("local v%d ", 256) + "return function() return {" + numbered("v%d, ", 256) + "} end", "test.lua:1: a function has more than 255 upvalues"},
		{"source", strings.Repeat(" ", syntax.MaxSource+1), "test.lua:1: the source is over the limit of 16 MB"},
		{"rep", `string.rep("x", 1e10)`, "test.lua:1: the string would be over the limit of 1 GB"},
		{"rep of a long string", `("x"):rep(1e6):rep(1e300)`, "test.lua:1: the string would be over the limit of 1 GB"},
		{"table.concat", `local t, s = {}, ("x"):rep(1e6) for i = 1, 2000 do t[i] = s end table.concat(t)`, "test.lua:1: the string would be over the limit of 1 GB"},
		{"unpack", `unpack({}, 1, 1e9)`, "test.lua:1: too many results: the limit is 1048576"},
		{"byte", `("x"):rep(2e6):byte(1, -1)`, "test.lua:1: too many results: the limit is 1048576"},
		{"captures", `("x"):find(("("):rep(3e6))`, "test.lua:1: too many captures"},
		{"pattern", `("a"):rep(1e5):find(("a?"):rep(1e5))`, "test.lua:1: pattern too complex"},
		{"format", `("%999999999d"):format(1)`, "test.lua:1: invalid format (width or precision too long)"},
	})
}

func TestLongFlatSourceRuns(t *testing.T) {
	t.Parallel()
	const many = 20_000
	expectOutputs(t, []example{
		{"statements", "x = 0 " + strings.Repeat("x = x - 1 ", many) + "print(x)", "-20000"},
		{"elseifs", "x = 20000 if x == 0 then " + numbered("elseif x == %[1]d then print(%[1]d) ", many) + "end", "20000"},
		{"labels", numbered("goto l%[1]d ::l%[1]d:: ", many) + "print(1)", "1"},
		{"repeats", strings.Repeat("repeat until not x ", many) + "print(1)", "1"},
		{"arguments", "print(select('#'" + strings.Repeat(", -1", many) + "))", "20000"},
	})
}
