package search

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/parallel"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// onMeetingAgain is what the graph kernel does with another route to a state that it has.
type onMeetingAgain uint8

const (
	keepFirst onMeetingAgain = iota
	// keepLatest takes any new route to a state that still waits.
	keepLatest
	// improveWaiting takes a better route to a state that still waits.
	improveWaiting
	// reopen takes any better route, and expands the state again.
	reopen
)

// graphSearch is the kernel of the algorithms that keep every state that they reach. A frontier and a rule for meeting
// a state again make it one or another of them. Anytime and bidirectional search, the listing of several plans, Costs
// and the checker all drive it through peek, visit and expand.
type graphSearch[S comparable, A any] struct {
	search   *Search[S, A]
	row      *algorithmRow
	frontier frontier
	again    onMeetingAgain
	starts   []S
	states   *store.States[S]
	nodes    store.Column[node]
	pruning  pruning[S, A]
	dropped  *dropped
	// tooDear are the states of steps that passed MaxCost. A cheaper route may yet reach them.
	tooDear []S

	// own is the record for expansions that no worker has done.
	own    expansion[S, A]
	window parallel.Window[expansion[S, A]]
	// nextWalk is the count of expansions at which walkBack is affordable again.
	nextWalk int64
	// expanded, if set, follows each expansion. It gets the id that each step leads to, or none.
	expanded func(from uint32, steps []Successor[S, A], targets []uint32)
	targets  []uint32
}

func newGraphSearch[S comparable, A any](s *Search[S, A], row *algorithmRow, task task) *graphSearch[S, A] {
	k := &graphSearch[S, A]{search: s, row: row, again: row.again, dropped: &s.dropped}
	k.states = store.NewStates[S](s.reserve)
	k.own = expansion[S, A]{task: task, states: k.states, wantsEstimates: row.usesHeuristic}
	hasRewards := s.traits.Maximize
	switch row.frontier {
	case lastInFirstOut:
		k.frontier = &stack{}
	case bestOfEachDepth:
		k.frontier = &beam{
			width: s.options.Width, ceiling: math.Inf(1), hasRewards: hasRewards,
			nodes: &k.nodes, rounding: &s.rounding, drop: k.dropForWidth, narrowed: k.window.RefillSoon,
		}
	default:
		isDeep := s.options.Ties == Deep
		k.frontier = &queue{kind: row.frontier, weight: s.options.Weight, isDeep: isDeep, hasRewards: hasRewards}
	}
	return k
}

// withRules makes the kernel use the problem's key and dominance.
func (k *graphSearch[S, A]) withRules() *graphSearch[S, A] {
	k.pruning = newPruning(k.search)
	k.own.wantsClasses = k.pruning.rules != nil
	return k
}

// clear makes the kernel new again in its own memory, if that is simple, and reports whether it did.
func (k *graphSearch[S, A]) clear() bool {
	waiting, isQueue := k.frontier.(*queue)
	if !isQueue || k.pruning.rules != nil || !k.states.Clear() {
		return false
	}
	waiting.Clear()
	k.nodes.Clear()
	k.again, k.tooDear, k.nextWalk = k.row.again, nil, 0
	return true
}

func (k *graphSearch[S, A]) start(starts []S) {
	k.starts = starts
	for _, state := range starts {
		k.offer(arrivalAt[S]{state: state, hash: k.states.Hash(state), parent: none}, nil)
	}
}

func (k *graphSearch[S, A]) advance() {
	s := k.search
	id := k.peek()
	if id == none {
		k.finishExhausted()
		return
	}
	n := k.nodes.At(id)
	if k.row.isExact() {
		s.prove(n.g + n.h)
	} else if k.row.takesWeight && !s.traits.Maximize {
		s.prove(n.g/s.options.Weight + n.h) // The lowest rank is at most the weight times the optimum.
	}
	if s.hasPlan() && k.isPlanGoodEnough(n) {
		k.finishWithPlan()
		return
	}
	if !k.visit(id) {
		return
	}
	g := k.nodes.At(id).g
	if s.couldImprove(g) {
		s.adopt(k.route(id))
	}
	// Costs only rise along a route, so the first goal is the one that the algorithm wants. Rewards may yet be beaten.
	narrowing, isBeam := k.frontier.(*beam)
	switch {
	case s.traits.Maximize && isBeam:
		narrowing.ceiling = s.planLoss()
	case !s.traits.Maximize || !k.row.takesEstimateAsBound():
		k.finishWithPlan()
	}
}

