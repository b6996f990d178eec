package search_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

var searches = flag.Int("searches", 30_000, "how many searches TestEveryClaimIsTrue makes")

type mazeOptions = search.Options[int, int]

// trial is one maze, and what brute force and the checker know of it.
type trial struct {
	*maze
	plans []truePlan
	// trustsRules says that the rules are sound, so that claims which rest on them must hold.
	trustsRules bool
}

// Every algorithm x objective x key x dominance x cost limit x threads, against brute force.
func TestEveryClaimIsTrue(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for seed, made := uint64(0), 0; made < *searches; seed++ {
		random := rand.New(rand.NewPCG(seed, 18))
		kind := objective(seed % 3)
		m := newMaze(random, kind)
		m.drawEstimates(random)
		// With rewards of both signs, equal costs to go do not make a rule sound.
		m.drawRules(random, seed/3%2 == 1, seed/6%2 == 1, kind != signedRewards)
		tr := trial{maze: m, plans: m.plansFrom(m.starts...), trustsRules: passesCheck(t, m)}
		if m.areRulesSound && !tr.trustsRules {
			t.Fatalf("seed %d: the check refutes rules that are sound", seed)
		}
		for _, options := range questionsAbout(m, random) {
			found, err := search.Solve(t.Context(), m, options)
			if errors.Is(err, search.ErrOptions) && m.traits.Maximize && options.Algorithm == search.Bidirectional {
				continue
			}
			made++
			if err == nil {
				err = tr.judge(options, found)
			}
			if err == nil && seed/12%4 == 0 {
				made++
				err = sameOnThreads(t, m, options, found)
			}
			if err != nil {
				t.Fatalf("seed %d, %+v: %v\n%+v\n%+v", seed, options, err, found, m)
			}
			seen[fmt.Sprint(found.Status, found.Limit, found.Guarantee, found.HasBound, found.Assumes)]++
		}
	}
	const fewestKinds = 30
	if len(seen) < fewestKinds {
		t.Errorf("only these claims were made: %v", seen)
	}
}

func passesCheck(t *testing.T, m *maze) bool {
	t.Helper()
	verdict, err := search.Check(t.Context(), m, m, search.CheckOptions{})
	if err != nil || verdict.Admissible != search.Proved {
		t.Fatalf("%v, %+v\n%+v", err, verdict, m)
	}
	return !slices.ContainsFunc(verdict.Violations, func(v search.Violation[int, int]) bool {
		return v.Kind == search.UnsoundKey || v.Kind == search.UnsoundDominance
	})
}

func questionsAbout(m *maze, random *rand.Rand) (questions []mazeOptions) {
	for _, algorithm := range search.Algorithms() {
		questions = append(questions, mazeOptions{Algorithm: algorithm})
	}
	listers := []search.Algorithm{search.UCS, search.AStar}
	questions = append(questions,
		mazeOptions{Algorithm: listers[random.IntN(2)], AllPlans: 1 + random.IntN(4)},
		mazeOptions{Algorithm: listers[random.IntN(2)], Best: 1 + random.IntN(8)})
	for i := range questions {
		q := &questions[i]
		q.Ties = []search.Ties{search.FIFO, search.Deep}[random.IntN(2)]
		if q.Algorithm.UsesHeuristic() && random.IntN(4) > 0 {
			q.Heuristic = m
		}
		if q.Algorithm.TakesWidth() {
			q.Width = []int{1, 2, 100}[random.IntN(3)]
		}
		if !m.traits.Maximize && random.IntN(2) == 0 {
			q.MaxCost = new(float64(random.IntN(7)))
		}
		if random.IntN(4) == 0 {
			q.MaxNodes = 1 + random.Int64N(8)
		}
	}
	return questions
}

func sameOnThreads(t *testing.T, m *maze, options mazeOptions, one search.Result[int, int]) error {
	t.Helper()
	several, err := search.Solve(withThreads(t, 3), m, options)
	describe := func(r search.Result[int, int]) string {
		return fmt.Sprint(r.Status, r.Limit, r.Plan, r.Plans, r.Expanded, r.Generated, r.Guarantee, r.Assumes,
			r.HasBound, r.LowerBound, r.UpperBound, r.DroppedByKey, r.DroppedByDominance)
	}
	if err != nil || describe(one) != describe(several) {
		return fmt.Errorf("three threads give %s: %w", describe(several), err)
	}
	return nil
}

