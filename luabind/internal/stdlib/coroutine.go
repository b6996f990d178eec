package stdlib

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

func (l *library) openCoroutine() {
	l.module("coroutine", Functions{
		"create":  func(f *vm.Frame) vm.Value { return f.NewCoroutine(f.FunctionArg(1)).Value() },
		"resume":  Outside(resume),
		"running": running,
		"status":  Outside(func(f *vm.Frame) vm.Value { return vm.Text(coroutineArg(f).Status) }),
		"wrap":    wrap,
		"yield":   func(f *vm.Frame) vm.Value { return f.Yield(f.Args) },
	})
}

func coroutineArg(f *vm.Frame) *vm.Coroutine {
	c := f.Arg(1).Coroutine()
	if c == nil {
		f.BadArg(1, "coroutine expected")
	}
	return c
}

func resume(f *vm.Frame) vm.Value {
	result, err := f.Resume(coroutineArg(f), f.Args[1:])
	if err != nil {
		return f.Return(vm.False, err.Value)
	}
	return f.Prepend(vm.True, result)
}

func running(f *vm.Frame) vm.Value {
	if c := f.Running(); c != nil {
		return c.Value()
	}
	return vm.Nil
}

func wrap(f *vm.Frame) vm.Value {
	c := f.NewCoroutine(f.FunctionArg(1))
	return f.Func("wrap", Outside(func(f *vm.Frame) vm.Value {
		result, err := f.Resume(c, f.Args)
		if err == nil {
			return result
		}
		if text, ok := err.Value.AsText(); ok {
			err.Value = vm.Text(f.Level(1).Position().Prefix() + text)
		}
		panic(err)
	}))
}
