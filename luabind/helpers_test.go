package luabind_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// counting is a whole problem, for a test to override a part of.
const counting = `function getStartState() return {n = 0} end
function isGoalState(s) return s.n == 3 end
function getSuccessors(s) return {{{n = s.n + 1}, "up"}} end
`

func tryLoad(t testing.TB, source string, options luabind.Options) (*luabind.Problem, error) {
	t.Helper()
	script, err := luabind.Compile("test.lua", source)
	if err != nil {
		return nil, err
	}
	problem, err := script.Load(t.Context(), options)
	if err == nil {
		t.Cleanup(problem.Close)
	}
	return problem, err
}

func load(t testing.TB, source string, options luabind.Options) *luabind.Problem {
	t.Helper()
	problem, err := tryLoad(t, source, options)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func trySolve(t *testing.T, problem *luabind.Problem) (luabind.Result, error) {
	t.Helper()
	options, err := problem.SearchOptions("", "")
	if err != nil {
		return luabind.Result{}, err
	}
	if options.MaxNodes = 10_000; problem.HasPlan() {
		return problem.Plan(t.Context(), options)
	}
	return search.Solve(t.Context(), problem, options)
}

func solve(t *testing.T, source string) luabind.Result {
	t.Helper()
	result, err := trySolve(t, load(t, source, luabind.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantValues evaluates each expression after the source.
func wantValues(t *testing.T, problem *luabind.Problem, cases map[string]string) {
	t.Helper()
	for expression, want := range cases {
		values, err := problem.Eval(t.Context(), expression)
		got := strings.Join(values, " ")
		if err != nil && strings.Contains(err.Error(), want) && len(want) > 10 {
			continue
		}
		if err != nil || got != want {
			t.Errorf("%s gives %s, %v; want %s", expression, got, err, want)
		}
	}
}
