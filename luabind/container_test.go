package luabind_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// containerOracle plays seeded operations on a container, and on a list that it searches from end to end.
const containerOracle = `
local Point = {__eq = function(a, b) return a.x == b.x end}
function newTrial(kind, seed)
  local container, list, pops = pac[kind](), {}, 0
  local function draw(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end
  local tables = {{1}, {2}, {3}}
  local function drawItem()
    local n = draw(3)
    return ({draw(150), draw(9) - 5, n / 2, -0, tostring(n), ("long"):rep(3) .. n, n == 1, tables[n],
      pac.set{n}, "\2", setmetatable({x = n}, Point), 0 / 0, print})[draw(13)]
  end
  local function first(isWanted)
    local best
    for i, entry in ipairs(list) do
      if isWanted(entry.item) and (not best or entry.priority < list[best].priority) then best = i end
    end
    return best
  end
  local function pop()
    local want = table.remove(list, kind == "stack" and #list or first(function() return true end)).item
    local got = {container:pop()}
    assert(#got == 1 and (rawequal(got[1], want) or want ~= want and got[1] ~= got[1]), "a wrong item")
    pops = pops + 1
  end
  return function(steps)
    for step = 1, steps do
      local item, priority, choice = drawItem(), draw(9) - 3, draw(10)
      if choice <= (step % 400 < 250 and 2 or 8) and #list > 0 then
        pop()
      elseif kind ~= "priorityQueue" then
        container:push(item)
        list[#list + 1] = {item = item, priority = 0}
      elseif choice % 2 == 0 or step < 30 then
        container:push(item, priority)
        list[#list + 1] = {item = item, priority = priority}
      else
        container:update(item, priority)
        local at = first(function(other) return other == item end) or #list + 1
        list[at] = list[at] or {item = item, priority = priority}
        list[at].priority = math.min(list[at].priority, priority)
      end
      assert(#container == #list and container:isEmpty() == (#list == 0), "a wrong count")
    end
    return pops
  end
end
`

func TestContainersAgreeWithAList(t *testing.T) {
	t.Parallel()
	for place, source := range map[string]string{
		"at top level": `for seed = 1, 10 do assert(newTrial(kind, seed)(1200) > 300) end`,
		"in callbacks": `function isGoalState(s) assert(newTrial(kind, s.n + 1)(1200) > 300) return s.n == 3 end`,
		"across callbacks": `local trial
			function isGoalState(s) trial = trial or newTrial(kind, 5) assert(trial(600) > 0) return s.n == 3 end`,
		"across inner searches": `function isGoalState(s)
			  local trial = newTrial(kind, s.n + 1)
			  trial(100)
			  pac.solve{start = 0, getSuccessors = function(n) trial(100) return {{n + 1, "on"}} end,
			    isGoalState = function(n) return n == 3 end}
			  assert(trial(800) > 300)
			  return s.n == 3
			end`,
	} {
		for _, kind := range []string{"stack", "queue", "priorityQueue"} {
			got := outcome(t, fmt.Sprintf("%s%s kind = %q %s", counting, containerOracle, kind, source))
			if got != "cost 3" {
				t.Errorf("%s %s: %s", kind, place, got)
			}
		}
	}
}

func TestContainerSlipsAreErrorsAtTheirLine(t *testing.T) {
	t.Parallel()
	const containers = "local s, q, p = pac.stack(), pac.queue(), pac.priorityQueue()\n"
	for slip, want := range map[string]string{
		"s:pop()":                    "pop from an empty stack",
		"q:push(1) q:pop() q:pop()":  "pop from an empty queue",
		"return p:pop()":             "pop from an empty priority queue",
		"q:push(1) q:pop(0)":         "'pop' takes no arguments",
		"s:push()":                   "a stack cannot hold nil",
		"q.push(nil)":                "a queue cannot hold nil",
		"p:update(nil, 1)":           "a priority queue cannot hold nil",
		"p:push(1)":                  "a priority is needed, as in queue:push(item, priority)",
		"p:update(1, nil)":           "the priority must be a number, not a nil value",
		"p:push(1, '2')":             "the priority must be a number, not a string value",
		"p:update(1, 0 / 0)":         "the priority is NaN",
		"p:push(1, 2, 3)":            "takes one item and its priority",
		"s:push(1, 2)":               "a stack's push takes one item and no priority",
		"q:push(1, 2)":               "a queue's push takes one item and no priority",
		"pac.queue {1, 2}":           "'queue' takes no arguments",
		"print(q[1])":                "a queue has no index",
		"table.insert(s, 1) s:pop()": "this stack was given an item by table.insert",
		"pac.copy(s)":                "value is a stack, which cannot be compared by value",
		"pac.key {todo = p}":         "value.todo is a priority queue, which cannot be compared by value",
		"pac.memoize(type)(q)":       "argument is a queue, which cannot be compared by value",
		"local m = {__eq = function() return p:pop() end} p:push(setmetatable({}, m), 1) " +
			"p:update(setmetatable({}, m), 0)": "__eq popped from the priority queue",
	} {
		got := outcome(t, containers+slip)
		if !strings.Contains(got, "test.lua:2:") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", slip, got)
		}
	}
	got := outcome(t, counting+"function getStartState() return {todo = pac.stack()} end")
	if !strings.Contains(got, ".todo is a stack, which cannot be compared by value") {
		t.Error(got)
	}
}

