package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/simulation"
	"github.com/pacrepl/pacrepl/search/internal/pareto"
)

// growAroundGoals explores the surroundings of some plans' last states, where a true cost is cheap to find.
func (sp *Space[S, A]) growAroundGoals(allowance int64, spent func() Limit) {
	const mostGoals, stepsBack = 64, 8
	var near []uint32
	for id := sp.size(); id > 0 && len(near) < mostGoals*stepsBack; id-- {
		for back, at := 0, id-1; sp.isGoal(id-1) && back < stepsBack && at != none; back++ {
			near = append(near, at)
			at = sp.kernel.nodes.At(at).parent
		}
	}
	isQueued := map[uint32]bool{}
	for ; len(near) > 0 && allowance > 0 && spent() == "" && sp.work.proceed(); near = near[1:] {
		allowance--
		sp.visit(near[0])
		for e := range sp.edges.graph().Edges(near[0]) {
			if !isQueued[e.To] {
				isQueued[e.To] = true
				near = append(near, e.To)
			}
		}
	}
}

// suspect is a state that a rule would let drop another, from which a plan is known.
type suspect struct {
	example
	rule *classification
}

// attackRules tries to refute the rules on a part of the space. It takes pairs in which the kept state cannot answer a
// step of the dropped one, and searches from the kept state until no plan of it can be as good.
// The routes to such a pair may not be the best, so without further proof it only puts the rule in doubt.
func (sp *Space[S, A]) attackRules(
	ctx context.Context, rules []*classification,
) (found []example, doubted []Assumption) {
	const mostNodes = 20_000
	sp.fromStart = nil
	if rules == nil || sp.toGoal == nil || !sp.findCostsFromStart() {
		return nil, nil
	}
	radius := sp.radius()
	allowance, spent := sp.huntAllowance, newBudget(ctx, 0.5)
	for _, s := range sp.suspects(rules) {
		if allowance <= 0 || spent() != "" || !sp.work.proceed() {
			break
		}
		isDoubted := slices.Contains(doubted, s.rule.name)
		hasBestRoutes := max(sp.fromStart.Loss[s.at], sp.fromStart.Loss[s.other]) <= radius
		if (isDoubted && !hasBestRoutes) || sp.answers(s) {
			continue
		}
		needed := sp.total(s.other) - sp.fromStart.Loss[s.at]
		least, expanded := sp.leastLossFrom(ctx, s.at, needed, mostNodes)
		allowance -= expanded
		if !sp.rounding().Below(needed, least) {
			continue
		}
		if hasBestRoutes || sp.losesKnownPlan(ctx, s.rule) {
			s.leastLoss = &least
			return []example{s.example}, nil
		}
		doubted = append(doubted, s.rule.name)
	}
	return nil, doubted
}

// radius is the loss up to which the routes from the start are the best: any other passes a state that still waits.
func (sp *Space[S, A]) radius() float64 {
	radius := math.Inf(1)
	for id := range sp.size() {
		if sp.kernel.nodes.At(id).mark() != closed {
			radius = min(radius, sp.fromStart.Loss[id]+sp.work.traits.leastLoss())
		}
	}
	return radius
}

// losesKnownPlan reports whether an exact search with one rule, and no heuristic, misses the best plan known.
func (sp *Space[S, A]) losesKnownPlan(ctx context.Context, rule *classification) bool {
	s := blankSearch(sp.work.problem, Options[S, A]{Algorithm: UCS, MaxNodes: sp.huntAllowance})
	if rule.kind == UnsoundKey {
		s.traits.Dominance = nil
	} else {
		s.traits.Key = nil
	}
	s.strategy = s.newStrategy()
	for spent := newBudget(ctx, 0.25); spent() == "" && s.Step(ctx, progressStride); {
	}
	hasBound := s.err == nil && !s.dropped.byOverflow
	return hasBound && sp.rounding().Below(sp.optimalLoss(), min(s.bound.loss, s.planLoss()))
}

// suspects pairs states with some that may drop them. Those nearest a goal come first.
func (sp *Space[S, A]) suspects(rules []*classification) (suspects []suspect) {
	const mostStates, keepersOfEach = 20_000, 3
	var ids []uint32
	for id := range sp.size() {
		if !isInfinite(sp.toGoal.Loss[id]) {
			ids = append(ids, id)
		}
	}
	distance := func(id uint32) float64 { return math.Abs(sp.toGoal.Loss[id]) }
	slices.SortStableFunc(ids, func(a, b uint32) int { return cmp.Compare(distance(a), distance(b)) })
	ids = ids[:min(len(ids), mostStates)]
	for _, rule := range rules {
		groups := map[uint32][]uint32{}
		for _, id := range ids {
			groups[rule.groups[id]] = nil
		}
		for id := range sp.size() {
			if alike, isWanted := groups[rule.groups[id]]; isWanted {
				groups[rule.groups[id]] = append(alike, id)
			}
		}
		for _, id := range ids {
			for _, keeper := range sp.worseKeepers(rule, id, groups[rule.groups[id]], keepersOfEach) {
				suspects = append(suspects, suspect{example{kind: rule.kind, at: keeper, other: id}, rule})
			}
		}
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(distance(a.other), distance(b.other)) })
	return suspects
}

// worseKeepers picks some of a group that may drop a state, and from which no plan as good is known.
func (sp *Space[S, A]) worseKeepers(rule *classification, id uint32, group []uint32, most int) (keepers []uint32) {
	const mostLooks = 256
	g, rounding := sp.fromStart.Loss, sp.rounding()
	for at := 0; at < len(group) && len(keepers) < most; at += 1 + len(group)/mostLooks {
		keeper := group[at]
		isWorse := mayDrop(rounding, g[keeper], g[id], false) && rounding.Below(sp.total(id), sp.total(keeper))
		if isWorse && pareto.Covers(rule.resources(keeper), rule.resources(id)) {
			keepers = append(keepers, keeper)
		}
	}
	return keepers
}

func (sp *Space[S, A]) answers(s suspect) bool {
	w := sp.work
	problem := simulation.Problem[S]{IsGoal: w.isGoal, HasRewards: w.traits.Maximize}
	problem.Steps = func(state S) (steps []simulation.Step[S]) {
		for _, step := range w.steps(state, false) {
			if !isNeverTaken(step.Cost) {
				steps = append(steps, simulation.Step[S]{State: step.State, Loss: w.traits.loss(step.Cost)})
			}
		}
		return steps
	}
	problem.Classify = func(state S) simulation.Class[S] {
		if s.kind == UnsoundKey {
			return simulation.Class[S]{Key: w.traits.Key(state)}
		}
		key, resources := w.traits.Dominance(state)
		return simulation.Class[S]{Key: key, Resources: slices.Clone(resources)}
	}
	return problem.Answers(sp.state(s.at), sp.state(s.other), 0)
}

// leastLossFrom is a proved bound on the loss from a state to a goal. It searches with no rule and no heuristic, and
// stops soon after the bound has passed what is enough.
func (sp *Space[S, A]) leastLossFrom(ctx context.Context, id uint32, enough float64, most int64) (float64, int64) {
	s := blankSearch(sp.work.problem, Options[S, A]{Algorithm: UCS, Starts: []S{sp.state(id)}, MaxNodes: most})
	s.strategy = newGraphSearch(&s, s.row, testAndExpand)
	for s.Step(ctx, progressStride) && !sp.rounding().Below(enough, s.bound.loss) {
	}
	if s.err != nil || s.dropped.byOverflow {
		return math.Inf(-1), s.result.Expanded
	}
	return min(s.bound.loss, s.planLoss()), s.result.Expanded
}
