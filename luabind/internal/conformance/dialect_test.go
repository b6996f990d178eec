package conformance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
)

func TestWholeNumbers(t *testing.T) {
	t.Parallel()
	expectOutputs(t, []example{
		{"in full", `print(1e14 + 1, -2^53, 2^53)`, "100000000000001 -9007199254740992 9007199254740992"},
		{"every conversion", `local n = 1e14 + 1 io.write(n, " ") print(n .. "", table.concat{n}, ("%s"):format(n))`,
			"100000000000001 100000000000001 100000000000001 100000000000001"},
		{"others as in 5.1", `print(2^53 + 2, 1e14 + 0.5, 1e100)`, "9.007199254741e+15 1e+14 1e+100"},
		{"bounds", `print(math.maxinteger, math.mininteger, math.maxinteger + 1 > math.maxinteger)`,
			"9007199254740991 -9007199254740992 true"},
		{"bounds as arguments", `print(("abc"):sub(math.mininteger, math.maxinteger), ("%d"):format(math.maxinteger))`,
			"abc 9007199254740991"},
		{"type", `for _, x in ipairs{1, 1.5, "1", 1/0, 0/0, 2^53, math.mininteger} do print(math.type(x)) end`,
			"integer\nfloat\nnil\nfloat\nfloat\nfloat\ninteger"},
		{"tointeger", `for _, x in ipairs{3, 3.5, "8", "x", {}, 1/0, 2^53, -1/math.huge} do print(math.tointeger(x)) end`,
			"3\nnil\n8\nnil\nnil\nnil\nnil\n0"},
		{"no argument", `print((pcall(math.type)), (pcall(math.tointeger)))`, "false false"},
	})
}

func TestPrintableClass(t *testing.T) {
	t.Parallel()
	newWorld(t).expect(`
		local all = ""
		for byte = 0, 255 do all = all .. string.char(byte) end
		for _, class in ipairs{"%g", "[%g]", "%G", "[^%g]"} do print((select(2, all:gsub(class, "")))) end
		print(all:find("%g+"))`, "94\n94\n162\n162\n34 127")
}

func worldOnDisk(t *testing.T) *world {
	return newWorldWith(t, stdlib.Config{Trusted: true, PackagePath: "?.lua", ReadText: func(name string) (string, error) {
		data, err := os.ReadFile(name)
		return string(data), err
	}})
}

func TestLuaPath(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "mine.lua")
	if err := os.WriteFile(file, []byte("return 7"), 0o600); err != nil {
		t.Fatal(err)
	}
	const seesSystem = `package.path:find("/usr/share/lua/5.1/?.lua", 1, true) ~= nil`
	templates := filepath.Join(folder, "?.lua")
	t.Setenv("LUA_PATH", templates)
	worldOnDisk(t).expect(`print(require "mine", `+seesSystem+`)`, "7 false")
	t.Setenv("LUA_PATH", templates+";;")
	worldOnDisk(t).expect(`print(require "mine", `+seesSystem+`)`, "7 true")
	newWorldWith(t, stdlib.Config{PackagePath: "?.lua"}).expect(`print(package.path)`, "?.lua")
}

func TestInstalledLibraries(t *testing.T) {
	t.Setenv("LUA_PATH", "") // So that it is restored.
	if err := os.Unsetenv("LUA_PATH"); err != nil {
		t.Fatal(err)
	}
	for _, e := range []example{
		{"pl", `local List = require "pl.List"
			print(List{3, 1, 2}:append(0):sort():map("_ * 2"), require("pl.pretty").write({a = 1}, ""))
			print(require("pl.stringx").split("a b"), require("pl.tablex").deepcompare({{1}}, {{1}}))`,
			"{0,2,4,6} {a=1}\n{a,b} true"},
		{"luassert", `local assert = require "luassert"
			assert.are.same({1, {2}}, {1, {2}})
			assert.has_error(function() error("no") end, "no")
			local spied = require("luassert.spy").new(function() end)
			spied(1)
			assert.spy(spied).was.called_with(1)
			local ok, message = pcall(assert.are.same, {1, print}, {2})
			print(ok, tostring(message):match("Expected objects to be the same"))`,
			"false Expected objects to be the same"},
	} {
		t.Run(e.name, func(t *testing.T) {
			if _, err := os.Stat("/usr/share/lua/5.1/" + e.name); err != nil {
				t.Skip("not installed:", err)
			}
			worldOnDisk(t).expect(e.source, e.want)
		})
	}
}
