package form

import (
	"math"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// testWorld has the global abs, and the global f if the chunk begins by defining it.
type testWorld struct{ chunk *syntax.Chunk }

func (testWorld) Constant(*syntax.Local) *Node { return nil }

func (w testWorld) Callee(name *Node) *Callee {
	definition, isDefined := w.chunk.Main.Stmts[0].(*ast.FuncDefStmt)
	switch {
	case name.Text == "abs":
		return &Callee{Intrinsic: Abs}
	case name.Text == "f" && isDefined:
		return &Callee{Params: w.chunk.Functions[definition.Func].Params, Body: Lower(w.chunk, definition.Func), World: w}
	}
	return nil
}

type example struct{ source, want string }

// expectForms checks that each source's form, on one line, contains what is wanted.
func expectForms(t *testing.T, pass func(*Node, World), examples []example) {
	t.Helper()
	for _, e := range examples {
		chunk, err := syntax.Parse("test.lua", e.source)
		if err != nil {
			t.Fatal(err)
		}
		body := Lower(chunk, chunk.Main)
		pass(body, testWorld{chunk})
		got := strings.Join(strings.Fields(body.String()), " ")
		if !strings.Contains(got, e.want) {
			t.Errorf("%s\n got: %s\nwant: %s", e.source, got, e.want)
		}
	}
}

func TestLower(t *testing.T) {
	expectForms(t, func(*Node, World) {}, []example{
		{"local a, b = ... return a .. b .. 1", "(return (.. a b 1))"},
		{"local t = ... function t:m() end", `(assign (list (index t "m")) (list (closure m)))`},
		{"for i = 1, 2 do break end", "(count i (list 1 2 1) (block (break)))"},
	})
}

func TestFold(t *testing.T) {
	expectForms(t, Fold, []example{
		{"local n = 4 return n * n - #'ab', -0", "(return 14 -0)"},
		{"local n = 4 n = 5 return n * 2", "(return (* n 2))"},
		{"return '1' + 2", `(return (+ "1" 2))`},
	})
}

func TestInline(t *testing.T) {
	expectForms(t, Inline, []example{
		{"function f(a) local d = a - 1 return d * d end return f(3)", "=> (* (- 3 1) (- 3 1))"},
		{"return abs(2)", "=> (abs 2)"},
		{"return abs(g())", "(call (global abs) (call (global g)))"},
		{"function f(a, b) return a + 1 end return f(1, t.x)", "(call (global f) 1 (index"},
		{"function f(a) return f(a) + 1 end return f(1)", "(call (global f) 1)"},
	})
}

func TestInfer(t *testing.T) {
	expectForms(t, func(body *Node, _ World) { Infer(body) }, []example{
		{"local n = 0 for i = 1, 2 do n = n + i end return n", "(return n:number)"},
		{"local a, b = 0, 0 while g do a = b b = g end return a", "(return a)"},
		{"local n = 0 local function f() n = g end return n", "(return n)"},
		{"local t = ... return t.x + 1", "(+:number? (index"},
		{"return g() + 1", "(+ (call"},
		{"return g < 1 and not g", "(and:boolean"},
	})
}

func TestHoist(t *testing.T) {
	expectForms(t, func(body *Node, _ World) { Hoist(body) }, []example{
		{"local y = ... for x = 1, 2 do g((y - 1) * 8 + x) end", "(count x (hoisted (* (- y 1) 8))"},
		{"local y = ... for x = 1, 2 do y = (y - 1) * 8 end", "(count x (list"},
		{"local t = ... for x = 1, 2 do g((t.y - 1) * 8) end", "(count x (list"},
		{"for x = 1, 2 do local y = g() g((y - 1) * 8) end", "(count x (list"},
	})
}

func TestPowAgreesWithMath(t *testing.T) {
	for exponent := -1100.0; exponent <= 1100; exponent += 0.5 {
		if Pow(2, exponent) != math.Pow(2, exponent) {
			t.Errorf("2 ^ %v is %v", exponent, Pow(2, exponent))
		}
	}
}
