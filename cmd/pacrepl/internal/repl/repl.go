// Package repl turns lines into Lua and commands.
package repl

import (
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	prompt             = "pac> "
	continuationPrompt = "...> "
	// recordedEntries lets :why, :path, :play and :html follow any search.
	recordedEntries = 200_000
)

var (
	errQuit = errors.New("quit")
	// errShown is a failure that has been reported already.
	errShown = errors.New("failed")
)

// bareCommands are understood without their colon, unless Lua has a variable of that name.
var bareCommands = map[string]string{"help": "help", "exit": "quit", "quit": "quit"}

var (
	lineBreak  = regexp.MustCompile(`\s*\n\s*`)
	spansLines = regexp.MustCompile(`--|\[=*\[|\\\n`)
)

// Config is what a session starts with.
type Config struct {
	Streams Streams
	Console *console.Console
	Source  lab.Source
	// Defaults are the flags that every command starts from.
	Defaults console.Flags
	// Interrupts delivers Ctrl-C, which stops only the command in progress.
	Interrupts <-chan os.Signal
}

type session struct {
	Config
	input         input
	isInteractive bool
	// pending is Lua that is not complete yet.
	pending string
	failed  bool
	// followUp is work that a command leaves to run with a Ctrl-C of its own.
	followUp func(context.Context) error

	// loaded are the files that the problem came from, and unloadable the same files when a reload last failed.
	loaded, unloadable lab.Versions

	// The latest search, and the latest thing that a page could show.
	request searchRequest
	stepper *lab.Stepper
	run     *result.Run
	subject result.Subject
}

// Run reads lines until the input or ctx ends. Piped input fails if any line did.
func Run(ctx context.Context, config Config) result.Status {
	s := &session{Config: config, isInteractive: config.Streams.IsInteractive()}
	s.Console.RecordEntries = recordedEntries
	s.Console.IsREPL = true
	s.Console.Lab.KeepLocals = true
	s.input = newInput(s.Streams, s.complete)
	defer s.input.close()
	if s.isInteractive {
		s.Console.Out.Say("pacrepl: type Lua, or :help for the commands.")
	}
	s.attempt(ctx, func(ctx context.Context) error { return s.load(ctx, s.Source) })
	if s.Console.Lab.Problem() == nil {
		if !s.isInteractive {
			return result.Failed
		}
		// Start empty, and leave the script for :edit and :reload.
		s.Console.Load(ctx, lab.Source{Sandbox: s.Source.Sandbox}, &console.Flags{})
	}
	for s.readLine(ctx) {
	}
	if s.failed && !s.isInteractive {
		return result.Failed
	}
	return result.Solved
}

func (s *session) readLine(ctx context.Context) (goOn bool) {
	text := prompt
	if s.pending != "" {
		text = continuationPrompt
	}
	line, err := s.input.read(ctx, text)
	switch {
	case errors.Is(err, errAborted):
		s.pending = ""
		return true
	case errors.Is(err, io.EOF) && s.pending != "":
		s.attempt(ctx, func(ctx context.Context) error { return s.evaluate(ctx, s.pending, false) })
		return false
	case err != nil:
		if !errors.Is(err, io.EOF) && ctx.Err() == nil {
			s.failed = true
			s.Console.Err.Error(err.Error())
		}
		return false
	}
	return s.attempt(ctx, func(ctx context.Context) error {
		if command, ok := strings.CutPrefix(strings.TrimSpace(line), ":"); ok && s.pending == "" && !strings.HasPrefix(command, ":") {
			return s.command(ctx, command)
		}
		if s.pending == "" && strings.TrimSpace(line) == "" {
			return nil
		}
		word := strings.TrimSuffix(strings.TrimSpace(line), "()")
		if name, ok := bareCommands[word]; ok && s.pending == "" && !slices.Contains(s.Console.Lab.Problem().Complete(word), word) {
			return s.command(ctx, name)
		}
		return s.evaluate(ctx, s.pending+line, true)
	})
}

// attempt runs one line's work, which Ctrl-C cancels, and reports whether the session goes on.
func (s *session) attempt(parent context.Context, work func(context.Context) error) bool {
	for len(s.Interrupts) > 0 {
		<-s.Interrupts // A dumb terminal signals at the prompt too.
	}
	ctx, cancel := console.Interruptible(parent, s.Interrupts)
	s.Console.Prepare(&s.Defaults)
	err := work(ctx)
	wasInterrupted := ctx.Err() != nil
	cancel()
	s.Console.Live.Done()
	if s.isInteractive {
		s.Console.Live.EndLine() // The prompt would erase an unfinished one.
	}
	switch {
	case errors.Is(err, errQuit):
		return false
	case err == nil || errors.Is(err, errShown):
	case wasInterrupted:
		s.Console.Err.Say("Interrupted.")
	default:
		s.Console.Err.Error(err.Error())
	}
	s.failed = s.failed || err != nil
	if followUp := s.followUp; followUp != nil {
		s.followUp = nil
		return s.attempt(parent, followUp)
	}
	return parent.Err() == nil
}

func (s *session) evaluate(ctx context.Context, source string, mayContinue bool) error {
	ctx, cancel := s.Defaults.Apply(ctx)
	defer cancel()
	s.pending = ""
	values, err := s.Console.Lab.Eval(ctx, source)
	if errors.Is(err, luabind.ErrIncomplete) && mayContinue {
		s.pending = source + "\n"
		return nil
	}
	// The editor holds one line at a time. Joining would spoil a comment or a long string.
	if strings.Contains(source, "\n") && !spansLines.MatchString(source) {
		s.input.remember(lineBreak.ReplaceAllString(strings.TrimSpace(source), " "))
	}
	if len(values) > 0 {
		showValues(s.Console.Out, values)
	}
	if fault, ok := errors.AsType[*luabind.Error](err); ok && strings.Count(fault.Traceback, "\n") == 1 {
		fault.Traceback = "" // It would only point at the line just typed.
	}
	return err
}
