package conformance

// language needs no record of scopes, because a name always has one type: a, b,
// c and g are numbers; s and r strings; l and m lists of numbers; p and q
// records; x, y and h anything. Blocks and functions declare them again.
//
// No expression assigns a variable, as Lua does not say when an operand is read.
var language = grammar{
	"program": `@declarations @block @block @block for _, f in ipairs(later) do show(f()) end show(a, b, c, g, s, r, x, y, h, l, m, p, q)`,
	"declarations": `local a, b, c = @digit, @numeral, @digit local s, r, x, y = @text, @text ` +
		`local l, m, p, q, later = {1, 2, 3}, {}, {n = 1}, {n = 2, inner = {n = 3}}, {} g = 7`,
	"block": `
		@statement
		@statement @statement
		@statement @statement @statement`,
	"statement": `
		@statementLeaf
		@statementLeaf
		@statementLeaf
		do @block end
		if @condition then @block end
		if @condition then @block else @block end
		if @condition then @block elseif @condition then @block elseif @any then else @block end
		for a = 1, @count do @block end
		for b = @count, 1, -1 do @block if @condition then break end @block end
		for c = 0, 1, 0.5 do later[#later + 1] = function() c = c + 1 return c end @block end
		for a = "1", "2" do later[#later + 1] = function() return a, b end @block end
		for a, b in ipairs{@number, @number} do later[#later + 1] = function() return a, b end @block end
		for s, c in pairs{key = @number} do @block end
		for a, x, y in function(last, i) if i < last then return i + 1, i end end, @count, 0 do @block end
		do local turns = 0 while turns < 3 and @condition do turns = turns + 1 @block end end
		do local turns = 0 while true do local b = turns turns = turns + 1 later[#later + 1] = function() b = b + 1 return b end @block if turns > 1 then break end end end
		do local turns = 0 repeat turns = turns + 1 local done = turns > 1 @block until done or @condition end
		do local function f(a, x) @block if @condition then return @values end @block return @values end show(f(@number, @values)) end
		do local f = function(b, s) @block return @values end x, y = f(@number, @string) h = f(1, "z") end
		do local function f(n) if n == 0 then return @values end @block return f(n - 1) end show(f(2)) end
		do local function f(a, ...) local x, y = ... @block show(select("#", ...), (...), ...) return ..., ... end show(f(@number, @values)) end
		do local object = {n = @number} function object:add(b, ...) self.n = self.n + b @block return self, ... end show(object:add(@number):add(1, @values)) end
		show(pcall(function() @block if @condition then error(@any) end @block return @values end))
		show(xpcall(function() @block error({code = @number}) end, function(e) a = a + 1 return e, 1 end))`,
	"statementLeaf": `
		show(@values)
		show(@number, @string)
		@numberPlace = @number
		@anyPlace = @any
		s = cut(@string)
		a, b = b, a
		a, b, c = c, a, b
		@numberPlace, @anyPlace = @number, @values
		x, p.other, y = @values
		g, q.n, a = @number, a, g
		l[1], l[2], c = l[2], l[1], l[1]
		p, q, p.n = q, p, @number
		x, y = y, x, note(@any)
		x = p.inner and p.inner.n
		local a = @number
		local b = @numeral
		local a, b = b, a
		local c, x, y = @number, @values
		local x, y
		local r = cut(@string)
		local l = {@number, @number, @number}
		local p = {n = @number, [@text] = @any}
		m[#m + 1] = @number
		m[#m] = nil
		later[#later + 1] = function() a = a + 1 return a, s, x end
		later[#later + 1] = function() return function() return b, c, y end, (function() return r end)() end
		do local function bump() c = c + 1 end pcall(error, "x") bump() show(c) end
		show({@fortyNine, @values})
		show({@fortyNine, 50, pass(@values)})
		show({@fortyNine, 50, 51, key = 1, pass(@values)})`,
	"fortyNine":   `@seven, @seven, @seven, @seven, @seven, @seven, @seven`,
	"seven":       `@digit, @digit, @digit, @digit, @digit, @digit, a`,
	"numberPlace": "a\nb\nc\ng\np.n\nq['n']\nl[1]\nl[3]",
	"anyPlace":    "x\ny\nh\np.other\nq[1]\nq[s .. '!']\np[true]\np[2.5]\nq[0]",
	"digit":       "1\n2\n3\n4\n5\n6\n7\n8\n9",
	"count":       "0\n1\n2\n3",
	"numeral":     "@digit\n@digit@digit\n0\n0.5\n.25\n3.\n1e2\n25E-2\n0x1F\n1023\n1024\n(-@digit)",
	"numberLeaf":  "@numeral\n@numberPlace\n@numberPlace",
	"number": `
		@numberLeaf
		@number + @number
		@number - @number
		@number * @numberLeaf
		(@number + @number) * @digit
		@number / 4
		@number % @digit
		(@number) % -@digit
		- @digit ^ 2
		2 ^ -@count
		(- @number)
		"@digit" + @number
		#l
		#m
		#(@string)
		(@condition and @number or @number)
		(note(@number))
		math.floor(@number)
		math.abs(@number)
		select("#", @values)
		(function(a) return @number end)(@number)`,
	"text":       `""` + "\n" + `"z"` + "\n" + `'ab'` + "\n" + `"a b\tc"` + "\n" + `"10"` + "\n" + `([[long]])` + "\n" + `"\65\066\\\""`,
	"stringLeaf": "@text\ns\nr",
	"string": `
		@stringLeaf
		@string .. @string
		@string .. int(@number) .. @stringLeaf
		(@string .. @digit) .. 0.5 .. ""
		(@string):upper()
		(@string):sub(@count, -@digit)
		type(@any)
		(@condition and @string or @string)`,
	"compare":       "<\n<=\n>\n>=\n==\n~=",
	"conditionLeaf": "true\nfalse\nx\nnot y\na @compare b\nc @compare @numeral\n@numeral @compare g",
	"condition": `
		@conditionLeaf
		@number @compare @number
		@string @compare @string
		(@any) == (@any)
		(@any) ~= nil
		(@any) == @digit
		not (@condition)
		(@condition and @condition)
		(@condition or @condition)`,
	"anyLeaf": "nil\nfalse\ntrue\nx\ny\nh\np.other\nq.missing\nl[4]\n@numberLeaf\n@stringLeaf",
	"any": `
		@anyLeaf
		@number
		@string
		@condition
		@any and @any
		@any or @any
		(@any or @any) and @any
		not @anyLeaf
		(pass(@values))
		(note(@any))
		{@values}
		{@any, key = @any; @any, [2 + @digit] = @any,}
		({n = @any}).n`,
	"valuesLeaf": "@anyLeaf\nnone()",
	"values": `
		@any
		@any, @values
		pass(@values)
		none(), @values
		note(@any, @any)
		unpack(l)
		select(2, @any, @values)`,
}

