// Package stdlib is Lua's standard library. It borrows gopher-lua's function
// where that one is right and off the hot path; docs/executor.md says why each
// of the others is replaced.
package stdlib

import (
	"io"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Config is all that the library can reach outside its runtime.
type Config struct {
	Stdout, Stderr io.Writer
	// ReadText serves require, dofile and loadfile. If it is nil, they find no file.
	ReadText    func(name string) (string, error)
	PackagePath string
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

// Outside marks a function whose result depends on more than its arguments.
func Outside(run func(*vm.Frame) vm.Value) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		f.OutsideReads++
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
	l := &library{config, rt, vm.NewLastingTable(0)}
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
	table := vm.NewLastingTable(0)
	Register(l.rt, table, functions)
	l.rt.SetField(l.rt.Globals, name, table.Value())
	l.rt.SetField(l.loaded, name, table.Value())
	return table
}

// gopher opens one of gopher-lua's modules, to borrow from. It sets a global
// that module must then replace.
func (l *library) gopher(open lua.LGFunction) *lua.LTable {
	state := l.rt.Host
	defer state.SetTop(state.GetTop())
	open(state)
	return state.ToTable(-1)
}

// borrowMath adds functions of gopher-lua that take so many numbers and return
// only numbers. We read the arguments, as it would take "010" for 8.
func (functions Functions) borrowMath(module *lua.LTable, count int, names ...string) Functions {
	for _, name := range names {
		function, _ := module.RawGetString(name).(*lua.LFunction)
		functions[name] = func(f *vm.Frame) vm.Value {
			args := make([]vm.Value, 0, 2)
			for n := range count {
				args = append(args, vm.Number(f.NumberArg(n+1)))
			}
			return f.CallGopher(function, "", args)
		}
	}
	return functions
}

// borrow adds any functions of gopher-lua.
func (functions Functions) borrow(module *lua.LTable, names ...string) Functions {
	for _, name := range names {
		function, _ := module.RawGetString(name).(*lua.LFunction)
		functions[name] = func(f *vm.Frame) vm.Value { return f.CallHost(function, "'"+name+"'", f.Args) }
	}
	return functions
}
