package luabind

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/search"
)

const (
	defaultInstances     = 1000
	mostInstances        = 1_000_000
	defaultInstanceNodes = 25_000
	// mostDrawsEach ends the drawing when hardly any instance has a plan.
	mostDrawsEach = 20
	// One maze in crowdedEvery has many dots, and is checked in part.
	crowdedEvery = 50
)

// FuzzOptions say how to look for an instance that breaks a heuristic, or on which the script differs from a model.
type FuzzOptions struct {
	// Heuristic is the script's default if empty.
	Heuristic string
	// LikeAlgorithm, if set, is the model for one of [Problem.Searches], on small graphs: DFS, BFS, UCS or AStar.
	// Search may be empty if the script has only one, or one that is named for the model.
	LikeAlgorithm search.Algorithm
	Search        string
	// LikeScript, if set, is the model for the problem, on the model's instances. The two must have the same optimal
	// cost. If the model has a getPlan, the script's must instead make a plan that the model's could.
	LikeScript *Script
	// Instances is how many to try at most; 1,000 if zero. Those with no plan do not count, until twenty times as
	// many have been drawn.
	Instances int
	Seed      uint64
	// MaxNodes is the most expansions for one instance, past which it is skipped; 25,000 if zero.
	MaxNodes int64
	// Prepare, if set, follows each load. Progress, if set, hears how many instances have been tried.
	Prepare  func(context.Context, *Problem) error
	Progress func(tried int)
}

// FuzzResult is what was found. With no Failure it proves nothing.
type FuzzResult struct {
	// Checked counts the instances that were checked: whole, but for mazes with many dots.
	// The other three were skipped.
	Checked, Refused, Unsolvable, TooLarge int
	// Refusal is the script's error on the first instance that it refused.
	Refusal error
	Failure *Failure
	// Search names the one that was held to LikeAlgorithm.
	Search string
	// Limit is what stopped the trying or the shrinking, if anything did.
	Limit search.Limit
	// Stopped is the failure of a call that the limit cut short, if it cut one short.
	Stopped error
}

// Failure is an instance on which the work is wrong or raises an error.
type Failure struct {
	// Layout is the text of a .lay file, or empty for the script's own. Params are those that were drawn.
	Layout string
	Params map[string]string
	// Graph is the text of a graph file, for a search.
	Graph string
	// Condition says what more it takes, if one plain run on the graph does not fail.
	Condition string
	// One of these is set: the Verdict on a heuristic, the Mistake against a model, or the error that was raised.
	Verdict *Verdict
	Mistake *Mistake
	Err     error
}

// Mistake is the first way in which some work differs from its model.
type Mistake struct {
	Kind    search.ViolationKind
	Message string
	// Expanded names the nodes that a search had expanded before it.
	Expanded []string
}

// Fuzz checks a heuristic on random instances, smallest first, and shrinks the first that it fails on. The instances
// come from the script's randomInstance or, if it has none, are mazes. With a model, it checks a search or the
// problem instead. What the script prints is dropped.
//
// Under [search.WithThreads] it loads several at once, so the options' files and functions must allow that. The
// number of threads does not change the result.
func (s *Script) Fuzz(ctx context.Context, options Options, how FuzzOptions) (*FuzzResult, error) {
	if how.Instances < 0 || how.Instances > mostInstances || how.MaxNodes < 0 {
		return nil, badOptions("give up to 1,000,000 instances, and a node limit that is not negative")
	}
	f := newFuzzer(ctx, s, options, how)
	switch {
	case how.LikeAlgorithm != "":
		return f.likeAlgorithm(ctx)
	case how.LikeScript != nil:
		return f.likeScript(ctx)
	}
	p, err := f.loadAsGiven(ctx)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	source, err := p.instances(ctx)
	if err != nil {
		return nil, err
	}
	return f.run(ctx, source, nil)
}

// run tries the source's instances and then some given ones, and shrinks the first that fails.
func (f *fuzzer) run(ctx context.Context, source fuzz.Source, given []fuzz.Case) (*FuzzResult, error) {
	r := &FuzzResult{}
	count := cmp.Or(f.Instances, defaultInstances)
	crowdedCount := 0
	crowded, isMazes := source.(fuzz.Mazes)
	if isMazes && f.LikeScript == nil {
		crowded.IsCrowded = true
		crowdedCount = count / crowdedEvery
	}
	failure, err := f.findFailure(ctx, fuzz.NewSampler(source, f.Seed), count-crowdedCount, r)
	if !failure.Fails && err == nil && crowdedCount > 0 {
		f.isCrowded = true
		f.threads = 1 // Their time limit may be on the processor time of the whole process.
		failure, err = f.findFailure(ctx, fuzz.NewSampler(crowded, f.Seed), crowdedCount, r)
	}
	if !failure.Fails && err == nil {
		failure = f.tryEach(ctx, slices.Values(given), r)
	}
	if failure.Fails {
		r.Failure = f.shrink(ctx, source, failure)
	} else if err != nil && ctx.Err() == nil {
		return nil, err
	}
	r.Limit = search.LimitOf(ctx)
	if stopped := f.stopped.Load(); stopped != nil && r.Limit != "" {
		r.Stopped = *stopped
	}
	return r, nil
}

