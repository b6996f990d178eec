package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/scripts"
)

//go:embed starter.lua
var starter []byte

// newFile is what the flags of new ask for.
type newFile struct {
	from, exercise string
	annotations    bool
}

func (a *app) newCommand() *cobra.Command {
	var wanted newFile
	command := &cobra.Command{
		Use: "new NAME", Short: "Write NAME.lua, a commented problem to start from",
		Example: "  pacrepl new knight\n  pacrepl new mine --from corners --annotations",
		Args: func(_ *cobra.Command, args []string) error {
			isNamedByExercise := len(args) == 0 && wanted.exercise != ""
			if !isNamedByExercise && (len(args) != 1 || args[0] == "") {
				return errors.New("new takes one name, as in 'pacrepl new knight'")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.writeNew(wanted, strings.Join(args, "")) },
	}
	set := command.Flags()
	set.StringVar(&wanted.from, "from", "", "start from a copy of this built-in `SCRIPT`")
	set.StringVar(&wanted.exercise, "exercise", "",
		"start a `QUESTION` of CS188: q1 to q8, or "+strings.Join(exerciseNames(), ", "))
	set.BoolVar(&wanted.annotations, "annotations", false,
		"also write pac.d.lua, from which an editor completes pac and the callbacks")
	command.MarkFlagsMutuallyExclusive("from", "exercise")
	return command
}

func (a *app) writeNew(wanted newFile, name string) error {
	path, contents, err := wanted.make(name)
	if err != nil {
		return err
	}
	_, err = os.Lstat(path)
	if err == nil {
		return fmt.Errorf("%s exists, and was left alone", path)
	}
	err = console.WriteWhole(path, contents)
	if err != nil {
		return err
	}
	if wanted.exercise != "" {
		a.console.Out.Say("Wrote %s. Its first lines say what to write, and how to check it.", path)
	} else {
		a.console.Out.Say("Wrote %s. Try: pacrepl run %[1]s", path)
	}
	if wanted.annotations {
		return a.writeAnnotations(filepath.Join(filepath.Dir(path), "pac.d.lua"))
	}
	return nil
}

func (n newFile) make(name string) (path string, contents []byte, err error) {
	pathOf := func(name string) string { return strings.TrimSuffix(name, ".lua") + ".lua" }
	switch {
	case n.exercise != "":
		question, file, err := findExercise(n.exercise)
		if err != nil {
			return "", nil, err
		}
		path = pathOf(cmp.Or(name, file))
		contents, err = question.text(path)
		return path, contents, err
	case n.from != "":
		_, source, err := lab.BuiltInScript(n.from)
		if err != nil {
			choices := strings.Join(lab.ScriptNames(), ", ")
			return "", nil, fmt.Errorf("unknown script %q; choose from %s", n.from, choices)
		}
		return pathOf(name), []byte(source), nil
	}
	return pathOf(name), starter, nil
}

func (a *app) writeAnnotations(path string) error {
	if _, err := os.Lstat(path); err == nil {
		a.console.Out.Say("%s exists, and was left alone.", path)
		return nil
	}
	if err := console.WriteWhole(path, scripts.Annotations); err != nil {
		return err
	}
	a.console.Out.Say("Wrote %s.", path)
	return nil
}
