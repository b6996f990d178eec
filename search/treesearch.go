package search

import (
	"iter"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

// boundKind is what turns the tree kernel back.
type boundKind uint8

const (
	noBound boundKind = iota
	// risingDepth and risingTotal search again and again, under a rising bound on the depth or on g + h.
	risingDepth
	risingTotal
	// bestPlanSoFar tries the most promising step first, and skips whatever cannot beat the plan in hand.
	bestPlanSoFar
)

// treeSearch is the kernel of the algorithms that go depth first, and keep little but their present path.
type treeSearch[S comparable, A any] struct {
	search  *Search[S, A]
	kind    boundKind
	starts  []S
	pending []pendingNode[S, A]
	path    store.Path[S, pathStep]
	own     expansion[S, A]
	bounds  bounds
	memory  treeMemory[S]
	pruning pruning[S, A]
	ahead   treeAhead[S, A]

	// offered counts the nodes that were ever pending.
	offered int
	// siblings is the index in pending of the first successor of the latest expansion.
	siblings int
	// closestDepth counts the states of the path that the route to the closest state still shares.
	closestDepth int
}

// pathStep is how the path comes to one of its states: with what loss, and by which of its parent's successors.
type pathStep struct {
	g    float64
	edge int
}

type pendingNode[S comparable, A any] struct {
	state S
	pathStep
	h     float64
	depth int
	// label is its item among the states that the rules keep.
	label    uint32
	isBeaten bool
	hash     uint32
	// link, if set, is where in subtree a worker may put the node's record.
	link    *link[S, A]
	subtree *subtree[S, A]
}

func newTreeSearch[S comparable, A any](s *Search[S, A]) *treeSearch[S, A] {
	return &treeSearch[S, A]{search: s, kind: s.row.bound, path: store.NewPath[S, pathStep]()}
}

func (t *treeSearch[S, A]) start(starts []S) {
	t.starts = starts
	if t.kind == risingTotal {
		t.bounds.current = math.Inf(1)
		for _, state := range starts {
			t.bounds.current = min(t.bounds.current, t.search.estimate(state))
		}
		t.search.prove(t.bounds.current)
	}
	t.beginPass()
}

func (t *treeSearch[S, A]) beginPass() {
	s := t.search
	t.pruning = newPruning(s)
	// The rules may drop the route by which an earlier pass came, so with them its memory is no guide.
	if t.memory.states == nil || t.pruning.rules != nil {
		t.memory = treeMemory[S]{states: store.NewStates[S](s.reserve)}
	}
	t.own.states, t.own.wantsClasses = t.memory.states, t.pruning.rules != nil
	t.ahead.releaseAbove(-1)
	s.ready = nil
	t.memory.pass++
	t.path.Truncate(0)
	t.siblings = 0
	for _, state := range t.starts {
		t.offer(&pendingNode[S, A]{state: state, hash: t.own.states.Hash(state)}, nil, false)
	}
	t.orderSiblings()
}

func (t *treeSearch[S, A]) advance() {
	s := t.search
	if len(t.pending) == 0 {
		t.endPass()
		return
	}
	var ahead *branch[S, A]
	if s.threads.Count > 1 {
		ahead = t.turnTo()
	}
	next := t.pending[len(t.pending)-1]
	t.pending = t.pending[:len(t.pending)-1]
	if !s.couldImprove(next.g + next.h) {
		s.discarded(next.state, next.g, next.h, testAndExpand)
		return
	}
	t.path.Truncate(next.depth)
	t.path.Push(next.state, next.hash, next.pathStep)
	t.closestDepth = min(t.closestDepth, next.depth)
	s.rounding.Steps = max(s.rounding.Steps, next.depth)
	switch {
	case s.isGoal(next.state):
		t.reachGoal(next.g)
	case t.kind == risingDepth && float64(next.depth) == t.bounds.current:
		t.bounds.exceeded(t.bounds.current + 1)
		s.discarded(next.state, next.g, next.h, testAndExpand)
	default:
		t.expand(&next, ahead)
	}
}

// expand offers each successor of the node at the end of the path. ahead is a worker's record of that node, or nil.
func (t *treeSearch[S, A]) expand(parent *pendingNode[S, A], ahead *branch[S, A]) {
	s := t.search
	record := s.expand(parent.state, parent.g, parent.h, &t.own)
	if record == nil {
		return
	}
	if s.noteClosest(parent.state, parent.g, parent.h) && s.options.RouteToClosest {
		s.closest.route = t.extendRoute(s.closest.route[:t.closestDepth])
		t.closestDepth = t.path.Len()
	}
	if record == &t.own {
		record.hashSteps()
		ahead = nil
	}
	record.prefetch()
	t.siblings = len(t.pending)
	for edge := range record.steps {
		step := &record.steps[edge]
		if isNeverTaken(step.Cost) {
			continue
		}
		g := s.lossAfter(parent.g, step.Cost)
		next := pendingNode[S, A]{state: step.State, pathStep: pathStep{g, edge}, depth: parent.depth + 1}
		next.hash = record.hashes[edge]
		if ahead != nil {
			next.subtree, next.link = parent.subtree, &ahead.children[edge]
		}
		t.offer(&next, record, t.pruning.rules != nil && isFreeStep(parent.g, g))
	}
	t.orderSiblings()
}

// offer makes a node pending, unless it is needless or past a bound. record is its parent's, or nil for a start.
func (t *treeSearch[S, A]) offer(next *pendingNode[S, A], record *expansion[S, A], isFree bool) {
	s := t.search
	if t.isOnPath(next) {
		return
	}
	if s.isTooDear(next.g) {
		s.dropped.byCost = true
		return
	}
	if t.isRepeat(next) || t.isPruned(next, isFree) {
		return
	}
	next.h = s.judgeEstimate(next.state, next.g, s.estimateStep(next.state, record, next.edge))
	if isInfinite(next.h) {
		return
	}
	if t.kind == risingTotal && s.rounding.Below(t.bounds.current, next.g+next.h) {
		t.bounds.exceeded(next.g + next.h)
		s.discarded(next.state, next.g, next.h, testAndExpand)
		return
	}
	next.label = t.keep(next, isFree)
	t.pending = append(t.pending, *next)
	t.offered++
	s.queued(next.state, next.g, next.h, testAndExpand)
	if s.options.Observer.Ranked != nil {
		s.options.Observer.Ranked(t.rank(next))
	}
}

// isOnPath also fails a search for the most reward, if its path has come back to a state with more than it had there.
func (t *treeSearch[S, A]) isOnPath(next *pendingNode[S, A]) bool {
	s := t.search
	depth := t.path.Find(next.state, next.hash)
	if depth < 0 {
		return false
	}
	_, before := t.path.At(depth)
	if s.traits.Maximize && s.row.isExact() && s.rounding.Below(next.g, before.g) {
		cycle := t.extendRoute(nil)[depth:]
		s.fail(rewardCycle(len(cycle), func(i int) S { return cycle[i].state }))
	}
	return true
}

func (t *treeSearch[S, A]) isRepeat(next *pendingNode[S, A]) bool {
	s := t.search
	route := treeVisit{loss: next.g}
	if t.kind == risingDepth {
		route.depth = next.depth
	}
	if t.kind == risingDepth && s.options.MaxCost == nil && t.pruning.rules == nil {
		route.loss = 0 // Nothing goes by cost, so a cheaper route is no better.
	}
	return t.kind != noBound && t.memory.isRepeat(next.state, next.hash, route, s.rounding)
}

func (t *treeSearch[S, A]) isPruned(next *pendingNode[S, A], isFree bool) bool {
	if t.pruning.rules == nil {
		return false
	}
	_, by := t.pruning.findBetter(next.state, next.edge, next.g, isFree)
	if by != nil {
		by.note(&t.search.dropped, &t.search.result.Stats)
		t.memory.forget(next.state) // A free step may come to it yet, and that must not look like a repeat.
	}
	return by != nil
}

// keep tells the rules of a node, and marks those of its siblings that it beats. The searches that are chosen to save
// memory tell them of no more states than they remember.
func (t *treeSearch[S, A]) keep(next *pendingNode[S, A], isFree bool) (label uint32) {
	rules := t.pruning.rules
	if rules == nil || (t.kind != bestPlanSoFar && rules[0].kept.Len() >= rememberedStates) {
		return none
	}
	label = rules[0].kept.Len()
	siblings := t.pending[t.siblings:]
	t.pruning.keep(label, next.g, func(item uint32, by *rule[S], isDraw bool) {
		at := slices.IndexFunc(siblings, func(n pendingNode[S, A]) bool { return n.label == item })
		if at < 0 || (isDraw && isFree) {
			return
		}
		sibling := &siblings[at]
		if !sibling.isBeaten && sibling.state != next.state {
			sibling.isBeaten = true
			by.note(&t.search.dropped, &t.search.result.Stats)
			t.memory.forget(sibling.state)
			t.search.discarded(sibling.state, sibling.g, sibling.h, testAndExpand)
		}
	})
	return label
}

// orderSiblings follows the offering of a node's successors. The last of pending is the first to be tried.
func (t *treeSearch[S, A]) orderSiblings() {
	if t.pruning.rules != nil {
		unbeaten := slices.DeleteFunc(t.pending[t.siblings:], func(n pendingNode[S, A]) bool { return n.isBeaten })
		t.pending = t.pending[:t.siblings+len(unbeaten)]
	}
	if t.kind == bestPlanSoFar {
		orderByPromise(t.pending[t.siblings:], t.search.heuristic != nil)
	}
}

// promise orders siblings. With rewards and no heuristic, it is the loss so far.
func (n *pendingNode[S, A]) promise(hasHeuristic bool) float64 {
	if !hasHeuristic {
		return n.g
	}
	return n.g + n.h
}

func (t *treeSearch[S, A]) rank(n *pendingNode[S, A]) Rank {
	if t.kind == bestPlanSoFar {
		return Rank{-float64(t.search.result.Expanded), n.promise(t.search.heuristic != nil)}
	}
	return Rank{-float64(t.offered)}
}

func (t *treeSearch[S, A]) reachGoal(g float64) {
	s := t.search
	if s.couldImprove(g) {
		s.adopt(t.extendRoute(nil))
	}
	// Under a bound that jumped, or with rewards, the rest of the pass may hold a better plan.
	if !s.row.isExact() || (t.kind == risingTotal && s.isPlanProved()) {
		s.finish()
	}
}

func (t *treeSearch[S, A]) endPass() {
	s := t.search
	if !t.bounds.raise(s.result.Expanded) {
		s.finishExhausted()
		return
	}
	if t.kind == risingTotal {
		s.prove(t.bounds.lowest)
	}
	if s.isPlanProved() {
		s.finish()
		return
	}
	s.restarted()
	t.beginPass()
}

// extendRoute appends the rest of the path to a route that has its first states.
func (t *treeSearch[S, A]) extendRoute(route []waypoint[S]) []waypoint[S] {
	for depth := len(route); depth < t.path.Len(); depth++ {
		state, step := t.path.At(depth)
		route = append(route, waypoint[S]{state, step.edge})
	}
	return route
}

func (t *treeSearch[S, A]) waiting() iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		for _, next := range slices.Backward(t.pending) {
			if !yield(t.search.node(next.state, next.g, next.h, testAndExpand)) {
				return
			}
		}
	}
}