func (tr trial) judge(options mazeOptions, found search.Result[int, int]) error {
	within := tr.plans
	if options.MaxCost != nil {
		within = slices.DeleteFunc(slices.Clone(within), func(p truePlan) bool { return p.loss > *options.MaxCost })
	}
	restsOnRules := slices.Contains(found.Assumes, search.AssumesKey) ||
		slices.Contains(found.Assumes, search.AssumesDominance)
	mustHold := tr.trustsRules || !restsOnRules
	switch {
	case found.Limit == search.LimitNodes && options.MaxNodes == 0:
		return errors.New("there is no node limit")
	case found.Limit == search.LimitWidth && options.Width == 100:
		return errors.New("the beam is wider than the maze")
	case slices.Contains(found.Assumes, search.AssumesKey) && found.DroppedByKey == 0,
		slices.Contains(found.Assumes, search.AssumesDominance) && found.DroppedByDominance == 0:
		return errors.New("it rests on a rule that dropped nothing")
	case found.Status == search.Solved && found.HasBound != (found.Guarantee == search.Bounded):
		return errors.New("the bound and the guarantee disagree")
	case found.Status == search.Solved:
		return tr.judgePlan(options, found, within, mustHold)
	case found.Limit == search.LimitNodes && !found.HasBound && owesBound(options, tr.traits.Maximize):
		return errors.New("it gives no bound")
	case found.HasBound && options.Heuristic != nil && !slices.Contains(found.Assumes, search.AssumesHeuristic):
		return errors.New("the bound does not own to the heuristic")
	case mustHold && found.HasBound && tr.plans != nil && found.LowerBound-found.UpperBound > tr.plans[0].loss:
		return fmt.Errorf("the best loss is %v", tr.plans[0].loss)
	case mustHold && found.Status == search.Unsolvable && tr.plans != nil:
		return errors.New("there is a plan")
	case mustHold && found.Limit == search.LimitCost && len(within) > 0:
		return errors.New("there is a plan within the cost")
	}
	return nil
}

// owesBound reports whether a search must give a bound when it is stopped with no plan.
func owesBound(options mazeOptions, hasRewards bool) bool {
	bounding := []search.Algorithm{
		search.UCS, search.AStar, search.WeightedAStar, search.IDAStar, search.Anytime, search.Bidirectional,
	}
	return !hasRewards && slices.Contains(bounding, options.Algorithm)
}

func (tr trial) judgePlan(options mazeOptions, found search.Result[int, int], within []truePlan, mustHold bool) error {
	loss := tr.lossOf(found.Plan)
	if loss != tr.loss(found.Cost) || (options.MaxCost != nil && loss > *options.MaxCost) {
		return fmt.Errorf("the plan's loss is %v", loss)
	}
	promised := options.Algorithm.Guarantee()
	if promised == search.OptimalIfAdmissible && options.Heuristic == nil {
		promised = search.Optimal
	}
	mayLoseSteps := promised == search.FewestSteps &&
		(options.MaxCost != nil || tr.traits.Key != nil || tr.traits.Dominance != nil)
	if found.Guarantee != promised && found.Limit == "" && !mayLoseSteps {
		return fmt.Errorf("it does not claim %s", promised)
	}
	best, bound := within[0].loss, found.LowerBound-found.UpperBound
	isShorter := func(p truePlan) bool { return len(p.actions) < len(found.Actions) }
	switch found.Guarantee {
	case search.Optimal, search.OptimalIfAdmissible:
		if mustHold && loss != best {
			return fmt.Errorf("the best loss is %v", best)
		}
	case search.FewestSteps:
		if slices.ContainsFunc(tr.plans, isShorter) {
			return errors.New("a plan has fewer steps")
		}
	case search.Bounded:
		isWithinWeight := loss <= max(2*bound, bound/2) || promised != search.Bounded || found.Limit != ""
		if mustHold && (bound > best || math.IsInf(bound, 0) || !isWithinWeight) {
			return fmt.Errorf("the best loss is %v", best)
		}
	default:
	}
	return tr.judgeList(options, found, within)
}

func (tr trial) judgeList(options mazeOptions, found search.Result[int, int], want []truePlan) error {
	if options.AllPlans > 0 {
		best := want[0].loss
		want = slices.DeleteFunc(slices.Clone(want), func(p truePlan) bool { return p.loss > best })
	}
	for i, plan := range found.Plans {
		isSame := func(p search.Plan[int, int]) bool {
			return slices.Equal(p.States, plan.States) && slices.Equal(p.Actions, plan.Actions)
		}
		isTrue := slices.ContainsFunc(want, func(p truePlan) bool {
			return isSame(search.Plan[int, int]{States: p.states, Actions: p.actions})
		})
		if !isTrue || slices.ContainsFunc(found.Plans[:i], isSame) || tr.loss(plan.Cost) != want[i].loss {
			return fmt.Errorf("plan %d is false, repeated or out of order; want %v", i, want)
		}
	}
	if found.Limit == "" && len(found.Plans) != min(len(want), options.AllPlans+options.Best) {
		return fmt.Errorf("there are %d plans to list", len(want))
	}
	if found.PlanCount != nil && found.PlanCount.Int64() != int64(len(want)) {
		return fmt.Errorf("there are %d best plans", len(want))
	}
	return nil
}
