package console

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind/suggest"
)

// BindSuggest adds the flags of suggest.
func (f *Flags) BindSuggest(set *pflag.FlagSet) {
	f.bindAlgorithm(set)
	f.bindHeuristic(set)
	f.bindTies(set)
	f.BindLimits(set)
	set.StringVar(&f.Save, "save", "", "write the suggestions to `FILE`, for --with")
	set.Lookup("timeout").Usage = "stop looking after this long (default " + suggest.DefaultTimeout.String() + ")"
	set.Lookup("max-nodes").Usage = "explore up to this many states for a proof (default 1000000)"
}

// Suggest looks for suggestions, and shows nothing yet but progress.
func (c *Console) Suggest(ctx context.Context, flags *Flags) *result.Suggestions {
	if err := c.checkSave(flags.Save); err != nil {
		return result.Unsuggested(result.Failure(ctx, err))
	}
	return c.Lab.Suggest(ctx, flags.Request)
}

// checkSave lets a file be replaced only if it is as suggest wrote it, so that no edit is lost.
func (c *Console) checkSave(path string) error {
	err := CheckOutputs(c.Lab.Inputs(), Output{Flag: "--save", Path: path, MayHoldAnything: true})
	if err != nil || !exists(path) {
		return err
	}
	old, err := textfile.Read(textfile.OS{}, path)
	_, body, _ := strings.Cut(old, "\n")
	if err == nil && old != "" && old != signed(body) {
		return fmt.Errorf("--save %s is not as suggest wrote it, and is left alone; write to another file", path)
	}
	return err
}

// exists reports whether writing to a path would replace a file.
func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil && !IsStream(path)
}

// signed puts a line before some Lua, by which it is later known to be unedited.
func signed(lua string) string {
	return fmt.Sprintf("-- Written by pacrepl suggest (%08x).\n%s", crc32.ChecksumIEEE([]byte(lua)), lua)
}

// ShowSuggestions reports the suggestions, and saves them if the flags ask for that.
func (c *Console) ShowSuggestions(_ context.Context, flags *Flags, s *result.Suggestions) result.Status {
	status := emit(c, flags, s, s.Outcome, c.Out.Suggestions)
	switch {
	case s.Command == nil:
	case flags.Save != "" && exists(flags.Save) && (len(s.Suggestions) == 0 || s.Status == result.Interrupted):
		c.asides(flags).Say("%s is left as it was.", flags.Save)
	case flags.Save != "":
		if err := WriteWhole(flags.Save, []byte(signed(savedLua(s)))); err != nil {
			c.Err.Error(err.Error())
			return result.Failed
		}
		command := shellquote.Join(slices.Concat(s.Command, []string{"--with", flags.Save})...)
		c.asides(flags).Say("Wrote %s. Try: pacrepl %s", flags.Save, command)
	case len(s.Suggestions) > 0 && !flags.JSON:
		c.Out.Say("To keep them, add --save FILE.")
	}
	return status
}

func savedLua(s *result.Suggestions) string {
	lines := []string{"It was tested only with: pacrepl " + shellquote.Join(s.Command...)}
	for _, one := range s.Suggestions {
		lines = append(lines, fmt.Sprintf("%s (%s)", one.Sentence, one.Evidence))
	}
	comment := strings.ReplaceAll(words.Safe(strings.Join(lines, "\n")), "\n", "\n-- ")
	return "-- " + comment + "\n\n" + cmp.Or(s.File, "-- Nothing was found.") + "\n"
}
