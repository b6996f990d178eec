package search

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
)

const defaultCheckNodes = 1_000_000

// CheckOptions bound an exploration.
type CheckOptions struct {
	// MaxNodes limits the expansions around the start: a million if zero. If
	// the space is larger, hunting beyond them takes up to half as many again, and
	// is allowed at least 100,000.
	MaxNodes int64
	// Progress, if set, is called every few expansions.
	Progress func(stats Stats)
	// First makes a check stop at the first round that finds a violation.
	First bool
}

// Space is the graph of a problem's reachable states, in which goals are not
// expanded. One space can check many heuristics.
type Space[S comparable, A any] struct {
	caller[S, A]
	options  CheckOptions
	states   *store[S]
	vertices column[vertex]
	edges    column[edge]
	stats    Stats
	// next is the first vertex that the breadth-first exploration has not visited.
	next   uint32
	ahead  lookahead[S, A]
	hashes []uint32
	// huntAllowance is the expansions that a hunt may make.
	huntAllowance int64
	// cutBy is why the graph is not whole.
	cutBy Limit
	// flaw is the fault of the problem that ended the exploration, found at flawAt.
	flaw   error
	flawAt uint32

	toGoal, fromStart *distances
}

type vertex struct {
	parent, firstEdge, edgeCount uint32
	isVisited, isGoal            bool
}

type edge struct {
	to   uint32
	cost float64
}

// Explore maps the states nearest the start, breadth first. It leaves over half
// of the time and memory that ctx allows for checking them.
func Explore[S comparable, A any](ctx context.Context, problem SearchProblem[S, A], options CheckOptions) (*Space[S, A], error) {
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
	sp := &Space[S, A]{caller: newCaller(problem, nil), options: options}
	sp.huntAllowance = max(options.MaxNodes/2, minimumHunt)
	sp.states = newStore[S](sp.reserve)
	sp.ahead = lookahead[S, A]{states: sp.states, upcoming: idsBetween(&sp.next, &sp.vertices.length), isWanted: always}
	return sp, nil
}

func always(uint32) bool { return true }

// explore goes on until it has made so many expansions in all, and reports whether there is more to do.
func (sp *Space[S, A]) explore(ctx context.Context, until int64, spent func() Limit) (isPaused bool) {
	defer sp.begin(ctx)()
	if sp.next == 0 {
		for _, state := range sp.starts() {
			sp.add(state, sp.states.hash(state), none)
		}
	}
	for ; sp.next < sp.vertices.length && sp.cutBy == "" && sp.proceed(); sp.next++ {
		switch {
		case sp.stats.Expanded >= sp.options.MaxNodes && !sp.isGoal(sp.states.at(sp.next)):
			sp.cutBy = LimitNodes
		case sp.stats.Expanded >= until && until < sp.options.MaxNodes:
			return true
		default:
			sp.cutBy = spent()
		}
		if sp.cutBy == "" {
			sp.expect(&sp.ahead, sp.next)
			sp.visit(sp.next)
		}
	}
	sp.cutBy = cmp.Or(sp.limit, sp.cutBy)
	sp.ahead = lookahead[S, A]{}
	return false
}

// failure is the error that ended the exploration, unless that is a finding.
func (sp *Space[S, A]) failure() error {
	if sp.flaw == nil {
		return sp.err
	}
	return nil
}

// Rebind makes the space check heuristics with another problem, which must have the very same graph.
func (sp *Space[S, A]) Rebind(problem SearchProblem[S, A]) { sp.caller = newCaller(problem, nil) }

// newBudget returns a cheap test of whether a share of the time or memory that
// ctx still allows has gone.
func newBudget(ctx context.Context, share float64) func() Limit {
	deadline, timed := ctx.Deadline()
	deadline = time.Now().Add(time.Duration(float64(time.Until(deadline)) * share))
	memory, calls := budget.MemoryShare(ctx), 0
	memory += (1 - memory) * share
	return func() Limit {
		switch calls++; {
		case timed && calls%16 == 0 && time.Now().After(deadline):
			return LimitTime
		case calls%4096 == 0 && budget.MemoryShare(ctx) > memory:
			return LimitMemory
		}
		return ""
	}
}

