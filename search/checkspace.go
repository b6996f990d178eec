package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search/internal/digraph"
	"github.com/pacrepl/pacrepl/search/internal/parallel"
)

const defaultCheckNodes = 1_000_000

// CheckOptions bound an exploration.
type CheckOptions struct {
	// MaxNodes limits the expansions around the start: a million if zero. If
	// the space is larger, hunting beyond them takes up to half as many again, and
	// is allowed at least 100,000.
	MaxNodes int64
	// HuntNodes, if above zero, is the allowance for that hunting instead.
	HuntNodes int64
	// Progress, if set, is called every few expansions.
	Progress func(stats Stats)
	// First makes a check stop at the first round that finds a violation.
	First bool
	// SkipReverse leaves the goal list and the predecessors of a [Reversible] problem untested.
	SkipReverse bool
}

// Space is the graph of a problem's reachable states, in which goals are not
// expanded. One space can check many heuristics.
type Space[S comparable, A any] struct {
	// work is a breadth-first search that goes on past goals. Its caller is replaced for each heuristic.
	work    *Search[S, A]
	kernel  *graphSearch[S, A]
	edges   *edgeRecorder[S, A]
	goals   map[uint32]bool
	options CheckOptions
	// huntAllowance is the expansions that a hunt may make.
	huntAllowance int64
	// cutBy is why the graph is not whole.
	cutBy Limit
	// flaw is the fault that ended the exploration, if that is a finding.
	flaw *example

	toGoal, fromStart *digraph.Distances
}

// Explore maps the states nearest the start, breadth first. It leaves over half
// of the time and memory that ctx allows for checking them.
func Explore[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options CheckOptions,
) (*Space[S, A], error) {
	sp, err := newSpace(problem, options)
	if err != nil {
		return nil, err
	}
	sp.explore(ctx, math.MaxInt64, newBudget(ctx, exploringShare))
	return sp, sp.failure()
}

const (
	exploringShare = 0.35
	// minimumHunt keeps a small node limit from leaving nothing to hunt with.
	minimumHunt = 100_000
)

func newSpace[S comparable, A any](problem SearchProblem[S, A], options CheckOptions) (*Space[S, A], error) {
	if options.MaxNodes < 0 {
		return nil, faultf(ErrOptions, "a node limit cannot be negative")
	}
	options.MaxNodes = cmp.Or(options.MaxNodes, defaultCheckNodes)
	sp := &Space[S, A]{options: options, goals: map[uint32]bool{}}
	sp.huntAllowance = max(options.MaxNodes/2, minimumHunt)
	if options.HuntNodes > 0 {
		sp.huntAllowance = options.HuntNodes
	}
	sp.work = new(blankSearch(problem, Options[S, A]{Algorithm: BFS}))
	if options.Progress != nil {
		sp.work.options.Observer.Progress = func(stats Stats, _ float64) { options.Progress(stats) }
	}
	sp.kernel = newGraphSearch(sp.work, sp.work.row, testAndExpand)
	sp.edges = recordEdges(sp.kernel, everyStep)
	sp.kernel.expanded = sp.record
	return sp, nil
}

func (sp *Space[S, A]) size() uint32          { return sp.kernel.nodes.Len() }
func (sp *Space[S, A]) state(id uint32) S     { return sp.kernel.states.At(id) }
func (sp *Space[S, A]) isGoal(id uint32) bool { return sp.goals[id] }

// explore goes on until it has made so many expansions in all, and reports whether there is more to do.
func (sp *Space[S, A]) explore(ctx context.Context, until int64, spent func() Limit) (isPaused bool) {
	w := sp.work
	defer w.begin(ctx)()
	if sp.size() == 0 {
		sp.kernel.start(w.starts())
	}
	for id := sp.kernel.peek(); id != none && sp.cutBy == "" && w.proceed(); id = sp.kernel.peek() {
		switch {
		case w.result.Expanded >= sp.options.MaxNodes && !w.isGoal(sp.state(id)):
			sp.cutBy = LimitNodes
		case w.result.Expanded >= until && until < sp.options.MaxNodes:
			return true
		default:
			sp.cutBy = spent()
		}
		if sp.cutBy == "" {
			sp.kernel.turnTo(id)
			sp.visit(id)
		}
	}
	sp.cutBy = cmp.Or(w.limit, sp.cutBy)
	sp.kernel.window = parallel.Window[expansion[S, A]]{} // A space may be kept for long.
	return false
}

