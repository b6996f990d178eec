package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// source is what is loaded, or what was asked for at the start if that has never loaded.
func (s *session) source() lab.Source {
	if loaded := s.Console.Lab.Source(); loaded.Script != "" || s.Source.Script == "" {
		return loaded
	}
	return s.Source
}

func (s *session) load(ctx context.Context, source lab.Source) error {
	c := s.Console
	typedBefore := c.Lab.Typed()
	scriptBefore := c.Lab.Source().Script
	if err := s.replaceProblem(ctx, source); err != nil {
		if c.Lab.Problem() != nil {
			c.Err.Say("The problem is as it was before.")
		}
		return err
	}
	if source.Script != "" && s.isInteractive {
		c.Out.Say("%s", s.describe())
	}
	typed := c.Lab.Typed()
	if len(typed) > 0 && s.isInteractive {
		c.Out.Say("Kept %s typed at the prompt; :forget drops them.", words.Plural(len(typed), "statement"))
	}
	switch {
	case len(typedBefore) == 0 || slices.Equal(typed, typedBefore):
	case scriptBefore == "":
		c.Err.Say("What you typed was for no script, and is set aside; :save FILE still writes it.")
	default:
		c.Err.Say("What you typed stays with %s, and is back when you :load it.", scriptBefore)
	}
	return nil
}

// replaceProblem loads, and says nothing unless that fails.
func (s *session) replaceProblem(ctx context.Context, source lab.Source) error {
	c := s.Console
	outcome, ok := c.Load(ctx, source, &s.Defaults)
	if ok {
		s.loaded = c.Lab.Versions()
		s.unloadable = nil
		s.forgetSearches()
		return nil
	}
	if c.Lab.Problem() == nil {
		s.loaded = c.Lab.Versions() // Mending one of them is a change too.
	}
	if ctx.Err() == nil && reflect.DeepEqual(source, s.source()) {
		s.unloadable = s.loaded.Now()
	}
	c.Err.Error(cmp.Or(outcome.Error, "loading stopped: "+string(outcome.Limit)))
	return errShown
}

func (s *session) forgetSearches() {
	s.request, s.stepper, s.run, s.subject = searchRequest{}, nil, nil, result.Subject{}
}

func (s *session) describe() string {
	problem := s.Console.Lab.Problem()
	text := "Loaded " + s.Console.Lab.Source().Script
	if layout := problem.Layout(); layout != nil {
		text += " on " + layout.Name
	}
	return text + withHeuristics(problem.Heuristics()) + "."
}

func withHeuristics(names []string) string {
	switch {
	case len(names) == 0:
		return ""
	case len(names) > 1:
		return ", with the heuristics " + strings.Join(names, ", ")
	case names[0] == "heuristic":
		return ", with its heuristic"
	}
	return ", with the heuristic " + names[0]
}

// unquoted lets a path with spaces be typed with quotes or without.
func unquoted(text string) string {
	if len(text) >= 2 && text[0] == text[len(text)-1] && strings.ContainsRune(`"'`, rune(text[0])) {
		return text[1 : len(text)-1]
	}
	return text
}

func (s *session) loadScript(ctx context.Context, name string) error {
	return s.load(ctx, lab.Source{Script: unquoted(name), Sandbox: s.Source.Sandbox})
}

func (s *session) reload(ctx context.Context, _ string) error { return s.load(ctx, s.source()) }

func (s *session) forget(ctx context.Context, _ string) error {
	count := len(s.Console.Lab.Typed()) + len(s.Console.Lab.SetAside())
	if s.isInteractive {
		s.Console.Out.Say("Dropped %s.", words.Plural(count, "typed statement"))
	}
	s.Console.Lab.Forget()
	return s.reload(ctx, "")
}

func (s *session) layout(ctx context.Context, name string) error {
	if source := s.source(); name != "" {
		source.Layout = unquoted(name)
		return s.load(ctx, source)
	}
	layout := s.Console.Lab.Problem().Layout()
	if layout == nil {
		return errors.New("this problem has no layout")
	}
	s.Console.Out.Layout(layout)
	return nil
}

func (s *session) set(ctx context.Context, argument string) error {
	if argument == "" {
		var rows [][]string
		for _, param := range s.Console.Lab.Problem().Params() {
			rows = append(rows, []string{param.Name, param.Value})
		}
		if s.Console.Out.Table(nil, rows); rows == nil {
			s.Console.Out.Say("This problem has no parameters.")
		}
		return nil
	}
	if !strings.Contains(argument, "=") {
		argument = strings.Replace(argument, " ", "=", 1)
	}
	name, value, found := strings.Cut(argument, "=")
	if !found {
		return errors.New("usage: :set name=value")
	}
	source := s.source()
	name, value = strings.TrimSpace(name), unquoted(strings.TrimSpace(value))
	if source.Params[name] = value; value == "" {
		delete(source.Params, name)
	}
	return s.load(ctx, source)
}

// ownFile is the script or, if that is built in, the first --with file.
func ownFile(source lab.Source) string {
	path, isOnDisk := lab.ScriptFile(source.Script)
	switch {
	case isOnDisk:
		return path
	case len(source.With) > 0:
		return source.With[0]
	}
	return ""
}

func defaultEditor() string {
	if runtime.GOOS == "windows" {
		return "notepad"
	}
	return "vi"
}

func (s *session) edit(_ context.Context, file string) error {
	source := s.source()
	if file = unquoted(file); file == "" {
		file = ownFile(source)
	}
	if file == "" {
		return errors.New("there is no file to edit; start one with 'pacrepl new', or name one")
	}
	words, err := splitWords(cmp.Or(os.Getenv("EDITOR"), os.Getenv("VISUAL"), defaultEditor()), filepath.Separator)
	if err != nil || len(words) == 0 {
		return errors.New("$EDITOR is not a command")
	}
	editor := exec.Command(words[0], append(words[1:], file)...) //nolint:noctx // Ctrl-C in the editor is the editor's own.
	editor.Stdout, editor.Stderr = s.Streams.Out, s.Streams.Err
	if s.isInteractive {
		editor.Stdin = s.Streams.In
	}
	if err := editor.Run(); err != nil {
		return fmt.Errorf("$EDITOR: %w", err)
	}
	s.followUp = func(ctx context.Context) error { return s.load(ctx, source) }
	return nil
}
