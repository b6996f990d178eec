package host

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

const unnamed = "?"

// callHost is a call from Lua to the host.
func (b *Bridge) callHost(f *vm.Frame, name string, function *lua.LFunction) vm.Value {
	s := b.freeCallState()
	state := s.state
	if state.GetTop() > 0 { // The host has used the state between calls.
		state.SetTop(0)
	}
	for _, arg := range f.Args {
		state.Push(b.toHost(arg))
	}
	s.prepare(function, b.rt.Where())
	state.SetContext(b.rt.Context())
	count, raised := b.run(s, name, function)
	if raised != nil {
		b.raise(f, s, raised)
	}
	b.drainGlobals()
	b.rt.PollNow()
	if count < 0 {
		b.rt.Fail("attempt to yield across a search or a host function")
	}
	result := b.results(state, count)
	state.SetTop(0)
	return result
}

func (b *Bridge) run(s *callState, name string, function *lua.LFunction) (count int, raised any) {
	b.rt.BeginHostCall(name)
	s.users++
	hasReturned := false
	defer func() {
		s.users--
		b.rt.EndHostCall()
		if !hasReturned {
			raised = recover()
		}
	}()
	if function.IsG {
		count = function.GFunction(s.state)
	} else {
		s.state.Insert(function, 1)
		s.state.Call(s.state.GetTop()-1, lua.MultRet)
		count = s.state.GetTop()
	}
	hasReturned = true
	return count, nil
}

// results takes the values at the top of the stack.
func (b *Bridge) results(state *lua.LState, count int) vm.Value {
	if count == 1 {
		return b.toLua(state.Get(-1))
	}
	results, several := b.rt.ReturnMany(count)
	for i := range results {
		results[i] = b.toLua(state.Get(i - count))
	}
	return several
}

// raise turns the panic of a host function into a Lua error.
func (b *Bridge) raise(f *vm.Frame, s *callState, raised any) {
	b.resetAfterError(s)
	b.drainGlobals()
	b.rt.PollNow()
	failure, isRaised := raised.(*lua.ApiError)
	if !isRaised {
		raisePanic(b.rt, raised)
	}
	ours, isOurs := errors.AsType[*vm.Error](failure.Cause)
	if isOurs {
		panic(ours)
	}
	cause := errorIn(failure.Object)
	if cause != nil {
		b.rt.FailWith(cause)
	}
	text, isText := failure.Object.(lua.LString)
	if !isText {
		b.rt.Raise(b.toLua(failure.Object))
	}
	message := strings.TrimPrefix(string(text), cmp.Or(b.rt.Where().Prefix(), "[G]:0: "))
	message = strings.ReplaceAll(message, "to "+anonymous+" (", "to "+cmp.Or(f.CalledAs(), "'?'")+" (")
	b.rt.Fail("%s", strings.TrimLeft(message, " "))
}

// errorIn is the Go error that a userdata holds, or nil.
func errorIn(object lua.LValue) error {
	data, isUserdata := object.(*lua.LUserData)
	if !isUserdata {
		return nil
	}
	cause, _ := data.Value.(error)
	return cause
}

// entry makes a function for the host of one that needs the runtime. Its errors become gopher-lua's.
func (b *Bridge) entry(run func(args []vm.Value) vm.Value) lua.LGFunction {
	return func(state *lua.LState) int {
		s := b.callStateOf(state)
		if s != nil {
			s.users++
			defer func() { s.users-- }()
		}
		count := 0
		err := b.rt.Protect(func() {
			b.drainGlobals()
			b.rt.NoteHostRan()
			args := make([]vm.Value, state.GetTop())
			for i := range args {
				args[i] = b.toLua(state.Get(i + 1))
			}
			results := slices.Clone(b.rt.Results(run(args)))
			for _, result := range results {
				state.Push(b.toHost(result))
			}
			count = len(results)
		})
		if err != nil {
			panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: b.errorObject(err), Cause: err})
		}
		return count
	}
}

// errorObject is the error's value, or its message if there is no room to convert that.
func (b *Bridge) errorObject(err *vm.Error) lua.LValue {
	var object lua.LValue = lua.LString(err.Error())
	_ = b.rt.Protect(func() { object = b.toHost(err.Value) })
	return object
}

// raisePanic raises what Go code has panicked with.
func raisePanic(rt *vm.Runtime, raised any) {
	switch cause := raised.(type) {
	case *vm.Error:
		panic(cause)
	case error:
		rt.FailWith(cause)
	}
	rt.Fail("%v", raised)
}
