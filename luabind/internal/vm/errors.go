package vm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Error is a Lua error on its way up.
type Error struct {
	Value Value
	// Cause is the Go error behind it, if any.
	Cause error
	// Halts is true of a cancellation or an exit, which Lua cannot catch.
	Halts bool
	// Origin is the innermost Lua code that was running.
	Origin Position
	// Hint says what was probably meant. It is not part of the message, which Lua can read.
	Hint string
	// Traceback is set by Protect.
	Traceback string
}

func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) Error() string {
	if text, ok := e.Value.AsText(); ok {
		return text
	}
	return fmt.Sprintf("an error value of type %s was raised", e.Value.Type())
}

// Position is a line of Lua. Chunk is nil if there is none.
type Position struct {
	Chunk *syntax.Chunk
	Line  int
}

// Prefix is "file:line: ", or empty.
func (p Position) Prefix() string {
	if p.Chunk == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.Chunk.Name, p.Line)
}

// Position is the line that the frame is running.
func (f *Frame) Position() Position {
	if f == nil || f.function == nil || f.function.proto == nil {
		return Position{}
	}
	return Position{f.function.proto.chunk, int(f.step.line)}
}

// Level returns the frame so many calls up, or nil.
func (f *Frame) Level(level int) *Frame {
	for ; level > 0 && f != nil; level-- {
		f = f.caller
	}
	if f == nil || f.function == nil {
		return nil
	}
	return f
}

// Where is the innermost Lua code that is running.
func (rt *Runtime) Where() Position { return rt.innermostLua().Position() }

func (rt *Runtime) innermostLua() *Frame {
	f := rt.top
	for f != nil && f.Position().Chunk == nil {
		f = f.caller
	}
	return f
}

// Raise is Lua's error(value, 0).
func (rt *Runtime) Raise(value Value) {
	rt.Keep(value)
	panic(&Error{Value: value, Origin: rt.Where()})
}

// Fail raises a message at the running line of Lua.
func (rt *Runtime) Fail(format string, args ...any) { rt.failWithHint("", format, args...) }

func (rt *Runtime) failWithHint(hint, format string, args ...any) {
	message, at := fmt.Sprintf(format, args...), rt.Where()
	panic(&Error{Value: Text(at.Prefix() + message), Origin: at, Hint: cmp.Or(hint, rt.zeroHint(message))})
}

// FailWith is Fail for a Go error, which stays in the chain.
func (rt *Runtime) FailWith(cause error) {
	rt.CheckContext()
	panic(&Error{Value: Text(rt.Where().Prefix() + cause.Error()), Cause: cause, Origin: rt.Where()})
}

// Halt ends all running Lua.
func (rt *Runtime) Halt(cause error) {
	panic(&Error{Value: Text(rt.Where().Prefix() + cause.Error()), Cause: cause, Halts: true, Origin: rt.Where()})
}

// Protect runs Go code that calls Lua, and returns the error that ended it.
func (rt *Runtime) Protect(run func()) *Error {
	top := rt.top
	err := rt.catch(run)
	if err != nil {
		if err.Traceback == "" {
			err.Traceback = rt.top.traceback(top)
		}
		rt.top = top
	}
	return err
}

// catch leaves the frames of the error in place.
func (rt *Runtime) catch(run func()) (err *Error) {
	finished := false
	defer func() {
		if finished {
			return
		}
		raised := recover()
		if err, _ = raised.(*Error); err == nil && raised != nil {
			err = &Error{Value: Text(fmt.Sprintf("%sinternal error: %v", rt.Where().Prefix(), raised)), Origin: rt.Where()}
		}
	}()
	run()
	finished = true
	return nil
}

// handlerDepth is the room that a message handler gets after a stack overflow.
const handlerDepth = 500

// PCall is Lua's pcall, or xpcall if handler is not nil, and returns as they do.
func (rt *Runtime) PCall(callee Value, args []Value, handler Value) Value {
	top := rt.top
	var result Value
	err := rt.catch(func() { result = rt.Call(callee, args...) })
	if err == nil {
		return rt.Prepend(True, result)
	}
	message := err.Value
	if !err.Halts && !handler.IsNil() {
		limit := rt.depthLimit
		rt.depthLimit = maxDepth + handlerDepth
		if again := rt.catch(func() { message = rt.CallOne(handler, message) }); again != nil {
			err, message = again, Text("error in error handling")
		}
		rt.depthLimit = limit
	}
	if err.Halts {
		panic(err)
	}
	rt.top = top
	return rt.Return(False, message)
}

// Traceback lists the calls from this frame outward.
func (f *Frame) Traceback() string { return f.traceback(nil) }

func (f *Frame) traceback(outside *Frame) string {
	const shownAtEachEnd = 8
	var frames []*Frame
	for ; f != nil && f != outside && f.function != nil; f = f.caller {
		frames = append(frames, f)
	}
	if len(frames) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("stack traceback:")
	for i, frame := range frames {
		if hidden := len(frames) - 2*shownAtEachEnd; i >= shownAtEachEnd && i < shownAtEachEnd+hidden {
			if i == shownAtEachEnd {
				fmt.Fprintf(&text, "\n\t... %d more calls", hidden)
			}
			continue
		}
		where := frame.Position().Prefix()
		if where == "" {
			where = "[built-in]: "
		}
		text.WriteString("\n\t" + where + "in " + frame.function.describe())
	}
	return text.String()
}
