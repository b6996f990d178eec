package luabind_test

import (
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

// tourOracle prices every order of the points, with routes found by relaxing until nothing changes.
const tourOracle = `
	local function routesFrom(d, costs)
		costs = pac.copy(costs)
		for _ = 1, #d do
			for i = 1, #d do
				for j = 1, #d do costs[j] = math.min(costs[j], costs[i] + d[i][j]) end
			end
		end
		return costs
	end
	local function asList(d, place)
		if type(place) == "table" then return place end
		local costs = {}
		for i = 1, #d do costs[i] = (place == nil or place == i) and 0 or math.huge end
		return costs
	end
	local function cheapest(d, points, from, to)
		local routes, leave = {}, asList(d, to)
		for i = 1, #d do routes[i] = routesFrom(d, asList(d, i)) end
		local function onward(costs, left)
			local best = math.huge
			if #left == 0 then
				for i = 1, #d do best = math.min(best, costs[i] + leave[i]) end
			end
			for _, i in ipairs(left:list()) do best = math.min(best, costs[i] + onward(routes[i], left:without(i))) end
			return best
		end
		return onward(routesFrom(d, asList(d, from)), points)
	end

	local function randomEnd(n, draw)
		local kind, list = math.random(3), {}
		for i = 1, n do list[i] = math.random(4) == 1 and math.huge or draw() end
		return ({ math.random(n), list })[kind]
	end
	draws = {
		whole = function() return math.random(0, 20) end,
		tiny = function() return math.random(0, 2) end,
		fraction = function() return math.random() * 3 end,
		spread = function() return 10 ^ math.random(-20, 20) end,
	}
	-- Returns how many values are too high, and how many are too low by more than the fraction allowed.
	function faults(draw, isSymmetric, size, edgesEach, allowed)
		local high, low = 0, 0
		for _ = 1, 25 do
			local n, d = math.random(size), {}
			for i = 1, n do d[i] = {} end
			for i = 1, n do
				for j = 1, n do
					d[i][j] = math.random(n) <= edgesEach and draw() or math.huge
					if isSymmetric and j < i then d[i][j] = d[j][i] end
				end
			end
			for _ = 1, 6 do
				local points, from, to = pac.set {}, randomEnd(n, draw), randomEnd(n, draw)
				for _ = 1, math.random(5) do points = points:with(math.random(n)) end
				local got, want = pac.tour(d, points, from, to), cheapest(d, points, from, to)
				if not (got <= want * (1 + 1e-14)) then high = high + 1 end
				if got < want * (1 - allowed) then low = low + 1 end
			end
		end
		return high, low
	end`

func TestTourAgainstEveryOrder(t *testing.T) {
	t.Parallel()
	for _, draw := range []string{"whole", "tiny", "fraction", "spread"} {
		wantValues(t, load(t, tourOracle, luabind.Options{}), map[string]string{
			"faults(draws." + draw + ", true, 5, 5, 1e-14)": "0 0",
			"faults(draws." + draw + ", true, 9, 2, 1e-14)": "0 0",
			"faults(draws." + draw + ", false, 7, 5, 1)":    "0 0",
			"faults(draws." + draw + ", false, 7, 2, 1)":    "0 0",
		})
	}
}

func TestTourArguments(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, `
		hub = { { 0, 1, 1, 1 }, { 1, 0, 2, 2 }, { 1, 2, 0, 2 }, { 1, 2, 2, 0 } }
		oneWay = { { 0, 3 }, { math.huge, 0 } }
		function edited()
			local d = { { 0, 1 }, { 1, 0 } }
			local before = pac.tour(d)
			d[1][2], d[2][1] = 5, 5
			return before, pac.tour(d)
		end
		function rows(n)
			local d = {}
			for i = 1, n do d[i] = {} end
			return d
		end`, luabind.Options{}), map[string]string{
		"pac.tour(hub), pac.tour(hub, {4, 2, 3, 2}, 1), pac.tour(hub, nil, 1, 1)": "4 5 6",
		"pac.tour(hub, {3, 4}, {6, 5, 7, 7})":                                     "9",
		"pac.tour({}), pac.tour({}, {}, {}), pac.tour(hub, {}, 2)":                "0 0 0",
		"pac.tour(oneWay, {}, 1, 2), pac.tour(oneWay, {}, 2, 1)":                  "3 math.huge",
		"pac.tour(oneWay, {}, 1, {9, 1}), pac.tour(oneWay, {}, {1, 9}, 2)":        "4 4",
		"pac.tour(oneWay, nil, 1), pac.tour(oneWay, nil, 2)":                      "3 math.huge",

		"edited()":                          "1 5",
		"pac.tour(hub, {5})":                "it has no row [5]",
		"pac.tour(hub, nil, 5)":             "an index from 1 to 4, or a list of 4 distances",
		"pac.tour(hub, nil, 1, {1})":        "an index from 1 to 4, or a list of 4 distances",
		"pac.tour(oneWay, nil, {1, -1})":    "[2] must be a number, 0 or more",
		"pac.tour({{0, 0 / 0}, {1, 0}})":    "[1][2] must be a number",
		"pac.tour(rows(2049), pac.set {1})": "at most 2048",
	})
}
