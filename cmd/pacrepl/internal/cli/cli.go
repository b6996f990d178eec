// Package cli turns flags into commands.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/grade"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/repl"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/machine"
)

// app is one invocation. Only one command runs, so they share the flags' values.
type app struct {
	console    *console.Console
	interrupts <-chan os.Signal
	source     lab.Source
	flags      console.Flags
	status     result.Status
}

// Main runs a command line and returns its exit code. Cancelling ctx ends any
// command; interrupts delivers Ctrl-C, which the REPL survives.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer, interrupts <-chan os.Signal) int {
	a := &app{console: console.New(stdout, stderr), interrupts: interrupts, status: result.Solved}
	root := a.rootCommand()
	a.addCommands(root)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		// The flags may not have been read as far as --json.
		if asksForJSON(args) || a.flags.JSON {
			_ = result.WriteJSON(stdout, result.Outcome{Status: result.Failed, Error: err.Error()})
		} else {
			a.console.Err.Error(err.Error())
		}
		a.status = result.Failed
	}
	return a.status.ExitCode()
}

// addCommands groups the commands by what people come to do.
func (a *app) addCommands(root *cobra.Command) {
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Start a problem:", a.listCommand(), a.newCommand())
	group("Solve it:", a.exploreCommand(), a.runCommand())
	group("Work out a heuristic:", a.suggestCommand(), a.checkCommand(), a.compareCommand(), a.watchCommand())
	group("Run an experiment, or mark a class:", a.batchCommand(), a.gradeCommand(), a.reportCommand())
	worker := func(name string, serve func(args []string) error) {
		run := func(_ *cobra.Command, args []string) error { return serve(args) }
		root.AddCommand(&cobra.Command{Use: name, Hidden: true, RunE: run})
	}
	worker(batch.WorkerCommand, func(args []string) error {
		return batch.Serve(args, root.OutOrStdout(), root.ErrOrStderr())
	})
	worker(grade.WorkerCommand, grade.Serve)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pacrepl [SCRIPT]",
		Short: "Define a search problem in Lua, solve it, and work out a heuristic for it",
		Long: "Define a search problem in Lua, solve it, and work out a heuristic for it.\n\n" +
			"With no command, pacrepl starts the REPL. A script or layout is a path, else a name\nunder ./scripts or ./layouts, else one that is built in.",
		Example: `  pacrepl run corners                  solve a built-in problem
  pacrepl new mine                     write mine.lua, a problem to start from
  pacrepl check mine.lua               prove or refute its heuristic
  pacrepl compare food -l crumbs       every heuristic, side by side
  pacrepl corners                      the REPL, with that problem loaded`,
		Version: version(), Args: atMostOneScript, SilenceErrors: true, SilenceUsage: true,
		RunE: func(command *cobra.Command, args []string) error {
			ctx, cancel := command.Context(), func() {}
			streams := repl.Streams{In: command.InOrStdin(), Out: command.OutOrStdout(), Err: command.ErrOrStderr()}
			if !streams.IsInteractive() {
				ctx, cancel = console.Interruptible(ctx, a.interrupts)
				a.interrupts = nil
			}
			defer cancel()
			a.prepare(args)
			a.status = repl.Run(ctx, repl.Config{
				Streams: streams, Console: a.console, Source: a.source, Defaults: a.flags, Interrupts: a.interrupts,
			})
			if ctx.Err() != nil {
				a.status = result.Interrupted
			}
			return nil
		},
	}
	a.bind(root, a.flags.BindSearch)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// prepare follows the reading of the flags.
func (a *app) prepare(args []string) {
	if len(args) > 0 {
		a.source.Script = args[0]
	}
	if a.flags.MaxMemory == 0 {
		a.flags.MaxMemory = machine.DefaultMemoryLimit()
	}
	a.flags.Threads.Count = cmp.Or(a.flags.Threads.Count, runtime.GOMAXPROCS(0))
	machine.TuneCollector(a.flags.MaxMemory)
	a.console.Prepare(&a.flags)
}
