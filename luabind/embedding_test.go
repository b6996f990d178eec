package luabind_test

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func number(n int) luabind.Value { return must(luabind.ValueOf(n)) }

// walking has steps of 1 for 1 and of 3 for 2, either way. Its heuristic remembers the goal.
const walking = `
function getStartState() return 0 end
function isGoalState(n) return n == target() end
function getSuccessors(n) return {{n + 1, "+1"}, {n - 1, "-1"}, {n + 3, "+3", 2}, {n - 3, "-3", 2}} end
function heuristic(n, problem)
  local info = problem.heuristicInfo
  info.goal = info.goal or target()
  return math.abs(info.goal - n) * 2 / 3
end
`

func finish(t *testing.T, s *search.Search[luabind.Value, luabind.Value]) luabind.Result {
	t.Helper()
	s.Step(t.Context(), math.MaxInt64)
	return must(s.Result())
}

func wantFreshResult(t *testing.T, got luabind.Result, goal int) {
	t.Helper()
	want := solve(t, walking+"function target() return "+number(goal).String()+" end")
	if got.Cost != want.Cost || got.Expanded != want.Expanded {
		t.Errorf("goal %d: cost %v after %d, want %v after %d", goal, got.Cost, got.Expanded, want.Cost, want.Expanded)
	}
}

func TestRestartForgetsTheOldGoal(t *testing.T) {
	t.Parallel()
	goal := 30
	funcs := map[string]luabind.Func{"target": luabind.FuncOf(func() int { return goal })}
	problem := load(t, walking, luabind.Options{Funcs: funcs})
	s := must(search.New(problem, must(problem.SearchOptions("", ""))))
	for _, goal = range []int{30, -7, 2} {
		s.Restart()
		wantFreshResult(t, finish(t, s), goal)
	}
}

func TestHeuristicSeesTheStartOfItsSearch(t *testing.T) {
	t.Parallel()
	problem := load(t, `
function getStartState() return {0, 9} end
function isGoalState(s) return s[1] == s[2] end
function getSuccessors(s) return {{{s[1] + 1, s[2]}, "+"}, {{s[1] - 1, s[2]}, "-"}} end
function heuristic(s, problem) return math.abs(problem.getStartState()[2] - s[1]) end`, luabind.Options{})
	options := must(problem.SearchOptions("", ""))
	options.MaxNodes = 100
	s := must(search.New(problem, options))
	finish(t, s)
	start := must(luabind.ValueOf([]int{0, -5}))
	s.Restart(start)
	restarted := finish(t, s)
	options.Starts = []luabind.Value{start}
	for _, got := range []luabind.Result{restarted, must(search.Solve(t.Context(), problem, options))} {
		if got.Cost != 5 || got.Expanded != 5 {
			t.Errorf("cost %v after %d", got.Cost, got.Expanded)
		}
	}
}

func TestSetReachesCallbacksMemosAndHeuristics(t *testing.T) {
	t.Parallel()
	for _, target := range []string{"function() return goal end", "pac.memoize(function() return goal end)"} {
		problem := load(t, walking+"target = "+target, luabind.Options{})
		options := must(problem.SearchOptions("", ""))
		for _, goal := range []int{30, -7, 2} {
			if err := problem.Set("goal", number(goal)); err != nil {
				t.Fatal(err)
			}
			wantFreshResult(t, must(search.Solve(t.Context(), problem, options)), goal)
		}
	}
}