// isPlanGoodEnough reports whether the plan in hand keeps the algorithm's promise, given the best node that waits.
func (k *graphSearch[S, A]) isPlanGoodEnough(best *node) bool {
	if k.row.guarantee == Bounded {
		return !k.search.couldImprove(k.frontier.rank(best)[0])
	}
	return k.row.isExact() && k.search.isPlanProved()
}

func (k *graphSearch[S, A]) finishWithPlan() {
	if k.row.guarantee == Bounded {
		k.search.prove(k.lowestWaitingTotal())
	}
	k.search.finish()
}

// finishExhausted ends a search whose frontier is empty. But an algorithm that passed over cheaper routes may have lost
// its only plans to a cost limit or a rule, since those go by cost. It then searches again, and takes such routes.
func (k *graphSearch[S, A]) finishExhausted() {
	s, d := k.search, k.dropped
	k.noteCostCuts()
	mayHaveLostPlans := d.forDearerRoute && (d.byCost || d.byRule()) && !d.byWidth
	if s.hasPlan() || !mayHaveLostPlans || k.again == reopen {
		s.finishExhausted()
		return
	}
	s.restarted()
	s.stored = 0
	second := newGraphSearch(s, k.row, k.own.task).withRules()
	second.again = reopen
	s.strategy = second
	second.start(k.starts)
}

// noteCostCuts notes whether MaxCost has hidden some state.
func (k *graphSearch[S, A]) noteCostCuts() {
	isHidden := func(state S) bool { return k.states.Find(state) == none }
	k.dropped.byCost = k.dropped.byCost || slices.ContainsFunc(k.tooDear, isHidden)
}

// peek returns the node whose turn is next, or none.
func (k *graphSearch[S, A]) peek() uint32 {
	for {
		id := k.frontier.Peek()
		if id == none || k.nodes.At(id).mark() == open {
			return id
		}
		k.frontier.Pop()
	}
}

// turnTo lets other threads work ahead of a node whose turn it is. A stack's next states are not known in time.
func (k *graphSearch[S, A]) turnTo(id uint32) {
	if k.search.threads.Count > 1 && k.row.frontier != lastInFirstOut {
		k.search.turnTo(&k.window, k, id)
	}
}

// prefetchFollowing fetches the next nodes' memory while this one is expanded, once there is too much for the cache.
func (k *graphSearch[S, A]) prefetchFollowing() {
	const mostCached = 1 << 14
	waiting, isQueue := k.frontier.(*queue)
	if !isQueue || k.nodes.Len() < mostCached || waiting.Peek() == none {
		return
	}
	second, third := waiting.Following()
	if third != none {
		store.PrefetchNext(k.states, &k.nodes, second, third)
	}
}

// visit closes a node if it is a goal, and otherwise expands it.
func (k *graphSearch[S, A]) visit(id uint32) (isGoal bool) {
	k.turnTo(id)
	k.prefetchFollowing()
	isGoal = k.own.task == testAndExpand && k.search.isGoal(k.states.At(id))
	if isGoal {
		k.close(id)
		k.dropped.byCost = k.dropped.byCost || k.tooDear != nil
	} else {
		k.expand(id)
	}
	return isGoal
}

func (k *graphSearch[S, A]) close(id uint32) {
	k.nodes.At(id).setMark(closed)
	if k.frontier.Peek() == id {
		k.frontier.Pop()
	}
}

// expand closes a node and offers each of its successors, unless the search stops first.
func (k *graphSearch[S, A]) expand(id uint32) {
	const walkStride = 4096
	s := k.search
	state, g, h := k.states.At(id), k.nodes.At(id).g, k.nodes.At(id).h
	record := s.expand(state, g, h, &k.own)
	if !s.halted {
		k.close(id)
	}
	if record == nil {
		return
	}
	if s.noteClosest(state, g, h) {
		s.closest.graph, s.closest.id = k, id
	}
	if record == &k.own {
		record.hashSteps()
		record.prefetch()
	}
	k.targets = k.targets[:0]
	for edge := range record.steps {
		step := &record.steps[edge]
		to := none
		if !isNeverTaken(step.Cost) && !s.halted {
			next := arrivalAt[S]{step.State, record.hashes[edge], s.lossAfter(g, step.Cost), id, edge}
			to = k.offer(next, record)
		}
		k.targets = append(k.targets, to)
	}
	if k.expanded != nil {
		k.expanded(id, record.steps, k.targets)
	}
	if s.result.Expanded%walkStride == 0 && s.result.Expanded >= k.nextWalk {
		k.walkBack(id)
	}
}