// straightLine runs only the given statements, with the language's expressions.
func straightLine(statements grammar) grammar {
	base := language.with()
	delete(base, "statement")
	delete(base, "statementLeaf")
	return base.with(statements)
}

var failures = grammar{
	"statementLeaf": "show(pcall(function() @failure end))\nshow(pcall(function() @failure end))",
	"failure": `
		return p.missing.field
		undefined.field = 1
		local t = none() return t[1]
		return undefined(@values)
		return p.missing(1)
		return p:missing()
		return a(1)
		return a + p
		return undefined * @digit
		return "word" - 1
		return -l
		return s .. p.missing
		return l .. s .. a
		return #a
		return a < s
		return p >= q
		return nil > 1
		p[none()] = 1
		p[0 / 0] = 1
		return {[none()] = 1}
		for i = 1, p do end
		return (pcall(function() for i in 5 do end end))
		error()
		error(@text, 0)
		local function blame() error("the caller", 2) end blame()
		assert(@any, @text)
		assert(@condition)
		setmetatable(1, {})
		ipairs()
		string.rep(p)
		math.floor("word")`,
}

var metamethods = grammar{
	"statement": `
		do local mt = {} for _, event in ipairs{"add", "sub", "mul", "div", "mod", "pow", "concat"} do mt["__" .. event] = function(u, v) show(event, u, v) return @digit, 0 end end local o = setmetatable({}, mt) show(o @operator @anyLeaf, @anyLeaf @operator o, 1 .. 2 .. o .. "x" .. "y") end
		do local mt = {@comparisons} local u, v = setmetatable({n = @digit}, mt), setmetatable({n = @digit}, mt) show(pcall(function() return u @compare v, u @compare u, v == p end)) end
		do local o = setmetatable({own = 1}, {__index = function(t, key) @block return key, 0 end}) show(o.own, o.other, o[1], o[s]) end
		do local o = setmetatable({own = 1}, {__newindex = function(t, key, x) @block rawset(t, key, x) end}) o.own, o[1] = 2, @any o.new = @any o.new = 3 show(o) end
		do local store = {} local o = setmetatable({}, {__newindex = store, __index = setmetatable(store, {__index = p})}) o[@text] = @any show(o, store, o.n) end
		do local o = setmetatable({}, {__call = function(self, ...) return @any, ... end, __unm = type, __tostring = function() return s end}) show(-o, tostring(o), pcall(o, 1), o(@values)) end
		do local o = setmetatable({1}, {__metatable = @text}) show(#o, getmetatable(o), pcall(function() setmetatable(o, nil) end)) end`,
	"operator": "+\n-\n*\n/\n%\n^\n..",
	"comparisons": `
		__lt = function(u, v) return note(u.n < v.n) end
		__lt = function(u, v) return u.n < v.n and 0 end, __le = function(u, v) return note(u.n, v.n) end
		__eq = function(u, v) return note(u.n == v.n or nil) end`,
}

