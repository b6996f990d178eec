package luabind_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func withFunc[F any](function F) luabind.Options {
	return luabind.Options{Funcs: map[string]luabind.Func{"f": luabind.FuncOf(function)}}
}

func TestFuncConverts(t *testing.T) {
	t.Parallel()
	type metres uint8
	identity := func(v luabind.Value) luabind.Value { return v }
	for _, c := range []struct {
		function         any
		expression, want string
	}{
		{func() int { return 7 }, "f(), f(1)", "7 7"},
		{func() {}, "select('#', f())", "0"},
		{func(b bool) bool { return !b }, "f(true), f(false)", "false true"},
		{func(x, y int) bool { return x < y }, "f(1, 2), f(2, 1), f(unpack{1, 2}), f(1, 2, 3)", "true false true true"},
		{func(a, b, c float64) float64 { return a - b/c }, "f(1, 1, 4)", "0.75"},
		{strings.ToUpper, "f('ab'), f('longer than a word')", `"AB" "LONGER THAN A WORD"`},
		{strings.Repeat, "f('ab', 2)", `"abab"`},
		{func(x, y int, way string) int { return x - y + len(way) }, "f(5, 1, 'up')", "6"},
		{func(m metres, _ bool, c cell) int { return int(m) + c.X }, "f(1, true, {x = 5}), f(2, true, {})", "6 2"},
		{strings.Cut, "f('k=v', '=')", `"k" "v" true`},
		{strings.Fields, "table.concat(f(' a b '), '+')", `"a+b"`},
		{func(m metres) metres { return m + 1 }, "f(3)", "4"},
		{func(c cell) *cell { return &cell{c.Y, c.X} }, "pac.equal(f{x = 1, y = 2}, {x = 2, y = 1})", "true"},
		{func(c *cell) *cell { return c }, "f() == nil", "true"},
		{func(m map[string]int) map[int]string { return map[int]string{m["k"]: "v"} }, "f{k = 9}[9]", `"v"`},
		{func(members []int) int { return members[1] }, "f(pac.set{8, 3})", "8"},
		{func(_ string, rest ...int) int { return len(rest) }, "f('a'), f('a', 1, 2, 3, 4, 5)", "0 5"},
		{func(values ...luabind.Value) any { return values[1] }, "f(1, {5})[1], f(1, nil) == nil", "5 true"},
		{identity, "pac.equal(f{1, a = {pac.set{2}}}, {1, a = {pac.set{2}}})", "true"},
		{func(context.Context, int) (int, error) { return 2, nil }, "select('#', f(1)), f(1)", "1 2"},

		{func(_, _ int) bool { return true }, "f(1, 2.5)", "bad argument #2 to 'f' (2.5 does not fit a Go int)"},
		{func(_, _ int) bool { return true }, "f(1)", "bad argument #2 to 'f' (nil does not fit a Go int)"},
		{func(int) bool { return true }, "f('1')", `bad argument #1 to 'f' ("1" does not fit a Go int)`},
		{func(context.Context, metres) {}, "f(256)", "bad argument #1 to 'f' (256 does not fit"},
		{func(...cell) {}, "f({}, {x = true})", "bad argument #2 to 'f' (field x: true does not fit a Go int)"},
		{identity, "f{a = print}", "bad argument #1 to 'f' (value.a "},
		{func() float64 { return math.NaN() }, "f()", "bad result #1 from 'f' (the float64 NaN has no exact value"},
		{func() int { return 1<<53 + 1 }, "f()", "bad result #1 from 'f' (the int 9007199254740993 has no exact"},
		{func() (int, int64) { return 0, 1<<53 + 1 }, "f()", "bad result #2 from 'f' (the int64 9007199254740993"},
		{func(int) int { panic("out of order") }, "f(1)", ": out of order"},
		{func(int) int { panic("broken") }, "(pcall(function() return f(1) end)), (pcall(f, 1))", "false false"},
	} {
		wantValues(t, load(t, counting, withFunc(c.function)), map[string]string{c.expression: c.want})
	}
}

func TestFuncFailsWithItsOwnError(t *testing.T) {
	t.Parallel()
	for _, function := range []any{
		func() error { return fs.ErrPermission },
		func() (int, *fs.PathError) { return 0, &fs.PathError{Err: fs.ErrPermission} },
		func() bool { panic(fs.ErrPermission) },
	} {
		_, err := trySolve(t, load(t, counting+"function isGoalState() f() end", withFunc(function)))
		fault, ok := errors.AsType[*luabind.Error](err)
		if !ok || fault.Line != 4 || !errors.Is(err, fs.ErrPermission) {
			t.Errorf("%T: %v", function, err)
		}
	}
}

func TestFuncSeesTheDeadline(t *testing.T) {
	problem := load(t, counting+"function isGoalState() return f() end", withFunc(func(ctx context.Context) bool {
		<-ctx.Done()
		return true
	}))
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	result, err := search.Solve(ctx, problem, luabind.SearchOptions{})
	if err != nil || result.Limit != search.LimitTime {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestLoadRefusesAnUnusableFunc(t *testing.T) {
	t.Parallel()
	type tree struct {
		Children []tree
		Visit    func() `lua:"-"`
	}
	load(t, counting, withFunc(func(t tree) tree { return t }))
	for want, function := range map[string]any{
		"the function is nil":                          (func())(nil),
		"a Go int is not a function":                   3,
		"parameter 2: a Go chan int has no":            func(int, []chan int) {},
		"parameter 2: a Go context.Context has no":     func(int, context.Context) {},
		"parameter 1: a Go error has no":               func(...error) {},
		"result 1: a Go func() has no":                 func() (_ struct{ F func() }) { return },
		"result 1: an error must be the last":          func() (error, error) { return nil, nil },
		"result 1: a Go struct { n int } has no field": func() []struct{ n int } { return nil },
	} {
		_, err := tryLoad(t, counting, withFunc(function))
		if err == nil || !strings.Contains(err.Error(), `Options.Funcs["f"]: `+want) {
			t.Errorf("%T: %v, want %s", function, err, want)
		}
	}
	_, err := tryLoad(t, counting, luabind.Options{Funcs: map[string]luabind.Func{"f": {}}})
	if err == nil {
		t.Error("the zero Func was accepted")
	}
	twice := withFunc(func() {})
	twice.Values = map[string]luabind.Value{"f": {}}
	if _, err := tryLoad(t, counting, twice); err == nil {
		t.Error("a name was given twice")
	}
}
