package conformance

// shortcuts takes each of the executor's fast paths, breaks what it assumes, and
// comes to the same place in the source again.
var shortcuts = grammar{
	"statement": "do @folding end\ndo @builtins end\ndo @loops end\ndo @caches end\ndo @caches end\ndo @keys end",

	"folding": `
		local k = @numeral local twice = k * 2 - @digit % 3 show(twice, -twice, twice ^ 2, k / 0, l[k], k @compare twice, (function() return k + twice end)())
		local k = @digit local function read() return k + 1, l[k] end show(read()) k = @digit show(read())
		local k = @digit for turn = 1, 2 do show(k * 2, a @compare k) local function change() k = k + 1 end change() end
		local k, name, nothing = "@digit", "n", nil show(k + 1, -k, l[k], k == @digit, p[name], x == nothing, nothing == false)
		local k = 1 local k, j = k + 1, k show(k, j, l[k], l[j], l[1.5], l[0], l[-1], l[2 ^ 40])`,

	"builtins": `
		local floor = math.floor for turn = 1, 3 do show(math.floor(@operand), floor(@operand)) math.floor = @replacement end math.floor = floor
		local f = math.max for turn = 1, 3 do show(f(@operand, @operand), f(@operand, pass(@operand, 99))) f = @replacement end
		show(math.abs(pass(@operand)), math.abs(pass(@operand, 1)), math.min(pass(3, @operand)), math.max(@operand), (pcall(function() return math.abs(none()) end)))`,
	"operand":     "@numberLeaf\n-2.5\n'3.5'\n'0x10'",
	"replacement": "math.ceil\nmath.min\npass\ntype\nfunction(u) return u .. '?' end\nsetmetatable({}, {__call = function(_, u) return -u end})",

	"loops": `
		local t = range(6) for i, v in ipairs(t) do show(i, v) if i == @digit then @listChange end end
		local step, t = ipairs(range(4)) for i, v in step, t, @count do show(i, v) end for i, v, extra in step, t, 0 do show(i, extra) i = 9 end
		local ipairs = function(t) return next, {only = t} end for key, v in ipairs(l) do show(key, v) end
		for i in ipairs(setmetatable({1, nil, 3}, {__index = l})) do show(i) end for key, v in next, {1, 2, 3}, @count + 0 > 0 and 2 or nil do show(key, v) end
		local t, seen = @mixed, {} for key, v in @traversal do seen[key] = (seen[key] or 0) + 1 @entryChange end show(seen, t)`,
	"listChange": "t[#t] = nil\nt[#t + 1] = 0\nt[i + 1] = nil\nt[i + 1] = false\ntable.remove(t, 1)\nt = {}\nt[8] = 8 t[7] = 7\ni = 5",
	"mixed":      "{1, 2, 3, u = 1, v = 2}\n{1, nil, 3, [10] = 1, [2.5] = 2, [true] = 3, u = 4}\n{[3] = 3, [2] = 2, [1] = 1, [0] = 0}\nrange(20)",
	"traversal":  "pairs(t)\nnext, t\nfunction(...) return next(...) end, t",
	"entryChange": `
		t[key] = nil
		t[key] = v + 1
		if v % 2 == 1 then t[key] = nil end`,

	"caches": `
		local base = {field = 1} base.__index = base local class = setmetatable({}, base) local mt = {__index = class} local o = setmetatable({}, mt) local function read() return o.field, class.field end show(read()) @fieldChange show(read()) @fieldChange show(read()) @fieldChange show(read())
		local class = {get = type} local o = setmetatable({}, {__index = class}) for turn = 1, 4 do show(o:get()) @methodChange end
		local function read() return setting end for turn = 1, 3 do show(read()) @globalChange show(read()) @globalChange end setmetatable(_G, nil)
		for turn = 1, 2 do show(s:len()) hostSet(string, "size", turn == 1 and type or string.len) show(s:size()) end string.size = nil
		local function read() return p.n end show(read()) show(hostSet(p, "n", @digit@digit, read))
		local function read() return p.n end show(read()) hostCall(function() show(read()) hostSet(p, "n", @digit) show(read()) end) show(read())`,
	"holder": "o\nclass\nbase",
	"fieldChange": `
		@holder.field = @anyLeaf
		@holder.field = nil
		rawset(@holder, "field", @digit)
		hostSet(@holder, "field", @anyLeaf)
		@holder["fie" .. "ld"] = @digit
		mt.__index = {field = @digit}
		mt.__index = function() return @digit end
		mt.__index = nil
		hostSet(mt, "__index", base)
		setmetatable(@holder, nil)
		o = {field = @digit}`,
	"methodChange": `
		class.get = function() return turn end
		o.get = turn % 2 == 1 and none or nil
		hostSet(class, "get", function() return -turn end)
		setmetatable(o, {__index = {get = function() return turn * 10 end}})`,
	"globalChange": `
		setting = @anyLeaf
		setting = nil
		_G.setting = @digit
		rawset(_G, "setting", turn)
		hostSet(_G, "setting", -turn)
		setfenv(read, {setting = @digit})
		setfenv(read, _G)
		setmetatable(_G, {__index = {setting = @digit}})`,

	// In the second, the 64th key moves those up to 127 into the array, and 128 must follow.
	"keys": `
		local t = {} @keyChange @keyChange @keyChange @keyChange @census
		local t = {[128] = 1, [255] = 2, [9999] = 3} for i = 127, 67, -1 do t[i] = i end for i = 1, 66 do t[i] = i end @census @keyChange @census`,
	"keyChange": `
		for i = 1, @size do t[i] = i end
		for i = @size, 1, -1 do t[i] = -i end
		for i = @digit, @size * 2, @digit do t[i] = i end
		for i = 1, @size do t[i * 37 % 211] = i end
		for i = 1, @size do t[i * 1000003] = i t["k" .. i] = i end
		for i = @size, 1, -@digit do t[i] = nil end
		for i = 1, @size do t[i] = nil t["k" .. i] = nil end
		for i = 1, @size do t[i + 300] = i t[i + 298] = nil end
		for key, v in pairs(t) do if v % @digit == 0 then t[key] = nil end end
		do local key = next(t) while key do t[key] = nil key = next(t, key) end end
		t[0], t[-1], t[1.5], t[2 ^ 26], t[2 ^ 53] = 1, 2, 3, 4, 5`,
	"size": "3\n10\n63\n64\n65\n130\n200",
	"census": `local count, sum, run = 0, 0, 0 for key, v in pairs(t) do assert(t[key] == v) count, sum = count + 1, sum + v end ` +
		`for i in ipairs(t) do run = i end local direct = 0 for i = 0, 520 do direct = direct + i * (t[i] or 0) end ` +
		`show(count, sum, run, direct, table.maxn(t), t[#t + 1] == nil and (#t == 0 or t[#t] ~= nil))`,
}