var coroutines = grammar{
	"statement": `
		do local co = coroutine.create(function(x, y) @block show(coroutine.yield(@values)) @block return @values end) for turn = 1, 3 do show(coroutine.resume(co, @values)) show(coroutine.status(co)) end end
		for a, x in coroutine.wrap(function() for b = 1, 2 do coroutine.yield(b, @any) @statement end end) do @block end
		do local co = coroutine.create(function() @block @failure end) show(coroutine.resume(co)) show(coroutine.status(co)) end
		do local outer outer = coroutine.create(function() show(coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)()) return coroutine.running() == outer end) show(coroutine.resume(outer)) end
		do local f = coroutine.wrap(function(...) local c = 0 coroutine.yield(function() c = c + 1 return c end, ...) return c end) local bump = note(f(@values)) bump() show(f()) end`,
}

var jumps = grammar{
	"statement": `
		for a = 1, 3 do later[#later + 1] = function() b = b + a return b end if @condition then goto continue end @block ::continue:: end
		do local turns = 0 ::again:: local c = turns later[#later + 1] = function() c = c + 1 return c end turns = turns + 1 @block if turns < 3 then goto again end end
		do for a = 1, 2 do for _, b in ipairs{1, 2} do @block if @condition then goto out end end end show("no jump") ::out:: end
		do goto second ::first:: do @block end goto last ::second:: do @block end goto first ::last:: end
		do local turns = 0 repeat turns = turns + 1 if @condition then goto continue end do @block end ::continue:: until turns == 2 end
		show((function() if @condition then goto done end do @block end ::done:: return @values end)())`,
}

var bits = grammar{
	"statementLeaf": "show(@word, @word)\nshow(bit.tohex(@word), bit.tohex(@word, @digit - 1), bit.tohex(@word, 1 - @digit))\na = @word % 100",
	"wordLeaf":      "int(@number)\n0xFFFFFFFF\n0x80000000\n-1\n2 ^ 40 + @digit\n0x12345678\n'12'\n31\n32\n33",
	"word": `
		bit.@bitUnary(@word)
		bit.@bitFolding(@word)
		bit.@bitFolding(@word, @word)
		bit.@bitFolding(@word, @word, @word)
		bit.@bitShift(@word, @word)`,
	"bitUnary":   "tobit\nbnot\nbswap",
	"bitFolding": "band\nbor\nbxor",
	"bitShift":   "lshift\nrshift\narshift\nrol\nror",
}