// arrivalAt is a route to a state: its loss, and the node and the edge that it comes by.
type arrivalAt[S comparable] struct {
	state  S
	hash   uint32
	g      float64
	parent uint32
	edge   int
}

// offer puts a state on the frontier, unless the route there is needless. It returns the state's id, if it has one.
func (k *graphSearch[S, A]) offer(next arrivalAt[S], record *expansion[S, A]) uint32 {
	s := k.search
	if s.isTooDear(next.g) {
		if k.states.FindHashed(next.state, next.hash) == none {
			k.tooDear = append(k.tooDear, next.state)
		}
		return none
	}
	if k.pruning.rules != nil && k.isPruned(next) {
		return none
	}
	id, isNew := k.states.InternHashed(next.state, next.hash)
	if isNew {
		k.addNode(next, record)
	}
	n := k.nodes.At(id)
	if n.mark() == deadEnd || (!isNew && !k.takeRoute(id, next)) {
		return id
	}
	if k.pruning.rules != nil {
		k.keep(id, next)
	}
	k.frontier.push(id, n)
	s.queued(next.state, n.g, n.h, k.own.task)
	if s.options.Observer.Ranked != nil && s.row.kernel == graphKernel {
		s.options.Observer.Ranked(k.frontier.rank(n))
	}
	return id
}

// addNode gives a new state its node, with its one estimate.
func (k *graphSearch[S, A]) addNode(next arrivalAt[S], record *expansion[S, A]) {
	s := k.search
	s.stored++
	if s.options.MaxStates > 0 && s.stored > s.options.MaxStates {
		s.stop(LimitMemory)
	}
	n := node{h: s.traits.leastLoss()}
	n.reach(next.g, next.parent, next.edge)
	if k.own.wantsEstimates {
		n.h = s.judgeEstimate(next.state, n.g, s.estimateStep(next.state, record, next.edge))
	}
	if isInfinite(n.h) {
		n.setMark(deadEnd)
	}
	k.nodes.Push(n)
}

// wantsRoute reports whether the algorithm would put a state that it has on the frontier again, for a new route.
func (k *graphSearch[S, A]) wantsRoute(n *node, g float64) bool {
	switch {
	case n.mark() == setAside:
		return true
	case k.again == keepLatest:
		return n.mark() == open
	case g >= n.g || k.again == keepFirst || n.mark() == deadEnd:
		return false
	case n.mark() == open && !k.search.traits.Maximize:
		return true
	}
	return (n.mark() == open || k.again == reopen) && k.search.rounding.Below(g, n.g)
}

// takeRoute gives a node a new route and opens it, if the algorithm wants that.
func (k *graphSearch[S, A]) takeRoute(id uint32, next arrivalAt[S]) bool {
	s, n := k.search, k.nodes.At(id)
	isWanted := k.wantsRoute(n, next.g)
	if k.again != reopen && n.g != next.g && isWanted == (n.g < next.g) {
		k.dropped.forDearerRoute = true
	}
	if !isWanted {
		return false
	}
	if n.mark() == closed {
		s.result.Reopened++
	}
	if k.again == reopen && n.mark() == setAside && !s.rounding.Below(next.g, n.g) {
		n.setMark(open) // It keeps its own route, since the new one may come through it.
		return true
	}
	n.reach(next.g, next.parent, next.edge)
	if s.traits.Maximize && k.again == reopen && s.result.Expanded >= k.nextWalk {
		k.walkBack(id)
	}
	return true
}

func (k *graphSearch[S, A]) setAside(id uint32) {
	n := k.nodes.At(id)
	n.setMark(setAside)
	k.search.discarded(k.states.At(id), n.g, n.h, k.own.task)
}

func (k *graphSearch[S, A]) dropForWidth(id uint32) {
	k.dropped.byWidth = true
	k.setAside(id)
}
