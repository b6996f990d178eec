package luabind_test

import (
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

// Successive callbacks may be given one unpacked state, but no script may be able to tell.
func TestEachCallbackSeemsToGetAFreshState(t *testing.T) {
	for name, callbacks := range map[string]struct{ goalTest, successors string }{
		"a table that was kept":  {`kept = s.inner`, `assert(not rawequal(kept, s.inner))`},
		"a set that was kept":    {`kept = s.set`, `assert(not rawequal(kept, s.set))`},
		"a field set and erased": {`s.a = 1; s.a = nil`, `local c = pac.copy(s); c.b = 1; c.a = 2; lastKeyIs(c, "a")`},
		"a metatable":            {`setmetatable(s.inner, Class)`, `assert(getmetatable(s.inner) == nil)`},
		"tables made meanwhile":  {`local t = { { 7 }, { 8 } }`, `local t = { { 9 }, { 9 } }; assert(s.inner[1] == s.n)`},
	} {
		t.Run(name, func(t *testing.T) {
			problem := load(t, `
				Class = {}
				function lastKeyIs(t, wanted)
					local last
					for key in pairs(t) do last = key end
					assert(last == wanted)
				end
				local function state(n) return { n = n, inner = { n }, set = pac.set { 1 } } end
				function getStartState() return state(0) end
				function isGoalState(s) `+callbacks.goalTest+`; return s.n == 5 end
				function getSuccessors(s) `+callbacks.successors+`; return { { state(s.n + 1), "on", 1 } } end`,
				luabind.Options{})
			defer problem.Begin(t.Context())()
			state, steps := problem.GetStartState(), 0
			for !problem.IsGoalState(state) {
				successors := problem.GetSuccessors(state)
				if problem.Err() != nil {
					t.Fatal(problem.Err())
				}
				state = successors[0].State
				steps++
			}
			if steps != 5 {
				t.Errorf("took %d steps, want 5", steps)
			}
		})
	}
}
