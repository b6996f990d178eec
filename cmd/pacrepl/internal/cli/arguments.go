package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

func atMostOneScript(root *cobra.Command, args []string) error {
	if len(args) <= 1 {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		if !command.Hidden {
			names = append(names, command.Name())
		}
	}
	return fmt.Errorf("unknown command %q; choose from %s", args[0], strings.Join(names, ", "))
}

func oneScript(command *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("%s takes one script, but was given %q; a flag takes one value, "+
			"and --all and --fuzz take their numbers as --all=3", command.Name(), args)
	} else if len(args) == 0 || args[0] == "" {
		return fmt.Errorf("%s takes one script, such as %s; see 'pacrepl %[1]s --help'", command.Name(), strings.Join(lab.ScriptNames(), ", "))
	}
	return nil
}

// bind gives a command the flags of a problem and its own, with their completions.
func (a *app) bind(command *cobra.Command, own func(*pflag.FlagSet)) *cobra.Command {
	set := command.Flags()
	set.SortFlags = false
	if set.Lookup("layout") == nil {
		set.StringVarP(&a.source.Layout, "layout", "l", "", "the maze's `FILE` or name")
	}
	console.BindSource(set, &a.source)
	own(set)
	a.flags.NoteRepeats(set)
	command.ValidArgsFunction = namesOrFiles(lab.ScriptNames())
	only := func(choices ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	}
	for name, complete := range map[string]cobra.CompletionFunc{
		"layout": namesOrFiles(lab.LayoutNames()), "algo": only(lab.AlgorithmNames()...),
		"heuristic": completeHeuristics, "ties": only("fifo", "deep"), "shade": only("order", "count"),
	} {
		// It fails only for a flag that this command does not have.
		_ = command.RegisterFlagCompletionFunc(name, complete)
	}
	return command
}

// namesOrFiles leaves the shell to offer files when no name fits.
func namesOrFiles(names []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, word string) (matches []string, _ cobra.ShellCompDirective) {
		for _, name := range names {
			if strings.HasPrefix(name, word) {
				matches = append(matches, name)
			}
		}
		return matches, cobra.ShellCompDirectiveDefault
	}
}

func completeHeuristics(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	names := []string{"null"}
	if len(args) > 0 {
		with, _ := command.Flags().GetStringArray("with")
		names = append(peek(command.Context(), lab.Source{Script: args[0], With: with}).Heuristics, names...)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// asksForJSON reads --json alone, from a command line that may be wrong in other ways.
func asksForJSON(args []string) (isAsked bool) {
	for _, arg := range args {
		value, hasValue := strings.CutPrefix(arg, "--json=")
		if hasValue {
			isAsked, _ = strconv.ParseBool(value)
		}
		isAsked = isAsked || arg == "--json"
	}
	return isAsked
}
