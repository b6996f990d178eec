package lab

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// Fuzzing asks a check for the smallest instance that fails: among so many random Instances, or from the loaded maze.
type Fuzzing struct {
	Instances int
	Seed      uint64
	Shrink    bool
}

func (l *Lab) fuzz(ctx context.Context, request CheckRequest) *result.Check {
	began := time.Now()
	heuristic, err := l.problem.Heuristic(request.Heuristic)
	var found *luabind.FuzzResult
	if err == nil {
		found, err = l.findFailure(ctx, request)
	}
	if err != nil {
		return result.Unchecked(result.Failure(ctx, err))
	}
	name := heuristicName(heuristic)
	trials := result.TrialsOf(found, l.program.asRefusal(found.Refusal))
	var c *result.Check
	switch {
	case found.Failure != nil:
		c = l.checkFailure(ctx, found.Failure, name, request.MaxNodes)
		c.Instance.IsSmallest = found.Limit == ""
	case request.Instances == 0: // There was nothing to shrink, and a plain check says why.
		request.Shrink = false
		return l.Check(ctx, request)
	default:
		c = result.Unchecked(trials.Outcome(found.Limit))
		c.StoppedAt = result.PlaceOf(found.Stopped)
		c.Warnings = append(l.hintAtHeuristics(request.Heuristic, heuristic), l.problem.Warnings()...)
	}
	if request.Instances > 0 {
		c.Trials = trials
	}
	c.Heuristic = name
	c.Script = l.script
	c.Threading = result.Threading{Threads: max(budget.ThreadsOf(ctx).Count, 1)}
	c.Seconds = time.Since(began).Seconds()
	return c
}

func (l *Lab) fuzzOptions(request CheckRequest) luabind.FuzzOptions {
	return luabind.FuzzOptions{
		Heuristic: request.Heuristic, Instances: request.Instances, Seed: request.Seed, MaxNodes: request.MaxNodes,
		Prepare:  l.typedAgain(),
		Progress: func(tried int) { l.progress("trying instances", int64(tried), 0) },
	}
}

func (l *Lab) findFailure(ctx context.Context, request CheckRequest) (*luabind.FuzzResult, error) {
	how := l.fuzzOptions(request)
	if request.Instances == 0 {
		return l.program.script.Shrink(ctx, l.program.options, how)
	}
	return l.program.script.Fuzz(ctx, l.program.options, how)
}

// checkFailure is the plain check of a failing instance, so that what is shown is what its command will show.
func (l *Lab) checkFailure(
	ctx context.Context, failure *luabind.Failure, heuristic string, maxNodes int64,
) *result.Check {
	// The instance has just been checked, so this ends, and it is worth showing even after a limit.
	ctx, cancel := budget.WithTimeLimit(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	instance := l.instanceOf(failure)
	instance.Arguments = l.checkArguments(heuristic)
	other, err := l.on(ctx, instance)
	var c *result.Check
	if err == nil {
		defer other.Close()
		isLarge := failure.Verdict == nil || !failure.Verdict.Complete
		c = other.Check(ctx, CheckRequest{Heuristic: heuristic, Limits: Limits{MaxNodes: maxNodes}, First: isLarge})
	}
	if err != nil || c.Status == result.Proved || c.Status == result.Inconclusive {
		const why = "it failed on an instance, and passed when asked again; it must give the same answers each time"
		c = result.Unchecked(result.Failure(ctx, cmp.Or(err, fmt.Errorf("%s: %s", heuristic, why))))
	}
	c.Instance = instance
	for _, name := range slices.Sorted(maps.Keys(failure.Params)) {
		if _, wasGiven := l.source.Params[name]; wasGiven {
			c.Warnings = append(c.Warnings, "the value given for "+name+" is not used, as randomInstance draws it")
		}
	}
	return c
}

func (l *Lab) instanceOf(failure *luabind.Failure) *result.Instance {
	source := l.Source()
	maps.Copy(source.Params, failure.Params)
	instance := &result.Instance{Set: source.Params, LayoutFlag: source.Layout, NeedsTyped: len(l.Typed()) > 0}
	layout, err := layouts.Parse("inline", strings.NewReader(failure.Layout))
	if err == nil {
		instance.Layout = layout.String()
		instance.LayoutFlag = inlined(layout)
	}
	return instance
}

// checkArguments leave out the instance.
func (l *Lab) checkArguments(heuristic string) []string {
	source := l.source
	arguments := []string{"check", cmp.Or(source.Script, "FILE"), "-H", heuristic}
	for _, file := range source.With {
		arguments = append(arguments, "--with", file)
	}
	if source.Submission != "" {
		arguments = append(arguments, "--submission", source.Submission)
	}
	if source.Sandbox {
		arguments = append(arguments, "--sandbox")
	}
	return arguments
}

// on is a silent lab with the same program, and what was typed for it, on another instance.
func (l *Lab) on(ctx context.Context, instance *result.Instance) (other *Lab, err error) {
	program := *l.program
	program.options.Stdout, program.options.Stderr = nil, nil
	program.options.Tables = nil
	if l.source.Script == "" {
		program.options.OptionalParams = instance.Set
	} else {
		program.options.Params = instance.Set
	}
	if instance.Layout != "" {
		if program.options.Layout, err = layouts.Parse("inline", strings.NewReader(instance.Layout)); err != nil {
			return nil, err
		}
	}
	other = &Lab{source: l.source, script: l.script, program: &program, typed: l.typed}
	if other.problem, err = program.load(ctx); err != nil {
		return nil, err
	}
	if _, err := other.enterTyped(ctx, other.problem, l.script); err != nil {
		other.Close()
		return nil, err
	}
	return other, nil
}
