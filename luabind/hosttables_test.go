package luabind_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestStatesThatTheHostKeepsStayAsTheyWere(t *testing.T) {
	t.Parallel()
	var kept []*lua.LTable
	source := counting + `function getSuccessors(s) return {{host{n = host(s).n + 1}, "up"}} end`
	result, err := trySolve(t, load(t, source, withFunction(func(state *lua.LState) int {
		kept = append(kept, state.CheckTable(1))
		return 1
	})))
	if err != nil || result.Cost != 3 || len(kept) < 6 {
		t.Fatalf("%+v, %v, %d tables", result, err, len(kept))
	}
	for i, table := range kept[:6] {
		if got := table.RawGetString("n"); got != lua.LNumber((i+1)/2) {
			t.Errorf("table %d has n = %v", i, got)
		}
	}
}

func TestAStateThatTheHostChangesIsAFault(t *testing.T) {
	t.Parallel()
	source := counting + `function getSuccessors(s) host(s) return {} end`
	_, err := trySolve(t, load(t, source, withFunction(func(state *lua.LState) int {
		state.CheckTable(1).RawSetString("n", lua.LNumber(9))
		return 0
	})))
	if err == nil || !strings.Contains(err.Error(), "changed the state it was given, to {n=9}") {
		t.Error(err)
	}
}

func TestASetCrossesToTheHostAndBack(t *testing.T) {
	t.Parallel()
	problem := load(t, counting+"members = pac.set{2, 5}", withFunction(func(state *lua.LState) int {
		set := state.CheckUserData(1)
		state.Push(state.GetField(set, "has"))
		state.Push(set)
		state.Push(lua.LNumber(5))
		state.Call(2, 1)
		state.Push(lua.LBool(set == state.GetGlobal("members")))
		state.Push(set)
		return 3
	}))
	wantValues(t, problem, map[string]string{
		"(host(members))":                             "true",
		"(select(2, host(members)))":                  "true",
		"rawequal(members, select(3, host(members)))": "true",
	})
}

func TestAMemoSeesWhatTheHostReadsAndChanges(t *testing.T) {
	t.Parallel()
	var kept *lua.LTable
	source := counting + `
		rates, bonus = {per = 2}, 0
		host(rates)
		price = pac.memoize(function(n) return n * rates.per + host() end)`
	problem := load(t, source, withFunction(func(state *lua.LState) int {
		kept = state.OptTable(1, kept)
		state.Push(state.GetGlobal("bonus"))
		return 1
	}))
	wantValues(t, problem, map[string]string{"price(5)": "10"})
	kept.RawSetString("per", lua.LNumber(3))
	wantValues(t, problem, map[string]string{"price(5)": "15"})
	wantValues(t, problem, map[string]string{"price(5), (function() bonus = 1 end)() or price(5)": "15 16"})
}
