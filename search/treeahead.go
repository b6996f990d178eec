package search

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search/internal/parallel"
)

const (
	// treeReach is how far down the stack of pending nodes workers may go, and the most subtrees that are kept.
	treeReach = 64
	// knownAncestors is how much of the path a worker is told, so that it does not walk back into it.
	knownAncestors = 32
	// The stride, in turns, between offers of work stays within these.
	leastStride, mostStride = 4, 1 << 16
)

// treeAhead is the subtrees that the tree kernel has given to one pool of workers.
type treeAhead[S comparable, A any] struct {
	pool        *parallel.Pool[expansion[S, A]]
	live, spare []*subtree[S, A]
	// wait counts down the turns to the next offer.
	stride, wait int
	// posted and used count subtrees and records since the stride was last set.
	posted, used int
}

// turnTo makes ready the record of the last pending node, if a worker has made one, and keeps the workers busy.
func (t *treeSearch[S, A]) turnTo() (record *branch[S, A]) {
	s, ahead := t.search, &t.ahead
	s.ready = nil
	s.adjustWorkers()
	if ahead.pool != s.pool {
		*ahead = treeAhead[S, A]{pool: s.pool, stride: leastStride}
		unlink(t.pending)
	}
	if s.pool == nil {
		return nil
	}
	last := len(t.pending) - 1
	ahead.releaseAbove(last)
	ahead.wait--
	if ahead.wait <= 0 {
		t.postSubtrees()
		ahead.wait = ahead.stride
	}
	next := &t.pending[last]
	if next.link == nil {
		return nil
	}
	record = next.link.Load()
	if record == nil {
		next.subtree.isOvertaken.Store(true)
		return nil
	}
	ahead.used++
	s.ready = &record.expansion
	return record
}

func unlink[S comparable, A any](nodes []pendingNode[S, A]) {
	for i := range nodes {
		nodes[i].subtree, nodes[i].link = nil, nil
	}
}

// releaseAbove takes back the subtrees whose nodes all stood above an index of pending.
func (a *treeAhead[S, A]) releaseAbove(index int) {
	for len(a.live) > 0 && a.live[len(a.live)-1].index > index {
		tree := a.live[len(a.live)-1]
		a.live = a.live[:len(a.live)-1]
		tree.isOvertaken.Store(true)
		a.spare = append(a.spare, tree)
	}
}

// postSubtrees gives out the farthest nodes that have no record coming, for as long as the pool wants work.
func (t *treeSearch[S, A]) postSubtrees() {
	last := len(t.pending) - 1
	for index := max(last-treeReach, 0); index < last && t.ahead.pool.WantsWork(); index++ {
		node := &t.pending[index]
		isTaken := node.link != nil && (node.link.Load() != nil || !node.subtree.isFinished.Load())
		if isTaken || !t.search.couldImprove(node.g+node.h) {
			continue
		}
		tree := t.blankSubtree()
		if tree == nil {
			t.ahead.stride = mostStride
			return
		}
		t.post(tree, index)
	}
}

// blankSubtree is nil if memory is short.
func (t *treeSearch[S, A]) blankSubtree() *subtree[S, A] {
	a := &t.ahead
	if len(a.live) == treeReach { // Pending nodes may still point into the oldest, so it cannot be a spare.
		a.live[0].isOvertaken.Store(true)
		to := min(a.live[1].index, len(t.pending))
		unlink(t.pending[min(a.live[0].index, to):to])
		a.live = slices.Delete(a.live, 0, 1)
	}
	for i, tree := range slices.Backward(a.spare) {
		if tree.isFinished.Load() {
			a.spare = slices.Delete(a.spare, i, i+1)
			tree.clear()
			return tree
		}
	}
	if budget.MemoryShare(t.search.ctx) >= mostMemoryShare {
		return nil
	}
	return new(subtree[S, A])
}

func (t *treeSearch[S, A]) post(tree *subtree[S, A], index int) {
	s, node := t.search, &t.pending[index]
	node.subtree, node.link = tree, &tree.first
	tree.root, tree.index = *node, index
	tree.root.subtree = nil
	tree.like = expansion[S, A]{states: t.own.states, wantsClasses: t.own.wantsClasses}
	tree.like.wantsEstimates = s.heuristic != nil
	tree.limits = treeLimits{t.kind, t.bounds.current, math.Inf(1), s.planLoss(), s.rounding}
	if s.options.MaxCost != nil {
		tree.limits.maxCost = *s.options.MaxCost
	}
	for depth := max(node.depth-knownAncestors, 0); depth < node.depth; depth++ {
		state, _ := t.path.At(depth)
		tree.ancestors = append(tree.ancestors, state)
	}
	t.ahead.live = append(t.ahead.live, tree)
	t.ahead.pool.Post(expansion[S, A]{subtree: tree})
	t.ahead.notePost()
}

// notePost makes offers rarer while they do not repay their cost.
func (a *treeAhead[S, A]) notePost() {
	const sample, recordsToRepay = 16, 4
	a.posted++
	switch {
	case a.used >= recordsToRepay*sample:
		a.stride = leastStride
	case a.posted >= sample:
		a.stride = min(16*a.stride, mostStride)
	default:
		return
	}
	a.posted, a.used = 0, 0
}
