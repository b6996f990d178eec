package search

import (
	"iter"
	"math"
	"slices"
)

// rememberedStates caps the table of a deepening search. Without one, a small
// space full of cycles has too many paths to try before calling it unsolvable.
const rememberedStates = 1 << 16

// deepening is depth-first search along one path: a single unbounded pass for
// DFSPath, and passes under a rising bound on depth (IDDFS) or f (IDAStar).
type deepening[S comparable, A any] struct {
	search  *Search[S, A]
	starts  []S
	pending []pendingNode[S]
	path    path[S]

	pass     uint32
	bounds   bounds
	bestCost float64

	remembered *store[S]
	visits     column[visit]
}

type pendingNode[S comparable] struct {
	Node[S]
	depth, edge int
}

// visit is the shortest way to a remembered state, and the last pass to take it.
type visit struct {
	distance float64
	pass     uint32
}

func newDeepening[S comparable, A any](s *Search[S, A]) *deepening[S, A] {
	return &deepening[S, A]{search: s, path: newPath[S](), remembered: newStore[S](s.reserve), bestCost: math.Inf(1)}
}

func (d *deepening[S, A]) start(starts []S) {
	d.starts = starts
	if d.search.options.Algorithm == IDAStar {
		d.bounds.current = math.Inf(1)
		for _, state := range starts {
			d.bounds.current = min(d.bounds.current, d.search.estimate(state))
		}
		d.bounds.proven = d.bounds.current
	}
	d.beginPass()
}

func (d *deepening[S, A]) beginPass() {
	d.pass++
	d.path.truncate(0)
	for _, state := range d.starts {
		d.offer(pendingNode[S]{Node: Node[S]{State: state}})
	}
}

func (d *deepening[S, A]) offer(next pendingNode[S]) {
	s := d.search
	if d.path.contains(next.State) {
		return
	}
	switch s.options.Algorithm {
	case IDDFS:
		if d.isRepeat(next.State, float64(next.depth)) {
			return
		}
	case IDAStar:
		if d.isRepeat(next.State, next.G) {
			return
		}
		next.H = s.estimate(next.State)
		if s.isDeadEnd(next.Node) {
			return
		}
		if f := next.G + next.H; below(d.bounds.current, f) {
			d.bounds.exceeded(f)
			s.discarded(next.Node)
			return
		}
	default:
	}
	d.pending = append(d.pending, next)
	s.queued(next.Node)
}

// isRepeat reports whether a shorter way to state is known, or this pass has
// already come by one as short.
func (d *deepening[S, A]) isRepeat(state S, distance float64) bool {
	id := d.remembered.find(state)
	if id == none {
		if d.remembered.length < rememberedStates {
			d.remembered.intern(state)
			d.visits.push(visit{distance, d.pass})
		}
		return false
	}
	known := d.visits.at(id)
	if below(known.distance, distance) || (known.pass == d.pass && !below(distance, known.distance)) {
		return true
	}
	*known = visit{distance, d.pass}
	return false
}

func (d *deepening[S, A]) advance() {
	s := d.search
	if len(d.pending) == 0 {
		d.endPass()
		return
	}
	next := d.pending[len(d.pending)-1]
	d.pending = d.pending[:len(d.pending)-1]
	if s.result.States != nil && !below(next.G+next.H, d.bestCost) {
		return
	}
	d.path.truncate(next.depth)
	d.path.push(waypoint[S]{next.State, next.edge})
	if s.isGoal(next.State) {
		d.reachGoal(next.G)
		return
	}
	if s.options.Algorithm == IDDFS && float64(next.depth) == d.bounds.current {
		d.bounds.exceeded(d.bounds.current + 1)
		s.discarded(next.Node)
		return
	}
	for edge, step := range s.expandPath(next.Node, &d.path) {
		if !isInfinite(step.Cost) {
			d.offer(pendingNode[S]{Node[S]{State: step.State, G: next.G + step.Cost}, next.depth + 1, edge})
		}
	}
}

func (d *deepening[S, A]) reachGoal(cost float64) {
	switch s := d.search; {
	case s.options.Algorithm == DFSPath:
		s.finishWith(d.path.route(), NoGuarantee)
	case s.options.Algorithm == IDDFS:
		s.finishWith(d.path.route(), FewestSteps)
	case !below(d.bounds.proven, cost):
		s.finishWith(d.path.route(), s.optimality())
		s.result.LowerBound = 0
	case s.adopt(d.path.route(), Bounded):
		// The bound jumped, so the rest of this pass may hold a cheaper plan.
		d.bestCost, s.result.LowerBound = cost, d.bounds.proven
	}
}

func (d *deepening[S, A]) endPass() {
	s := d.search
	switch {
	case s.result.States != nil:
		s.result.Guarantee, s.result.LowerBound = s.optimality(), 0
		s.finish()
	case d.bounds.raise(s.result.Expanded):
		s.restarted()
		d.beginPass()
	default:
		s.finish()
	}
}

func (d *deepening[S, A]) frontier() iter.Seq[Node[S]] { return lastFirst(d.pending) }

func lastFirst[S comparable](pending []pendingNode[S]) iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		for _, next := range slices.Backward(pending) {
			if !yield(next.Node) {
				return
			}
		}
	}
}
