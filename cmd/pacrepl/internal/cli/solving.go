package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
)

// stuckGrace is how long work may go on after its context is done. Only a call
// into the operating system, such as io.read, takes longer.
const stuckGrace = 2 * time.Second

// oneShot is a command that loads a problem, works on it once, and shows a report R.
type oneShot[R any] struct {
	// beforeLoad, if set, may complete the source, under the limits of the load.
	beforeLoad func(context.Context)
	work       func(context.Context, *console.Flags) R
	// stopped is the report when there was no work to report on.
	stopped func(result.Outcome) R
	show    func(context.Context, *console.Flags, R) result.Status
	// timesEachRow exempts the whole from --timeout.
	timesEachRow bool
}

func (o oneShot[R]) runWith(a *app) func(*cobra.Command, []string) {
	return func(command *cobra.Command, args []string) {
		a.prepare(args)
		ctx, cancel := console.Interruptible(command.Context(), a.interrupts)
		defer cancel()
		working, stop := lab.Limits{Timeout: a.flags.Timeout}.Apply(ctx)
		defer stop()
		if o.timesEachRow {
			working = ctx
		}
		done := make(chan R, 1)
		go func() { done <- o.loadAndWork(working, a) }()
		stuck := make(chan struct{})
		defer context.AfterFunc(working, func() {
			grace, stop := budget.WithTimeLimit(context.WithoutCancel(working), stuckGrace)
			defer stop()
			<-grace.Done()
			close(stuck)
		})()
		select {
		case found := <-done:
			a.status = o.show(ctx, &a.flags, found)
		case <-stuck:
			flags := &console.Flags{JSON: a.flags.JSON}
			a.status = o.show(ctx, flags, o.stopped(result.Failure(working, working.Err())))
		}
	}
}

func (o oneShot[R]) loadAndWork(ctx context.Context, a *app) R {
	if o.beforeLoad != nil {
		limited, cancel := a.flags.Apply(ctx)
		o.beforeLoad(limited)
		cancel()
	}
	outcome, ok := a.console.Load(ctx, a.source, &a.flags)
	if !ok {
		return o.stopped(outcome)
	}
	if err := a.console.CheckOutputs(&a.flags); err != nil {
		return o.stopped(result.Failure(ctx, err))
	}
	return o.work(ctx, &a.flags)
}

func (a *app) runCommand() *cobra.Command {
	return a.bind(&cobra.Command{
		Use: "run SCRIPT", Short: "Solve a problem once", Args: oneScript,
		Long: "Solve a problem once.\n\nExit codes: 0 solved, 1 unsolvable or not the expected cost, 2 error, 3 limit, 130 interrupted.",
		Example: `  pacrepl run scripts/corners.lua
  pacrepl run position -l tinyMaze -a dfs --trace
  pacrepl run food -l banquet -a anytime --timeout 5s
  pacrepl run corners --with mine.lua -H mine --expect-cost 70 --max-nodes 500`,
		Run: oneShot[*result.Run]{work: a.console.Solve, stopped: result.Stopped, show: a.console.ShowRun}.runWith(a),
	}, a.flags.BindRun)
}

func (a *app) compareCommand() *cobra.Command {
	return a.bind(&cobra.Command{
		Use: "compare SCRIPT", Short: "Set algorithms and heuristics side by side", Args: oneScript,
		Long: "Set algorithms and heuristics side by side: by default, A* with every heuristic of the script.",
		Example: `  pacrepl compare corners
  pacrepl compare position -l courtyard -a bfs,greedy,astar -H manhattan --maps`,
		Run: oneShot[*result.Comparison]{
			work:         a.console.Compare,
			stopped:      result.Uncompared,
			show:         a.console.ShowComparison,
			timesEachRow: true,
		}.runWith(a),
	}, a.flags.BindCompare)
}

func (a *app) exploreCommand() *cobra.Command {
	explore := oneShot[*result.Exploration]{
		work: a.console.Explore, stopped: result.Unexplored, show: a.console.ShowExploration,
	}
	return a.bind(&cobra.Command{
		Use: "explore SCRIPT", Short: "Count the reachable states by cost; no goal is needed", Args: oneScript,
		Example: "  pacrepl explore position -l tinyMaze --max-cost 5",
		Run:     explore.runWith(a),
	}, a.flags.BindExplore)
}

func (a *app) suggestCommand() *cobra.Command {
	suggest := oneShot[*result.Suggestions]{
		work: a.console.Suggest, stopped: result.Unsuggested, show: a.console.ShowSuggestions, timesEachRow: true,
	}
	return a.bind(&cobra.Command{
		Use: "suggest SCRIPT", Short: "Look for a rule, a heuristic or an option that makes the search smaller",
		Args: oneScript,
		Example: `  pacrepl suggest mine.lua --save better.lua
  pacrepl run mine.lua --with better.lua`,
		Run: suggest.runWith(a),
	}, a.flags.BindSuggest)
}

func (a *app) watchCommand() *cobra.Command {
	return a.bind(&cobra.Command{
		Use: "watch SCRIPT", Short: "Solve and check again on every save", Args: oneScript,
		Example: "  pacrepl watch corners --with mine.lua -H mine",
		RunE: func(command *cobra.Command, args []string) error {
			a.prepare(args)
			ctx, cancel := console.Interruptible(command.Context(), a.interrupts)
			defer cancel()
			a.status = result.Interrupted
			return a.console.Watch(ctx, a.source, &a.flags)
		},
	}, a.flags.BindWatch)
}
