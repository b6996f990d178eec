package stdlib

import (
	"fmt"
	"io"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openOS() {
	opened := time.Now()
	functions := Functions{
		"clock":     Outside(func(*vm.Frame) vm.Value { return vm.Number(time.Since(opened).Seconds()) }),
		"date":      Outside(date),
		"difftime":  func(f *vm.Frame) vm.Value { return vm.Int(f.IntArg(1) - f.OptionalInt(2, 0)) },
		"time":      Outside(timestamp),
		"setlocale": setLocale,
		"exit": func(f *vm.Frame) vm.Value {
			f.Halt(fmt.Errorf("the script called os.exit(%s)", f.Arg(1).Box()))
			return vm.Nil
		},
	}
	if l.Trusted {
		functions.borrow(l.gopher(lua.OpenOs), "execute", "getenv", "remove", "rename", "tmpname")
	}
	l.module("os", functions)
}

func setLocale(f *vm.Frame) vm.Value {
	if locale := f.OptionalText(1, "C"); locale == "C" || locale == "" {
		return vm.Text("C")
	}
	return vm.Nil
}

// openIO sends the standard streams where the host says. Real files are gopher-lua's.
func (l *library) openIO() {
	rt := l.rt
	stdout := l.stream(l.Stdout)
	output := stdout
	onOutput := func(method string) func(*vm.Frame) vm.Value {
		return func(f *vm.Frame) vm.Value {
			return f.Call(f.Index(output, vm.Text(method)), append([]vm.Value{output}, f.Args...))
		}
	}
	functions := Functions{"write": onOutput("write"), "flush": onOutput("flush")}
	stdin := vm.Nil
	if l.Trusted {
		gopher := l.gopher(lua.OpenIo)
		stdin = vm.Unbox(gopher.RawGetString("stdin"))
		l.mendFileWrite(rt.MetatableOf(stdin))
		functions.borrow(gopher, "input", "lines", "open", "popen", "read", "tmpfile", "type")
		functions["close"] = func(f *vm.Frame) vm.Value {
			if f.Arg(1).IsNil() {
				return onOutput("close")(f)
			}
			return f.Call(f.Index(f.Arg(1), vm.Text("close")), f.Args)
		}
		functions["output"] = func(f *vm.Frame) vm.Value {
			if name, ok := f.Arg(1).Text(); ok {
				if output = f.CallOne(vm.Unbox(gopher.RawGetString("open")), f.Arg(1), vm.Text("w")); output.IsNil() {
					output = stdout
					f.BadArg(1, "cannot open "+name)
				}
			} else if !f.Arg(1).IsNil() {
				output = f.Arg(1)
				f.Keep(output)
			}
			return output
		}
	}
	module := l.module("io", functions)
	rt.SetField(module, "stdin", stdin)
	rt.SetField(module, "stdout", stdout)
	rt.SetField(module, "stderr", l.stream(l.Stderr))
}

func (l *library) stream(w io.Writer) vm.Value {
	stream := vm.NewLastingTable(0)
	succeed := func(*vm.Frame) vm.Value { return vm.True }
	Register(l.rt, stream, Functions{"flush": succeed, "close": succeed, "setvbuf": succeed, "write": func(f *vm.Frame) vm.Value {
		for n := 2; n <= len(f.Args); n++ {
			write(f, w, f.TextArg(n))
		}
		return f.Arg(1)
	}})
	return stream.Value()
}

// mendFileWrite has numbers written as Lua spells them, not as Go does.
func (l *library) mendFileWrite(methods *vm.Table) {
	original := l.rt.Field(methods, "write")
	Register(l.rt, methods, Functions{"write": func(f *vm.Frame) vm.Value {
		args := []vm.Value{f.Arg(1)}
		for n := 2; n <= len(f.Args); n++ {
			args = append(args, vm.Text(f.TextArg(n)))
		}
		return f.Call(original, args)
	}})
}
