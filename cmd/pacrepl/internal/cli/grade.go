package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/grade"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/machine"
)

const (
	gradeTimeout = 30 * time.Second
	// gradeMemory is half of Gradescope's default container, which leaves room for garbage and for the parent.
	gradeMemory = 384_000_000
)

func (a *app) gradeCommand() *cobra.Command {
	var config grade.Config
	command := &cobra.Command{
		Use: "grade SCRIPT FILE...", Short: "Mark a class's work, each file in a sandbox of its own",
		Long: "Mark a class's heuristics, each in a sandbox of its own. One that passes the checks on every " +
			"layout and on\n" +
			"random instances earns a point for each threshold that A*'s expansions on the last layout " +
			"do not exceed.\n" +
			"With --like MODEL there is no SCRIPT: each file is held to the model, as by check.\n\n" +
			"Exit codes: 0 all were marked, whatever their marks; 2 error; 130 interrupted.",
		Example: `  pacrepl grade food subs/*.lua -H mine -l crumbs -l pantry --thresholds 2000,500 --csv marks.csv
  pacrepl grade corners mine.lua -H mine --thresholds 800,400 --gradescope results.json
  pacrepl grade --like ucs subs/*.lua --points 3`,
		RunE: func(command *cobra.Command, args []string) error {
			config.Like, config.Algorithm = a.flags.Like, a.flags.Algorithm
			script, files, err := scriptAndFiles(args, config.Like)
			if err != nil {
				return err
			}
			config.Files, err = expandPatterns(files, runtime.GOOS)
			if err != nil {
				return err
			}
			if config.Like != "" && !command.Flags().Changed("points") {
				config.Points = 1
			}
			if err := checkGrading(config); err != nil {
				return err
			}
			config.Workers = min(config.Workers, len(config.Files))
			a.flags.Timeout = cmp.Or(a.flags.Timeout, gradeTimeout)
			a.flags.MaxMemory = cmp.Or(a.flags.MaxMemory, defaultGradeMemory(machine.DefaultMemoryLimit()))
			// There are fewer workers rather than less for each, so that a mark does not depend on the machine's memory.
			if !command.Flags().Changed("jobs") {
				config.Workers = int(max(min(int64(config.Workers), machine.DefaultMemoryLimit()/a.flags.MaxMemory), 1))
			}
			a.flags.Threads.Count = cmp.Or(a.flags.Threads.Count, max(runtime.GOMAXPROCS(0)/config.Workers, 1))
			a.prepare([]string{script})
			config.Source = a.source
			config.Limits = a.flags.Limits
			config.JSON = a.flags.JSON
			ctx, cancel := console.Interruptible(command.Context(), a.interrupts)
			defer cancel()
			a.status, err = grade.Run(ctx, a.console, config)
			return err
		},
	}
	set := command.Flags()
	set.StringVarP(&config.Heuristic, "heuristic", "H", "",
		"the `NAME` of the heuristic to mark (default: each file's only one)")
	set.StringArrayVarP(&config.Layouts, "layout", "l", nil,
		"a maze's `FILE` or name; repeat it to check each, and score the last")
	set.Int64SliceVar(&config.Thresholds, "thresholds", nil,
		"the `COUNTS` of expansions that earn a point each, with commas between")
	set.Lookup("thresholds").DefValue = ""
	a.flags.BindLike(set)
	set.IntVar(&config.Points, "points", 0, "give `N` points for passing the checks (default 0, or with --like 1)")
	set.IntVar(&config.Fuzzing.Instances, "fuzz", 1000, "try `N` random instances; --fuzz=0 tries none")
	set.Lookup("fuzz").NoOptDefVal = set.Lookup("fuzz").DefValue
	set.Uint64Var(&config.Fuzzing.Seed, "seed", 1, "the `NUMBER` that decides the random instances")
	set.StringVar(&config.CSV, "csv", "", "write the marks to `FILE`, for a spreadsheet")
	set.StringVar(&config.Gradescope, "gradescope", "",
		"write one submission's mark to `FILE`, as Gradescope's results.json")
	set.IntVarP(&config.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "mark `N` submissions at once")
	a.bind(command, a.flags.BindLimits)
	set.Lookup("json").Usage = "write the marks as JSON"
	set.Lookup("timeout").Usage = "stop each step after this much processor time (default " + gradeTimeout.String() + ")"
	set.Lookup("max-memory").Usage = "stop a submission at this much memory (default 384MB)"
	set.Lookup("max-nodes").Usage = "check this many states of each layout (default 1000000), and stop A* there too"
	set.Lookup("threads").Usage = "fuzz each submission on this many (default: the cores, shared among the jobs)"
	set.Lookup("sandbox").Usage = "sandbox the script too; a submission always is"
	return command
}

// scriptAndFiles parts the arguments. A model stands in for the script.
func scriptAndFiles(args []string, like string) (script string, files []string, err error) {
	files = args
	if like == "" && len(args) > 0 {
		script, files = args[0], args[1:]
	}
	switch {
	case len(files) == 0 || slices.Contains(args, ""):
		err = errors.New("grade takes a script, or --like, and then the files to mark; see 'pacrepl grade --help'")
	case like != "" && slices.Contains(lab.ScriptNames(), files[0]) && !isFile(files[0]):
		err = fmt.Errorf("with --like, grade takes only the files to mark; leave out %s", files[0])
	}
	return script, files, err
}

// defaultGradeMemory is the same on every machine that can spare it, so that marks are too.
func defaultGradeMemory(machineLimit int64) int64 { return min(gradeMemory, machineLimit) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func checkGrading(config grade.Config) error {
	const mostInstances = 1_000_000
	switch {
	case !slices.ContainsFunc(config.Files, isFile):
		return fmt.Errorf("there is no file to mark: %s is missing, or is a folder", config.Files[0])
	case config.Workers < 1:
		return errors.New("--jobs must be a whole number above 0")
	case config.Fuzzing.Instances < 0 || config.Fuzzing.Instances > mostInstances:
		return errors.New("--fuzz must be from 0 to 1,000,000")
	case slices.ContainsFunc(config.Thresholds, func(n int64) bool { return n < 0 }):
		return errors.New("--thresholds are counts of expansions, so none can be negative")
	case config.Points < 0:
		return errors.New("--points cannot be negative")
	case config.Like == "" && config.Algorithm != "":
		return errors.New("-a names the search to hold to the model of --like")
	case config.Like != "" && (config.Heuristic != "" || len(config.Thresholds) > 0 || config.Fuzzing.Instances == 0):
		return errors.New("--like marks a search or a problem, so it takes no -H, --thresholds or --fuzz=0")
	case config.Gradescope != "" && len(config.Files) > 1:
		return fmt.Errorf("--gradescope writes the mark of one submission, but %d were given", len(config.Files))
	}
	return nil
}
