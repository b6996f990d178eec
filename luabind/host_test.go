package luabind_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

func withFunction(function lua.LGFunction) luabind.Options {
	return luabind.Options{Functions: map[string]lua.LGFunction{"host": function}}
}

func TestGoFunctionFailsWithItsOwnError(t *testing.T) {
	t.Parallel()
	problem := load(t, counting+"function isGoalState() host() end", withFunction(func(state *lua.LState) int {
		state.Error(&lua.LUserData{Value: fs.ErrPermission}, 1)
		return 0
	}))
	_, err := trySolve(t, problem)
	if fault, ok := errors.AsType[*luabind.Error](err); !ok || fault.Line != 4 || !errors.Is(err, fs.ErrPermission) {
		t.Error(err)
	}
}

// The executor's tags are NaNs, so a NaN with the same bits must not pass for a table or a function.
func TestEveryNaNFromGoIsANumber(t *testing.T) {
	t.Parallel()
	problem := load(t, `
		function misread()
		  for last = 0, 255 do
		    local n = host(last)
		    local isUsable = pcall(function() return n.x end) or pcall(function() return n() end)
		    if type(n) ~= "number" or n == n or n == nil or isUsable then return last end
		  end
		  return "none"
		end`, withFunction(func(state *lua.LState) int {
		bits := ^uint64(0xFF) | uint64(state.CheckInt(1))
		state.Push(lua.LNumber(math.Float64frombits(bits)))
		return 1
	}))
	wantValues(t, problem, map[string]string{"misread()": `"none"`})
}

func TestGoFunctionSeesTheDeadline(t *testing.T) {
	problem := load(t, counting+"function isGoalState() host() end", withFunction(func(state *lua.LState) int {
		<-state.Context().Done()
		return 0
	}))
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if result, err := search.Solve(ctx, problem, luabind.SearchOptions{}); err != nil || result.Limit != search.LimitTime {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestWrappingAHeuristicDoesNotHideItsFailure(t *testing.T) {
	t.Parallel()
	problem := load(t, counting+"function heuristic() error('oops') end", luabind.Options{})
	failing, _ := problem.Heuristic("")
	wrapped := search.HeuristicFunc(func(state luabind.Value) float64 { return max(failing.Estimate(state), 0) })
	if _, err := search.Check(t.Context(), problem, wrapped, search.CheckOptions{}); !errors.Is(err, search.ErrInvalidNumber) {
		t.Error(err)
	}
}

func TestBadChoicesMatchErrOptions(t *testing.T) {
	t.Parallel()
	problem := load(t, counting, luabind.Options{})
	_, noPlan := problem.Plan(t.Context(), luabind.SearchOptions{})
	failures := []error{noPlan}
	for _, names := range [][2]string{{"none", ""}, {"", "none"}, {"bfs", "null"}, {"bidirectional", ""}} {
		_, err := problem.SearchOptions(names[0], names[1])
		failures = append(failures, err)
	}
	for _, err := range failures {
		if !errors.Is(err, search.ErrOptions) {
			t.Error(err)
		}
	}
}
