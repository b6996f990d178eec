// Package stdlib is Lua's standard library.
package stdlib

import (
	"io"
	"maps"
	"slices"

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
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		rt.SetField(table, name, rt.Func(name, functions[name]))
	}
}

// Hasten gives a function of a table a way to answer calls with so many arguments.
func Hasten(table *vm.Table, name string, quick vm.Quick, counts ...int) {
	for _, count := range counts {
		table.Field(name).Function().Builtin().Quick[count] = quick
	}
}

// Outside marks a function whose result depends on more than its arguments.
func Outside(run func(*vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		f.NoteEffect(vm.ReadsOutside, f.Name())
		return run(f)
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
	l.openBase()
	l.openLoading()
	l.openString()
	l.openTable()
	l.openMath()
	l.openBit()
	l.openCoroutine()
	l.openOS()
	l.openIO()
	l.openDebug()
}

func (l *library) module(name string, functions Functions) *vm.Table {
	table := l.rt.NewLibrary(len(functions))
	Register(l.rt, table, functions)
	l.rt.SetField(l.rt.Globals, name, table.Value())
	l.rt.SetField(l.loaded, name, table.Value())
	return table
}
