package search

import (
	"cmp"
	"context"
	"errors"
	"iter"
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
	if options.MaxNodes < 0 {
		return nil, faultf(ErrOptions, "a node limit cannot be negative")
	}
	options.MaxNodes = cmp.Or(options.MaxNodes, defaultCheckNodes)
	sp := &Space[S, A]{caller: newCaller(problem, nil), options: options}
	sp.states = newStore[S](sp.reserve)
	defer sp.begin(ctx)()
	spent := newBudget(ctx, 0.35)
	for _, state := range sp.starts() {
		sp.add(state, none)
	}
	for id := uint32(0); id < sp.vertices.length && sp.cutBy == "" && sp.proceed(); id++ {
		if sp.stats.Expanded >= options.MaxNodes && !sp.isGoal(sp.states.at(id)) {
			sp.cutBy = LimitNodes
		} else if sp.cutBy = spent(); sp.cutBy == "" {
			sp.visit(id)
		}
	}
	sp.cutBy = cmp.Or(sp.limit, sp.cutBy)
	if sp.flaw != nil {
		return sp, nil
	}
	return sp, sp.err
}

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

func (sp *Space[S, A]) add(state S, parent uint32) uint32 {
	id, isNew := sp.states.intern(state)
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
	for _, step := range steps {
		if !isInfinite(step.Cost) {
			sp.edges.push(edge{sp.add(step.State, id), step.Cost})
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
