package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search/internal/parallel"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

const examplesOfAKind = 3

// Check tests a heuristic on every state and edge of the space. If the space is
// not complete it first hunts further afield, and can refute but never prove.
func (sp *Space[S, A]) Check(ctx context.Context, heuristic Heuristic[S]) (*Verdict[S, A], error) {
	w := sp.work
	v := &Verdict[S, A]{states: sp.kernel.states, traits: Traits[S]{Maximize: w.traits.Maximize}}
	if sp.cutBy != "" {
		v.Stopped = w.stopped
	}
	v.add(w.concurrency)
	w.caller = newCaller(w.problem, heuristic)
	examples, err := sp.examine(ctx, v)
	v.add(w.concurrency)
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = budget.Grace(ctx)
		defer cancel()
	}
	for _, example := range examples {
		v.Violations = append(v.Violations, sp.illustrate(ctx, example, v.estimates))
	}
	v.WeakPlans = sp.weakPlans(ctx, v, heuristic)
	return v, nil
}

// example is a violation at a state, before its routes are replayed.
type example struct {
	kind        ViolationKind
	at, other   uint32
	err         error
	byHeuristic bool
	// leastLoss, if set, is a bound on the loss from at, in a part of a space.
	leastLoss *float64
}

func (sp *Space[S, A]) examine(ctx context.Context, v *Verdict[S, A]) ([]example, error) {
	w := sp.work
	defer w.begin(ctx)()
	if sp.flaw == nil && sp.cutBy != "" {
		sp.hunt(ctx)
		sp.toGoal = nil
	}
	if sp.flaw != nil {
		v.States = int(sp.size())
		return []example{*sp.flaw}, nil
	}
	if sp.toGoal == nil {
		sp.despiteInterrupt(ctx, sp.findCostsToGoal)
	}
	sp.despiteInterrupt(ctx, func() { v.estimates = sp.estimateAll() })
	v.Stopped = cmp.Or(v.Stopped, w.stopped)
	v.States = len(v.estimates)
	flaw := sp.flawAt(uint32(v.States))
	if flaw != nil {
		return []example{*flaw}, nil
	}
	var rules []*classification
	var examples []example
	if !w.halted && sp.cutBy == "" {
		rules = sp.classifyAll()
		examples = sp.findUnsound(rules)
	}
	if !w.halted && sp.cutBy != "" {
		examples, v.Doubted = sp.attackRules(ctx, sp.classifyAll())
	}
	reverseFaults := sp.findReverseFaults(ctx)
	if w.err != nil {
		return nil, w.err
	}
	v.Limit = cmp.Or(w.limit, sp.cutBy)
	v.Complete = v.Limit == ""
	if !v.Complete {
		isOpen := func(kind ViolationKind) bool { return len(examples) == 0 || examples[0].kind != kind }
		open := dropped{
			byKey:       w.traits.Key != nil && isOpen(UnsoundKey),
			byDominance: w.traits.Dominance != nil && isOpen(UnsoundDominance),
		}
		v.Untested = open.assumptions(false)
	}
	if sp.toGoal != nil {
		v.rounding = sp.toGoal.Rounding
	}
	examples = slices.Concat(examples, sp.findInadmissible(v), sp.findInconsistent(v), reverseFaults)
	if v.Complete && isInfinite(sp.optimalLoss()) {
		return append([]example{{kind: NoGoal}}, examples...), nil
	}
	if v.Complete && len(examples) == 0 && !w.traits.Maximize {
		v.Quality = sp.quality(v.estimates, rules)
	}
	return examples, w.err
}

// despiteInterrupt gives work a moment even after an interrupt, so that what was explored is not wasted.
func (sp *Space[S, A]) despiteInterrupt(ctx context.Context, work func()) {
	w := sp.work
	if LimitOf(ctx) != LimitInterrupt || w.err != nil {
		work()
		return
	}
	moment, cancel := budget.Grace(ctx)
	defer cancel()
	stopped := w.stopped
	w.stopWorkers()
	w.caller = newCaller(w.problem, w.heuristic)
	defer w.begin(moment)()
	work()
	w.halted = true
	w.limit = LimitInterrupt
	w.stopped = stopped
}

