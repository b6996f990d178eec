package repl

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/peterh/liner"
)

// completer is given a line and the cursor's place in it, in characters.
type completer func(line string, at int) (head string, completions []string, tail string)

// editor is input from a person, with line editing and history.
type editor struct {
	state   *liner.State
	history history
	// found is the terminal's mode before liner changed it; nil if liner cannot.
	found liner.ModeApplier
}

func newEditor(complete completer) *editor {
	e := &editor{history: userHistory()}
	if mode, err := liner.TerminalMode(); err == nil {
		e.found = mode
	}
	e.state = liner.NewLiner()
	e.state.SetCtrlCAborts(true)
	e.state.SetMultiLineMode(true)
	e.state.SetTabCompletionStyle(liner.TabPrints)
	e.state.SetWordCompleter(liner.WordCompleter(complete))
	for _, line := range e.history.load() {
		e.state.AppendHistory(line)
	}
	return e
}

func (*editor) isInteractive() bool { return true }

func (e *editor) read(ctx context.Context, prompt string) (string, error) {
	line, err := await(ctx, func() (string, error) { return e.state.Prompt(prompt) })
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		return "", errAborted
	case errors.Is(err, io.EOF):
		fmt.Println()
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

func (e *editor) lend(run func() error) error {
	ours, err := liner.TerminalMode()
	if err != nil || e.found == nil {
		return run()
	}
	if err := e.found.ApplyMode(); err != nil {
		return err
	}
	return errors.Join(run(), ours.ApplyMode())
}

func (e *editor) close() { _ = e.state.Close() }
