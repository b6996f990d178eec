// Package conformance holds the executor and its library to real Lua: by random
// programs run on both, by Lua's own test suite, and by tables of known answers.
package conformance

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/host"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// world is a runtime with the library open and its output captured.
type world struct {
	*vm.Runtime
	bridge *host.Bridge
	t      *testing.T
	output strings.Builder
}

func newWorld(t *testing.T) *world { return newWorldWith(t, stdlib.Config{}) }

func newWorldWith(t *testing.T, config stdlib.Config) *world {
	t.Helper()
	rt := vm.New()
	t.Cleanup(rt.Close)
	w := &world{Runtime: rt, bridge: host.New(rt), t: t}
	config.Stdout, config.Stderr = &w.output, &w.output
	stdlib.Open(rt, config)
	rt.EndOpening()
	return w
}

func (w *world) define(name string, run func(*vm.Frame) vm.Value) {
	w.SetField(w.Globals, name, w.Func(name, run))
}

// run returns what the source prints, with spaces for tabs and no last newline.
func (w *world) run(source string) (string, error) {
	w.output.Reset()
	chunk, err := syntax.Parse("test.lua", source)
	if err != nil {
		return "", err
	}
	if failure := w.Protect(func() { w.Call(w.Load(chunk)) }); failure != nil {
		err = failure
	}
	return plain(w.output.String()), err
}

func plain(output string) string {
	return strings.ReplaceAll(strings.TrimSuffix(output, "\n"), "\t", " ")
}

func (w *world) mustRun(source string) string {
	w.t.Helper()
	output, err := w.run(source)
	if err != nil {
		w.t.Fatalf("%.300s\nfailed: %v", source, err)
	}
	return output
}

func (w *world) expect(source, want string) {
	w.t.Helper()
	if got := w.mustRun(source); got != want {
		w.t.Errorf("%.300s\n got: %s\nwant: %s", source, got, want)
	}
}

func (w *world) expectError(source, want string) {
	w.t.Helper()
	if _, err := w.run(source); err == nil || err.Error() != want {
		w.t.Errorf("%.300s\n got: %.300v\nwant: %s", source, err, want)
	}
}

// example is a source, and what it prints or the error that it ends in.
type example struct{ name, source, want string }

func expectOutputs(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { newWorld(t).expect(e.source, e.want) })
	}
}

func expectErrors(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { newWorld(t).expectError(e.source, e.want) })
	}
}
