package search_test

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrepl/pacrepl/search"
)

// maze is a small random problem with everything that crosses: zero and tiny costs, like actions, several starts,
// rewards of both signs, and rules of several kinds. Its methods below Traits are the brute-force oracle.
type maze struct {
	steps     [][]search.Successor[int, int]
	starts    []int
	isGoal    []bool
	estimates []float64
	traits    search.Traits[int]
	// areRulesSound says that the rules are so by construction. If not, only a check can say.
	areRulesSound bool
}

func (m *maze) GetStartState() int                               { return m.starts[0] }
func (m *maze) GetStartStates() []int                            { return m.starts }
func (m *maze) IsGoalState(n int) bool                           { return m.isGoal[n] }
func (m *maze) GetSuccessors(n int) []search.Successor[int, int] { return m.steps[n] }
func (m *maze) Estimate(n int) float64                           { return m.estimates[n] }
func (m *maze) Traits() search.Traits[int]                       { return m.traits }

func (m *maze) Fork(_ context.Context, h search.Heuristic[int]) (search.Fork[int, int], error) {
	return search.Fork[int, int]{Problem: m, Heuristic: h}, nil
}

func (m *maze) GetGoalStates() (goals []int) {
	for n, isGoal := range m.isGoal {
		if isGoal {
			goals = append(goals, n)
		}
	}
	return goals
}

func (m *maze) GetPredecessors(n int) (steps []search.Successor[int, int]) {
	for from := range m.steps {
		for _, step := range m.steps[from] {
			if step.State == n && !m.isGoal[from] {
				step.State = from
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// objective is the kind of number on a step.
type objective int

const (
	costs objective = iota
	rewards
	signedRewards
)

// tiny is a cost that only breaks ties. It is a power of two, so that the oracle's sums are exact.
const tiny = 0x1p-31

func newMaze(random *rand.Rand, kind objective) *maze {
	size := 2 + random.IntN(7)
	m := &maze{steps: make([][]search.Successor[int, int], size), isGoal: make([]bool, size), starts: []int{0}}
	m.traits.Maximize = kind != costs
	m.isGoal[size-1] = true
	if random.IntN(4) == 0 {
		m.starts = append(m.starts, random.IntN(size))
		m.isGoal[random.IntN(size)] = true
	}
	amounts := []float64{0, 0, 1, 1, 2, 3, 5, 0.5, tiny}[:5+random.IntN(5)]
	// A reward is a rise in height less a cost, so no cycle gains.
	heights := make([]float64, size)
	for n := 1; n < size; n++ {
		heights[n] = heights[n-1] + amounts[random.IntN(len(amounts))]
	}
	for range size + random.IntN(2*size) {
		from, to := random.IntN(size), random.IntN(size)
		amount := amounts[random.IntN(len(amounts))]
		if kind != costs {
			amount = heights[to] - heights[from] - amount
		}
		if kind == rewards && amount < 0 && heights[to] < heights[from] {
			from, to = to, from
		}
		if kind == rewards {
			amount = max(amount, 0)
		}
		m.steps[from] = append(m.steps[from], search.Successor[int, int]{State: to, Action: random.IntN(3), Cost: amount})
	}
	return m
}

// drawEstimates gives the maze a heuristic that is admissible, and rarely consistent.
func (m *maze) drawEstimates(random *rand.Rand) {
	for n := range m.steps {
		h := m.lossToGo(n)
		switch {
		case math.IsInf(h, 1) && random.IntN(2) == 0:
		case math.IsInf(h, 1):
			h = float64(random.IntN(4))
		case m.traits.Maximize:
			h -= []float64{0, 0, 1, 3, math.Inf(1)}[random.IntN(5)]
		default:
			h *= float64(random.IntN(3)) / 2
		}
		m.estimates = append(m.estimates, m.loss(h))
	}
}

// drawRules gives the maze a key, a dominance or both. Half of them are made sound from the true costs, and the rest
// are arbitrary.
func (m *maze) drawRules(random *rand.Rand, hasKey, hasDominance, mayBeMadeSound bool) {
	m.areRulesSound = (mayBeMadeSound && random.IntN(2) == 0) || (!hasKey && !hasDominance)
	size := len(m.steps)
	keys, groups, resources := make([]int, size), make([]int, size), make([][]float64, size)
	for n := range size {
		keys[n], groups[n] = random.IntN(3*size), random.IntN(size)
		resources[n] = []float64{float64(random.IntN(3)), float64(random.IntN(2))}
		if m.areRulesSound {
			keys[n] = 0
			for m.lossToGo(keys[n]) != m.lossToGo(n) {
				keys[n]++
			}
			groups[n] = random.IntN(2)
			resources[n][0] = -m.lossToGo(n)
		}
	}
	if hasKey {
		m.traits.Key = func(n int) int { return keys[n] }
	}
	if hasDominance {
		m.traits.Dominance = func(n int) (int, []float64) { return groups[n], resources[n] }
	}
}

func (m *maze) loss(amount float64) float64 {
	if m.traits.Maximize {
		return 0 - amount
	}
	return amount
}

// truePlan is a plan by brute force.
type truePlan struct {
	states, actions []int
	loss            float64
}

// plansFrom lists every plan that repeats no state, the best first. Of like actions into one state it takes the best.
func (m *maze) plansFrom(starts ...int) (plans []truePlan) {
	var extend func(plan truePlan)
	extend = func(plan truePlan) {
		at := plan.states[len(plan.states)-1]
		if m.isGoal[at] {
			plans = append(plans, plan)
			return
		}
		best := map[[2]int]float64{}
		for _, step := range m.steps[at] {
			known, isKnown := best[[2]int{step.State, step.Action}]
			if !slices.Contains(plan.states, step.State) && (!isKnown || m.loss(step.Cost) < known) {
				best[[2]int{step.State, step.Action}] = m.loss(step.Cost)
			}
		}
		for step, loss := range best {
			states, actions := append(slices.Clone(plan.states), step[0]), append(slices.Clone(plan.actions), step[1])
			extend(truePlan{states, actions, plan.loss + loss})
		}
	}
	for _, start := range slices.Compact(slices.Clone(starts)) {
		extend(truePlan{states: []int{start}})
	}
	slices.SortFunc(plans, func(a, b truePlan) int { return cmp.Compare(a.loss, b.loss) })
	return plans
}

func (m *maze) lossToGo(n int) float64 {
	plans := m.plansFrom(n)
	if plans == nil {
		return math.Inf(1)
	}
	return plans[0].loss
}

// lossOf prices a plan. It is NaN for one that is no walk from a start to a goal.
func (m *maze) lossOf(plan search.Plan[int, int]) (loss float64) {
	last := len(plan.States) - 1
	if last != len(plan.Actions) || !slices.Contains(m.starts, plan.States[0]) || !m.isGoal[plan.States[last]] {
		return math.NaN()
	}
	for i, action := range plan.Actions {
		best := math.Inf(1)
		for _, step := range m.steps[plan.States[i]] {
			if step.Action == action && step.State == plan.States[i+1] {
				best = min(best, m.loss(step.Cost))
			}
		}
		loss += best
	}
	return loss
}
