package syntax

import (
	"errors"
	"strings"
	"testing"
)

func faultIn(t *testing.T, source string) *Error {
	t.Helper()
	_, err := Parse("test.lua", source)
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("%q: got %v, want a syntax error", source, err)
	}
	return fault
}

func TestPythonHabitsGetAdvice(t *testing.T) {
	for _, c := range []struct {
		source string
		line   int
		advice string
	}{
		{"function f():\n  return 1\nend", 1, "a function takes no colon"},
		{"local function f(a, b): -- why\r\n  return 1\r\nend", 1, "a function takes no colon"},
		{"function f(): return 1 end", 1, "a function takes no colon"},
		{"def f(x):\n  return x", 1, "write function name"},
		{"def f(x) return x end", 1, "write function name"},
		{"if a then\n  return 1\nelif b then\nend", 3, "write elseif"},
		{"if a then\nelif (b):\n  x = 1\nend", 2, "write elseif"},
		{"if a then\nelse:\nend", 2, "'else' takes no colon"},
		{"for x in range(n):\n  y = x", 1, "for i = 1, n do"},
		{"for x in range(n):\n  print(x)\n\nend", 1, "for i = 1, n do"},
		{"for x in range(n):\n  print(x)\n", 1, "for i = 1, n do"},
		{"for x in list:\n  return x", 1, "ipairs(list)"},
		{"while going:\n  n = 1", 1, "rather than a colon"},
		{"class Node:\n  x = 1", 1, "no classes"},
		{"try:\n  x = 1", 1, "pcall"},
		{"import math", 1, "require"},
		{"from heapq import heappush", 1, "require"},
		{"raise ValueError()", 1, "error("},
		{"assert x > 0", 1, "assert("},
		{"del t[1]", 1, "t[key] = nil"},
		{"global count", 1, "leave it out"},
		{"yield x", 1, "collect the items"},
		{"f = lambda x: x + 1", 1, "function(x)"},
		{"t = [x * 2 for x in list]", 1, "no comprehensions"},
		{"n = sum(x for x in list)", 1, "no comprehensions"},
		{"t = s[1:3]", 1, "no slices"},
		{`t = {"a": 1}`, 1, "{name = 1"},
		{"if x is None then end", 1, "None is nil"},
		{"if x in seen then end", 1, "t[key] ~= nil"},
		{"if x not in seen then end", 1, "t[key] == nil"},
		{"x = 1 if a else 2", 1, "condition and a or b"},
		{"return 1 if a else 2", 1, "condition and a or b"},
		{"return (x, y)", 1, "no tuples"},
		{"function f(a, b=1) end", 1, "no default"},
		{"f(a, reverse=true)", 1, "arguments have no names"},
		{"x = 1 # why", 1, "starts with --"},
		{"function f()\n  \"\"\"Why.\"\"\"\nend", 2, "--[["},
		{"while a do\n  if b then continue end\nend", 2, "goto continue"},
		{"while a do\n  continue\nend", 3, "goto continue"},
		{"if a then\n  pass\nend", 3, "may be empty"},
	} {
		fault := faultIn(t, c.source)
		if fault.Line != c.line || !strings.Contains(fault.Message, c.advice) {
			t.Errorf("%q: got %v, want line %d and %q", c.source, fault, c.line, c.advice)
		}
	}
}

func TestOtherFaultsGetNoPythonAdvice(t *testing.T) {
	for source, want := range map[string]string{
		`x = "lambda x: 1" )`:               "syntax error near ')'",
		"x = ) -- for x in range(n):":       "syntax error near ')'",
		"if grid:\n  open() then\n  x = )":  "syntax error near ')'",
		"def = )":                           "syntax error near ')'",
		"if f(a = b) then end":              "syntax error near '='; to compare, write ==",
		"f(function() for k in g do ) end)": "syntax error near ')'",
	} {
		if got := faultIn(t, source).Message; got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