func TestSetRefusesWhatTheScriptCannotSee(t *testing.T) {
	t.Parallel()
	problem := load(t, "local goal = 3 function target() return goal end"+walking, luabind.Options{})
	for _, name := range []string{"goal", "gaol", "isGoalState"} {
		if err := problem.Set(name, number(1)); !errors.Is(err, search.ErrOptions) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestClosestStateBetweenFrames(t *testing.T) {
	t.Parallel()
	for _, algorithm := range []string{"astar", "greedy", "idastar"} {
		problem := load(t, walking+"function target() return 30 end", luabind.Options{})
		options := must(problem.SearchOptions(algorithm, ""))
		options.RouteToClosest = true
		s := must(search.New(problem, options))
		least := math.Inf(1)
		for s.StepFor(t.Context(), 0) {
			now := must(s.Result())
			if now.Closest == nil || now.Closest.H > least || now.ToClosest == nil {
				t.Fatalf("%s: %+v", algorithm, now)
			}
			least = now.Closest.H
			if states := now.ToClosest.States; states[len(states)-1] != now.Closest.State {
				t.Errorf("%s: %v does not lead to %v", algorithm, states, now.Closest.State)
			}
		}
		end := must(s.Result())
		if least > 2 || end.Cost != 20 || end.Closest != nil || end.ToClosest != nil {
			t.Errorf("%s: least estimate %v, then %+v", algorithm, least, end)
		}
	}
}

func TestSearchOptionsFindsAMissingFunction(t *testing.T) {
	t.Parallel()
	renamed := func(from, to string) string { return strings.Replace(counting, from, to, 1) }
	for source, want := range map[string]string{
		"":                                                  "getStartState is not defined",
		renamed("getSuccessors", "getSucessors"):            "is getSucessors a misspelling",
		renamed("isGoalState", "is_goal_state"):             "is is_goal_state a misspelling",
		renamed("isGoalState", "done"):                      "isGoalState is not defined",
		renamed("getStartState", "getStratState"):           "is getStratState a misspelling",
		renamed("function isGoal", "local function isGoal"): "must be global",
		counting + "getSuccessors = 3":                      "getSuccessors is not defined",
		renamed("getSuccessors", "getSucessors") + "function getPlan() end": "is getSucessors a misspelling",
		renamed("getStartState", "origin"):                                  "",
		renamed("getStartState", "getStartStates"):                          "",
		"function getPlan() end":                                            "",
	} {
		problem, err := tryLoad(t, source, luabind.Options{})
		if err == nil {
			_, err = problem.SearchOptions("", "")
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", source, err, want)
		}
	}
}

func TestValuesInsideGoValues(t *testing.T) {
	t.Parallel()
	type state luabind.Value
	type holder struct {
		One     luabind.Value
		Defined state
		Pointer *luabind.Value
		List    []luabind.Value
		ByKey   map[luabind.Value]luabind.Value
	}
	list := must(luabind.ValueOf([]int{1, 2}))
	want := holder{list, state(list), &list, []luabind.Value{list}, map[luabind.Value]luabind.Value{number(7): list}}
	problem := load(t, "", withFunc(func(h holder) holder { return h }))
	const literal = "{one={1,2}, defined={1,2}, pointer={1,2}, list={{1,2}}, byKey={[7]={1,2}}}"
	value := must(luabind.ValueOf(want))
	for _, source := range []string{literal, "f(" + literal + ")"} {
		if got := evaluate(t, problem, source, luabind.Value{}); got != value {
			t.Errorf("%s gives %s, want %s", source, got, value)
		}
	}
	if got := must(luabind.As[holder](value)); !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
	for _, bad := range []any{map[luabind.Value]int{{}: 1}, map[any]int{7: 1, number(7): 2}} {
		if got, err := luabind.ValueOf(bad); err == nil {
			t.Errorf("%v became %s", bad, got)
		}
	}
}

func TestUnexportedFieldsStayInGo(t *testing.T) {
	t.Parallel()
	type place struct{ X, hidden int }
	type private struct{ hidden int }
	type user struct {
		place
		private
		Name, password string
	}
	given := user{place{1, 2}, private{3}, "a", "b"}
	problem := load(t, "", withFunc(func() any { return []user{given} }))
	want := evaluate(t, problem, `{place={x=1}, name="a"}`, luabind.Value{})
	for _, got := range []luabind.Value{must(luabind.ValueOf(given)), evaluate(t, problem, "f()[1]", luabind.Value{})} {
		if got != want {
			t.Errorf("the script sees %s", got)
		}
	}
	forged := evaluate(t, problem, `{place={x=1, hidden=2}, name="a", password="b"}`, luabind.Value{})
	if got := must(luabind.As[user](forged)); got != (user{place: place{X: 1}, Name: "a"}) {
		t.Errorf("the script made %+v", got)
	}
	if got, err := luabind.ValueOf([]private{{1}}); err == nil {
		t.Errorf("a struct with nothing to show became %s", got)
	}
	must(luabind.ValueOf(map[int]struct{}{1: {}}))
}

func TestNestedTablesConvertToAny(t *testing.T) {
	t.Parallel()
	problem := load(t, "", withFunc(func(v any) any { return v }))
	const source = `f{at={x=1, tags={"a", true}}, none={}, set=pac.set{2}, mixed={5, x=6}}`
	got := must(luabind.As[map[string]any](evaluate(t, problem, source, luabind.Value{})))
	want := map[string]any{
		"at":   map[string]any{"x": 1.0, "tags": []any{"a", true}},
		"none": []any{}, "set": []any{2.0}, "mixed": map[any]any{1.0: 5.0, "x": 6.0},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%#v", got)
	}
}

func TestEntriesAreWhatItemsLeave(t *testing.T) {
	t.Parallel()
	got := map[string]string{}
	for key, value := range evaluate(t, load(t, "", luabind.Options{}), "{4, x=5, [9]=6}", luabind.Value{}).Entries() {
		got[key.String()] = value.String()
	}
	if !reflect.DeepEqual(got, map[string]string{`"x"`: "5", "9": "6"}) {
		t.Error(got)
	}
}