// findFailure tries instances until one fails, and counts them in r. It draws another for each that has no plan.
func (f *fuzzer) findFailure(
	ctx context.Context, sampler *fuzz.Sampler, missing int, r *FuzzResult,
) (failure fuzz.Trial[finding], err error) {
	mostTried := r.tried() + mostDrawsEach*missing
	for missing > 0 && err == nil {
		before := r.Unsolvable
		failure = f.tryEach(ctx, sampler.Sample(ctx, missing, &err), r)
		if failure.Fails {
			return failure, nil
		}
		missing = min(r.Unsolvable-before, mostTried-r.tried())
	}
	return failure, err
}

// tryEach stops at the first case that fails.
func (f *fuzzer) tryEach(ctx context.Context, cases iter.Seq[fuzz.Case], r *FuzzResult) fuzz.Trial[finding] {
	for trial := range fuzz.Try(ctx, f.threads, cases, f.judge) {
		r.count(trial.Finding)
		if f.Progress != nil {
			f.Progress(r.tried())
		}
		if trial.Fails {
			return trial
		}
	}
	return fuzz.Trial[finding]{}
}

func (r *FuzzResult) tried() int { return r.Checked + r.Refused + r.Unsolvable + r.TooLarge }

// Shrink is [Script.Fuzz] from the one maze that the options or the script give. That may be too large to check whole.
func (s *Script) Shrink(ctx context.Context, options Options, how FuzzOptions) (*FuzzResult, error) {
	f := newFuzzer(ctx, s, options, how)
	p, err := f.loadAsGiven(ctx)
	if err != nil {
		return nil, err
	}
	layout := p.Layout()
	p.Close()
	if layout == nil || !layout.IsPacman {
		return nil, badOptions("only a Pacman maze can be shrunk; for other instances, define %s and fuzz", randomInstance)
	}
	f.checksInPart = true
	first := fuzz.Trial[finding]{Case: fuzz.Case{Layout: layout.String()}}
	first.Finding, first.Fails = f.judge(ctx, first.Case)
	r := &FuzzResult{}
	if ctx.Err() == nil {
		r.count(first.Finding)
	}
	if first.Fails && ctx.Err() == nil {
		if verdict := first.Finding.verdict; verdict != nil { // A smaller maze gets as long as this one needed.
			f.MaxNodes = max(int64(verdict.States), cmp.Or(f.MaxNodes, defaultInstanceNodes))
		}
		r.Failure = f.shrink(ctx, fuzz.Mazes{}, first)
	}
	r.Limit = search.LimitOf(ctx)
	return r, nil
}

// CanFuzz reports whether the script has a maze or a randomInstance.
func (p *Problem) CanFuzz() bool { return p.hasMaze() || p.defines(randomInstance) }

func (p *Problem) hasMaze() bool { return p.Layout() != nil && !p.Layout().IsGrid() }

func (p *Problem) instances(ctx context.Context) (fuzz.Source, error) {
	layout := p.Layout()
	switch {
	case p.defines(randomInstance):
		return p.generator(ctx), nil
	case !p.hasMaze():
		const advice = "to fuzz it, define %s(pick), which returns a table of its parameters"
		return nil, badOptions("%s has no maze; "+advice, p.world.name(), randomInstance)
	}
	extras := strings.Repeat("o", min(len(layout.Capsules), 1)) + strings.Repeat("G", min(len(layout.Ghosts), 1))
	return fuzz.Mazes{Extras: extras}, nil
}

func (r *FuzzResult) count(f finding) {
	switch {
	case f.refusal != nil:
		r.Refused++
		r.Refusal = cmp.Or(r.Refusal, f.refusal)
	case f.hasNoPlan():
		r.Unsolvable++
	case f.fails() || f.isChecked || (f.verdict != nil && f.verdict.Complete):
		r.Checked++
	default:
		r.TooLarge++
	}
}
