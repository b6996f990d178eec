package luabind

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// ErrIncomplete matches a syntax error that more source could mend.
var ErrIncomplete = errors.New("the source is incomplete")

// Error is a fault in a script. It wraps the Go error behind it, if there is
// one, such as the context's or [search.ErrMutation].
type Error struct {
	// File and Line are where it happened, and SourceLine is the text there.
	File       string
	Line       int
	SourceLine string
	// Message begins with a file and line, as Lua's do.
	Message string
	// Callback is the function that the search had called, if any, and State its argument.
	Callback  string
	State     Value
	Traceback string

	cause error
}

func (e *Error) Unwrap() error { return e.cause }

// Error gives every part, on several lines.
func (e *Error) Error() string {
	lines := []string{e.Message}
	if source := strings.TrimSpace(e.SourceLine); source != "" {
		lines = append(lines, fmt.Sprintf("  %d | %s", e.Line, pac.Abridged(source)))
	}
	if e.State != (Value{}) {
		lines = append(lines, fmt.Sprintf("in %s, called with state %s", e.Callback, pac.Abridged(e.State.String())))
	} else if e.Callback != "" {
		lines = append(lines, "in "+e.Callback)
	}
	if e.Traceback != "" {
		lines = append(lines, e.Traceback)
	}
	return strings.Join(lines, "\n")
}

// kindedError matches its kind under errors.Is, without repeating that one's words.
type kindedError struct {
	kind    error
	message string
}

func badOptions(format string, args ...any) error {
	return &kindedError{search.ErrOptions, fmt.Sprintf(format, args...)}
}

func (e *kindedError) Error() string { return e.message }
func (e *kindedError) Unwrap() error { return e.kind }

func syntaxError(err error) error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	e := &Error{File: fault.Name, Line: fault.Line, SourceLine: fault.SourceLine, Message: fault.Error()}
	if fault.Incomplete {
		e.cause = ErrIncomplete
	}
	return e
}

// scriptError describes a Lua error. It must run before the error's region ends.
func (w *world) scriptError(raised *vm.Error, callback string, state Value) *Error {
	e := &Error{Message: raised.Error(), Callback: callback, State: state, Traceback: raised.Traceback, cause: raised.Cause}
	if inner, ok := errors.AsType[*Error](raised.Cause); ok {
		// A nested search failed: its error says where, and this one says how it was reached.
		nested := *inner
		nested.Traceback = strings.TrimSpace(inner.Traceback + strings.TrimPrefix(raised.Traceback, "stack traceback:"))
		return &nested
	}
	if raised.Value.Table() != nil {
		e.Message = "error: " + w.pac.Inspect(raised.Value)
	}
	if at := raised.Origin; at.Chunk != nil {
		if !strings.HasPrefix(e.Message, at.Chunk.Name+":") {
			e.Message = at.Prefix() + e.Message
		}
		e.File, e.Line, e.SourceLine = at.Chunk.Name, at.Line, at.Chunk.Line(at.Line)
	}
	if raised.Hint != "" {
		e.Message += "; " + raised.Hint
	}
	return e
}
