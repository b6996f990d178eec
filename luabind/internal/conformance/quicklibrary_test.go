package conformance

import "testing"

// quickLibrary calls the library on both sides of each limit at which it changes its method.
var quickLibrary = topic{
	setup: `local kept, seen = {}, {}
		local function all(s, p) local t = {} for u, v in s:gmatch(p) do t[#t + 1] = {u, v} end return t end
		local function shuffled(n, by) local t = {} for j = 1, n do t[j] = j * by % 23 end return t end`,
	report: `show(kept, seen)`,
	rules: grammar{
		"statement": `
			local s = @board show(s:find(@simple)) show(s:find(@simple, @from)) show(s:find(@simple, @from, true))
			local s = @board show(s:match(@simple)) show(s:match(@simple, @from))
			local s = @board show(s:gsub(@simple, @with)) show(s:gsub(@simple, @with, @small))
			show(all(@board, @simple), all(@board, "."))
			show(pcall(function() return (@board):match(@broken) end))
			show(pcall(function() return (@board):gsub(@broken, "x") end))
			local s = @board show(s:sub(@from, @from), s:sub(@from), s:sub(i, i), s:len(), s:rep(@from))
			show(string.char(i + 64), pcall(function() return string.char(256) end) == false)
			show(("%s%+d|%5s|%-3d|%.2f|%8.3f|%X"):format(@board, i - 3, @word, -i, i / 7, -i / 3, i * 171))
			show(table.concat({@word, i, 10, 99, 100, -i, i / 4, @board}, @word), table.concat({}))
			show(table.concat(range(@size)), table.concat(range(@size), @word))
			show(pcall(function() return table.concat({@word, {}}) end))
			local t = range(@small) show(table.remove(t)) show(table.remove(t, @small)) show(t, #t)
			local t = shuffled(@size, @small) table.sort(t) show(table.concat(t, " "))
			local t = shuffled(@size, @small) table.sort(t, function(a, b) return a > b end) show(table.concat(t, " "))
			local t = copy({a = 1, b = i, c = @word}) t[@word], t.d = i, nil t.a = nil show(copy(t), t)
			local t = {} for j = 1, @size do t[j % 40 .. @word] = j end show(t, t["7a"], t["41"])
			show(tostring(i), tostring(-i), tostring(i * 33), tostring(i / 7), tostring(@board))
			kept[#kept + 1] = @board .. i
			local key = @board .. @word seen[key] = (seen[key] or 0) + i`,
		"board": `
			@word
			(@word .. @word .. @word)
			(@word .. i .. @word):rep(@small)
			(@word .. ("."):rep(@size) .. @word)`,
		"word": "('')\n('a')\n('.')\n('XX')\n('ab.')\n('a^b$')\n('(a)+')\n('A1 b22')\n('..aa.XX.B*')",
		"size": "0\n1\n7\n8\n9\n17\n63\n64\n65\n126\n127\n128\n129\n300\n513",
		"from": "1\n1\n2\n3\n8\n0\n-1\n-4\n40\n'2'",
		"with": "'.'\n'x'\n''\n'%%'\n'<%0>'\n'yz'\n5\n{a = 'A', X = 1}\nstring.upper",
		"simple": `
			"@class"
			"@class"
			"@class+"
			"@class@class"
			"(@class+)(@class?)"
			"@class*"
			"@class-@class"
			"^@class"
			"@class$"
			"()@class"
			"XX(.*)"
			"^"
			"$"
			""`,
		"class":  "a\nX\n.\n%.\n%a\n%A\n%u\n%d\n%S\n%p\n%^\n%$\n%(\n]\n*\n[ab]\n[^.]\n[^%a.]\n[A-Z1]",
		"broken": "'a['\n'['\n'a%'\n'%'\n'a)'\n')'\n'(a'\n'Q['\n'%1'\n'a%1'",
	},
}

func TestQuickLibrary(t *testing.T) {
	t.Parallel()
	programs := make([]string, 100)
	if isThorough {
		programs = make([]string, 1000)
	}
	generator := newGenerator(stepwise(quickLibrary))
	for i := range programs {
		programs[i] = generator.program(*firstSeed + uint64(i))
	}
	compareBatch(t, "lua5.1", programs, *firstSeed)
}

func TestScansOfLongSubjects(t *testing.T) {
	t.Parallel()
	const program = `
		for _, n in ipairs {65535, 65536, 65537, 140000} do
			local s = ("a"):rep(n) .. "B1"
			show(s:find("%u")) show(s:find("a+")) show(s:find("[^a]%d")) show(s:find("%s")) show(#s:match("(%l*)B"))
			show(s:find("[" .. ("a"):rep(70) .. "]+"))
		end`
	compareBatch(t, "lua5.1", []string{program}, 0)
}

func TestSortIsStableAtEverySize(t *testing.T) {
	t.Parallel()
	newWorld(t).expect(`
		local misplaced = 0
		for n = 0, 70 do
			local t = {}
			for i = 1, n do t[i] = {key = i * 7 % 5, at = i} end
			table.sort(t, function(a, b) return a.key < b.key end)
			for i = 2, n do
				if t[i - 1].key * 100 + t[i - 1].at >= t[i].key * 100 + t[i].at then misplaced = misplaced + 1 end
			end
		end
		print(misplaced)`, "0")
}
