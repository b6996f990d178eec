package luabind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// outcome is "cost N", another status, or the error. No script here may earn a warning.
func outcome(t *testing.T, source string) string {
	t.Helper()
	problem, err := tryLoad(t, source, luabind.Options{})
	if err != nil {
		return err.Error()
	}
	result, err := trySolve(t, problem)
	if err != nil {
		return err.Error()
	}
	if len(problem.Warnings()) > 0 {
		t.Errorf("%s: %q", source, problem.Warnings())
	}
	if result.Status != search.Solved {
		return fmt.Sprint(result.Status)
	}
	return fmt.Sprint("cost ", result.Cost)
}

func wantOutcomes(t *testing.T, frame string, cases map[string]string) {
	t.Helper()
	for part, want := range cases {
		got := outcome(t, fmt.Sprintf(frame, part))
		if !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", part, got, want)
		}
	}
}

func TestACostThatIsNilIsAnErrorAtItsLine(t *testing.T) {
	t.Parallel()
	const frame = counting + `local function none() end
		local function null() return nil end
		function getSuccessors(s)
			local to = { n = s.n + 1 }
			return { %s }
		end`
	wantOutcomes(t, frame, map[string]string{
		`{ to, "up", s.price }`:      "test.lua:8: getSuccessors returned the step",
		`{ to, "up", null() }`:       "test.lua:8: getSuccessors returned the step",
		`{ to, "up", none() }`:       "test.lua:8: getSuccessors returned the step",
		`{ to, "up", nil, "note" }`:  "written but is nil",
		`{ to, "up", reward = 2 }`:   "not by name",
		`{ to, "up", s.price or 2 }`: "cost 6",
		`{ to, "up", 2, nil }`:       "cost 6",
		`{ to, "up", 2, "note" }`:    "cost 6",
		`{ 4, 3, 2, 1 }`:             "if that is a state, put it in one",
		`{ to, tostring(s.n) }`:      "cost 3",
	})
}

func TestSlipsInACallback(t *testing.T) {
	t.Parallel()
	const frame = `local A, B, NONE, SET = { id = 1 }, { id = 1 }, {}, pac.set { 1 }
		local byNode, byName, bySet, kept = { [A] = 1 }, { a = 1 }, { [SET] = 1 }, {}
		function getStartState() return { n = 0, a = A, b = B, none = {}, set = SET } end
		function isGoalState(s) return s.n == 3 end
		function getSuccessors(s) %s
			local to = pac.copy(s)
			to.n = s.n + 1
			return { { to, "up" } }
		end`
	const (
		fine      = "cost 3"
		copied    = "test.lua:5: == cannot find a table of the state"
		equal     = "test.lua:5: == compared two different tables"
		equalKey  = "test.lua:5: this table has a key of equal value"
		storedKey = "test.lua:5: a table that outlives the call is keyed"
	)
	wantOutcomes(t, frame, map[string]string{
		"local _ = s.a == A":                                      copied,
		"local _ = A ~= s.a":                                      copied,
		"local _ = s.none == NONE":                                copied,
		"last = s; local _ = s.a == A":                            copied,
		"local _ = s.a == { id = 1 }":                             equal,
		"local _ = { id = s.a.id } == { id = 1 }":                 equal,
		"local _ = pac.copy(s).a == A":                            equal,
		"local new = { id = 1 }; local _ = new == s.a":            equal,
		"local a, b = { 1 }, { 1 }; local _ = a == b":             equal,
		"local _ = byNode[s.a]":                                   equalKey,
		"local _ = rawget(byNode, s.a)":                           equalKey,
		"last = s; local _ = byNode[s.a]":                         equalKey,
		"byNode[s.a] = nil":                                       equalKey,
		"local own = { [A] = 1 }; local _ = own[s.a]":             equalKey,
		"local own = { [s.a] = 1 }; local _ = own[A]":             equalKey,
		"local _ = bySet[s.set]":                                  "test.lua:5: this table has an equal set",
		"kept[s] = true":                                          storedKey,
		"rawset(kept, s.a, true)":                                 storedKey,
		"kept[s.set] = true":                                      storedKey,
		"local _ = True":                                          "test.lua:5: True is an undefined name; write true",
		"pac.set { [3] = true }":                                  "test.lua:5: bad argument #1 to 'set' (it takes a list",
		"pac.set { 1, [3] = 3 }":                                  "it takes a list",
		"pac.set { 1, nil, 3 }":                                   "not nil",
		"pac.mst { a = { a = 0 } }":                               "it takes a list",
		"pac.matching { [0] = { 1 }, { 2 } }":                     "it takes a list",
		"pac.set(setmetatable({}, { __len = print }))":            "must hold its own items",
		"pac.set(table.pack()); pac.set(table.pack(1, 2))":        fine,
		"True = true; assert(True)":                               fine,
		"assert(s.a ~= s.b and s.a == s.a and A ~= B)":            fine,
		"last = s.a; assert(s.a ~= s.b)":                          fine,
		"last = s; assert(s.a ~= s.b)":                            fine,
		"local c = pac.copy(s); assert(c.a ~= c.b)":               fine,
		"local l = { s.a, { id = 1 } }; assert(l[1] ~= l[2])":     fine,
		"local new = {}; assert(new ~= NONE and new ~= s.none)":   fine,
		"assert(not rawequal(s.a, A) and s ~= A)":                 fine,
		"assert(not byName[s.a] and not byNode[s] and byNode[A])": fine,
		"local own = {}; own[s.a] = 1; assert(not own[s.b])":      fine,
		"kept[pac.key(s)] = true":                                 fine,
	})
	wantOutcomes(t, counting+"%s", map[string]string{
		"function isGoalState(s) return 0 end": "test.lua:4: isGoalState returned 0",
		"function getstartstates() end":        "getstartstates is never used; write getStartStates",
	})
}