func TestContainersShowTheirItemsAndTakeADot(t *testing.T) {
	t.Parallel()
	problem := load(t, counting+`s, q, p = pac.stack(), pac.queue(), pac.priorityQueue()
		long, loop = pac.queue(), pac.stack()
		for i = 1, 3 do s.push(i) q.push(i) p.push({i}, -i) end
		q.pop() q.push("\27") p.update(pac.set{1}, math.huge) loop:push(loop)
		for i = 1, 99 do long:push(0) end`, luabind.Options{})
	wantValues(t, problem, map[string]string{
		"s": "<stack of 3, next first: 3, 2, 1>",
		"q": `<queue of 3, next first: 2, 3, "\027">`,
		"p": "<priority queue of 4, next first: {3} at -3, {2} at -2, " +
			"{1} at -1, pac.set{1} at math.huge>",
		"{pac.queue()}":                "{<empty queue>}",
		"long":                         "<queue of 99, next first: " + strings.Repeat("0, ", 20) + "...>",
		"loop":                         "<stack of 1, next first: <cycle>>",
		"s.isEmpty(), #s":              "false 3",
		"tostring(s) == pac.format(s)": "true",
	})
}

func TestContainersOnThreads(t *testing.T) {
	t.Parallel()
	for source, isHindered := range map[string]bool{
		`function visit(s)
		   local q = pac.priorityQueue()
		   for i = 1, 4 do q:update(i * s.x % 5, i * s.y % 7) end
		   return q:pop() + #tostring(q) % 2
		 end`: false,
		`local q = pac.priorityQueue() q:update(pac.set{1}, 1) q:push("b", 2)
		 function visit(s) q:update("b", 2 + s.x) return #q + #tostring(q) % s.x end`: false,
		`local q = pac.priorityQueue() defaults = {threads = true} q:update(q, 9)
		 function visit(s) q:update(s.x % 3, 1) return q:pop() end`: false,
		`local q = pac.queue() q:push(1)
		 function visit(s) q:push(s.x % 3) return q:pop() end`: true,
	} {
		want, _ := onThreads(t, source, 1)
		got, used := onThreads(t, source, 4)
		if got != want || !strings.HasPrefix(got, "<nil>") || (used.Hindrance != nil) != isHindered {
			t.Errorf("%s: hindered by %v, four threads give\n%.300s\nand one\n%.300s",
				source, used.Hindrance, got, want)
		}
	}
}

func TestMemosAndPatternDatabasesSeeIntoContainers(t *testing.T) {
	t.Parallel()
	got := outcome(t, counting+`
		local q = pac.priorityQueue()
		local show = pac.memoize(function() return tostring(q) end)
		for _, change in ipairs{
		  function() q:push("a", 2) end, function() q:update("a", 1) end, function() q:pop() end,
		} do
		  local before = show()
		  change()
		  assert(show() ~= before and show() == tostring(q))
		end

		local make = pac.memoize(function(n) local s = pac.stack() s:push{n} s:push{n + 1} s:pop() return s end)
		function isGoalState(s)
		  assert(rawequal(make(s.n), make(s.n)) and #make(0) == 1)
		  return s.n == 3
		end
		function distanceWith(kind, first, second)
		  local steps = pac[kind]()
		  steps:push(first)
		  steps:push(second)
		  return pac.patternDatabase {
		    getGoalStates = function() return {0} end,
		    getPredecessors = function(n)
		      return n == 0 and {{1, "on", tonumber(tostring(steps):match(": (%d)"))}} or {}
		    end,
		  }(1)
		end
		assert(distanceWith("stack", 1, 2) == 2 and distanceWith("queue", 1, 2) == 1)
		assert(distanceWith("queue", 3, 2) == 3)`)
	if got != "cost 3" {
		t.Error(got)
	}
}

func TestContainersCountAgainstTheMemoryBudget(t *testing.T) {
	t.Parallel()
	for source, fits := range map[string]bool{
		`local c = pac.stack() for i = 1, 1e6 do c:push(i) end`:                                    false,
		`local c = pac.queue() for i = 1, 200 do c:push(("x"):rep(1e5)) end`:                       false,
		`local c = pac.priorityQueue() for i = 1, 1e5 do c:update(i, i) end`:                       false,
		`local t = {} for i = 1, 2e4 do t[i] = pac.queue() end`:                                    false,
		`for i = 1, 2e4 do pac.queue():push(i) end`:                                                true,
		`local c = pac.queue() c:push(0) for i = 1, 3e5 do c:push(i) c:pop() end`:                  true,
		`local c = pac.priorityQueue() for i = 1, 1e5 do c:update(1, -i) end`:                      true,
		`local c = pac.priorityQueue() c:push(0, 0) for i = 1, 1e5 do c:update({}, i) c:pop() end`: true,
		`local c = pac.priorityQueue() c:push(0, 0) for i = 1, 2e5 do c:update(i, i) c:pop() end`:  true,
	} {
		_, err := tryLoad(t, counting+source, smallBudget())
		if (fits && err != nil) || (!fits && !errors.Is(err, search.ErrMemoryLimit)) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
