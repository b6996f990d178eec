package conformance

// constants has top-level locals that an executor may take for constants when it first calls a function, and others
// that only look so: assigned late, declared in a loop, or in a chunk that runs twice.
var constants = topic{
	setup: `local N, S, T, F, NOTHING = @figure, @word, {1, 2, x = 3, name = 4}, @routine
		local ANY, DERIVED, late = @whatever, N * 2 + #S, @figure
		local unset
		setting = 1
		local function first(v) return @reading, @reading end
		local function second(v) if v > 2 then return @reading end return @reading, @reading end
		local function maker(v) return function(w) return w + v, @reading end end
		local function global() return setting, N, math and math.floor(2.5) end
		local function change(v) late, unset = v, v end
		local made = {}
		@making
		local chunk = assert(loadstring("local K, U = ... return function() return K, U and U.at, setting end"))
		setfenv(chunk, getfenv(1))
		@warming`,
	report: `show(T, late, unset, first(1)) for _, f in ipairs(made) do show(f(1)) end`,
	rules: grammar{
		"statement": `
			show(first(i))
			if @now then show(second(i)) end
			local v = i show(@reading, @reading)
			show(maker(i)(1)) show(maker(-i)(2))
			show(made[i % #made + 1](i))
			for n = #made, 1, -1 do show(made[n](i)) end
			if @now then made[#made + 1] = maker(state.at) end
			show(first(i)) @upset show(first(i)) show(second(i))
			@upset
			show(global()) @reenvironment show(global())
			local f, g = chunk(@whatever, state), chunk(i) show(f()) show(g()) setfenv(f, {setting = i}) show(f()) show(g())`,
		"figure":   "0\n1\n2\n-3\n0.5\n1e10\n2 ^ 3\n#'abc'\ntonumber('7')\n(pass(4))",
		"word":     "''\n'x'\n'name'\n'seven77'\n'eight888'\n('ab'):rep(6)",
		"routine":  "pass\ntype\nmath.abs\ntostring\nfunction(v) return v + 1, 2 end\nfunction() end",
		"whatever": "@figure\n@word\nnil\nfalse\ntrue\n{5}\npass",
		"reading": `
			N + v
			v % (N * N + 1)
			-N * DERIVED
			N < v
			S .. v
			#S
			S:sub(v, -1)
			S == "name"
			T[N]
			T[S]
			T[v]
			T.x
			T.absent
			#T
			F(v)
			(F(N))
			NOTHING
			NOTHING == nil
			NOTHING or v
			ANY
			ANY and 1 or 2
			not ANY
			ANY == N
			late + N
			unset
			setting
			(pcall(function() return NOTHING.x end))
			(pcall(function() return ANY + 1 end))
			(function() local sum = 0 for n = 1, 3, N > 0 and N or 1 do sum = sum + n end return sum end)()`,
		"upset": `
			T.x = i
			T.x = nil
			T[1], T[#T + 1] = -i, i
			T[S] = {i}
			for n = 1, 70 do T["f" .. n] = n end T.x = -i
			setmetatable(T, {__index = function() return i end})
			setmetatable(T, nil)
			change(i)
			setting = state`,
		"reenvironment": `
			setfenv(global, {setting = i})
			setfenv(global, {math = {floor = math.ceil}})
			setfenv(global, setmetatable({}, {__index = _G}))
			setfenv(global, _G)
			getfenv(global).setting = -i
			setfenv(maker, setmetatable({setting = -i}, {__index = _G})) show(maker(1)(2))`,
		"making": `
			for k = 1, 3 do @looped end
			for _, k in ipairs{3, 5, 7} do @looped end
			while #made < 3 do local k = #made @looped end
			repeat local k = #made @looped until k > 1
			for outer = 1, 2 do local k = outer * 10 for _ = 1, 2 do @looped end end`,
		"looped": `
			made[#made + 1] = function(v) return k, v + k, @reading end
			local own = {k} made[#made + 1] = function(v) return own[1], @reading end show(made[#made](k))
			local name = "k" .. k local function f() return name end made[#made + 1] = function() return f() end f()
			local count = k made[#made + 1] = function(v) count = count + v return count end`,
		"warming": "do end\nshow(first(1))\nshow(second(1), global())\nshow(first(1)) late, unset = 9, 'set'",
	},
}
