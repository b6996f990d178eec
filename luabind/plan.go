package luabind

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

var errNodeLimit = errors.New("node limit reached")

// planning adds up the searches that getPlan runs, and holds them to one limit.
type planning struct {
	options SearchOptions
	stats   search.Stats
}

// HasPlan reports whether the script defines getPlan.
func (p *Problem) HasPlan() bool { return p.defines(getPlan) }

// Plan calls getPlan and replays its actions. The searches that it runs count
// as one, under the options' MaxNodes and Observer. If getPlan returns nil the
// problem is Unsolvable.
func (p *Problem) Plan(ctx context.Context, options SearchOptions) (Result, error) {
	if !p.HasPlan() {
		return Result{}, badOptions("%s does not define getPlan", p.world.name())
	}
	defer p.Begin(ctx)()
	w, began := p.world, time.Now()
	tally := &planning{options: options}
	w.planning = tally
	defer func() { w.planning = nil }()
	var result Result
	c := &p.hooks[getPlan]
	raised := w.rt.Protect(func() {
		returned := w.rt.CallOne(c.function, p.table().Value())
		w.planning = nil
		if result.Status = search.Unsolvable; !returned.IsNil() {
			result.Status, result.Guarantee, result.Plan = search.Solved, search.NoGuarantee, p.replayPlan(returned)
		}
	})
	switch {
	case raised == nil:
	case ctx.Err() != nil:
		result = Result{Status: search.Limited, Limit: search.LimitOf(ctx), Stopped: w.scriptError(raised, c.name, Value{})}
		if result.Limit == search.LimitInterrupt {
			result.Status = search.Interrupted
		}
	case errors.Is(raised, search.ErrMemoryLimit):
		result = Result{Status: search.Limited, Limit: search.LimitMemory, Stopped: w.scriptError(raised, c.name, Value{})}
	case errors.Is(raised, errNodeLimit):
		result = Result{Status: search.Limited, Limit: search.LimitNodes}
	default:
		return Result{Stats: tally.stats}, w.scriptError(raised, c.name, Value{})
	}
	result.Stats = tally.stats
	result.Elapsed = time.Since(began)
	return result, nil
}

func (p *Problem) replayPlan(returned vm.Value) search.Plan[Value, Value] {
	c, actions := &p.hooks[getPlan], []Value{}
	for _, item := range p.list(c, returned, "actions") {
		actions = append(actions, p.packAction(c, item))
	}
	plan, legal := search.Follow(p, actions, p.IsGoalState)
	switch {
	case p.err != nil:
		p.world.rt.FailWith(p.err)
	case legal < len(actions):
		c.reject(nil, "returned a plan whose action %d, %s, is not legal there", legal+1, actions[legal])
	case plan.States == nil:
		c.reject(nil, "returned a plan that does not end at a goal")
	case math.IsInf(plan.Cost, 0):
		c.reject(search.ErrInvalidNumber, "returned a plan in which the sum of %ss overflowed", p.terms().amount)
	}
	return plan
}

// solve runs one of getPlan's searches.
func (t *planning) solve(rt *vm.Runtime, p *Problem, options SearchOptions) (Result, error) {
	options.Observer = t.options.Observer
	if progress := options.Observer.Progress; progress != nil {
		options.Observer.Progress = func(stats search.Stats, f float64) {
			stats.Expanded += t.stats.Expanded
			progress(stats, f)
		}
	}
	if options.Observer.Restarted != nil {
		options.Observer.Restarted()
	}
	left := t.options.MaxNodes - t.stats.Expanded
	isCapped := t.options.MaxNodes > 0 && (options.MaxNodes == 0 || left <= options.MaxNodes)
	if isCapped && left == 0 {
		rt.Halt(errNodeLimit)
	} else if isCapped {
		options.MaxNodes = left
	}
	result, err := search.Solve(rt.Context(), p, options)
	t.stats.Expanded += result.Expanded
	t.stats.Generated += result.Generated
	t.stats.Reopened += result.Reopened
	t.stats.HeuristicTime += result.HeuristicTime
	if isCapped && result.Limit == search.LimitNodes {
		rt.Halt(errNodeLimit)
	}
	return result, err
}
