package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// errAborted is Ctrl-C at the prompt.
var errAborted = errors.New("aborted")

type input interface {
	read(ctx context.Context, prompt string) (string, error)
	// remember adds a line to the history.
	remember(line string)
	close()
}

// Streams are a session's input, and the output of the console that it is given.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// IsInteractive reports whether a person is at the prompt. The line editor
// can only use the process's own terminal, so any other counts as a pipe.
func (s Streams) IsInteractive() bool {
	in, _ := s.In.(*os.File)
	out, _ := s.Out.(*os.File)
	return isTerminal(in, uintptr(syscall.Stdin)) && isTerminal(out, uintptr(syscall.Stdout))
}

func isTerminal(file *os.File, descriptor uintptr) bool {
	return file != nil && file.Fd() == descriptor && term.IsTerminal(int(descriptor))
}

func newInput(streams Streams, complete completer) input {
	if streams.IsInteractive() {
		return newEditor(streams.Out, complete)
	}
	lines := bufio.NewScanner(transform.NewReader(streams.In, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, textfile.MaxSize)
	return pipe{lines}
}

// pipe is input that is a script: no prompts, no history.
type pipe struct{ lines *bufio.Scanner }

func (pipe) remember(string) {}
func (pipe) close()          {}

func (p pipe) read(ctx context.Context, _ string) (string, error) {
	return console.Await(ctx, func() (string, error) {
		if p.lines.Scan() {
			return strings.TrimSuffix(p.lines.Text(), "\r"), nil
		} else if err := p.lines.Err(); err != nil {
			return "", err
		}
		return "", io.EOF
	})
}