func (sp *Space[S, A]) add(state S, hash, parent uint32) uint32 {
	id, isNew := sp.states.internHashed(state, hash)
	if isNew {
		sp.vertices.push(vertex{parent: parent})
	}
	return id
}

// isSampled picks the states that are asked about twice.
func isSampled(id uint32) bool { return id < 256 || id%61 == 0 }

// visit gives a vertex its goal flag and its edges.
func (sp *Space[S, A]) visit(id uint32) {
	if sp.vertices.at(id).isVisited || sp.halted {
		return
	}
	state, first := sp.states.at(id), sp.edges.length
	if isSampled(id) {
		sp.retireAnswer() // Both answers must be the problem's own.
	}
	isGoal := sp.isGoal(state)
	if isSampled(id) && sp.isGoal(state) != isGoal {
		sp.fail(faultf(ErrNondeterministic, "the goal test gives two different answers for the same state"))
	}
	if !isGoal {
		sp.addEdges(id, state)
	}
	v := sp.vertices.at(id)
	v.isVisited, v.isGoal, v.firstEdge, v.edgeCount = true, isGoal, first, sp.edges.length-first
	sp.noteFlaw(id)
}

func (sp *Space[S, A]) addEdges(id uint32, state S) {
	steps := sp.successors(state)
	sp.hashes = sp.hashesOf(steps, sp.states, sp.hashes[:0])
	for i, step := range steps {
		if !isInfinite(step.Cost) {
			sp.edges.push(edge{sp.add(step.State, sp.hashes[i], id), sp.traits.loss(step.Cost)})
		}
	}
	sp.stats.Expanded++
	sp.stats.Generated += int64(len(steps))
	if sp.options.Progress != nil && sp.stats.Expanded%progressStride == 0 {
		sp.options.Progress(sp.stats)
	}
	if !isSampled(id) {
		return
	}
	steps = slices.Clone(steps)
	same := func(a, b Successor[S, A]) bool { return a.State == b.State && a.Cost == b.Cost }
	if !slices.EqualFunc(steps, sp.successors(state), same) {
		sp.fail(faultf(ErrNondeterministic, "the successors of the same state differ from one call to the next"))
	}
}

func (sp *Space[S, A]) noteFlaw(id uint32) {
	if sp.flaw == nil && flawKind(sp.err) != "" {
		sp.flaw, sp.flawAt = sp.err, id
	}
}

// flawKind is empty for an error that is not a finding of the check.
func flawKind(err error) ViolationKind {
	switch {
	case err == nil:
	case errors.Is(err, ErrNegativeCost):
		return NegativeCost
	case errors.Is(err, ErrMutation):
		return Mutation
	case errors.Is(err, ErrNondeterministic):
		return Nondeterministic
	}
	return ""
}

func (sp *Space[S, A]) edgesOf(id uint32) iter.Seq[*edge] {
	return func(yield func(*edge) bool) {
		v := *sp.vertices.at(id)
		for i := range v.edgeCount {
			if !yield(sp.edges.at(v.firstEdge + i)) {
				return
			}
		}
	}
}

// Limit says what cut the exploration short, and is empty if nothing did.
func (sp *Space[S, A]) Limit() Limit { return sp.cutBy }

// routeTo follows first arrivals, which within the breadth-first part are shortest.
func (sp *Space[S, A]) routeTo(id uint32) []waypoint[S] {
	var route []waypoint[S]
	for ; id != none; id = sp.vertices.at(id).parent {
		route = append(route, waypoint[S]{sp.states.at(id), unknownEdge})
	}
	slices.Reverse(route)
	return route
}

// routeFrom is the cheapest known route to a goal from a state that has one.
func (sp *Space[S, A]) routeFrom(id uint32) []waypoint[S] {
	var route []waypoint[S]
	for ; id != none; id = sp.toGoal.via[id] {
		route = append(route, waypoint[S]{sp.states.at(id), unknownEdge})
	}
	return route
}
