package cli

import (
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
)

const retryLimit = "limit"

func (a *app) batchCommand() *cobra.Command {
	var config batch.Config
	var tolerance float64
	var retry string
	command := &cobra.Command{
		Use: "batch SCRIPT", Short: "Solve many instances on all cores, one JSON line each", Args: oneScript,
		Long: "Solve many instances on all cores, one JSON line each. Limits apply to each job.\nRun the same command again to resume from its --out file.\n\n" +
			"Exit codes: 0 all solved as expected; else 2 an error, 1 a wrong cost or no plan, 3 a limit; 130 interrupted.",
		Example: `  pacrepl batch position -l tinyMaze -l courtyard -a bfs,astar
  pacrepl batch grid --instances arena.map.scen -o arena.jsonl
  pacrepl batch grid --instances arena.map.scen -a wastar --weight 1,1.5,2 --allow-suboptimal -o sweep.jsonl
  pacrepl batch grid --instances arena.map.scen --retry limit --timeout 10m -o arena.jsonl
  pacrepl batch puzzle --instances boards.tsv --expect length -a idastar --timeout 1m --shard 2/8 -o part2.jsonl`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if config.Workers < 1 {
				return errors.New("--jobs must be a whole number above 0")
			} else if isFraction := tolerance >= 0 && tolerance < 1; !isFraction {
				return errors.New("--tolerance is relative: at least 0 and below 1, such as 1e-5")
			} else if command.Flags().Changed("tolerance") {
				config.Tolerance = &tolerance
			}
			config.RetriesLimits = command.Flags().Changed("retry")
			if config.RetriesLimits && retry != retryLimit {
				return errors.New("--retry takes one word: " + retryLimit)
			}
			// The flags are taken before prepare fills in a memory limit for one process.
			config.Flags = a.flags
			a.prepare(args)
			config.Source = a.source
			ctx, cancel := console.Interruptible(command.Context(), a.interrupts)
			defer cancel()
			a.status, err = batch.Run(ctx, a.console, config)
			return err
		},
	}
	set := command.Flags()
	set.StringArrayVarP(&config.Layouts, "layout", "l", nil, "a maze's `FILE` or name; repeat it for several")
	set.StringVar(&config.Instances, "instances", "", "a Moving AI .scen `FILE`, or a CSV or TSV whose columns are parameters")
	set.StringVar(&config.Expect, "expect", "", "the `COLUMN` of expected costs (default: expected, or a .scen's optimal length)")
	set.Float64Var(&tolerance, "tolerance", 0, "the relative error `N` allowed in a cost (default 1e-9, or 1e-5 for a .scen)")
	set.BoolVar(&config.AllowsSuboptimal, "allow-suboptimal", false,
		"a plan that is worse than expected, but keeps its guarantee, is no mismatch")
	set.StringVarP(&config.Out, "out", "o", "", "append the lines to `FILE`, and skip the jobs that it holds")
	set.StringVar(&retry, "retry", "", "run again only the jobs of --out that hit a `limit`, under the limits given now")
	set.IntVarP(&config.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "run `N` worker processes")
	set.Var(&config.Shard, "shard", "run only part i of n, counting from 1")
	a.bind(command, a.flags.BindSearches)
	retryWords := cobra.FixedCompletions([]string{retryLimit}, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("retry", retryWords) // It fails only for a flag that is not there.
	set.Lookup("threads").Usage = "use this many in each worker, even if callbacks write to caches (default 1)"
	set.Lookup("json").Usage = "write the summary as JSON"
	set.Lookup("max-memory").Usage = "stop a job at this much memory, such as 500MB (default: half of what is allowed, shared among the workers)"
	return command
}
