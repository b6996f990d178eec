package repl

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/peterh/liner"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
)

// settlingTime lets an abandoned prompt finish starting. liner changes the terminal's mode just after it prints the
// prompt, which would undo a restoring that came in between.
const settlingTime = 100 * time.Millisecond

// completer is given a line and the cursor's place in it, in characters.
type completer func(line string, at int) (head string, completions []string, tail string)

// editor is input from a person, with line editing and history.
type editor struct {
	state   *liner.State
	history history
	out     io.Writer
	// The terminal is in liner's mode only while a line is edited, and otherwise
	// as it was found, which io.read and other programs expect.
	found, editing liner.ModeApplier
}

func newEditor(out io.Writer, complete completer) *editor {
	e := &editor{history: userHistory(), out: out}
	e.found = currentMode()
	e.state = liner.NewLiner()
	e.editing = currentMode()
	applyMode(e.found)
	e.state.SetCtrlCAborts(true)
	e.state.SetMultiLineMode(true)
	e.state.SetTabCompletionStyle(liner.TabPrints)
	e.state.SetWordCompleter(liner.WordCompleter(complete))
	for _, line := range e.history.load() {
		e.state.AppendHistory(line)
	}
	return e
}

func (e *editor) read(ctx context.Context, prompt string) (string, error) {
	applyMode(e.editing)
	defer applyMode(e.found)
	line, err := console.Await(ctx, func() (string, error) { return e.state.Prompt(prompt) })
	switch {
	case ctx.Err() != nil:
		time.Sleep(settlingTime)
	case errors.Is(err, liner.ErrPromptAborted):
		return "", errAborted
	case errors.Is(err, io.EOF):
		_, _ = io.WriteString(e.out, "\n")
	case err == nil:
		e.remember(line)
	}
	return line, err
}

func (e *editor) remember(line string) {
	if isWorthKeeping(line) {
		e.state.AppendHistory(line)
		e.history.add(line)
	}
}

// currentMode is nil for a terminal whose mode liner cannot change.
func currentMode() liner.ModeApplier {
	mode, err := liner.TerminalMode()
	if err != nil {
		return nil
	}
	return mode
}

func applyMode(mode liner.ModeApplier) {
	if mode != nil {
		_ = mode.ApplyMode() // If the terminal has gone, the next read says so.
	}
}

func (e *editor) close() { _ = e.state.Close() }
