package grade

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/machine"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// WorkerCommand is the hidden command that must call Serve.
const WorkerCommand = "grade-worker"

type step int

const (
	surveying step = iota
	loading
	fuzzing
	checking
	solving
	comparing
)

// order is one step. Each loads anew, so that a submission brings nothing that it learnt in a check to the search.
type order struct {
	Step            step
	Source          lab.Source
	Heuristic       string
	Like, Algorithm string
	Limits          lab.Limits
	Fuzzing         lab.Fuzzing
	// OptimalCost is what the step before found, if anything.
	OptimalCost *float64

	// estimates are those of the last check, which stay in the worker.
	estimates *estimates
}

// finding is the reply to an order.
type finding struct {
	Status   result.Status
	Limit    search.Limit
	Feedback string
	Instance *result.Instance
	// Fault is why no submission can be marked.
	Fault string

	CanFuzz            bool
	Inputs             []string
	OptimalCost        *float64
	Expanded, Searched int64
}

// Serve is the life of a worker process; args name the pipes to its parent.
func Serve(args []string) error {
	var kept *estimates
	return batch.ServeOrders(args, func(o order) finding {
		if o.Step != solving {
			kept = newEstimates()
		}
		o.estimates = kept
		found := o.carryOutOrGiveUp()
		found.Feedback = abridged(found.Feedback)
		return found
	})
}

// abridged keeps an error message of any size from filling the report.
func abridged(feedback string) string {
	const most = 16_000
	if len(feedback) <= most {
		return feedback
	}
	return strings.ToValidUTF8(feedback[:most/2]+"\n[…]\n"+feedback[len(feedback)-most/2:], "")
}

func (o order) instanceName() string { return cmp.Or(o.Source.Layout, o.Source.Script) }

func (o order) activity() string {
	switch o.Step {
	case fuzzing:
		return "trying random instances"
	case checking:
		return "checking " + o.instanceName()
	case comparing:
		return "holding it to " + o.Like
	case solving:
		return "running A* on " + o.instanceName()
	default:
		return "loading"
	}
}

// carryOutOrGiveUp answers even if the step overruns its time in a call that cannot be stopped. No order follows a
// limit: the parent ends the process.
func (o order) carryOutOrGiveUp() finding {
	const grace = 2 * time.Second
	ctx := budget.OnProcessorTime(context.Background())
	overrun, cancel := budget.WithTimeLimit(ctx, max(o.Limits.Timeout+grace, o.Limits.Timeout))
	defer cancel()
	done := make(chan finding, 1)
	go func() { done <- o.carryOut(ctx) }()
	select {
	case found := <-done:
		return found
	case <-overrun.Done():
		return findingOf(result.Outcome{Status: result.Limited, Limit: search.LimitTime})
	}
}

func (o order) carryOut(ctx context.Context) finding {
	machine.TuneCollector(o.Limits.MaxMemory)
	ctx, cancel := o.Limits.Apply(ctx)
	defer cancel()
	var l lab.Lab
	defer l.Close()
	if o.Step == surveying && o.Like != "" {
		return o.surveyModel(ctx, &l)
	}
	err := o.load(ctx, &l)
	if err != nil {
		return findingOf(result.LoadFailure(ctx, err))
	}
	switch o.Step {
	case surveying:
		return survey(ctx, &l)
	case loading:
		return o.findHeuristic(ctx, &l)
	case fuzzing:
		return o.fuzz(ctx, &l)
	case checking:
		return o.check(ctx, &l)
	case comparing:
		return o.compare(ctx, &l)
	default:
		return o.solve(ctx, &l)
	}
}

// survey takes a few steps, which is enough to show a script that is no search problem.
func survey(ctx context.Context, l *lab.Lab) finding {
	limits := lab.Limits{MaxNodes: 100}
	run := l.Solve(ctx, lab.Request{Algorithm: string(search.AStar), Heuristic: "null", Limits: limits})
	if run.Status == result.Failed {
		return findingOf(run.Outcome)
	}
	return finding{Status: result.Passed, CanFuzz: l.Problem().CanFuzz(), Inputs: l.Inputs()}
}

func (o order) findHeuristic(ctx context.Context, l *lab.Lab) finding {
	h, err := l.Problem().Heuristic(o.Heuristic)
	if own, canFail := h.(search.Fallible); canFail {
		err = own.Err()
	}
	found := finding{Status: result.Passed}
	if err != nil {
		found = findingOf(result.Failure(ctx, err))
	}
	found.Feedback = printed(func(p *text.Printer) {
		p.Warnings(l.Problem().Warnings())
		p.Verbatim(found.Feedback)
	})
	return found
}