func TestOneTableChangedBetweenStepsIsAnError(t *testing.T) {
	t.Parallel()
	const frame = counting + `function getSuccessors(s) local to, out = { n = 0 }, {}
		%s
		return out end`
	const slip = "test.lua:5: getSuccessors returned one table as several successors"
	wantOutcomes(t, frame, map[string]string{
		"for i = 1, 2 do to.n = s.n + i; out[i] = { to, i } end":                                   slip,
		"to.n = s.n + 1; out[1] = { to, 1 }; to.n = s.n + 2; out[2] = { to, 2 }":                   slip,
		"local function set(n) to.n = n end; for i = 1, 2 do set(s.n + i); out[i] = { to, i } end": slip,
		"for i = 1, 2 do table.insert(to, i); out[i] = { to, i } end":                              slip,
		"G = G or {}; for i = 1, 2 do G.n = s.n + i; out[i] = { G, i } end":                        slip,
		"for i = 1, 2 do to.n = s.n + i; out[i] = { to, i }; to.n = s.n end":                       slip,
		"s.n = s.n + 1; out[1] = { s, 1 }; s.n = s.n - 1":                                          slip,
		"for i = 1, 2 do to.n = s.n + i; out[i] = {}; out[i][1], out[i][2] = to, i end":            "write each step at once",
		"to.n = s.n + 1; out = { { to, 'a', 2 }, { to, 'b', 1 } }":                                 "cost 3",
		"for i = 1, 2 do to = {}; to.n = s.n + i; out[i] = { to, i } end":                          "cost 2",
		"to.n = s.n + 1; out = { { s, 'wait' }, { s, 'rest' }, { to, 'up' } }":                     "cost 3",
	})
}

func TestInheritedFieldsAreNotLost(t *testing.T) {
	t.Parallel()
	const grid = `%s
		function getStartState() return { x = 0, y = 0 } end
		function isGoalState(s) return pac.equal(s, { x = 2, y = 2 }) end
		function getSuccessors(s)
			return { { with(s, { x = math.min(s.x + 1, 2) }), "E" }, { with(s, { y = math.min(s.y + 1, 2) }), "N" } }
		end`
	const with = "function with(s, t) return setmetatable(t, { __index = %s }) end"
	wantOutcomes(t, grid, map[string]string{
		fmt.Sprintf(with, "s"):                                 "cost 4",
		fmt.Sprintf(with, "s, __tostring = print"):             "cost 4",
		fmt.Sprintf(with, "setmetatable({}, { __index = s })"): "cost 4",
		fmt.Sprintf(with, "pac.copy(s)"):                       "only in what it inherits",
		fmt.Sprintf(with, "function(_, k) return s[k] end"):    "only in what it inherits",
	})
	const modes = `local Walk, Ride = { __index = { price = 5 } }, { __index = { price = 1 } }
		function getStartState() return setmetatable({ n = 0 }, Walk) end
		function isGoalState(s) return s.n == 3 end
		function getSuccessors(s) return { { setmetatable({ n = s.n + 1 }, %s), "on", s.price } } end`
	wantOutcomes(t, modes, map[string]string{
		"Ride": "cost 7",
		`getmetatable(s)), "on", s.price }, { setmetatable({ n = s.n }, Ride`: "only in what it inherits (price)",
	})
}

func TestStatesOfTwoClassesAreNoticedInEitherOrder(t *testing.T) {
	t.Parallel()
	const frame = `local Walk, Ride = { __index = { price = 5 } }, { __index = { price = 1 } }
		local function step(n, class) return { setmetatable({ n = n }, class), "on" } end
		function getStartState() return setmetatable({ n = 0 }, Walk) end
		function isGoalState(s) return s.n == 3 end
		function getSuccessors(s) return { %s } end`
	const slip = "only in what it inherits (price)"
	wantOutcomes(t, frame, map[string]string{
		"step(s.n + 1, Walk), step(s.n + 1, Ride)":                slip,
		"step(s.n + 1, Ride), step(s.n + 1, Walk)":                slip,
		"step(s.n + 1), step(s.n + 1, Walk), step(s.n + 1, Ride)": slip,
		"step(s.n + 1, Walk), step(0, s.n == 2 and Ride or Walk)": slip,
		"step(s.n + 1, s.n == 1 and Ride or Walk)":                "cost 3",
	})
}

