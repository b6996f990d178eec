package cli

import (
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

func (a *app) newCommand() *cobra.Command {
	var from string
	var annotations bool
	command := &cobra.Command{
		Use: "new NAME", Short: "Write NAME.lua, a commented problem to start from",
		Example: "  pacrepl new knight\n  pacrepl new mine --from corners --annotations",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("new takes one name, as in 'pacrepl new knight'")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			path, contents := strings.TrimSuffix(args[0], ".lua")+".lua", starter
			if from != "" {
				_, source, err := lab.BuiltInScript(from)
				if err != nil {
					return fmt.Errorf("unknown script %q; choose from %s", from, strings.Join(lab.ScriptNames(), ", "))
				}
				contents = []byte(source)
			}
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s exists, and was left alone", path)
			}
			if err := console.WriteWhole(path, contents); err != nil {
				return err
			}
			a.console.Out.Say("Wrote %s. Try: pacrepl run %[1]s", path)
			if annotations {
				return a.writeAnnotations(filepath.Join(filepath.Dir(path), "pac.d.lua"))
			}
			return nil
		},
	}
	command.Flags().StringVar(&from, "from", "", "start from a copy of this built-in `SCRIPT`")
	command.Flags().BoolVar(&annotations, "annotations", false, "also write pac.d.lua, from which an editor completes pac and the callbacks")
	return command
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
