package conformance

import (
	"errors"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func TestRuntimeErrors(t *testing.T) {
	t.Parallel()
	expectErrors(t, []example{
		{"field", "local s = {}\nreturn s.food.x", "test.lua:2: attempt to index field 'food' (a nil value)"},
		{"global", "\n\nmissing()", "test.lua:3: attempt to call global 'missing' (a nil value)"},
		{"local", "local n\nreturn 1 + n", "test.lua:2: attempt to perform arithmetic on local 'n' (a nil value)"},
		{"upvalue", "local t = {}\nlocal function f()\nreturn 'a' .. t\nend\nf()", "test.lua:3: attempt to concatenate upvalue 't' (a table value)"},
		{"method", "local t = {}\nt:move()", "test.lua:2: attempt to call method 'move' (a nil value)"},
		{"length", "return #missing", "test.lua:1: attempt to get length of global 'missing' (a nil value)"},
		{"comparison", "local a = 1\nif a < '2' then end", "test.lua:2: attempt to compare number with string"},
		{"nil key", "local t = {}\nt[nil] = 1", "test.lua:2: table index is nil"},
		{"loop limit", "\nfor i = 1, nil do end", "test.lua:2: 'for' limit must be a number"},
		{"argument", "\nmath.floor({})", "test.lua:2: bad argument #1 to 'floor' (number expected, got table)"},
		{"borrowed function's argument", "\nmath.sin()", "test.lua:2: bad argument #1 to 'sin' (number expected, got no value)"},
		{"level 2", "local function check()\nerror('bad', 2)\nend\ncheck()", "test.lua:4: bad"},
		{"value", "error({})", "an error value of type table was raised"},
		{"index loop", "local t = {} setmetatable(t, {__index = t}) return t.x", "test.lua:1: loop in gettable"},
		{"in a loaded string", "loadstring('local x = nil + 1')()", `[string "local x = nil + 1"]:1: attempt to perform arithmetic on a nil value`},
	})
}

func TestErrorKnowsItsSourceLine(t *testing.T) {
	t.Parallel()
	_, err := newWorld(t).run("local function inner()\n  error('bad')\nend\ninner()")
	failure, ok := errors.AsType[*vm.Error](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	if line := failure.Origin.Chunk.Line(failure.Origin.Line); line != "  error('bad')" {
		t.Errorf("the source line is %q", line)
	}
	const want = "stack traceback:\n\t[built-in]: in function 'error'\n\ttest.lua:2: in function 'inner'\n\ttest.lua:4: in main chunk"
	if failure.Traceback != want {
		t.Errorf("got %s\nwant %s", failure.Traceback, want)
	}
}

func TestSyntaxErrors(t *testing.T) {
	t.Parallel()
	expectErrors(t, []example{
		{"floor division", "\nx = a // b", "test.lua:2: Lua 5.1 has no '//': write math.floor(a / b); a comment starts with --"},
		{"and", "x = a & b", "test.lua:1: Lua 5.1 has no '&': write bit.band(a, b)"},
		{"logical and", "x = a && b", "test.lua:1: Lua 5.1 has no '&&': write 'and'"},
		{"shift", "x = a << 1", "test.lua:1: Lua 5.1 has no '<<': write bit.lshift(a, n)"},
		{"unequal", "if a != b then end", "test.lua:1: Lua 5.1 has no '!=': write ~="},
		{"increment", "x += 1", "test.lua:1: Lua 5.1 has no '+=': write x = x + y"},
		{"append", "x ..= 'a'", "test.lua:1: Lua 5.1 has no '..=': write x = x .. y"},
		{"const", "local x <const> = 1", "test.lua:1: Lua 5.1 has no '<const>': leave it out"},
		{"curly quote", "x = \u201cup\u201d", "test.lua:1: Lua 5.1 has no '\u201c': type a straight quote, \""},
		{"no-break space", "x =\u00a01", "test.lua:1: Lua 5.1 has no '\u00a0': it is a no-break space: type a plain one"},
		{"assignment as a test", "if a = b then end", "test.lua:1: syntax error near '='; to compare, write =="},
		{"missing end", "x = 1\nfunction f()\n  return 1\n", "test.lua:2: 'end' expected to close the 'function' at line 2"},
		{"missing inner end", "function f()\n  for i = 1, 2 do\n    print(i)\nend\n", "test.lua:2: 'end' expected to close the 'for' at line 2"},
		{"missing end after a return", "function f()\n  return 1\nfunction g() end", "test.lua:3: syntax error near 'function'; 'end' expected to close the 'function' at line 1"},
		{"Python comment", "x = 1\n# note", "test.lua:2: syntax error near '#'; a comment starts with --"},
		{"Python list", "x = [1, 2]", "test.lua:1: syntax error near '['; a list is written in braces, as {1, 2}"},
		{"Python block", "if x == 1:\n  y = 2", "test.lua:1: syntax error near ':'; a block opens with 'then' or 'do' rather than a colon, and closes with 'end'"},
		{"missing brace", "t = {\n1,\n", "test.lua:1: '}' expected to close the '{' at line 1"},
		{"open string", "x = 'a\ny = 1", "test.lua:1: unterminated string near 'a'"},
		{"malformed number", "x = 1e", "test.lua:1: malformed number near '1e'"},
		{"break", "\nbreak", "test.lua:2: no loop to break"},
		{"dots", "function f() return ... end", "test.lua:1: cannot use '...' outside a vararg function"},
		{"unknown label", "do ::inner:: end\ngoto inner", "test.lua:2: no visible label 'inner' for goto"},
		{"label in another function", "::outer:: local function f() goto outer end", "test.lua:1: no visible label 'outer' for goto"},
		{"label twice", "::a::\n::a::", "test.lua:2: label 'a' is already defined"},
		{"jump past a local", "goto on\nlocal x\n::on:: print(x)", "test.lua:1: 'goto on' jumps into the scope of local 'x'"},
		{"jump to an until", "repeat goto on local x ::on:: until x", "test.lua:1: 'goto on' jumps into the scope of local 'x'"},
		{"call as a target", "f() = 1", "test.lua:1: syntax error near '='"},
	})
}

func TestJumpsThatAreAllowed(t *testing.T) {
	t.Parallel()
	expectOutputs(t, []example{
		{"past a local to the end of its block", `do goto done local x = 1 print(x) ::done:: ::also:: end print("after")`, "after"},
		{"after a local", `local x = 1 goto on print(0) ::on:: print(x)`, "1"},
		{"back past a local", `local n = 0 ::top:: local x = n n = n + 1 if n < 3 then goto top end print(x)`, "2"},
	})
}

func TestIncompleteSource(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]bool{
		"if x then": true, "f(1,": true, "x = [[a": true, "x =": true, "repeat": true,
		"x = = 1": false, "end": false, "x = 'a": false,
	} {
		_, err := syntax.Parse("test.lua", source)
		if fault, ok := errors.AsType[*syntax.Error](err); !ok || fault.Incomplete != want {
			t.Errorf("%q: got %#v, want Incomplete %v", source, err, want)
		}
	}
}
