package vm

import (
	"cmp"
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// CallHost runs a function that is not ours. It may read, change or keep
// anything, so no table stays scratch and no cached field stays valid.
func (f *Frame) CallHost(host *lua.LFunction, name string, args []Value) Value {
	f.OutsideReads++
	f.escape()
	defer f.forgetCachedFields()
	defer f.conceal(len(f.exposed))
	f.expose(args)
	f.Host.SetContext(f.ctx)
	return f.CallGopher(host, name, args)
}

func (rt *Runtime) forgetCachedFields() {
	for i := range rt.versions {
		rt.versions[i]++
	}
}

// CallGopher runs a function on the gopher-lua state. The caller vouches that
// it touches no table of the script's.
func (rt *Runtime) CallGopher(function *lua.LFunction, name string, args []Value) Value {
	state := rt.Host
	base := state.GetTop()
	state.Push(function)
	for _, arg := range args {
		state.Push(arg.Box())
	}
	rt.yieldBarriers++
	err := state.PCall(len(args), lua.MultRet, nil)
	rt.yieldBarriers--
	rt.CheckContext()
	if apiError, ok := errors.AsType[*lua.ApiError](err); ok {
		rt.raiseFromHost(apiError, name)
	}
	results, several := rt.ReturnMany(state.GetTop() - base)
	for i := range results {
		if results[i] = Nil; state.Get(base+i+1) != nil {
			results[i] = Unbox(state.Get(base + i + 1))
		}
	}
	state.SetTop(base)
	return several
}

func (rt *Runtime) raiseFromHost(err *lua.ApiError, name string) {
	if ours, ok := errors.AsType[*Error](err.Cause); ok {
		panic(ours)
	}
	if data, ok := err.Object.(*lua.LUserData); ok {
		if cause, ok := data.Value.(error); ok {
			rt.FailWith(cause)
		}
	}
	message, isText := err.Object.(lua.LString)
	if !isText {
		rt.Raise(Unbox(err.Object))
	}
	// gopher-lua knows neither the calling line nor the function's name.
	named := "to " + cmp.Or(name, "'?'") + " ("
	rt.Fail("%s", strings.NewReplacer("to main chunk (", named, "to (anonymous) (", named).Replace(strings.TrimLeft(string(message), " ")))
}

// calledByHost is the function's lua.LGFunction.
func (fn *Function) calledByHost(state *lua.LState) int {
	rt := fn.runtime
	args := make([]Value, state.GetTop())
	for i := range args {
		args[i] = Unbox(state.Get(i + 1))
	}
	rt.forgetCachedFields()
	var results []Value
	if err := rt.Protect(func() { results = rt.Results(rt.Call(fn.Value(), args)) }); err != nil {
		panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: err.Value.Box(), Cause: err})
	}
	rt.expose(results)
	for _, result := range results {
		state.Push(result.Box())
	}
	return len(results)
}