// estimateAll returns the estimates of the first states, as losses: all, unless work stops.
func (sp *Space[S, A]) estimateAll() []float64 {
	w := sp.work
	estimates := make([]float64, 0, sp.size())
	source := &estimateJobs[S, A]{states: sp.kernel.states}
	var window parallel.Window[expansion[S, A]]
	for ; source.next < sp.size(); source.next++ {
		state := sp.state(source.next)
		if w.threads.Count > 1 && w.heuristic != nil {
			w.turnTo(&window, source, source.next)
		}
		var h float64
		ready := w.readyFor(state)
		if ready != nil {
			h = ready.estimates[0]
		} else {
			h = w.estimate(state)
		}
		if isSampled(source.next) {
			sp.estimateAgain(state, h)
		}
		if !w.proceed() {
			break
		}
		estimates = append(estimates, h)
	}
	return estimates
}

func (sp *Space[S, A]) estimateAgain(state S, first float64) {
	w := sp.work
	again := w.estimate(state)
	if again != first {
		const format = "the heuristic gives %v and then %v for the same state"
		w.blameHeuristic(faultf(ErrNondeterministic, format, w.traits.loss(first), w.traits.loss(again)))
	}
}

// estimateJobs is a source of jobs for other threads: the estimate of every state, in order.
type estimateJobs[S comparable, A any] struct {
	states *store.States[S]
	next   uint32
}

func (e *estimateJobs[S, A]) Upcoming() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for id := e.next; id < e.states.Len() && yield(id); id++ {
		}
	}
}

func (e *estimateJobs[S, A]) IsWanted(uint32) bool { return true }

func (e *estimateJobs[S, A]) Describe(id uint32, job *expansion[S, A]) {
	job.reset(e.states.At(id), &expansion[S, A]{task: estimateOnly, states: e.states})
}

func (e *estimateJobs[S, A]) Prefetch(*expansion[S, A]) {}

func finding(violations int, complete bool) Finding {
	switch {
	case violations > 0:
		return Refuted
	case complete:
		return Proved
	}
	return Unknown
}

func (sp *Space[S, A]) findInadmissible(v *Verdict[S, A]) (examples []example) {
	if sp.toGoal == nil {
		return nil
	}
	v.toGoals = sp.toGoal.Loss
	for id, h := range v.estimates {
		if !v.rounding.Below(v.toGoals[id], h) {
			continue
		}
		v.InadmissibleStates++
		if len(examples) < examplesOfAKind {
			examples = append(examples, example{kind: Inadmissible, at: uint32(id)})
		}
	}
	v.Admissible = finding(v.InadmissibleStates, v.Complete)
	return examples
}

func (sp *Space[S, A]) findInconsistent(v *Verdict[S, A]) (examples []example) {
	graph := sp.edges.graph()
	for id, h := range v.estimates {
		for e := range graph.Edges(uint32(id)) {
			if int(e.To) >= len(v.estimates) {
				continue
			}
			v.Edges++
			if !v.rounding.Below(e.Loss+v.estimates[e.To], h) {
				continue
			}
			v.InconsistentEdges++
			if len(examples) < examplesOfAKind {
				examples = append(examples, example{kind: Inconsistent, at: uint32(id), other: e.To})
			}
		}
	}
	v.Consistent = finding(v.InconsistentEdges, v.Complete)
	return examples
}

func (sp *Space[S, A]) illustrate(ctx context.Context, e example, estimates []float64) Violation[S, A] {
	violation := Violation[S, A]{Kind: e.kind, Err: e.err, ByHeuristic: e.byHeuristic}
	if e.at >= sp.size() {
		return violation
	}
	// A faulty problem may fail a replay, which must not spoil the next.
	replayer := newCaller(sp.work.problem, nil)
	defer replayer.begin(ctx)()
	traits := &replayer.traits
	violation.State = sp.state(e.at)
	if int(e.at) < len(estimates) {
		violation.H = traits.loss(estimates[e.at])
	}
	if e.kind == UnsoundKey || e.kind == UnsoundDominance {
		violation.Other = sp.state(e.other)
		violation.Path = replayer.replay(sp.bestRouteTo(e.at))
		violation.OtherPath = replayer.replay(sp.bestRouteTo(e.other))
		violation.TrueCost = traits.trueCost(sp.toGoal.Loss[e.at])
		violation.OtherTrueCost = traits.trueCost(sp.toGoal.Loss[e.other])
		if e.leastLoss != nil {
			violation.TrueCost, violation.AreBounds = traits.trueCost(*e.leastLoss), true
		}
		return violation
	}
	violation.Path = replayer.replay(sp.shortestRouteTo(e.at))
	switch e.kind {
	case Inadmissible:
		violation.Onward = replayer.replay(sp.through(sp.toGoal.Chain(e.at)...))
	case Inconsistent:
		violation.Onward = replayer.replay(sp.through(e.at, e.other))
		violation.NextH = traits.loss(estimates[e.other])
	default:
	}
	return violation
}
