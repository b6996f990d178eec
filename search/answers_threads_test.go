package search_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/search"
)

// thicket is a drawn space in which few paths meet. It counts the calls that are made of it, and not of its forks.
type thicket struct {
	seed                               uint32
	hasKey, hasDominance, isMaximizing bool
	// Expanding a state that fault divides gives a step that costs NaN.
	fault     uint32
	isFork    bool
	calls     thicketCalls
	resources [1]float64
}

type thicketCalls struct{ successors, estimates, keys, dominance int }

const thicketSize = 1 << 20

func (p *thicket) draw(state, salt uint32) uint32 {
	x := (state*8 + salt + p.seed<<24) * 0x9E3779B1
	return (x ^ x>>15) * 0x85EBCA6B >> 8
}

func (p *thicket) GetStartState() uint32         { return 1 }
func (p *thicket) IsGoalState(state uint32) bool { return p.draw(state, 7)%700 == 0 }

func (p *thicket) Estimate(state uint32) float64 {
	p.calls.estimates++
	if p.IsGoalState(state) {
		return 0
	}
	return []float64{0, 1, 1, 2, 0, 1, 2, 3, p.deadEnd()}[p.draw(state, 6)%9]
}

func (p *thicket) deadEnd() float64 {
	if p.isMaximizing {
		return math.Inf(-1)
	}
	return math.Inf(1)
}

func (p *thicket) GetSuccessors(state uint32) (steps []search.Successor[uint32, uint32]) {
	p.calls.successors++
	if !p.isFork {
		runtime.Gosched()
	}
	// States are in layers, so that every path ends.
	const layers = 11
	layer := state/thicketSize + 1
	for edge := uint32(0); edge < 2+p.draw(state, 5)%2 && layer < layers; edge++ {
		to := layer*thicketSize + p.draw(state, edge)%4000
		cost := float64(1 + p.draw(to, edge)%2)
		if p.fault != 0 && p.draw(state, 4)%p.fault == 0 {
			cost = math.NaN()
		}
		steps = append(steps, search.Successor[uint32, uint32]{State: to, Action: edge, Cost: cost})
	}
	return steps
}

func (p *thicket) Traits() search.Traits[uint32] {
	traits := search.Traits[uint32]{Maximize: p.isMaximizing}
	if p.hasKey {
		traits.Key = func(state uint32) uint32 {
			p.calls.keys++
			return state / 2
		}
	}
	if p.hasDominance {
		traits.Dominance = func(state uint32) (uint32, []float64) {
			p.calls.dominance++
			p.resources[0] = float64(state % 3)
			return state / 3, p.resources[:]
		}
	}
	return traits
}

func (p *thicket) Fork(context.Context, search.Heuristic[uint32]) (search.Fork[uint32, uint32], error) {
	twin := *p
	twin.isFork = true
	return search.Fork[uint32, uint32]{Problem: &twin, Heuristic: &twin}, nil
}

// trace describes all that a search tells its observer and its caller, but its times. It pauses now and then.
func (p *thicket) trace(t *testing.T, algorithm search.Algorithm, threads int) string {
	t.Helper()
	events := fnv.New64()
	options := search.Options[uint32, uint32]{Algorithm: algorithm, MaxNodes: 2500, RouteToClosest: true}
	options.Observer.Expanded = func(node search.Node[uint32], steps []search.Successor[uint32, uint32]) {
		_, _ = fmt.Fprint(events, "expanded", node, steps)
	}
	options.Observer.Queued = func(node search.Node[uint32]) { _, _ = fmt.Fprint(events, "queued", node) }
	options.Observer.Discarded = func(node search.Node[uint32]) { _, _ = fmt.Fprint(events, "discarded", node) }
	if algorithm.UsesHeuristic() {
		options.Heuristic = p
	}
	if p.seed%5 == 0 && !p.isMaximizing {
		options.MaxCost = new(11.0)
	}
	s, err := search.New(p, options)
	if err != nil {
		t.Fatal(err)
	}
	for s.Step(withThreads(t, threads), 900) {
		_, _ = fmt.Fprint(events, slices.Collect(s.Frontier()))
	}
	r, err := s.Result()
	r.Elapsed, r.HeuristicTime = 0, 0
	return fmt.Sprint(err, r.Status, r.Limit, r.Plan, r.Stats, r.Guarantee, r.Assumes, r.LowerBound, r.UpperBound,
		r.Closest, r.ToClosest, events.Sum64())
}

func drawThicket(seed uint32) *thicket {
	p := &thicket{seed: seed, hasKey: seed&1 != 0, hasDominance: seed&2 != 0, isMaximizing: seed%7 == 6}
	if seed%3 == 2 {
		p.fault = 900
	}
	return p
}

func TestWorkersAnswerEveryKindOfCallAndChangeNothing(t *testing.T) {
	algorithms := []search.Algorithm{
		search.IDAStar, search.IDDFS, search.DFBnB, search.DFSPath, search.AStar, search.BFS,
	}
	for _, algorithm := range algorithms {
		var alone, helped thicketCalls
		for seed := range uint32(16) {
			one, several := drawThicket(seed), drawThicket(seed)
			want, got := one.trace(t, algorithm, 1), several.trace(t, algorithm, 2+int(seed%3))
			if got != want {
				t.Fatalf("%s, seed %d: one thread gives %s, and several %s", algorithm, seed, want, got)
			}
			alone.add(one.calls)
			helped.add(several.calls)
		}
		t.Logf("%s makes %+v calls alone, and %+v with workers", algorithm, alone, helped)
		isSpared := helped.successors < alone.successors && helped.keys < alone.keys &&
			helped.dominance < alone.dominance && (helped.estimates < alone.estimates || !algorithm.UsesHeuristic())
		if !isSpared {
			t.Errorf("%s: no worker answered some kind of call", algorithm)
		}
	}
}

func (c *thicketCalls) add(other thicketCalls) {
	c.successors += other.successors
	c.estimates += other.estimates
	c.keys += other.keys
	c.dominance += other.dominance
}

func TestWorkersBuildTheSameGoalTable(t *testing.T) {
	spared := 0
	for seed := range uint32(8) {
		describe := func(p *thicket, threads int) string {
			options := search.Options[uint32, uint32]{MaxNodes: int64(seed%2) * 1500}
			table, err := search.CostsToGoal(withThreads(t, threads), p, options)
			if err != nil {
				return err.Error()
			}
			estimates := fnv.New64()
			for i := range uint32(11 * 4000) {
				_, _ = fmt.Fprint(estimates, table.Estimate(i/4000*thicketSize+i%4000))
			}
			return fmt.Sprint(table.Expanded, table.Generated, table.Limit, estimates.Sum64())
		}
		one, several := drawThicket(seed), drawThicket(seed)
		want, got := describe(one, 1), describe(several, 4)
		if got != want {
			t.Errorf("seed %d: one thread gives %s, and four %s", seed, want, got)
		}
		spared += one.calls.successors - several.calls.successors
	}
	if spared == 0 {
		t.Error("no worker answered")
	}
}
