// Package stdlib is Lua's standard library.
package stdlib

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Config is all that the library can reach outside its runtime.
type Config struct {
	Stdout, Stderr io.Writer
	// ReadText serves require, dofile and loadfile. If it is nil, they find no file.
	ReadText    func(name string) (string, error)
	PackagePath string
	// Display, if set, may give print something to show in place of a value.
	Display func(vm.Value) vm.Value
	// NoteRead, if set, hears of each file that io is asked to read.
	NoteRead func(name string)
	// Trusted adds files, processes and the environment.
	Trusted bool
}

// Functions are builtins by name.
type Functions map[string]func(*vm.Frame) vm.Value

// Register stores functions in a table, in an order that is the same on every run.
func Register(rt *vm.Runtime, table *vm.Table, functions Functions) {
	builtins := make([]vm.Builtin, 0, len(functions))
	for name, run := range functions {
		builtins = append(builtins, vm.Builtin{Name: name, Run: run})
	}
	slices.SortFunc(builtins, func(a, b vm.Builtin) int { return strings.Compare(a.Name, b.Name) })
	rt.Define(table, builtins)
}

// SetQuick gives a function of a table a way to answer calls with so many arguments.
func SetQuick(table *vm.Table, name string, quick vm.Quick, counts ...int) {
	for _, count := range counts {
		table.Field(name).Function().Builtin().Quick[count] = quick
	}
}

// Undigested marks a function that gives the same answers in a clone of the runtime, but from more than a
// fingerprint holds.
func Undigested(run func(*vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		f.OutsideReads++
		return run(f)
	}
}

// Outside marks a function whose result depends on more than Lua's values.
func Outside(run func(*vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		f.NoteEffect(vm.ReadsOutside, f.Name())
		result := run(f)
		f.NoteUse(result) // Such as a module, which a pattern database then depends on.
		return result
	}
}

type library struct {
	Config
	rt     *vm.Runtime
	loaded *vm.Table
}

// Open fills a runtime's globals.
func Open(rt *vm.Runtime, config Config) {
	l := &library{config, rt, rt.NewLibrary(16)}
	rt.SetField(l.loaded, "_G", rt.Globals.Value())
	rt.WatchModules(l.loaded)
	l.openBase()
	l.openLoading()
	for _, name := range []string{"string", "table", "math", "bit", "coroutine"} {
		l.install(name, rt.Instantiate(statelessModules().Field(name).Table()))
	}
	l.openStringMethods()
	l.openRandom()
	l.openOS()
	l.openIO()
	l.openDebug()
}

// statelessModules are made once, and copied into each runtime.
var statelessModules = sync.OnceValue(func() *vm.Table {
	rt := vm.New()
	l := &library{rt: rt, loaded: rt.NewLibrary(0)}
	l.openString()
	l.openTable()
	l.openMath()
	l.openBit()
	l.openCoroutine()
	return l.loaded
})

func (l *library) module(name string, functions Functions) *vm.Table {
	table := l.rt.NewLibrary(len(functions))
	Register(l.rt, table, functions)
	l.install(name, table)
	return table
}

func (l *library) install(name string, module *vm.Table) {
	l.rt.SetField(l.rt.Globals, name, module.Value())
	l.rt.SetField(l.loaded, name, module.Value())
}
