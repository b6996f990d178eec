package search

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// subtreeSize is about the most records and steps, together, that a worker makes for one subtree.
const subtreeSize = 4096

// subtree is a worker's job for the tree kernel: to go depth first from a pending node, as the search probably will,
// and record each expansion. The search still takes every decision itself, so a wrong guess only wastes time.
type subtree[S comparable, A any] struct {
	// The search sets these before it posts the job.
	root      pendingNode[S, A]
	ancestors []S
	like      expansion[S, A]
	limits    treeLimits
	// index is the root's place in pending.
	index int

	first link[S, A]
	// isOvertaken says that the search has no use for more records, and isFinished that the worker has let go.
	isOvertaken, isFinished atomic.Bool
	_                       [64]byte

	// The records lie in order in these, so that they are quick to read from another core.
	records []branch[S, A]
	links   []link[S, A]
	answers expansion[S, A]
}

// branch is a record in a subtree, with a link for each of its steps.
type branch[S comparable, A any] struct {
	expansion[S, A]
	children []link[S, A]
}

// link is nil until the record of a node is complete.
type link[S comparable, A any] struct{ atomic.Pointer[branch[S, A]] }

// treeLimits are what turned the tree kernel back when a subtree was posted.
type treeLimits struct {
	kind                     boundKind
	bound, maxCost, planLoss float64
	rounding                 tolerance.Rounding
}

func (l *treeLimits) admit(g, h float64) bool {
	isPastBound := l.kind == risingTotal && l.rounding.Below(l.bound, g+h)
	return !isPastBound && g <= l.maxCost && g+h < l.planLoss
}

// subtreeWalk is a worker's own stack and path.
type subtreeWalk[S comparable, A any] struct {
	pending []pendingNode[S, A]
	path    store.Path[S, struct{}]
	scratch expansion[S, A]
}

func (w *worker[S, A]) walk(tree *subtree[S, A]) {
	defer tree.isFinished.Store(true)
	if tree.isOvertaken.Load() {
		return
	}
	walk := &w.subtreeWalk
	walk.path.Truncate(0)
	for _, state := range tree.ancestors {
		walk.path.Push(state, tree.like.states.Hash(state), struct{}{})
	}
	skipped := tree.root.depth - len(tree.ancestors)
	walk.pending = append(walk.pending[:0], tree.root)
	for len(walk.pending) > 0 && len(tree.records)+len(tree.links) < subtreeSize && !tree.isOvertaken.Load() {
		next := walk.pending[len(walk.pending)-1]
		walk.pending = walk.pending[:len(walk.pending)-1]
		walk.path.Truncate(next.depth - skipped)
		walk.path.Push(next.state, next.hash, struct{}{})
		w.answerNode(tree, &next)
		if !w.proceed() {
			return
		}
		record := tree.add(&walk.scratch)
		next.link.Store(record)
		if record.isGoal && tree.limits.kind != bestPlanSoFar {
			return
		}
		w.queueChildren(tree, &next, record)
	}
}

// answerNode fills in the scratch record.
func (w *worker[S, A]) answerNode(tree *subtree[S, A], node *pendingNode[S, A]) {
	walk := &w.subtreeWalk
	record := &walk.scratch
	record.reset(node.state, &tree.like)
	if tree.limits.kind == risingDepth && float64(node.depth) == tree.limits.bound {
		record.task = testOnly
	}
	w.answer(record, func(state S, hash uint32) bool { return walk.path.Find(state, hash) < 0 })
}

func (w *worker[S, A]) queueChildren(tree *subtree[S, A], parent *pendingNode[S, A], record *branch[S, A]) {
	walk := &w.subtreeWalk
	first := len(walk.pending)
	for edge := range record.steps {
		step := &record.steps[edge]
		g, h := parent.g+w.traits.loss(step.Cost), record.estimates[edge]
		if math.IsNaN(h) || !tree.limits.admit(g, h) {
			continue
		}
		walk.pending = append(walk.pending, pendingNode[S, A]{
			state: step.State, hash: record.hashes[edge], pathStep: pathStep{g, edge}, h: h,
			depth: parent.depth + 1, link: &record.children[edge],
		})
	}
	if tree.limits.kind == bestPlanSoFar {
		orderByPromise(walk.pending[first:], w.heuristic != nil)
	}
}

// orderByPromise puts the most promising of some siblings last.
func orderByPromise[S comparable, A any](siblings []pendingNode[S, A], hasHeuristic bool) {
	slices.SortStableFunc(siblings, func(a, b pendingNode[S, A]) int {
		return cmp.Compare(a.promise(hasHeuristic), b.promise(hasHeuristic))
	})
	slices.Reverse(siblings)
}

// add copies a record. The copy stays valid when the slices that it lies in grow.
func (tree *subtree[S, A]) add(record *expansion[S, A]) *branch[S, A] {
	tree.records = append(tree.records, branch[S, A]{expansion: *record})
	added, all := &tree.records[len(tree.records)-1], &tree.answers
	added.steps = appendPart(&all.steps, record.steps)
	added.hashes = appendPart(&all.hashes, record.hashes)
	added.estimates = appendPart(&all.estimates, record.estimates)
	added.classes = appendPart(&all.classes, record.classes)
	added.resources = appendPart(&all.resources, record.resources)
	first := len(tree.links)
	tree.links = append(tree.links, make([]link[S, A], len(record.steps))...)
	added.children = tree.links[first:]
	return added
}

// appendPart returns the items in their new place.
func appendPart[T any](all *[]T, items []T) []T {
	first := len(*all)
	*all = append(*all, items...)
	return (*all)[first:]
}

// clear makes a finished subtree ready for another root.
func (tree *subtree[S, A]) clear() {
	tree.first.Store(nil)
	tree.isOvertaken.Store(false)
	tree.isFinished.Store(false)
	tree.ancestors, tree.records, tree.links = tree.ancestors[:0], tree.records[:0], tree.links[:0]
	tree.answers.reset(tree.root.state, &tree.like)
}
