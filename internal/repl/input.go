package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

// errAborted is Ctrl-C at the prompt.
var errAborted = errors.New("aborted")

type input interface {
	isInteractive() bool
	read(ctx context.Context, prompt string) (string, error)
	// remember adds a line to the history.
	remember(line string)
	// lend gives the terminal, as it was found, to another program.
	lend(run func() error) error
	close()
}

// IsInteractive reports whether a person is at the prompt.
func IsInteractive() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

func newInput(complete completer) input {
	if IsInteractive() {
		return newEditor(complete)
	}
	lines := bufio.NewScanner(transform.NewReader(os.Stdin, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, textfile.MaxSize)
	return pipe{lines}
}

// await makes a read that blocks give way to ctx. The session then ends, so
// the read is left behind.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	type result struct {
		line string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		line, err := read()
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// pipe is input that is a script: no prompts, no history.
type pipe struct{ lines *bufio.Scanner }

func (pipe) isInteractive() bool         { return false }
func (pipe) lend(run func() error) error { return run() }
func (pipe) remember(string)             {}
func (pipe) close()                      {}

func (p pipe) read(ctx context.Context, _ string) (string, error) {
	return await(ctx, func() (string, error) {
		if p.lines.Scan() {
			return strings.TrimSuffix(p.lines.Text(), "\r"), nil
		} else if err := p.lines.Err(); err != nil {
			return "", err
		}
		return "", io.EOF
	})
}
