package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func (a *app) checkCommand() *cobra.Command {
	var layouts []string
	check := oneShot[*result.Check]{stopped: result.Unchecked, show: a.console.ShowCheck}
	check.beforeLoad = func(ctx context.Context) {
		if len(layouts) > 0 {
			a.source.Layout = layouts[0]
		} else if a.flags.Like != "" {
			a.source.Layout = lab.LayoutOfModel(ctx, a.flags.Like)
		}
	}
	check.work = func(ctx context.Context, flags *console.Flags) *result.Check {
		return a.checkEach(ctx, flags, layouts)
	}
	command := &cobra.Command{
		Use: "check SCRIPT", Short: "Prove or refute that a heuristic is admissible and consistent", Args: oneScript,
		Long: "Prove or refute that a heuristic is admissible and consistent.\n" +
			"With --like, find the smallest case in which a search or a problem of your own differs from a model.\n\n" +
			"Exit codes: 0 proved or passed, 1 violated, 2 error, 3 inconclusive, 130 interrupted.",
		Example: `  pacrepl check corners -H manhattan
  pacrepl check food --with mine.lua -H mine --fuzz
  pacrepl check corners --with mine.lua -H mine --html why.html
  pacrepl check mine.lua -a mine --like ucs`,
		Run: check.runWith(a),
	}
	command.Flags().StringArrayVarP(&layouts, "layout", "l", nil, "the maze's `FILE` or name; repeat it to check each")
	command.Flags().StringVar(&a.source.Submission, "submission", "",
		"take the heuristic from a `FILE` that runs apart from the script, as grade runs it")
	return a.bind(command, a.flags.BindCheck)
}

// checkEach follows the loading of the first layout.
func (a *app) checkEach(ctx context.Context, flags *console.Flags, layouts []string) *result.Check {
	ignoresLayouts := flags.Instances > 0 && flags.Like == ""
	if len(layouts) > 0 && ignoresLayouts {
		const warning = "--fuzz draws instances of its own; to start from those of -l, give --shrink instead"
		a.console.Err.Warnings([]string{warning})
	}
	if len(layouts) < 2 || ignoresLayouts {
		return a.console.Check(ctx, flags)
	}
	var checks []*result.Check
	for i, layout := range layouts {
		check := a.checkLayout(ctx, flags, layout, i == 0)
		check.LayoutName = layout
		checks = append(checks, check)
	}
	worst := result.Together(checks)
	if flags.HTML != "" || flags.SVG != "" || flags.DOT != "" { // The pictures are of that one.
		a.source.Layout = worst.LayoutName
		a.console.Load(ctx, a.source, flags)
	}
	return worst
}

func (a *app) checkLayout(ctx context.Context, flags *console.Flags, layout string, isLoaded bool) *result.Check {
	if !isLoaded {
		a.source.Layout = layout
		outcome, ok := a.console.Load(ctx, a.source, flags)
		if !ok {
			return result.Unchecked(outcome)
		}
	}
	return a.console.Check(ctx, flags)
}
