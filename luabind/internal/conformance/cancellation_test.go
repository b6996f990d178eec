package conformance

import (
	"context"
	"errors"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Each source calls cancel, and then would run for ever or print.
func TestCancellationCannotBeSwallowed(t *testing.T) {
	t.Parallel()
	const spin = `local function spin() cancel() while true do end end `
	for name, source := range map[string]string{
		"while":            `cancel() while true do end`,
		"repeat":           `cancel() repeat until false`,
		"numeric for":      `cancel() for i = 1, math.huge do end`,
		"generic for":      `cancel() for _ in math.abs, 1 do end`,
		"ipairs":           `local t = {1} cancel() for i in ipairs(t) do t[i + 1], t[i] = 1, false end`,
		"goto":             `cancel() ::top:: goto top`,
		"tail calls":       `local function f() return f() end cancel() f()`,
		"pcall":            spin + `print(pcall(spin))`,
		"pcall in a tail":  spin + `return pcall(spin)`,
		"xpcall":           spin + `print(xpcall(spin, print))`,
		"message handler":  spin + `print(xpcall(error, spin))`,
		"resume":           spin + `print(coroutine.resume(coroutine.create(spin)))`,
		"wrap":             spin + `print(pcall(coroutine.wrap(function() print(pcall(spin)) end)))`,
		"load's reader":    spin + `print(load(spin))`,
		"a host's pcall":   spin + `print(hostTry(spin))`,
		"comparator":       spin + `print(pcall(table.sort, {1, 2}, spin))`,
		"slow pattern":     `local s = ("a"):rep(3000) cancel() print(pcall(s.find, s, ".-.-.-.-b"))`,
		"table.move":       `cancel() print(pcall(table.move, {}, 1, 1e15, 2))`,
		"insert far below": `cancel() print(pcall(table.insert, {}, -1e15, 1))`,
	} {
		t.Run(name, func(t *testing.T) {
			w := newHostedWorld(t)
			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			interrupted := errors.New("interrupted")
			w.define("cancel", func(f *vm.Frame) vm.Value {
				cancel(interrupted)
				return f.Return()
			})
			end := w.Watch(ctx)
			output, err := w.run(source)
			end()
			if !errors.Is(err, interrupted) || output != "" {
				t.Errorf("printed %q and ended with %v", output, err)
			}
			w.expect(`for i = 1, 2 do end print(pcall(math.abs, -1))`, "true 1")
		})
	}
}

func TestExitCannotBeSwallowed(t *testing.T) {
	t.Parallel()
	for _, source := range []string{`pcall(os.exit, 3)`, `coroutine.resume(coroutine.create(os.exit), 3)`, `pcall(hostCall, os.exit, 3)`} {
		_, err := newHostedWorld(t).run(source)
		if failure, ok := errors.AsType[*vm.Error](err); !ok || !failure.Halts {
			t.Errorf("%s ended with %v", source, err)
		}
	}
}
