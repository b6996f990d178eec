package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
)

const examplesOfAKind = 3

// Check tests a heuristic on every state and edge of the space. If the space is
// not complete it first hunts further afield, and can refute but never prove.
func (sp *Space[S, A]) Check(ctx context.Context, heuristic Heuristic[S]) (*Verdict[S, A], error) {
	v := &Verdict[S, A]{states: sp.states, traits: Traits[S]{Maximize: sp.traits.Maximize}}
	if sp.cutBy != "" {
		v.Stopped = sp.stopped
	}
	v.add(sp.concurrency)
	sp.caller = newCaller(sp.problem, heuristic)
	examples, err := sp.examine(ctx, v)
	v.add(sp.concurrency)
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
	return v, nil
}

// example is a violation at a vertex, before its routes are replayed.
type example struct {
	kind     ViolationKind
	at, next uint32
	err      error
}

func (sp *Space[S, A]) examine(ctx context.Context, v *Verdict[S, A]) ([]example, error) {
	defer sp.begin(ctx)()
	if sp.flaw == nil && sp.cutBy != "" {
		sp.hunt(ctx)
		sp.toGoal = nil
	}
	if sp.flaw != nil {
		v.States = int(sp.vertices.length)
		return []example{{kind: flawKind(sp.flaw), at: sp.flawAt, err: sp.flaw}}, nil
	}
	if sp.toGoal == nil {
		sp.despiteInterrupt(ctx, sp.findCostsToGoal)
	}
	sp.despiteInterrupt(ctx, func() { v.estimates = sp.estimateAll() })
	v.Stopped = cmp.Or(v.Stopped, sp.stopped)
	v.States = len(v.estimates)
	if kind := flawKind(sp.err); kind != "" {
		return []example{{kind: kind, at: uint32(v.States), err: sp.err}}, nil
	} else if sp.err != nil {
		return nil, sp.err
	}
	var unsound []example
	if !sp.halted && sp.cutBy == "" {
		unsound = sp.findUnsound()
	}
	v.Limit = cmp.Or(sp.limit, sp.cutBy)
	v.Complete = v.Limit == ""
	examples := slices.Concat(unsound, sp.findInadmissible(v), sp.findInconsistent(v))
	if v.Complete && isInfinite(sp.optimalCost()) {
		return append([]example{{kind: NoGoal}}, examples...), nil
	}
	if v.Complete && len(examples) == 0 && !sp.traits.Maximize {
		v.Quality = sp.quality(v.estimates)
	}
	return examples, sp.err
}

func (sp *Space[S, A]) findCostsToGoal() {
	if sp.halted {
		return
	}
	toGoal := sp.costsToGoal()
	if !sp.halted {
		sp.toGoal = toGoal
	}
}

// despiteInterrupt gives work a moment even after an interrupt, so that what was explored is not wasted.
func (sp *Space[S, A]) despiteInterrupt(ctx context.Context, work func()) {
	if LimitOf(ctx) != LimitInterrupt || sp.err != nil {
		work()
		return
	}
	moment, cancel := budget.Grace(ctx)
	defer cancel()
	stopped := sp.stopped
	sp.disband()
	sp.caller = newCaller(sp.problem, sp.heuristic)
	defer sp.begin(moment)()
	work()
	sp.halted = true
	sp.limit = LimitInterrupt
	sp.stopped = stopped
}

// estimateAll returns the estimates of the first states: all, unless work stops.
func (sp *Space[S, A]) estimateAll() []float64 {
	estimates := make([]float64, 0, sp.vertices.length)
	var id uint32
	upcoming := idsBetween(&id, &sp.vertices.length)
	ahead := &lookahead[S, A]{task: estimateOnly, states: sp.states, upcoming: upcoming, isWanted: always}
	for ; id < sp.vertices.length; id++ {
		state := sp.states.at(id)
		h := sp.estimateWith(ahead, id)
		if isSampled(id) {
			if again := sp.estimate(state); again != h {
				sp.fail(faultf(ErrNondeterministic, "the heuristic gives %v and then %v for the same state", h, again))
			}
		}
		if !sp.proceed() {
			break
		}
		if sp.traits.Maximize && sp.heuristic == nil {
			h = math.Inf(1)
		}
		estimates = append(estimates, sp.traits.loss(h))
	}
	return estimates
}

func (sp *Space[S, A]) estimateWith(ahead *lookahead[S, A], id uint32) float64 {
	state := sp.states.at(id)
	if sp.heuristic == nil {
		return 0
	}
	sp.expect(ahead, id)
	if a := sp.answerFor(state); a != nil {
		return a.estimates[0]
	}
	return sp.estimate(state)
}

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
	v.toGoals = sp.toGoal.cost
	for id, h := range v.estimates {
		if below(v.toGoals[id], h) {
			if v.InadmissibleStates++; len(examples) < examplesOfAKind {
				examples = append(examples, example{kind: Inadmissible, at: uint32(id)})
			}
		}
	}
	v.Admissible = finding(v.InadmissibleStates, v.Complete)
	return examples
}

func (sp *Space[S, A]) findInconsistent(v *Verdict[S, A]) (examples []example) {
	for id, h := range v.estimates {
		for e := range sp.edgesOf(uint32(id)) {
			if int(e.to) >= len(v.estimates) {
				continue
			}
			if v.Edges++; below(e.cost+v.estimates[e.to], h) {
				if v.InconsistentEdges++; len(examples) < examplesOfAKind {
					examples = append(examples, example{kind: Inconsistent, at: uint32(id), next: e.to})
				}
			}
		}
	}
	v.Consistent = finding(v.InconsistentEdges, v.Complete)
	return examples
}

func (sp *Space[S, A]) illustrate(ctx context.Context, e example, estimates []float64) Violation[S, A] {
	violation := Violation[S, A]{Kind: e.kind, Err: e.err}
	if e.at >= sp.vertices.length {
		return violation
	}
	// A faulty problem may fail a replay, which must not spoil the next.
	replayer := newCaller(sp.problem, nil)
	defer replayer.begin(ctx)()
	violation.State = sp.states.at(e.at)
	violation.Path = replayer.replay(sp.routeTo(e.at))
	if int(e.at) < len(estimates) {
		violation.H = sp.traits.loss(estimates[e.at])
	}
	switch e.kind {
	case Inadmissible:
		violation.Onward = replayer.replay(sp.routeFrom(e.at))
	case Inconsistent:
		violation.Onward = replayer.replay([]waypoint[S]{{state: violation.State}, {sp.states.at(e.next), unknownEdge}})
		violation.NextH = sp.traits.loss(estimates[e.next])
	case UnsoundKey, UnsoundDominance:
		violation.Other = sp.states.at(e.next)
		violation.TrueCost = sp.traits.trueCost(sp.toGoal.cost[e.at])
		violation.OtherTrueCost = sp.traits.trueCost(sp.toGoal.cost[e.next])
	default:
	}
	return violation
}