// failure is the error that ended the exploration, unless that is a finding.
func (sp *Space[S, A]) failure() error {
	if sp.flaw == nil {
		return sp.work.err
	}
	return nil
}

// Rebind makes the space check heuristics with another problem, which must have the very same graph.
func (sp *Space[S, A]) Rebind(problem SearchProblem[S, A]) { sp.work.caller = newCaller(problem, nil) }

// newBudget returns a cheap test of whether a share of the time or memory that
// ctx still allows has gone.
func newBudget(ctx context.Context, share float64) func() Limit {
	deadline, timed := ctx.Deadline()
	kept := time.Duration(float64(time.Until(deadline)) * (1 - share))
	isTimeSpent := func() bool {
		deadline, _ := ctx.Deadline() // It moves later while the process is stopped.
		return time.Until(deadline) < kept
	}
	memory, calls := budget.MemoryShare(ctx), 0
	memory += (1 - memory) * share
	return func() Limit {
		switch calls++; {
		case timed && calls%16 == 0 && isTimeSpent():
			return LimitTime
		case calls%4096 == 0 && budget.MemoryShare(ctx) > memory:
			return LimitMemory
		}
		return ""
	}
}

// isSampled picks the states that are asked about twice.
func isSampled(id uint32) bool { return id < 256 || id%61 == 0 }

// visit notes that a state is a goal, or gives it its edges.
func (sp *Space[S, A]) visit(id uint32) {
	w, state := sp.work, sp.state(id)
	if sp.kernel.nodes.At(id).mark() == closed || w.halted {
		return
	}
	if isSampled(id) {
		w.releaseReady() // Both answers must be the problem's own.
	}
	isGoal := w.isGoal(state)
	if isSampled(id) && w.isGoal(state) != isGoal {
		w.fail(faultf(ErrNondeterministic, "the goal test gives two different answers for the same state"))
	}
	if isGoal {
		sp.goals[id] = true
		sp.kernel.close(id)
	} else {
		sp.kernel.expand(id)
	}
	sp.noteFlaw(id)
}

func (sp *Space[S, A]) record(id uint32, steps []Successor[S, A], targets []uint32) {
	sp.edges.record(id, steps, targets)
	if !isSampled(id) {
		return
	}
	steps = slices.Clone(steps)
	same := func(a, b Successor[S, A]) bool { return a.State == b.State && a.Cost == b.Cost }
	if !slices.EqualFunc(steps, sp.work.steps(sp.state(id), false), same) {
		sp.work.fail(faultf(ErrNondeterministic, "the successors of the same state differ from one call to the next"))
	}
}

func (sp *Space[S, A]) noteFlaw(id uint32) {
	if sp.flaw == nil {
		sp.flaw = sp.flawAt(id)
	}
}

// flawAt is the error that has stopped the work as a finding of the check, or nil if it is none.
func (sp *Space[S, A]) flawAt(id uint32) *example {
	flaw := &example{at: id, err: sp.work.err, byHeuristic: sp.work.isHeuristicAtFault}
	switch {
	case flaw.err == nil:
		return nil
	case errors.Is(flaw.err, ErrNegativeCost):
		flaw.kind = NegativeCost
	case errors.Is(flaw.err, ErrMutation):
		flaw.kind = Mutation
	case errors.Is(flaw.err, ErrNondeterministic):
		flaw.kind = Nondeterministic
	default:
		return nil
	}
	return flaw
}

// Limit says what cut the exploration short, and is empty if nothing did.
func (sp *Space[S, A]) Limit() Limit { return sp.cutBy }
