package stdlib

import (
	"cmp"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openDebug() {
	functions := Functions{"traceback": traceback}
	if l.Trusted {
		functions["getinfo"] = Outside(getInfo)
		functions["getfenv"] = Outside(func(f *vm.Frame) vm.Value { return f.Env(f.Arg(1)) })
		functions["setfenv"] = setEnv
		functions["getmetatable"] = func(f *vm.Frame) vm.Value { return f.MetatableOf(f.AnyArg(1)).OrNil() }
		functions["setmetatable"] = func(f *vm.Frame) vm.Value {
			f.SetMetatableOf(f.Arg(1), metatableArg(f))
			return vm.True
		}
	}
	l.module("debug", functions)
}

// threadArg takes away a first argument that is a coroutine. It returns the frame from which levels count.
func threadArg(f *vm.Frame) (top *vm.Frame, thread *vm.Coroutine) {
	thread = f.Arg(1).Coroutine()
	if thread == nil {
		return f, nil
	}
	f.Args = f.Args[1:]
	return f.FrameOf(thread), thread
}

func traceback(f *vm.Frame) vm.Value {
	top, thread := threadArg(f)
	level := 0
	if top == f {
		level = 1 // Not traceback itself.
	}
	calls := top.Level(f.OptionalInt(2, level)).Traceback()
	if thread != nil {
		calls = cmp.Or(calls, thread.LastTraceback(), "stack traceback:")
	}
	if f.Arg(1).IsNil() {
		return vm.Text(calls)
	}
	if message, ok := f.Arg(1).AsText(); ok {
		return vm.Text(message + "\n" + calls)
	}
	return f.Arg(1)
}

func getInfo(f *vm.Frame) vm.Value {
	top, _ := threadArg(f)
	info, function, line := f.NewTable(0), f.Arg(1), -1
	if function.Type() != vm.TypeFunction {
		frame := top.Level(f.IntArg(1))
		if frame == nil {
			return vm.Nil
		}
		if function = frame.Function(); frame.Position().Chunk != nil {
			line = frame.Position().Line
		}
		if frame.Name() != "" {
			f.SetField(info, "name", vm.Text(frame.Name()))
		}
	}
	source, what, defined := "[C]", "C", -1
	if at := function.Definition(); at.Chunk != nil {
		source, what, defined = at.Chunk.Name, "Lua", at.Line
	}
	if defined == 0 {
		what = "main"
	}
	f.SetField(info, "func", function)
	f.SetField(info, "currentline", vm.Int(line))
	f.SetField(info, "linedefined", vm.Int(defined))
	f.SetField(info, "source", vm.Text("@"+source))
	f.SetField(info, "short_src", vm.Text(source))
	f.SetField(info, "what", vm.Text(what))
	return info.Value()
}
