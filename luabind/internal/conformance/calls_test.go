package conformance

// calls passes every number of values to every kind of function, and takes every number back.
var calls = topic{
	setup: `local function zero() end
		local function one(a) local fresh return a, fresh end
		local function three(a, b, c) local fresh return c, b, a, fresh end
		local function eight(a, b, c, d, e, f, g, h) return h, a, e, d end
		local function counted(...) return select("#", ...), ... end
		local function rest(a, b, ...) local c, d = ... return d, c, b, a, ... end
		local function uneven(a, b) if a == 1 then return elseif a == 2 then return b end return a, b, 3 end
		local function forward(f, ...) return f(...) end
		local function spin(n, ...) if n == 0 then return ... end return spin(n - 1, ...) end
		local function pile(n, ...) if n == 0 then return ... end return pile(n - 1, n, ...) end
		local function dive(n, f, a)
			if n == 0 then return 0, f(a) end
			local own = {n}
			local depth, b = dive(n - 1, f, a)
			return depth + own[1] - n + 1, b
		end
		local pong
		local function ping(n, a, b) if n == 0 then return a, b end return pong(n - 1, a) end
		function pong(n, a, b, c) return ping(n, c or a, b, "spare") end
		local object = setmetatable({}, {__call = function(_, ...) return ... end})
		function object:method(a, ...) return self == object, a, ... end`,
	rules: grammar{
		"statement": `
			show(@call)
			show(@call, @call)
			local a, b, c, d, e = @call show(a, b, c, d, e)
			local a, b, c = 1, 2, 3 a, b, c = @call show(a, b, c) a, state.at, c = @call, @call show(a, state, c)
			show({@call}, {@call, @call}, {@call, name = @call})
			for _, f in ipairs{@callee, @callee, @callee, @callee} do show(f(@arguments)) end
			local function f(...) local a = ... @call; return @varied end show(f(@arguments)) show(f()) show((f(1, 2, 3)))
			local function f(a) local function get() return a end return forward(pass, get, @call) end show(f(i)())
			local own = i local function bump(a) own = own + 1 return a end show(dive(@depth, bump, state)) show(own)
			show(pcall(dive, @depth, error, {i})) show(dive(3, one, i))
			show(spin(@depth * 3, @arguments)) show(ping(@depth, @arguments))
			show(select("#", pile(@small * 30, @arguments)), select(-2, pile(@small + 2)))
			local co = coroutine.wrap(function(...) return coroutine.yield(@varied) end) show(co(@arguments)) show(co(@call))`,
		"call": `
			@callee(@arguments)
			@callee(@arguments)
			@callee()
			object:method(@arguments)
			forward(@callee, @arguments)
			pcall(@callee, @arguments)
			spin(@small, @arguments)
			unpack({1, nil, state, 4}, 1, @small)`,
		"callLeaf": "@callee()\n@callee(@argument)\n@callee(@argument, @argument, @argument)",
		"callee":   "zero\none\nthree\neight\ncounted\nrest\nuneven\nobject\npass",
		"arguments": `
			@argument
			@argument, @argument
			@argument, @argument, @argument, @argument
			1, 2, 3, 4, 5, 6, 7, 8, @argument
			@call
			(@call)
			@argument, @call
			@call, @argument`,
		"argument": "i\n1\n2\nnil\nfalse\n'text'\n'a longer text'\nstate\n{i}",
		"varied":   "...\n(...)\n..., 1\n1, ...\n{...}\n@callee(...)\n@callee(..., ...)\n(@callee(1, ...))\nselect('#', ...)",
		"depth":    "1\n10\n100\n250\n1500",
	},
}

// replacedBuiltins swaps the functions that an executor may compile in line, under code that has already called them.
var replacedBuiltins = topic{
	setup: `local real = {sub = string.sub, insert = table.insert, tonumber = tonumber, type = type, floor = math.floor}
		local function restore()
			string.sub, table.insert, math.floor = real.sub, real.insert, real.floor
			tonumber, type, math = real.tonumber, real.type, real.math
		end
		real.math = math
		local function wrapped(f) return function(...) show("called", select("#", ...)) return f(...) end end
		local sub, insert, floor = string.sub, table.insert, math.floor
		local function use(i, t) return @usage, @usage, @usage, t end`,
	report: `restore() show(use(1, {}))`,
	rules: grammar{
		// None leaves behind a function that gives other results, as other topics rely on them.
		"statement": `
			show(use(i, {})) @swap show(use(i, {})) restore() show(use(i, {}))
			if @now then @swap end local t = {} show(@usage, @usage, t) show(use(i, state)) restore()
			for turn = 1, 4 do local t = {} show(@usage, @usage) show(t) if turn == 2 then @swap end end restore()
			region(function() @swap end, i) show(use(i, {})) restore()
			local function swap() @swap end local t = {} show(@usage) swap() show(@usage, use(i, t)) restore()
			local type, tonumber, t = @standIn, @standIn, {} show(@usage, type(i), tonumber("1"))
			@removal show((pcall(use, i, {}))) restore()
			if @now then tonumber, type = wrapped(real.tonumber), wrapped(real.type) end show(use(i, {}))`,
		"usage": `
			string.sub("abcdefghij", i, 8)
			("abcdefghij"):sub(i, i)
			sub("abcdefghij", -i)
			table.insert(t, i)
			table.insert(t, 1, i)
			insert(t, i)
			tonumber("1" .. i)
			tonumber("11", 2)
			type(i)
			type(t) == "table"
			type(i) ~= "number"
			math.floor(i / 2)
			floor(i / 2)`,
		"swap": `
			@builtin = @standIn
			@builtin = @standIn @builtin = @standIn
			string.sub, table.insert, tonumber, type, math.floor = pass, pass, pass, pass, pass
			string.sub, table.insert, math.floor = wrapped(real.sub), wrapped(real.insert), wrapped(real.floor)
			math.floor, tonumber = math.ceil, string.len
			math = {floor = @standIn}
			rawset(_G, "type", @standIn) rawset(string, "sub", @standIn)
			hostSet(_G, "tonumber", @standIn) hostSet(table, "insert", @standIn)`,
		"removal": "@builtin = nil\n@builtin = 1",
		"builtin": "string.sub\ntable.insert\ntonumber\ntype\nmath.floor",
		"standIn": `
			pass
			none
			real.type
			function() return "table", i end
			setmetatable({}, {__call = function(_, v) return v end})`,
	},
}
