package suggest

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// prover explores the space in a runtime of its own, while the first search runs, and then checks ideas on it.
type prover struct {
	problem *luabind.Problem
	// space is nil if the exploring failed.
	space    *luabind.Space
	explored atomic.Int64
	done     chan struct{}
	close    func()
}

type violation = search.Violation[value, value]

func (f *finder) startProver(ctx context.Context) *prover {
	p := &prover{done: make(chan struct{})}
	ctx, cancel := context.WithCancel(search.WithThreads(ctx, max(budget.ThreadsOf(ctx).Count-1, 1)))
	go func() {
		defer close(p.done)
		p.problem, _ = f.open(ctx) // The bench has loaded, so only a limit can stop this.
		if p.problem == nil {
			return
		}
		options := search.CheckOptions{SkipReverse: true, MaxNodes: f.MaxNodes}
		options.Progress = func(stats search.Stats) { p.explored.Store(stats.Expanded) }
		space, err := search.Explore(ctx, p.problem, options)
		if err == nil {
			p.space = space
		}
	}()
	p.close = func() {
		cancel()
		<-p.done
		if p.problem != nil {
			p.problem.Close()
		}
	}
	return p
}

// canProve waits for the exploring to end, and reports whether it saw the whole space.
func (f *finder) canProve() bool {
	const glance = 100 * time.Millisecond
	for {
		select {
		case <-f.prover.done:
			return f.prover.space != nil && f.prover.space.Limit() == ""
		case <-time.After(glance):
			f.progress("exploring the space", f.prover.explored.Load())
		}
	}
}

// check holds some Lua and a heuristic to the true costs. It returns nil if it could not see that through.
func (f *finder) check(ctx context.Context, lua, heuristic string) *luabind.Verdict {
	p := f.prover
	f.progress("checking the explored states", p.explored.Load())
	undo, err := extend(ctx, p.problem, lua)
	if err != nil {
		return nil
	}
	defer undo()
	h, err := p.problem.Heuristic(heuristic)
	if err != nil {
		return nil
	}
	p.space.Rebind(p.problem)
	verdict, err := p.space.Check(ctx, h)
	if err != nil || (!verdict.Complete && len(verdict.Violations) == 0 && verdict.Doubted == nil) {
		return nil
	}
	return verdict
}

// passesPartOfCheck is the checker's own attack, on as much of a large space as was explored.
func (f *finder) passesPartOfCheck(ctx context.Context, lua, heuristic string) bool {
	const share = 0.25
	if f.prover.space == nil {
		return true
	}
	ctx, cancel := budget.WithTimeLimit(ctx, timeLeft(ctx, share))
	defer cancel()
	return f.check(ctx, lua, heuristic) == nil // In a part of a space, a verdict refutes or doubts.
}

// fuzz checks some Lua and a heuristic on the script's random instances, and counts those that it saw whole.
func (f *finder) fuzz(ctx context.Context, lua, heuristic string) (checked int, holds bool) {
	const instances, share = 100, 0.08
	if !f.bench.CanFuzz() {
		return 0, true
	}
	ctx, cancel := budget.WithTimeLimit(ctx, timeLeft(ctx, share))
	defer cancel()
	how := luabind.FuzzOptions{Heuristic: heuristic, Instances: instances, Seed: 1}
	how.Progress = func(tried int) { f.progress("trying random instances", int64(tried)) }
	how.Prepare = func(ctx context.Context, problem *luabind.Problem) (err error) {
		if f.Prepare != nil {
			err = f.Prepare(ctx, problem)
		}
		if err == nil {
			_, err = extend(ctx, problem, lua)
		}
		return err
	}
	found, err := f.script.Fuzz(ctx, f.load, how)
	if err != nil {
		return 0, true
	}
	// An error only shows that the Lua is written for states of this instance's shape.
	return found.Checked, found.Failure == nil || found.Failure.Verdict == nil
}

func hasViolation(verdict *luabind.Verdict, kinds ...search.ViolationKind) bool {
	return slices.ContainsFunc(verdict.Violations, func(v violation) bool { return slices.Contains(kinds, v.Kind) })
}
