package suggest

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// race is a search that was timed.
type race struct {
	luabind.Result
	Effort Effort
	// expanded is a fair sample of the nodes that it expanded.
	expanded []search.Node[value]
}

// run times a search on one thread. A short one is made several times, since one timing of it would be noise.
func (f *finder) run(ctx context.Context, c choices, doing string, limit time.Duration, maxNodes int64) (race, error) {
	const mostRuns, enough = 7, 300 * time.Millisecond
	began := time.Now()
	best, err := f.runOnce(ctx, c, doing, limit, maxNodes)
	for runs := 1; err == nil && best.Effort.IsFinished && runs < mostRuns && time.Since(began) < enough; runs++ {
		again, _ := f.runOnce(ctx, c, doing, limit, maxNodes)
		if again.Effort.IsFinished {
			best.Effort.Elapsed = min(best.Effort.Elapsed, again.Effort.Elapsed)
		}
	}
	return best, err
}

// runOnce loads the script afresh, so that no search gains by another's memos.
func (f *finder) runOnce(
	ctx context.Context, c choices, doing string, limit time.Duration, maxNodes int64,
) (r race, err error) {
	const sampled = 8000
	problem, err := f.open(ctx)
	if err != nil {
		return r, err
	}
	defer problem.Close()
	_, err = extend(ctx, problem, c.lua())
	if err != nil {
		return r, err
	}
	options, err := problem.SearchOptions(string(c.algorithm), "")
	if err != nil {
		return r, err
	}
	options.MaxNodes = maxNodes
	options.Observer.Progress = func(stats search.Stats, _ float64) { f.progress("timing "+doing, stats.Expanded) }
	random, count := rand.New(rand.NewPCG(1, 2)), 0
	options.Observer.Expanded = func(node search.Node[value], _ []luabind.Successor) {
		if node.Backward {
			return
		}
		count++
		at := random.IntN(count)
		if count <= sampled {
			r.expanded = append(r.expanded, node)
		} else if at < sampled {
			r.expanded[at] = node
		}
	}
	timed, cancel := budget.WithTimeLimit(search.WithThreads(ctx, 1), limit)
	defer cancel()
	r.Result, err = search.Solve(timed, problem, options)
	r.Effort = Effort{Expanded: r.Expanded, Elapsed: r.Elapsed, IsFinished: r.Limit == "" && err == nil}
	return r, err
}
