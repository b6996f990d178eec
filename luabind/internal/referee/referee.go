// Package referee follows a search on a small graph, and says in words where it first does what a model could not,
// under any way of breaking ties.
package referee

import (
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/search"
)

// Models are the algorithms that a search can be held to.
var Models = []search.Algorithm{search.DFS, search.BFS, search.UCS, search.AStar}

// The kinds of fault.
const (
	WrongOrder  search.ViolationKind = "wrong-order"
	NotAState   search.ViolationKind = "not-a-state"
	Repeated    search.ViolationKind = "repeated-expansion"
	NoPlan      search.ViolationKind = "no-plan"
	IllegalPlan search.ViolationKind = "illegal-plan"
	WorsePlan   search.ViolationKind = "worse-plan"
	Endless     search.ViolationKind = "endless"
	NotOwnWork  search.ViolationKind = "not-own-search"
)

// Fault is the first wrong step. Message is addressed to the search's author.
type Fault struct {
	Kind    search.ViolationKind
	Message string
}

// Referee judges one run.
type Referee struct {
	// TestsEarly says that the search is known to test states for the goal as it queues them.
	TestsEarly bool
	// Expanded names the nodes that were expanded rightly, in order.
	Expanded []string
	Fault    *Fault

	graph *fuzz.Graph
	model search.Algorithm
	nodes []node
	// branch is the route of a depth-first search to its latest node.
	branch []int
}

// node is what the model would know of one by now.
type node struct {
	isReached, isExpanded bool
	// distance is that of the best route seen, in steps for BFS and else in cost. It comes from parent.
	distance, parent int
	// firstDistance is that of the first route.
	firstDistance int
}

// New is a referee before the first step.
func New(graph *fuzz.Graph, model search.Algorithm) *Referee {
	r := &Referee{graph: graph, model: model, nodes: make([]node, len(graph.Estimates))}
	r.nodes[0].isReached = true
	return r
}

// Blame records a fault, unless there is one already.
func (r *Referee) Blame(kind search.ViolationKind, format string, args ...any) {
	if r.Fault == nil {
		r.Fault = &Fault{kind, fmt.Sprintf(format, args...)}
	}
}

// Expand judges an expansion.
func (r *Referee) Expand(at int) {
	name := r.graph.Name(at)
	switch {
	case !r.nodes[at].isReached:
		r.Blame(WrongOrder, "you expanded %s, which no expansion had reached", name)
	case r.nodes[at].isExpanded:
		r.Blame(Repeated, "you expanded %s a second time; call getSuccessors once for each state, the start too", name)
	case r.graph.Goal == at:
		r.Blame(WrongOrder, "you expanded %s, which is the goal; test each state before you expand it", name)
	case r.model == search.DFS:
		r.judgeDepth(at)
	default:
		r.judgeRank(at)
	}
	if r.Fault == nil {
		r.reachFrom(at)
		r.Expanded = append(r.Expanded, name)
	}
}

func (r *Referee) reachFrom(at int) {
	r.nodes[at].isExpanded = true
	for _, e := range r.graph.EdgesFrom(at) {
		next := &r.nodes[e.To]
		distance := r.nodes[at].distance + r.length(e)
		if !next.isReached {
			*next = node{isReached: true, distance: distance, parent: at, firstDistance: distance}
		} else if distance < next.distance {
			next.distance, next.parent = distance, at
		}
	}
}

func (r *Referee) length(e fuzz.Edge) int {
	if r.model == search.BFS {
		return 1
	}
	return e.Cost
}

// judgeDepth wants a successor of the latest node that still has one to expand.
func (r *Referee) judgeDepth(at int) {
	for ; len(r.branch) > 0; r.branch = r.branch[:len(r.branch)-1] {
		deepest := r.branch[len(r.branch)-1]
		open := slices.DeleteFunc(r.graph.EdgesFrom(deepest), func(e fuzz.Edge) bool {
			return r.nodes[e.To].isExpanded
		})
		if slices.ContainsFunc(open, func(e fuzz.Edge) bool { return e.To == at }) {
			break
		}
		if len(open) > 0 {
			const format = "you expanded %s while %s was waiting deeper, as a successor of %s; " +
				"depth-first search goes on from the state that it expanded last"
			r.Blame(WrongOrder, format, r.graph.Name(at), r.graph.Name(open[0].To), r.graph.Name(deepest))
			return
		}
	}
	r.branch = append(r.branch, at)
}

// judgeRank wants a node of the lowest rank.
func (r *Referee) judgeRank(at int) {
	best := r.bestWaiting()
	if r.rank(best) == r.rank(at) {
		return
	}
	const format = "you expanded %s, %s, while %s was still waiting, %s%s"
	r.Blame(WrongOrder, format, r.graph.Name(at), r.standing(at), r.graph.Name(best), r.standing(best), r.history(best))
}

// bestWaiting is a node that the model could take next, or -1.
func (r *Referee) bestWaiting() int {
	best := -1
	for at, n := range r.nodes {
		if n.isReached && !n.isExpanded && (best < 0 || r.rank(at) < r.rank(best)) {
			best = at
		}
	}
	return best
}

func (r *Referee) rank(at int) int { return r.nodes[at].distance + r.graph.Estimates[at] }

// standing is a node's rank, in words.
func (r *Referee) standing(at int) string {
	if r.model == search.AStar {
		const format = "with g + h = %d + %d = %d"
		return fmt.Sprintf(format, r.nodes[at].distance, r.graph.Estimates[at], r.rank(at))
	}
	return "at " + r.measure(r.nodes[at].distance)
}

func (r *Referee) measure(distance int) string {
	switch {
	case r.model != search.BFS:
		return fmt.Sprint("cost ", distance)
	case distance == 1:
		return "1 step"
	}
	return fmt.Sprint(distance, " steps")
}

// history says where a node's best route came from, if it had a worse one first.
func (r *Referee) history(at int) string {
	n := r.nodes[at]
	if n.distance == n.firstDistance {
		return ""
	}
	const format = "; expanding %s had found that cheaper route to it, after one of cost %d"
	return fmt.Sprintf(format, r.graph.Name(n.parent), n.firstDistance)
}