func TestATableThatStoodTwiceIsNotToldFromItself(t *testing.T) {
	t.Parallel()
	const frame = `local A = { id = 1 }
		function getStartState() return { n = 0, cur = A, items = { A, { id = 2 } }, p = { 0 }, q = { 0 } } end
		function isGoalState(s) return s.n == 3 end
		function getSuccessors(s) local to = pac.copy(s); %s
			to.n = s.n + 1
			return { { to, "up" } }
		end`
	const slip = "test.lua:4: a table that stood twice in a state"
	wantOutcomes(t, frame, map[string]string{
		"local _ = s.cur == s.items[1]":                             slip,
		"local _ = to.cur == to.items[1]":                           slip,
		"local _ = ({ [s.items[2]] = 2, [s.items[1]] = 1 })[s.cur]": slip,
		"assert(s.cur ~= s.items[2] and s.p ~= s.q)":                "cost 3",
		"assert(pac.equal(s.cur, s.items[1]))":                      "cost 3",
	})
}

func TestANeighbourIsAPoint(t *testing.T) {
	t.Parallel()
	const frame = `local grid = pac.grid("S..\n..E\n")
		local goal = grid:find("E")
		function getStartState() return grid:find("S") end
		function getSuccessors(s)
			local steps = {}
			for i, to in ipairs(grid:neighbours(s)) do steps[i] = { to, to.action } end
			return steps
		end
		function isGoalState(s) return %s end
		assert(pac.costs({}).count == 6)
		local east = grid:neighbours(2, 2)[2]
		assert(pac.equal(east, goal) and pac.key { pac.copy(east) } == pac.key { goal })
		assert(pac.memoize(function(to) return to.action end)(east) == "East")`
	wantOutcomes(t, frame, map[string]string{
		"pac.equal(s, goal)":                       "cost 3",
		"({ [pac.key(goal)] = true })[pac.key(s)]": "cost 3",
		"s.x == 3 and s.y == 2":                    "cost 3",
		`s.action == "South"`:                      "test.lua:9: a neighbour in a state is a plain point",
	})
}

func TestWhatLaterLuasTakeIsNotIgnored(t *testing.T) {
	t.Parallel()
	const source = `proxy = setmetatable({}, {
			__len = function() return 7 end,
			__pairs = function() return ipairs { 5 } end,
		})
		function first(t) for _, v in pairs(t) do return v end end
		waiting = coroutine.create(function()
			coroutine.yield()
		end)
		failed = coroutine.create(function() error("no") end)
		coroutine.resume(waiting)
		coroutine.resume(failed)
		function has(text, part) return text:find(part, 1, true) ~= nil end`
	wantValues(t, load(t, source, luabind.Options{}), map[string]string{
		"#proxy, rawlen(proxy), first(proxy)":                 "7 0 5",
		`load("return x", "chunk", "t", { x = 4 })()`:         "4",
		`has(debug.traceback(waiting), "test.lua:7:")`:        "true",
		`has(debug.traceback(waiting, "why", 1), "why\nsta")`: "true",
		`has(debug.traceback(failed), "test.lua:9:")`:         "true",
		`debug.traceback(coroutine.create(first))`:            `"stack traceback:"`,
		`#("x"):rep(3e6), os.difftime(2e9, 1)`:                "3000000 1999999999",
		`("abcd"):rep(2 ^ 30)`:                                "over the limit of 1 GB",
	})
}

func TestALaterFileMayPruneAndKeepsTheObjective(t *testing.T) {
	t.Parallel()
	const rewards = counting + `function getStateKey(s) return s end
		function getDominance(s) return s, 0 end
		function getSuccessors(s) return s.n < 3 and { { { n = s.n + 1 }, "a", 1 }, { { n = s.n + 1 }, "b", 2 } } or {} end
		defaults = { objective = "max" }`
	with, err := luabind.Compile("with.lua", `function getStateKey(s) return s.n end
		function getDominance(s) return s.n, 0 end
		defaults = { algo = "dfbnb" }
		function heuristic(s) return 2 * (3 - s.n) end`)
	if err != nil {
		t.Fatal(err)
	}
	problem := load(t, rewards, luabind.Options{With: []*luabind.Script{with}})
	result, err := trySolve(t, problem)
	if err != nil || result.Cost != 6 || len(problem.Warnings()) > 0 {
		t.Errorf("reward %v, %v, %q", result.Cost, err, problem.Warnings())
	}
}
