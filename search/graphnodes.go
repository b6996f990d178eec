package search

import (
	"iter"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/digraph"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// none stands for no id.
const none = store.None

// node is what the graph kernel knows of a state, under the state's id. Its g and h are losses.
type node struct {
	g, h   float64
	parent uint32
	// bits hold the node's place among its parent's successors, then its freeBit, then its mark.
	bits uint32
}

type mark uint32

const (
	open mark = iota
	closed
	deadEnd
	// setAside is a node that a beam had no room for, or that a rule found beaten while it waited.
	setAside
)

const (
	markMask = 3
	// freeBit says that some route as good as the node's own ends in a step of no cost.
	freeBit   = 4
	edgeShift = 3
)

func (n *node) mark() mark        { return mark(n.bits & markMask) }
func (n *node) setMark(mark mark) { n.bits = n.bits&^markMask | uint32(mark) }
func (n *node) edge() int         { return int(n.bits >> edgeShift) }

// reach opens the node, by a route that ends with the given edge.
func (n *node) reach(g float64, parent uint32, edge int) {
	n.g, n.parent, n.bits = g, parent, uint32(edge)<<edgeShift
}

func (k *graphSearch[S, A]) isStart(id uint32) bool { return k.nodes.At(id).parent == none }

// walkBack follows a node's parents, and returns how many it has. That many additions set how much rounding a total may
// carry. If the parents go round for ever, a cycle gains reward, and the search fails.
func (k *graphSearch[S, A]) walkBack(id uint32) int {
	const hopsPerExpansion = 16
	s := k.search
	cycle, hops := digraph.WalkLinks(id, func(id uint32) uint32 { return k.nodes.At(id).parent })
	s.rounding.Steps = max(s.rounding.Steps, hops)
	k.nextWalk = s.result.Expanded + int64(hops/hopsPerExpansion)
	if cycle != nil {
		slices.Reverse(cycle)
		s.fail(k.rewardCycle(cycle))
	}
	return hops
}

func (k *graphSearch[S, A]) rewardCycle(ids []uint32) error {
	ids = digraph.FromLowest(ids)
	return rewardCycle(len(ids), func(i int) S { return k.states.At(ids[i]) })
}

// route leads from a start to a node. If there is none, the search has failed.
func (k *graphSearch[S, A]) route(id uint32) []waypoint[S] {
	route := make([]waypoint[S], k.walkBack(id)+1)
	for i := range slices.Backward(route) {
		n := k.nodes.At(id)
		route[i] = waypoint[S]{k.states.At(id), n.edge()}
		id = n.parent
	}
	return route
}

func (k *graphSearch[S, A]) waiting() iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		seen := map[uint32]bool{}
		for id := range k.frontier.InOrder() {
			n := k.nodes.At(id)
			if n.mark() == open && !seen[id] && !yield(k.search.node(k.states.At(id), n.g, n.h, k.own.task)) {
				return
			}
			seen[id] = true
		}
	}
}

// lowestWaitingTotal bounds every plan not yet found: some node of a best plan always waits with its true g.
func (k *graphSearch[S, A]) lowestWaitingTotal() float64 {
	lowest := k.search.planLoss()
	for id := range k.nodes.Len() {
		n := k.nodes.At(id)
		if n.mark() == open {
			lowest = min(lowest, n.g+n.h)
		}
	}
	return lowest
}

// Upcoming, IsWanted, Describe and Prefetch make the kernel a source of jobs for other threads.
func (k *graphSearch[S, A]) Upcoming() iter.Seq[uint32] { return k.frontier.InOrder() }

func (k *graphSearch[S, A]) IsWanted(id uint32) bool { return k.nodes.At(id).mark() == open }

func (k *graphSearch[S, A]) Describe(id uint32, job *expansion[S, A]) {
	if k.own.wantsEstimates || k.own.wantsClasses {
		k.states.Share()
	}
	job.reset(k.states.At(id), &k.own)
}

func (k *graphSearch[S, A]) Prefetch(job *expansion[S, A]) { job.prefetch() }
