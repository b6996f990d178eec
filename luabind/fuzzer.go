package luabind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/instance"
	"github.com/pacrepl/pacrepl/search"
)

// A crowded maze gets what the first round of a plain check does, so that such a check finds the same fault at once.
const (
	crowdedNodes     = 256
	crowdedHuntNodes = 1024
	// crowdedTime skips the maze for a heuristic that is sound, but whose work doubles with each dot.
	crowdedTime = time.Second
)

// fuzzer loads and judges instances.
type fuzzer struct {
	FuzzOptions
	script  *Script
	options Options
	threads int
	// examine tries one instance.
	examine func(context.Context, fuzz.Case) finding
	// checksInPart checks as much as it can of an instance that is too large, instead of skipping it.
	checksInPart bool
	// isCrowded is set once the mazes with many dots have begun.
	isCrowded bool
	stopped   atomic.Pointer[error]
}

// finding has a verdict, a mistake or one of the errors, or nothing if the instance was too large.
type finding struct {
	verdict         *Verdict
	mistake         *Mistake
	refusal, raised error
	// condition is the [Failure]'s.
	condition string
	// isChecked and isUnsolvable are for an instance with no complete verdict to say so.
	isChecked, isUnsolvable bool
}

func (f finding) hasNoPlan() bool {
	isNoGoal := func(v search.Violation[Value, Value]) bool { return v.Kind == search.NoGoal }
	return f.isUnsolvable || (f.verdict != nil && slices.ContainsFunc(f.verdict.Violations, isNoGoal))
}

func (f finding) fails() bool {
	isRefuted := f.verdict != nil && f.verdict.Finding() == search.Refuted && !f.hasNoPlan()
	return isRefuted || f.raised != nil || f.mistake != nil
}

func newFuzzer(ctx context.Context, script *Script, options Options, how FuzzOptions) *fuzzer {
	options.Stdout, options.Stderr = nil, nil
	options.TableProgress = nil
	f := &fuzzer{FuzzOptions: how, script: script, options: options, threads: max(budget.ThreadsOf(ctx).Count, 1)}
	f.examine = f.checkHeuristic
	return f
}

// loadAsGiven refuses a heuristic that the script does not have.
func (f *fuzzer) loadAsGiven(ctx context.Context) (*Problem, error) {
	p, err := f.load(ctx, fuzz.Case{})
	if err != nil {
		return nil, err
	}
	_, err = p.Heuristic(f.Heuristic)
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (f *fuzzer) load(ctx context.Context, c fuzz.Case) (p *Problem, err error) {
	options := f.options
	options.Tables = nil // Those of a thousand instances would push out the ones worth keeping.
	options.Params = map[string]string{}
	maps.Copy(options.Params, f.options.Params)
	maps.Copy(options.Params, c.Params)
	if c.Layout != "" {
		if options.Layout, err = layouts.ParseContext(ctx, "inline", strings.NewReader(c.Layout)); err != nil {
			return nil, err
		}
	}
	p, err = f.script.Load(ctx, options)
	if err != nil || f.Prepare == nil {
		return p, err
	}
	if err := f.Prepare(ctx, p); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (f *fuzzer) judge(ctx context.Context, c fuzz.Case) (found finding, fails bool) {
	if !f.isCrowded {
		found = f.examine(ctx, c)
		return found, found.fails()
	}
	ctx, cancel := budget.WithTimeLimit(ctx, crowdedTime)
	defer cancel()
	found = f.examine(ctx, c)
	if ctx.Err() != nil {
		return finding{}, false
	}
	found.isChecked = found.verdict != nil
	return found, found.fails()
}

func (f *fuzzer) checkHeuristic(ctx context.Context, c fuzz.Case) (found finding) {
	ctx = search.WithThreads(ctx, 1)
	p, err := f.load(ctx, c)
	if err != nil {
		return finding{refusal: err}
	}
	defer p.Close()
	h, err := p.Heuristic(f.Heuristic)
	if err == nil {
		found.verdict, err = f.check(ctx, p, h)
	}
	if found.verdict != nil && found.verdict.Stopped != nil {
		f.stopped.Store(&found.verdict.Stopped)
	}
	own, canFail := h.(search.Fallible)
	if err != nil && canFail && own.Err() != nil && errors.Is(err, own.Err()) {
		found.raised = err
	} else {
		found.refusal = err
	}
	for _, name := range slices.Sorted(maps.Keys(c.Params)) {
		if !p.world.pac.HasAsked(name) && !found.fails() && found.refusal == nil {
			return finding{refusal: fmt.Errorf("%s gives %q, which pac.param never asks for", randomInstance, name)}
		}
	}
	return found
}

func (f *fuzzer) check(ctx context.Context, p *Problem, h search.Heuristic[Value]) (*Verdict, error) {
	ctx, cancel := untimed(ctx)
	defer cancel()
	if f.isCrowded {
		return search.Check(ctx, p, h, search.CheckOptions{MaxNodes: crowdedNodes, HuntNodes: crowdedHuntNodes})
	}
	if f.checksInPart {
		return search.Check(ctx, p, h, search.CheckOptions{MaxNodes: f.MaxNodes, First: true})
	}
	space, err := search.Explore(ctx, p, search.CheckOptions{MaxNodes: cmp.Or(f.MaxNodes, defaultInstanceNodes)})
	if err != nil || space.Limit() != "" {
		return nil, err
	}
	return space.Check(ctx, h)
}

// untimed ends with ctx, but has no deadline, by which a check would cut its exploring short.
func untimed(ctx context.Context) (context.Context, context.CancelFunc) {
	inner, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, cancel)
	return inner, func() {
		stop()
		cancel()
	}
}

// shrink keeps to one kind of failure, so that a wrong estimate does not turn into an error on an empty maze.
func (f *fuzzer) shrink(ctx context.Context, source fuzz.Source, first fuzz.Trial[finding]) *Failure {
	isError := first.Finding.raised != nil
	least := fuzz.Shrink(ctx, f.threads, source, first, func(ctx context.Context, c fuzz.Case) (finding, bool) {
		found, fails := f.judge(ctx, c)
		return found, fails && (found.raised != nil) == isError
	})
	found := least.Finding
	failure := &Failure{
		Layout: least.Layout, Params: least.Params,
		Verdict: found.verdict, Mistake: found.mistake, Err: found.raised, Condition: found.condition,
	}
	if least.Graph != nil {
		failure.Graph = least.Graph.String()
	}
	return failure
}

// generator calls the script's randomInstance.
func (p *Problem) generator(ctx context.Context) fuzz.Generator {
	w := p.world
	c := &p.hooks[randomInstance]
	return func(pick fuzz.Pick) (made fuzz.Case, err error) {
		err = w.protect(ctx, func() {
			var fault error
			made, fault = instance.Read(w.pac, w.rt.CallOne(c.function, instance.Picker(w.rt, pick)))
			if fault != nil {
				c.reject(nil, "%v", fault)
			}
		})
		return made, err
	}
}
