package conformance

import (
	"strings"
	"testing"
)

// guards has calculations that the compiler takes for numbers, inlines or hoists, and all that can prove it wrong.
var guards = topic{
	setup: `local W, floor, abs = @small + 1, math.floor, math.abs
		local Odd = {}
		for _, event in ipairs{"add", "sub", "mul", "div", "mod", "pow", "unm"} do
			Odd["__" .. event] = function() show(event) return #event + W end
		end
		Odd.__index = function(_, key) show("index", key) return 4 end
		local odd = setmetatable({}, Odd)
		local cells, point, lookup = {3, 1.5, -2, 8}, {x = 2, y = -5}, {[0] = 7, a = 1, [2.5] = 9}
		scale = 3
		local function cell(r, c) return (r - 1) * W + c end
		local function ignoring(a, b) return a * 2 end
		local function reversed(a, b) local d = b - a return d * d end
		local function norm(p) return math.abs(p.x) + abs(p.y) * scale end
		function twice(v) return v + v end
		local function nested(v) return twice(v) - cell(v, 1) end
		local function work(a, b, t, p) @shape end`,
	report: `show(cells, point, scale)`,
	rules: grammar{
		"statement": `
			show(pcall(work, i, @operand, cells, point))
			show(pcall(work, @operand, @operand, @list, @record))
			for _ = 1, 2 do show(pcall(work, i, 2, cells, point)) @change end
			show(pcall(function(a, b, t, p) @shape end, @operand, i, cells, @record))
			show(pcall(function(a, b, t, p) for _ = 1, 2 do show(@sum) @change end end, i, 3, cells, point))
			@change`,
		"shape": `
			return @sum
			local v = @sum return v, @sum
			if @test then return 1 elseif @test then return 2 end return @test
			return @test and @sum or @sum
			local v = 0 for n = 1, 4 do show(v * 2 + n) v = n == 2 and b or v + 1 end return v
			local v, w = 1, 2 for n = 1, 4 do show(w - v * n) w = v v = n < 3 and n or b end return v, w
			for n = 1, 3 do show(n + (a * 2 + b) * W, 2 ^ b + n, a % 3) end
			for n = 1, 0 do show(n + (a * 2 + b)) end return "never"
			for n = 1, 2 do local k = n + 1 for m = 3, 1, -2 do show(m + k * k * 2, @sum) end end
			for n = 1, 3 do show(n * 2 + 1) n = b show(n * 2 + 1) end
			local n = 0 while n < 3 and @test do n = n + 1 show(a * a - n) a = b end return n
			local n = 0 repeat n = n + 1 local k = n * 2 until k * 2 - 1 > 7 or @test return n
			local v = 1 local function set() v = b end show(v * 2 + 1) set() return v * 2 + 1
			for _, k in ipairs{1, "2", 3} do for key in pairs{5, 6} do show(k * key + @sum) end end
			local zero = a - a return 1 / (zero * -1), 1 / -zero, 1 / math.min(zero, -zero), 1 / abs(-zero)
			return type(a) == "number", type(b) ~= "string", type(t[a]) == "nil", type(p) == "list"
			return ("abcdefghij"):sub(@position, @position), ("abc"):sub(@position, @position)`,
		"position": "0\n1\n2\n3\n4\n-1\n-20\n10\n11\n#t\n'2'",
		"sum": `
			(@sum + @sum)
			(@sum - @sum)
			(@sum * @sum)
			(@sum / @sum)
			(@sum % W)
			(- @sum)
			(@sum ^ 0)
			(2 ^ floor(@sum))
			math.floor(@sum)
			abs(@sum)
			math.min(@sum, @sum)
			math.max(@sum, @sum)
			cell(@sum, @sum)
			ignoring(@sum, @sum)
			reversed(@sum, @sum)
			twice(@sum)
			nested(@sum)
			norm(p)`,
		// No leaf is a numeral: Lua 5.1 folds those, and takes a constant -0 for every 0 of the function.
		"sumLeaf": "a\na\nb\nb\nW\n(W * 2)\n(W - W)\nscale\nt[1]\nt[a]\nt[#t]\n#t\n" +
			"p.x\npoint.y\nlookup[b]\ncells[W - 1]\n'4'\n(note(b))",
		"test": `
			@sum < @sum
			@sum >= @sum
			@sum == @sum
			@sum ~= b
			not (@sum <= 1)
			(a and @sum > 0 or not b)`,
		"operand": "1\n2\n0\n-3\n2.5\ni\ni\n0 / 0\n1 / 0\n'2'\n' 0x10 '\n'a'\nnil\ntrue\nodd",
		"list":    "cells\ncells\n{}\n{'1', 2}\n{odd}\nodd\n'text'\nnil",
		"record":  "point\npoint\n{y = 1, x = i}\n{x = '1', y = 2}\n{x = 1}\nodd\nnil",
		"change": `
			twice = function(v) show("replaced") return 7 end
			twice = function(v) error("raised") end
			twice = function(v) return v * 3 end
			math.floor = function(v) return v + 1 end
			math.abs = function() return 1, 2 end
			math.min = function(_, v) return v end
			scale = @operand
			point.x = @operand
			cells[1] = @operand or 1
			setfenv(norm, {math = {abs = twice}, scale = i})`,
	},
}

func TestErrorInInlinedFunctionKeepsItsLineAndFrame(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	got := w.mustRun(`local function cell(r, c)
		return r * 8 + c
	end
	local function use(p)
		return cell(p.r, p.c) + 1
	end
	print(use { r = 1, c = 2 })
	print(xpcall(function() use { r = 1 } end, debug.traceback))`)
	for _, want := range []string{
		"11\n", "test.lua:2: attempt to perform arithmetic on local 'c' (a nil value)",
		"test.lua:2: in function 'cell'", "test.lua:5: in function 'use'",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

// The random programs each have an environment of their own, so only here does a guard rely on the version.
func TestInlinedGlobalIsReplaced(t *testing.T) {
	t.Parallel()
	newWorld(t).expect(`
		function twice(v) return math.abs(v) * 2 end
		local function use(v) return twice(v) + 1 end
		print(use(-3), use(-3))
		math.abs = function(v) return v end
		print(use(-3))
		function twice() return 0 end
		print(use(-3))`, "7 7\n-5\n1")
}

func TestBuiltinsDoneInPlaceAreReplaced(t *testing.T) {
	t.Parallel()
	newWorld(t).expect(`
		local function use(s)
			local sum = 0
			for _, n in ipairs { 1, 2 } do sum = sum + n end
			return type(s) == "string", s:sub(2, 2), sum
		end
		print(use("abc")) print(use("abc"))
		type, string.sub = function() return "other" end, function() return "!" end
		ipairs = function(t) t[1] = 10 return pairs(t) end
		print(use("abc"))`, "true b 3\ntrue b 3\nfalse ! 12")
}
