package conformance

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// The lists are whole, so that nothing joins the sandbox unseen.
func TestSandboxHoldsOnlyThese(t *testing.T) {
	t.Parallel()
	for table, want := range map[string]string{
		"_G": "_G _VERSION assert bit collectgarbage coroutine debug dofile error gcinfo getfenv getmetatable io ipairs load loadfile " +
			"loadstring math module newproxy next os package pairs pcall print rawequal rawget rawlen rawset require select setfenv " +
			"setmetatable string table tonumber tostring type unpack xpcall",
		"os":                "clock date difftime exit setlocale time",
		`require("os")`:     "clock date difftime exit setlocale time",
		"getfenv(0).io":     "flush stderr stdout write",
		"io.stdout.__index": "__index __tostring close flush lines read seek setvbuf write",
		"debug":             "traceback",
		"package":           "loaded path preload seeall",
		"package.loaded":    "_G bit coroutine debug io math os package string table",
		"package.preload":   "",
	} {
		newWorld(t).expect(`local names = {} for name in pairs(`+table+`) do names[#names + 1] = name end `+
			`table.sort(names) print(table.concat(names, " "))`, want)
	}
}

func TestSandboxReadsNoFileOfItsOwnAccord(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "private.lua")
	if err := os.WriteFile(file, []byte("return 1"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := newWorld(t)
	w.SetField(w.Globals, "file", vm.Text(file))
	w.expect(`print(loadfile(file))`, "nil open "+file+": file does not exist")
	w.expect(`print(io.stdout:read(), io.stderr:seek(), (io.stdout:close()))`, "nil nil nil")
	w.expectError(`dofile(file)`, "test.lua:1: open "+file+": file does not exist")
	w.expectError(`package.path = file require("private")`, "test.lua:1: module 'private' not found:\n\tno file '"+filepath.ToSlash(file)+
		"'\n\tthe sandbox shows only the files that it is given")
}

func TestFilesComeFromTheHost(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"lib/grid.lua": {Data: []byte("#!lua\nprint('loading', ...) return {size = 3}")},
		"loop.lua":     {Data: []byte("require 'loop'")},
		"broken.lua":   {Data: []byte("\nx += 1")},
	}
	w := newWorldWith(t, stdlib.Config{PackagePath: "?.lua", ReadText: func(name string) (string, error) {
		data, err := fs.ReadFile(files, name)
		return string(data), err
	}})
	w.expect(`print(require("lib.grid").size, require("lib.grid") == package.loaded["lib.grid"])`, "loading lib.grid\n3 true")
	w.expectError(`require "loop"`, "loop.lua:1: module 'loop' requires itself")
	w.expectError(`require "broken"`, "test.lua:1: broken.lua:2: Lua 5.1 has no '+=': write x = x + y")
}

func TestTrustedScriptHasFilesAndEnvironment(t *testing.T) {
	t.Setenv("CONFORMANCE_FILE", filepath.Join(t.TempDir(), "out.txt"))
	newWorldWith(t, stdlib.Config{Trusted: true}).expect(`
		local name = os.getenv("CONFORMANCE_FILE")
		local file = assert(io.open(name, "w")) file:write(1 / 3, "\n") file:close()
		for line in io.lines(name) do print(line) end`, "0.33333333333333")
}
