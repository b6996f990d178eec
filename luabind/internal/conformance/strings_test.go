package conformance

// shortStrings makes the same bytes in many ways, on both sides of the length at which a string no longer fits in a
// value. It shows them as numbers, as lua5.1 prints nothing past a \0.
var shortStrings = topic{
	setup: `local s, r, byText = @bytes, @bytes, {}
		local function codes(text) return #text .. ":" .. table.concat({text:byte(1, -1)}, ".") end
		local function legible(t) local u = {} for key, v in pairs(t) do u[codes(key)] = v end return u end`,
	report: `show(codes(s), codes(r), legible(byText))`,
	rules: grammar{
		"statement": `
			s = (@str):sub(1, 20)
			s, r = r, (@str):sub(-20)
			state.text = @str r = state.text:sub(1, @length)
			show(codes(@str), #@str)
			local a, b = @str, @str show(a == b, a ~= b, a < b, a <= b, a > b, a >= b, rawequal(a, b))
			local a = @str local b = a .. @piece show(a == b, a < b, b < a, b:sub(1, #a) == a, a == @bytes)
			local a = @str for n = 0, #a do local b = a:sub(1, n) .. a:sub(n + 1) show(a == b, ({[a] = n})[b]) end
			local a = @str show(a:byte(@offset)) show(a:byte(@offset, @offset)) show(string.byte(a))
			local a = @str show(a:find(@piece, @length % (#a + 1), true)) show(a:find(a:sub(@offset), 1, true))
			local a = @str show(a:find("%z")) show(a:find("[\128-\255]+")) show(codes(a:match("^.?.?.?.?.?.?.?.?")))
			local a = @str byText[a] = (byText[a] or 0) + i show(byText[a .. "\0"], byText[a:sub(1, 7)], byText[s])
			byText[@str] = nil show(byText[@bytes], byText.abcdefg, byText.abcdefgh)
			local t = {abcdefg = 7, abcdefgh = 8} t[@str] = i t[@str] = nil show(legible(t), t[@str], t.abcdefg)
			local t, a = {}, "" for n = 1, 20 do t[a] = n a = a .. @piece:sub(1, 1) end show(legible(t), t[@str])
			local t = {@str, @str, @str, s, r} table.sort(t) show(codes(table.concat(t, "|")))
			local a = ("123456789"):sub(1, @length) show(tonumber(a), tonumber(a .. "0"), a ~= "" and a + 1, a == 1)`,
		"str": `
			@strLeaf
			(@str .. @str)
			(@str .. @piece .. @strLeaf)
			(@str .. i)
			(@str):sub(@offset)
			(@str):sub(@offset, @offset)
			string.sub(@str, 1, @length)
			@piece:rep(@length)
			(@str):reverse()
			(@str):upper()
			string.char(@strLeaf:byte(1, @length))
			table.concat({@str, @piece})
			(@strLeaf:gsub("a", "aa"))`,
		"strLeaf": "s\nr\n@bytes\n@bytes",
		"bytes": `
			@piece
			("abcdef")
			("abcdefg")
			("abcdefgh")
			("abcdefghi")
			("abcdef\0")
			("abcdefg\0")
			("\0abcdefg")
			("abcdef\255")
			("abcdefg\128")
			("\0\0\0\0\0\0\0")
			("\0\0\0\0\0\0\0\0")
			("\255\255\255\255\255\255\255")
			("\255\255\255\255\255\255\255\255")
			("abcdefghijklmnop")
			("abcdefgh\0jklmnop\200rst")`,
		"piece":  "('')\n('a')\n('g')\n('\\0')\n('\\127')\n('\\128')\n('\\255')\n('a\\0')\n('abc')\n('defg')",
		"length": "0\n1\n3\n4\n6\n7\n7\n8\n8\n9\n15\n16\n20",
		"offset": "@length\n@length\n(-@length)\ni\n(i + 4)",
	},
}
