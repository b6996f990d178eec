package host

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

const (
	maxNestedCalls = 200
	firstRegisters = 256
	// anonymous is what gopher-lua calls a function whose name it does not know.
	anonymous = "(anonymous)"
)

// callState is an LState that has been stopped inside a call from Lua to Go, and stays there.
//
// A function is handed the state directly, which costs a fraction of a PCall. It still finds what gopher-lua
// promises: its own frame, and above that a line of Lua for Where and RaiseError. Each call in progress has one.
type callState struct {
	state *lua.LState
	// caller and callee are what the two frames run.
	caller *lua.FunctionProto
	callee *lua.LFunction
	// line is where gopher-lua looks up the line of the call.
	line *int
	// users counts the calls in progress on the state, in either direction.
	users int
}

func (b *Bridge) freeCallState() *callState {
	for _, s := range b.callStates {
		if s.users == 0 {
			return s
		}
	}
	if len(b.callStates) == maxNestedCalls {
		b.rt.Fail("stack overflow")
	}
	if b.main == nil {
		b.open()
	}
	s := newCallState(b.main.G)
	b.callStates = append(b.callStates, s)
	return s
}

func newCallState(shared *lua.Global) *callState {
	state := lua.NewState(lua.Options{
		SkipOpenLibs: true, RegistrySize: firstRegisters, RegistryMaxSize: 2 * vm.MaxResults, RegistryGrowStep: 4096,
	})
	state.G = shared
	state.Env = shared.Global
	caller, err := state.LoadString("local callee = ... callee()")
	if err != nil {
		panic(err)
	}
	call := &caller.Proto.DbgCalls[0]
	call.Name = anonymous
	s := &callState{state: state, caller: caller.Proto, line: &caller.Proto.DbgSourcePositions[call.Pc]}
	s.callee = state.NewFunction(func(*lua.LState) int { panic("stopped") })
	s.enter(caller)
	return s
}

// enter leaves both frames in place, as nothing but PCall unwinds an LState.
func (s *callState) enter(caller *lua.LFunction) {
	defer func() { _ = recover() }()
	s.state.Push(caller)
	s.state.Push(s.callee)
	s.state.Call(1, 0)
}

// prepare makes the frames look like a call of a function from a position.
func (s *callState) prepare(function *lua.LFunction, at vm.Position) {
	s.callee.GFunction = function.GFunction
	s.callee.Upvalues = function.Upvalues
	s.callee.Env = function.Env
	if function.Env == nil {
		s.callee.Env = s.state.G.Global
	}
	*s.line = at.Line
	s.caller.SourceName = "[G]"
	if at.Chunk != nil {
		s.caller.SourceName = at.Chunk.Name
	}
}

// resetAfterError follows an error. If that has left more frames on the state, the callState is given up.
func (b *Bridge) resetAfterError(s *callState) {
	const ownFrames = 2
	_, hasMore := s.state.GetStack(ownFrames)
	if hasMore {
		b.callStates = slices.DeleteFunc(b.callStates, func(other *callState) bool { return other == s })
	}
	s.state.SetTop(0)
}

// callStateOf is nil for a state that is not, or no longer, a callState's.
func (b *Bridge) callStateOf(state *lua.LState) *callState {
	for _, s := range b.callStates {
		if s.state == state {
			return s
		}
	}
	return nil
}
