package conformance

// records grow, shrink and turn into dictionaries, while the same few sites read and write them.
var records = topic{
	setup: `local p, q = @record, @record
		local function peek(t) return t.x, t.y, t.f1, t.f13, t.f64, t.f65, t.long_field_name end
		local function poke(t, v) t.x = v t.f65 = v end
		local function fill(t, from, to, by) for n = from, to, by or 1 do t["f" .. n] = n end return t end
		local function strip(t, from, to, by) for n = from, to, by do t["f" .. n] = nil end return t end`,
	report: `show(p, q, peek(p))`,
	rules: grammar{
		"statement": `
			local t = @subject @reshape show(peek(t)) @reshape show(peek(t)) @reshape show(t)
			local t = @subject @reshape @reshape if @now then p, q = t, p end show(peek(p))
			for _, t in ipairs{@subject, @subject, @subject, @subject, p, q} do show(t.@field, peek(t)) @reshape end
			local t = @subject for n = 1, @width do t["f" .. n] = -n if n % 16 < 2 then show(peek(t)) end end
			local t, u = fill({}, 1, @width), fill({}, 1, @width) @reshape show(peek(t)) show(peek(u)) show(u)
			local t, v = @subject, i for turn = 1, 4 do t.@field = v show(peek(t)) v = not v and turn or nil end
			local t = @subject local heir = setmetatable({y = i}, {__index = t}) for _ = 1, 3 do show(peek(heir)) @reshape end
			local t, log = @record, {} setmetatable(t, {__newindex = log}) poke(t, 1) @reshape poke(t, 2) show(t, log)`,
		"subject": "p\nq\nstate\n@record\n@record\nfill(@record, 1, @width)\nfill({}, @width, 1, -1)\ncopy(p)",
		"record": `
			{}
			{x = 1}
			{x = 1, y = 2}
			{y = 3, x = 4}
			{x = 5, y = nil, f1 = false}
			{x = 6, y = 7, x = 8}
			{9, 10, x = "s", long_field_name = {11}}
			{f65 = 1, f64 = 2, f13 = 3, f1 = 4, y = 5, x = 6}`,
		"reshape": `
			fill(t, 1, @width)
			fill(t, @width, 1, -1)
			fill(t, i, @width, 3)
			strip(t, 1, @width, 1)
			strip(t, @width, 1, -2)
			strip(t, 1, 130, 1) fill(t, 1, @width)
			t.@field = @content
			t.@field, t.@field = nil, nil
			t.x = nil t.y = @content t.x = i
			poke(t, @content)
			poke(t, nil)
			rawset(t, "f" .. @width, @content)
			t[@stranger] = @content
			for n = 1, 80 do t[i .. ":" .. n] = n t[i .. ":" .. n - 2] = nil end
			for key in pairs(t) do t[key] = nil end
			for key, v in pairs(t) do if type(v) == "number" then t[key] = v % 2 == 0 and v + 1 or nil end end`,
		"field":    "x\ny\nf1\nf13\nf64\nf65\nlong_field_name",
		"width":    "1\n4\n8\n9\n12\n13\n32\n33\n62\n63\n64\n65\n66\n130",
		"content":  "i\ni + 0.5\nfalse\n'text'\n'a longer text ' .. i\n{i}",
		"stranger": "1\n1000\n0.5\ntrue\npass\n''",
	},
}

// sparseKeys moves number keys between a table's list and its dictionary. It asks for a length only where Lua defines
// it, and does nothing that depends on the order of a traversal.
var sparseKeys = topic{
	setup: `local lasting = @sparse
		local function length(t)
			local count, last = 0, 0
			for key in pairs(t) do
				if type(key) == "number" and key >= 1 and key % 1 == 0 then count, last = count + 1, math.max(last, key) end
			end
			return count == last and #t
		end
		local function probe(t)
			local leading = 0
			for n in ipairs(t) do leading = n end
			show(length(t), leading, table.maxn(t), t[0], t[1], t[2], t[33], t[1000], t[-1], t[1.5], t["1"], t.name)
		end`,
	report: `probe(lasting) show(lasting)`,
	rules: grammar{
		"statement": `
			local t = @holder @rekey probe(t) @rekey probe(t) @rekey probe(t) show(t)
			local t = @holder @rekey @rekey if @now then lasting = t end probe(lasting)
			local t, seen = @holder, {} @rekey for key in @walk do seen[key] = (seen[key] or 0) + 1 @clear end show(seen, t)
			local t = @holder @rekey for key in @walk do t[key] = nil end show(next(t), #t) @rekey probe(t)
			local t, turns = @holder, 0 @rekey for key in @walk do turns = turns + 1 @wipe end show(turns, t)
			local t = @holder @rekey for n in ipairs(t) do show(n) t[n] = nil t[n + 1] = n < 9 or nil end show(t)
			local t, turns = @holder, 0 @rekey while next(t) ~= nil do t[next(t)] = nil turns = turns + 1 end show(turns)`,
		"holder": "lasting\nlasting\nstate\n@sparse\n@sparse",
		"sparse": `
			{}
			range(@extent)
			{1, 2, nil, 4, name = 5}
			{[3] = 3, [2] = 2, [1] = 1, [0] = 0}
			{[1000] = 1, name = 2, [2] = 3}
			{1, [2] = 2, ["1"] = 3, [1.5] = 4}`,
		"rekey": `
			for n = 1, @extent do t[n] = n end
			for n = @extent, 1, -1 do t[n] = -n end
			for n = 2, @extent, 2 do t[n] = n end for n = 1, @extent, 2 do t[n] = i end
			for n = 1, 37 do t[n * 1@small % 37 + 1] = n end
			for n = 1, @extent do t[n * @stride] = n end
			for n = 1, @extent do t[n * n], t["n" .. n % 5] = n, n end
			for n = -@small, @small do t[n + 0] = false end
			for n = 1, @extent do t[n] = nil end
			for n = @extent, 1, -2 do t[n] = nil end
			for n = 1, @extent do t[n + 3] = n t[n] = nil end
			t[@index] = i
			t[@index] = {i}
			t[@index] = nil
			rawset(t, @index, i) t.name = t[@index]
			if length(t) then t[#t + 1] = i table.insert(t, 1, i) table.insert(t, -i) end
			if (length(t) or 0) > 1 then show(table.remove(t), table.remove(t, 1)) end`,
		"walk": "pairs(t)\nnext, t\nfunction(_, key) return next(t, key) end",
		"clear": `
			t[key] = nil
			t[key] = i
			if type(key) == "number" then t[key] = nil end
			if type(key) ~= "number" or key % 2 == 0 then t[key] = nil end`,
		"wipe":   "for other in pairs(t) do t[other] = nil end\nfor other in pairs(copy(t)) do t[other] = nil end",
		"extent": "1\n3\n4\n5\n8\n9\n16\n17\n33\n70",
		"stride": "2\n3\n24\n1000\n65536\n2 ^ 32\n0.5\n-1",
		"index":  "@small\n@extent\ni\n1000\n-1\n1.5\n'1'\n2 ^ 31\n2 ^ 32 + 1\n2 ^ 53\n1e300\nmath.huge",
	},
}
