package repl

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/internal/words"
)

// forceFlag stands before or after the file's name, which may hold spaces.
var forceFlag = regexp.MustCompile(`^--force(\s|$)|\s--force$`)

func (s *session) save(ctx context.Context, argument string) error {
	isForced := forceFlag.MatchString(argument)
	file := unquoted(strings.TrimSpace(forceFlag.ReplaceAllString(argument, "")))
	if file == "" {
		return errors.New("usage: :save FILE [--force]")
	}
	typed := s.Console.Lab.Typed()
	setAside := s.Console.Lab.SetAside()
	count := len(setAside) + len(typed)
	if count == 0 {
		return errors.New("nothing has been defined at the prompt")
	}
	if err := s.checkSaveTarget(ctx, file, isForced); err != nil {
		return err
	}
	s.Console.YieldStdout(file)
	if err := console.WriteWhole(file, []byte(savedText(setAside, typed))); err != nil {
		return err
	}
	s.Console.Out.Say("Saved %s. Load them with --with %s.", words.Plural(count, "statement"), file)
	borrowed := s.Console.Lab.Problem().ScriptLocalsIn(savedText(setAside, typed))
	if len(borrowed) > 0 {
		const notice = "A --with file cannot read the script's locals, so define these in it: %s."
		s.Console.Err.Say(notice, strings.Join(borrowed, ", "))
	}
	if len(setAside) > 0 && len(typed) > 0 {
		s.Console.Out.Say("It begins with what you typed before the first :load.")
	}
	return nil
}

// checkSaveTarget refuses an input even if forced, and asks before any other file is replaced.
func (s *session) checkSaveTarget(ctx context.Context, file string, isForced bool) error {
	// A load that failed may not have got as far as the files that were named.
	source := s.source()
	inputs := slices.Concat(s.Console.Lab.EverRead(), source.With, []string{source.Layout})
	err := console.CheckOutputs(inputs, console.Output{Flag: ":save", Path: file, MayHoldAnything: true})
	if err != nil {
		return err
	}
	_, err = os.Lstat(file)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew || isForced || console.IsStream(file) {
		return nil
	}
	answer := ""
	if s.isInteractive {
		answer, _ = s.input.read(ctx, "The file exists. Overwrite it? [y/N] ")
	}
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return fmt.Errorf("%s exists, and was left alone; add --force to overwrite it", file)
	}
	return nil
}

func savedText(setAside, typed []string) string {
	if len(setAside) > 0 && len(typed) > 0 {
		// The later statements never saw these locals.
		setAside = slices.Concat([]string{"do -- Typed before a script was loaded."}, setAside, []string{"end"})
	}
	return strings.Join(slices.Concat(setAside, typed), "\n\n") + "\n"
}
