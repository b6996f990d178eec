package conformance

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/search"
)

// holding makes a file of some text, in a folder of the test's own.
const holding = `function holding(text, mode)
  local f = assert(io.open("data.txt", "wb")) f:write(text) f:close()
  return assert(io.open("data.txt", mode))
end `

func trustedWorld(t *testing.T) *world {
	t.Chdir(t.TempDir())
	return newWorldWith(t, stdlib.Config{Trusted: true})
}

func TestFilesAgreeWithLua(t *testing.T) {
	for name, source := range map[string]string{
		"long lines": `holding(("x"):rep(10000) .. "\n\nlast") for line in io.lines("data.txt") do print(#line) end`,
		"numbers":    `local f = holding("3\n4 -5.5e1\n\n 0x10,.5 x") print(f:read("*n", "*n", "*number", "*n")) print(f:read(1, "*n", "*n", "*l"))`,
		"formats":    `local f = holding("a\nb\ncd") print(f:read("*line", "*l", 0, 1, "*all")) print(f:read("*a"), f:read(0), f:read(1), f:read())`,
		"counts":     `print(holding("abc"):read(2 ^ 40), holding("abc"):read(-1), #holding(("x"):rep(200000)):read(150000))`,
		"binary":     `print(#holding("a\r\nb", "rb"):read())`,
		"seeking":    `local f = holding("abcdef", "r+") print(f:read(2), f:seek()) f:write(1 / 4) print(f:seek("cur", -1), f:seek("set"), f:read("*a"), f:seek("end"))`,
		"appending":  `local f = holding("ab", "a+") f:write("c") f:seek("set") print(f:read("*a"))`,
		"defaults":   `io.output("out.txt") io.write("1\n2\n") io.close() io.output(io.stdout) io.input("out.txt") print(io.read("*n")) for l in io.lines() do print(l) end`,
		"missing":    `print(io.open("none")) print(os.remove("none")) print(os.rename("none", "x")) print((select(2, pcall(io.lines, "none")):match("%(.*")))`,
		"wrong way":  `print(holding("a"):write("b")) print(holding("a", "w"):read())`,
		"closed":     `local f = holding("a") print(io.type(f), f:close(), io.type(f), io.type(1), tostring(f), (select(2, pcall(f.read, f)):match("attempt.*")))`,
		"temporary":  `local f = io.tmpfile() f:write("kept") f:seek("set") print(f:read())`,
		"processes":  `local p = io.popen("echo a; echo b") print(p:read(), p:read("*a"), p:close(), os.execute("true"), os.execute("false") ~= 0)`,
	} {
		t.Run(name, func(t *testing.T) {
			w := trustedWorld(t)
			w.expect(holding+source, askOracle(t, "lua5.1", holding+source))
		})
	}
}

func TestTextFilesLoseNothing(t *testing.T) {
	w := trustedWorld(t)
	w.expect(holding+`for line in holding("a\r\nb\r\n"):lines() do print(#line) end`, "1\n1")
	w.expect(`local f = io.open("out.txt", "w") f:setvbuf("full") f:write("unclosed") print(io.open("out.txt"):read())`, "unclosed")
}

func TestFilesAndProcessesObeyLimits(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs a Unix shell")
	}
	for _, waiting := range []string{`os.execute("exec sleep 60")`, `io.popen("exec sleep 60"):read()`, `io.popen("exec sleep 60"):close()`} {
		w := trustedWorld(t)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		end := w.Watch(ctx)
		if _, err := w.run(waiting + " while true do end"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", waiting, err)
		}
		end()
		cancel()
	}
	w := trustedWorld(t)
	ctx, stop := search.WithMemoryLimit(t.Context(), 60<<20)
	defer stop()
	defer w.Watch(ctx)()
	if _, err := w.run(`io.open("/dev/zero"):read("*a")`); !errors.Is(err, search.ErrMemoryLimit) {
		t.Error(err)
	}
}
