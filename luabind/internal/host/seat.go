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

// seat is an LState that has been stopped inside a call from Lua to Go, and stays there.
//
// A function is handed the state directly, which costs a fraction of a PCall. It still finds what gopher-lua
// promises: its own frame, and above that a line of Lua for Where and RaiseError. Each call in progress has a seat.
type seat struct {
	state *lua.LState
	// caller and callee are what the two frames run.
	caller *lua.FunctionProto
	callee *lua.LFunction
	// line is where gopher-lua looks up the line of the call.
	line *int
	// users counts the calls in progress on the state, in either direction.
	users int
}

func (b *Bridge) freeSeat() *seat {
	for _, s := range b.seats {
		if s.users == 0 {
			return s
		}
	}
	if len(b.seats) == maxNestedCalls {
		b.rt.Fail("stack overflow")
	}
	if b.main == nil {
		b.open()
	}
	s := newSeat(b.main.G)
	b.seats = append(b.seats, s)
	return s
}

func newSeat(shared *lua.Global) *seat {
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
	s := &seat{state: state, caller: caller.Proto, line: &caller.Proto.DbgSourcePositions[call.Pc]}
	s.callee = state.NewFunction(func(*lua.LState) int { panic("seated") })
	s.enter(caller)
	return s
}

// enter leaves both frames in place, as nothing but PCall unwinds an LState.
func (s *seat) enter(caller *lua.LFunction) {
	defer func() { _ = recover() }()
	s.state.Push(caller)
	s.state.Push(s.callee)
	s.state.Call(1, 0)
}

// prepare makes the frames look like a call of a function from a position.
func (s *seat) prepare(function *lua.LFunction, at vm.Position) {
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

// tidy follows an error. If that has left more frames on the state, the seat is given up.
func (b *Bridge) tidy(s *seat) {
	const ownFrames = 2
	_, hasMore := s.state.GetStack(ownFrames)
	if hasMore {
		b.seats = slices.DeleteFunc(b.seats, func(other *seat) bool { return other == s })
	}
	s.state.SetTop(0)
}

// seatOf is nil for a state that is not, or no longer, a seat's.
func (b *Bridge) seatOf(state *lua.LState) *seat {
	for _, s := range b.seats {
		if s.state == state {
			return s
		}
	}
	return nil
}