func (o order) fuzz(ctx context.Context, l *lab.Lab) finding {
	answers := newProgress(ctx, o.Limits.Timeout)
	l.Progress = func(result.Progress) { answers.note() }
	c := l.Check(ctx, lab.CheckRequest{Heuristic: o.Heuristic, Fuzzing: o.Fuzzing})
	if answers.passesInPart(c) && c.Trials != nil && c.Instances > 0 && !c.AreMostlySkipped() {
		const format = "No violation in %s, which is all that the limit on %s allowed."
		tried := words.Plural(c.Instances, "random instance")
		return finding{Status: result.Passed, Feedback: fmt.Sprintf(format, tried, c.Limit)}
	}
	if c.Status == result.Passed {
		return finding{Status: result.Passed, Feedback: text.CheckHeadline(c)}
	}
	return o.failure(c)
}

func (o order) check(ctx context.Context, l *lab.Lab) finding {
	request := lab.CheckRequest{Heuristic: o.Heuristic, First: true, Limits: lab.Limits{MaxNodes: o.Limits.MaxNodes}}
	answers := newProgress(ctx, o.Limits.Timeout)
	request.Estimated = func(state luabind.Value, estimate float64) {
		o.estimates.record(state, estimate)
		answers.note()
	}
	c := l.Check(ctx, request)
	request.Estimated = nil
	o.estimates.isProved = c.Status == result.Proved
	found := finding{Status: result.Passed}
	states := words.Plural(c.States, "state")
	switch {
	case c.Status == result.Proved:
		found.Feedback = fmt.Sprintf("Proved on %s: admissible and consistent in all %s.", o.instanceName(), states)
		if c.Quality != nil {
			found.OptimalCost = new(float64(c.Quality.OptimalCost))
		}
		return found
	case c.Status == result.Inconclusive && c.Limit == search.LimitNodes:
		const format = "No violation in %s of %s, which is too large to check whole."
		found.Feedback = fmt.Sprintf(format, states, o.instanceName())
		return found
	case answers.passesInPart(c) && len(o.estimates.first) > 0:
		const format = "No violation in the part of %s that the limit on %s allowed to be checked."
		found.Feedback = fmt.Sprintf(format, o.instanceName(), c.Limit)
		return found
	case c.Status == result.Violated && c.Violations[0].Kind == search.NoGoal:
		return finding{Fault: c.Violations[0].Message}
	case c.Status != result.Inconclusive:
		request.Shrink = true
		if small := l.Check(ctx, request); small.Instance != nil {
			c = small
		}
	}
	return o.failure(c)
}

// failure is the finding of a check that the submission did not pass.
func (o order) failure(c *result.Check) finding {
	if c.Status == result.Inconclusive && c.Limit != "" {
		return findingOf(c.Outcome)
	}
	c.Warnings = nil // They were given on loading.
	c.Threading = result.Threading{}
	found := finding{Status: c.Status, Instance: c.Instance, Feedback: printed(func(p *text.Printer) { p.Check(c) })}
	if c.Status == result.Inconclusive {
		found.Status = result.Limited
	}
	return found
}

func (o order) solve(ctx context.Context, l *lab.Lab) finding {
	limits := lab.Limits{MaxNodes: o.Limits.MaxNodes}
	run := l.Solve(ctx, lab.Request{
		Algorithm: string(search.AStar), Heuristic: o.Heuristic, Limits: limits, Estimated: o.estimates.recordSearched,
	})
	if run.Status == result.Unsolvable {
		const feedback = "Violated: A* found no plan. Give math.huge only for a dead end."
		return finding{Status: result.Violated, Feedback: feedback}
	}
	if run.Status != result.Solved {
		return findingOf(run.Outcome)
	}
	violation, err := o.estimates.violation(ctx, l.Problem())
	if err != nil {
		return findingOf(result.Failure(ctx, err))
	}
	if violation != "" {
		return finding{Status: result.Violated, Feedback: violation}
	}
	if o.OptimalCost != nil && isDearer(float64(*run.Cost), *o.OptimalCost) {
		const format = "Violated: A* found a plan of cost %s, but the best costs %s. " +
			"A heuristic must give a state the same estimate whenever it is asked."
		dearer, best := result.Contrast(*run.Cost, result.Number(*o.OptimalCost))
		return finding{Status: result.Violated, Feedback: fmt.Sprintf(format, dearer, best)}
	}
	found := finding{Status: result.Passed, Expanded: run.Expanded, Searched: l.Problem().SubmissionExpansions()}
	const format = "A* expanded %s on %s, for a plan of %s %s."
	found.Feedback = fmt.Sprintf(format, words.Plural(run.Expanded, "node"), o.instanceName(), run.Total(), run.Cost)
	if found.Searched > 0 {
		found.Feedback += fmt.Sprintf(" The heuristic's own searching expanded %s more.", words.Count(found.Searched))
	}
	return found
}

// isDearer allows for the rounding that a check forgives on each step of a plan.
func isDearer(cost, optimal float64) bool { return cost-optimal > 1e-6*math.Abs(optimal) }

func printed(write func(*text.Printer)) string {
	var out strings.Builder
	write(&text.Printer{Out: &out, Width: 120, Height: 100})
	return strings.TrimSpace(out.String())
}
