package search

import (
	"github.com/pacrepl/pacrepl/search/internal/digraph"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// edgeFilter says which of a graph kernel's steps are recorded.
type edgeFilter uint8

const (
	everyStep edgeFilter = iota
	// distinctSteps has one of each set of like actions into one state, and no step from a state to itself.
	distinctSteps
	// tightSteps are the distinct steps that are as good as any route to their state, when they are met.
	tightSteps
)

// edgeRecorder keeps the steps of a graph kernel's expansions.
type edgeRecorder[S comparable, A any] struct {
	digraph.Graph
	kernel *graphSearch[S, A]
	filter edgeFilter
	edges  []digraph.Edge
	// arrivals counts the steps into each node in the expansion being recorded, up to 2.
	arrivals store.Column[uint8]
}

func recordEdges[S comparable, A any](k *graphSearch[S, A], filter edgeFilter) *edgeRecorder[S, A] {
	r := &edgeRecorder[S, A]{kernel: k, filter: filter}
	r.Proceed = k.search.proceedOften
	k.expanded = r.record
	return r
}

// graph has a vertex for each of the kernel's nodes.
func (r *edgeRecorder[S, A]) graph() *digraph.Graph {
	r.Grow(r.kernel.nodes.Len())
	return &r.Graph
}

func (r *edgeRecorder[S, A]) record(from uint32, steps []Successor[S, A], targets []uint32) {
	s := r.kernel.search
	if r.filter != everyStep {
		r.countArrivals(targets, func(count uint8) uint8 { return min(count+1, 2) })
		defer r.countArrivals(targets, func(uint8) uint8 { return 0 })
	}
	r.edges = r.edges[:0]
	for place, to := range targets {
		e := digraph.Edge{To: to, Place: uint32(place), Loss: s.traits.loss(steps[place].Cost)}
		switch {
		case to == none:
		case r.filter == tightSteps && !r.isTight(from, e):
		case r.filter != everyStep && to == from:
		case r.filter != everyStep && *r.arrivals.At(to) > 1 && s.bestLike(steps, place) != place:
		default:
			r.edges = append(r.edges, e)
		}
	}
	r.graph().SetEdges(from, r.edges)
}

func (r *edgeRecorder[S, A]) countArrivals(targets []uint32, next func(uint8) uint8) {
	for r.arrivals.Len() < r.kernel.nodes.Len() {
		r.arrivals.Push(0)
	}
	for _, to := range targets {
		if to != none {
			*r.arrivals.At(to) = next(*r.arrivals.At(to))
		}
	}
}

func (r *edgeRecorder[S, A]) isTight(from uint32, e digraph.Edge) bool {
	k := r.kernel
	return !k.search.rounding.Below(k.nodes.At(e.To).g, k.nodes.At(from).g+e.Loss)
}
