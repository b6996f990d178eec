package cli

import (
	"errors"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/report"
)

func (a *app) reportCommand() *cobra.Command {
	var config report.Config
	command := &cobra.Command{
		Use: "report FILE...", Short: "Sum up the output of batch, as a table and plots",
		Long: "Sum up the output of batch, and run nothing. For each configuration it gives the instances\n" +
			"solved and, over those that all solved, the geometric means of expansions, time and cost ratio.\n" +
			"It says who won, and names the largest wins and the instances that failed.\n\n" +
			"Exit codes: 0 a report was made, whatever it says; 2 error; 130 interrupted.",
		Example: `  pacrepl report arena.jsonl
  pacrepl report part*.jsonl --csv table.csv --svg plots.svg --scatter 1,3`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) == 0 || slices.Contains(args, "") {
				return errors.New("report takes the files that batch wrote; see 'pacrepl report --help'")
			}
			config.Files, err = expandPatterns(args, runtime.GOOS)
			if err != nil {
				return err
			}
			config.JSON = a.flags.JSON
			a.console.Prepare(&a.flags)
			ctx, cancel := console.Interruptible(command.Context(), a.interrupts)
			defer cancel()
			a.status, err = report.Run(ctx, a.console, config)
			return err
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVar(&config.CSV, "csv", "", "write the table to `FILE`, for a spreadsheet")
	set.StringVar(&config.HTML, "html", "", "write a page with the table, plots, wins and failures to `FILE`")
	set.StringVar(&config.SVG, "svg", "", "draw the plots in `FILE`")
	set.IntSliceVar(&config.Scatter, "scatter", nil,
		"the two configurations `X,Y` to set head to head, by their numbers in the table (default 1,2)")
	set.BoolVar(&config.SameScript, "same-script", false,
		"take all lines to be of one problem, though the script, its --with files or the release differ")
	set.BoolVar(&a.flags.JSON, "json", false, "write the report as JSON")
	a.flags.NoteRepeats(set)
	return command
}
