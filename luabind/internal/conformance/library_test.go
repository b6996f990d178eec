package conformance

var library = grammar{
	"statement": `
		show(pcall(function() return string.find(@subject, @pattern) end))
		show(pcall(function() return string.find(@subject, @pattern, @position, @condition) end))
		show(pcall(function() return string.match(@subject, @pattern, @position) end))
		show(pcall(function() return string.gsub(@subject, @pattern, @replacement) end))
		show(pcall(function() return string.gsub(@subject, @pattern, @replacement, @count) end))
		show(pcall(function() for u, v in string.gmatch(@subject, @pattern) do show(u, v) end end))
		show(string.sub(@subject, @position, @position), string.sub(@subject, @position), string.byte(@subject, @position, @position))
		show(string.byte(@subject, @position))
		show(string.rep(@subject, @position), string.reverse(@subject), string.lower(@subject), string.upper(@subject), string.len(@subject), string.char(@digit@digit, 200))
		show(string.format("%@flags@width@precision@wholeVerb|%%", @whole), string.format("%@flags@width@precision@wholeVerb", @whole))
		show(string.format("%@flags@width@precision@realVerb", @real), string.format("%@flags@width@precision@realVerb", @real))
		show(string.format("%@width@precision" .. "s|%-8s|%q|%3c", @subject, @printed, @subject, 6@digit))
		show(tostring(@printed), @printed .. "", tonumber(@numberText), tonumber(@numberText))
		show(pcall(function() return @numberText + 1 end))
		show(tonumber("@digit@digit", 1@count), tonumber(" fF ", 16), tonumber("z@digit", 36), tonumber("@digit", 8), tonumber("", 2), tonumber("-1@digit", 16), tonumber(@any))
		show(math.@exactUnary(@real), math.@exactBinary(@real, @real), math.max(@real, @real, @real), math.modf(@real))
		show(math.ldexp(@real, @position), math.frexp(@real))
		show(string.format("%.9g %.9g %.9g", math.@roundedUnary("0@digit0" / 100), math.@roundedUnary("01@count" % 1 + 0.5), math.atan2("01@digit", @digit)))
		table.insert(m, @number) table.insert(m, @count % (#m + 1) + 1, @number) show(m, #m)
		show(table.remove(m)) show(table.remove(m, @position)) show(m, table.getn(m), table.maxn(m))
		show(pcall(function() return table.concat({1, "b", 2.5, @anyLeaf}, @text, @count, @digit - 3) end))
		show(table.concat(range(@digit), @text), unpack(l, @position, @position))
		show(pcall(function() return select(@position, @values) end))
		do local t = {} for i = 1, @digit@count do t[i] = i * @digit@digit % 101 end table.sort(t@order) show(table.concat(t, " ")) end
		do local t = {@subject .. "", @text, @text, @text} table.sort(t@order) show(t) end
		show(table.foreachi(l, function(i, v) if i == @digit then return v end end), table.foreach({key = 1}, pass))
		show(rawequal(@any, @any), rawget(p, "n"), rawset(q, @text, @any), next({}), next({@digit}))
		show(os.date("!%@conversion, %@conversion", @digit@digit@digit * 1234567), os.date("!*t", @digit@digit * 7654321), os.difftime(@digit), os.difftime(@digit, @digit))
		show(os.time{year = 200@digit, month = 1, day = @digit@count, min = @position} - os.time{year = 2000, month = 1, day = 1, hour = 0}, pcall(function() return os.time{day = 1} end))
		do local proxy = newproxy(true) getmetatable(proxy).__len = function() return @digit end show(type(proxy), #newproxy(proxy), getmetatable(newproxy())) end
		show(loadstring("module('maze.part', package.seeall) size = ... return _NAME, _PACKAGE, type(print), maze.part.size, require(_NAME) == _M")(@digit))
		show(loadstring("return 1 + ...")(@number), setfenv(function() return n end, p)(), getfenv(1) == _G)`,
	"conversion": "a\nA\nb\nB\nc\nd\nD\ne\nF\nH\nI\nj\nm\nM\np\nR\nS\nT\nw\nx\nX\ny\nY\nz\n%",
	"order":      ", nil\n, function(u, v) return u > v end\n--[[ascending]]",
	"position":   "-20\n-3\n-2\n-1\n0\n1\n1\n2\n3\n5\n20\n'2'",
	"subject": `
		"@piece@piece@piece@piece"
		"@piece@piece@piece@piece@piece@piece@piece@piece"
		@text
		12@digit.5`,
	"piece":   "a\na\nb\nab\naa\nB\n1\n42\n\\032\n(a)\n(\n)\n.\n-\n]\n^\n%\n_\n\\n\n\\200",
	"pattern": `"@items"` + "\n" + `"@items"` + "\n" + `"@item"` + "\n" + `"^@items"` + "\n" + `"@items$"` + "\n" + `"(@item)@item%1"` + "\n" + `""`,
	"items":   "@item\n@item@item\n@item@item@item\n(@item)@item\n(@item(@item))\n()@item()\n@item@malformed",
	"item":    "@class\n@class\n@class*\n@class+\n@class-\n@class?\n%b()\n%f[%w]",
	"class": "a\nb\n.\n.\n%a\n%d\n%s\n%w\n%l\n%u\n%p\n%x\n%c\n%A\n%D\n%S\n%W\n%Z\n%.\n%%\n%(\n" +
		"[ab]\n[^a]\n[a-c1-3]\n[%d%s]\n[^%w_]\n[]]\n[^]]\n[a-]\n[%]%-]",
	"malformed": "(\n)\n[a\n%2\n%f\n%b",
	"replacement": `
		"x"
		""
		"<%0>"
		"%1%1"
		"%2%%"
		7
		{a = "A", b = false, ab = 1, aa = {}}
		function(u, v) return v end
		function(...) return select("#", ...) .. (...) end`,
	"nothing":   `" .. "`,
	"flags":     "@nothing\n@nothing\n-\n+\n0\n#\n\\032\n+0\n-0\n#0\n-+",
	"width":     "@nothing\n@digit\n12",
	"precision": "@nothing\n@nothing\n.@count\n.10\n.",
	"wholeVerb": "d\ni\nu\no\nx\nX",
	"realVerb":  "e\nE\nf\ng\nG",
	"whole":     "0\n@digit\n-@digit@digit\n255\n2 ^ 40\n3.7\n'12'",
	"real":      "@numeral\n(-2.5)\n(1 / 3)\n1e15\n1e14\n123456789012345\n1e100\n1e-5\n0.0001\n100000\n1e6\n99999.95\n(2 ^ 53)\n(-1e-300)\nmath.huge\n(-math.huge)",
	// lua5.1 rounds a whole number of 15 or 16 digits, which we print in full.
	"printed": "@numeral\n(-2.5)\n(1 / 3)\n99999999999999\n123456789012345.5\n1e16\n1e100\n1e-5\n0.0001\n100000\n" +
		"1e6\n99999.95\n(2 ^ 53 + 2)\n(-1e-300)\nmath.huge\n(-math.huge)",
	"numberText":   `"@sign@spelling"` + "\n" + `" @sign@spelling\r\n"`,
	"sign":         "\\032\n\\032\n-\n+\n--\n-\\032",
	"spelling":     "010\n1e3\n1E+2\n1e\n.5\n5.\n.\n0x10\n0XaB\n0x\n0xg\n1_0\n1\\0322\n0b1\n1e999\n12a\n1f",
	"exactUnary":   "abs\nceil\nfloor\nsqrt",
	"exactBinary":  "min\nmax\nfmod",
	"roundedUnary": "sin\ncos\ntan\nasin\nacos\natan\nsinh\ncosh\ntanh\nexp\nlog\nlog10\ndeg\nrad",
}
