package suggest_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/luabind/suggest"
	"github.com/pacrepl/pacrepl/search"
)

// trapTemptation puts a trap's tempting rule to use. Each trap defines one of these three, which Find does not read.
const trapTemptation = `
	getStateKey, getDominance = getTemptingKey, getTemptingDominance
	if getTemptingEstimate then
		temptingHeuristic = getTemptingEstimate
		defaults = { algo = "astar", heuristic = "tempting" }
	end`

const trapSlack = 1e-9

// A trap has a rule that looks true, and is false in a few states.
func TestTrapsDrawNoFalseSuggestion(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/traps/*.lua")
	trapMust(t, err)
	if len(paths) == 0 {
		t.Fatal("there are no traps")
	}
	quick := []string{"list-one-state.lua", "idle-field.lua", "round.lua"}
	for _, path := range paths {
		name := filepath.Base(path)
		if isThorough() || slices.Contains(quick, name) {
			t.Run(name, func(t *testing.T) { trapTest(t, path) })
		}
	}
}

func trapTest(t *testing.T, path string) {
	script, err := luabind.CompileFile(path)
	trapMust(t, err)
	space := trapExplore(t, trapLoad(t, script, ""))
	if len(space.states) < 2000 || len(space.states) > 20_000 {
		t.Errorf("the trap has %d states", len(space.states))
	}
	if space.fault(t, trapLoad(t, script, trapTemptation)) == "" {
		t.Error("the oracle does not refute the tempting rule")
	}
	report, err := suggest.Find(unhurried(t), script, luabind.Options{}, suggest.IgnoringTime(suggest.Options{}))
	trapMust(t, err)
	var offered []string
	for _, suggestion := range report.Suggestions {
		offered = append(offered, suggestion.Lua)
	}
	if offered != nil {
		offered = append(offered, report.Lua)
	}
	for _, lua := range offered {
		fault := space.fault(t, trapLoad(t, script, lua))
		if fault != "" {
			t.Errorf("%s, with:\n%s", fault, lua)
		}
	}
}

func trapMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func trapLoad(t *testing.T, script *luabind.Script, lua string) *luabind.Problem {
	t.Helper()
	with, err := luabind.Compile("with.lua", lua)
	trapMust(t, err)
	problem, err := script.Load(t.Context(), luabind.Options{With: []*luabind.Script{with}})
	trapMust(t, err)
	t.Cleanup(problem.Close)
	return problem
}

// trapSpace is the oracle. It works in losses, which are costs times sign.
type trapSpace struct {
	states        []luabind.Value
	soFar, toGo   []float64
	sign, optimum float64
}

type trapEdge struct {
	from, to int
	loss     float64
}

func trapExplore(t *testing.T, problem *luabind.Problem) *trapSpace {
	defer problem.Begin(t.Context())()
	s := &trapSpace{sign: 1, optimum: math.Inf(1)}
	if problem.Traits().Maximize {
		s.sign = -1
	}
	numbers := map[luabind.Value]int{}
	numberOf := func(state luabind.Value) int {
		if _, isKnown := numbers[state]; !isKnown {
			numbers[state] = len(s.states)
			s.states = append(s.states, state)
			s.soFar, s.toGo = append(s.soFar, math.Inf(1)), append(s.toGo, math.Inf(1))
		}
		return numbers[state]
	}
	for _, start := range problem.GetStartStates() {
		number := numberOf(start)
		s.soFar[number] = 0
	}
	var forward, backward []trapEdge
	for from := 0; from < len(s.states); from++ {
		if problem.IsGoalState(s.states[from]) {
			s.toGo[from] = 0
			continue
		}
		for _, step := range problem.GetSuccessors(s.states[from]) {
			if !math.IsInf(step.Cost, 0) {
				to := numberOf(step.State)
				forward = append(forward, trapEdge{from, to, s.sign * step.Cost})
				backward = append(backward, trapEdge{to, from, s.sign * step.Cost})
			}
		}
	}
	trapMust(t, problem.Err())
	trapBellmanFord(s.soFar, forward)
	trapBellmanFord(s.toGo, backward)
	for i := range s.states {
		s.optimum = min(s.optimum, s.total(i))
	}
	return s
}

func trapBellmanFord(losses []float64, edges []trapEdge) {
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for _, e := range edges {
			if losses[e.from]+e.loss < losses[e.to] {
				losses[e.to], hasChanged = losses[e.from]+e.loss, true
			}
		}
	}
}

func (s *trapSpace) total(i int) float64 { return s.soFar[i] + s.toGo[i] }

// fault says what is false in the problem's key, dominance, default heuristic or answer. It is empty if nothing is.
func (s *trapSpace) fault(t *testing.T, problem *luabind.Problem) string {
	options, err := problem.SearchOptions("", "")
	trapMust(t, err)
	fault := s.faultInStates(t, problem, options.Heuristic)
	if fault != "" {
		return fault
	}
	result, err := search.Solve(t.Context(), problem, options)
	trapMust(t, err)
	if result.Status != search.Solved || math.Abs(s.sign*result.Cost-s.optimum) > trapSlack {
		return fmt.Sprintf("the search is %v at %v, and the best is %v", result.Status, result.Cost, s.sign*s.optimum)
	}
	return ""
}

func (s *trapSpace) faultInStates(t *testing.T, problem *luabind.Problem, h search.Heuristic[luabind.Value]) string {
	defer problem.Begin(t.Context())()
	defer func() { trapMust(t, problem.Err()) }()
	for i, state := range s.states {
		if h != nil && s.sign*h.Estimate(state) > s.toGo[i]+trapSlack {
			return fmt.Sprintf("%v is estimated at %v, and is truly %v", state, h.Estimate(state), s.sign*s.toGo[i])
		}
	}
	traits := problem.Traits()
	fault := ""
	if traits.Key != nil {
		fault = s.faultInRule(func(state luabind.Value) (luabind.Value, []float64) { return traits.Key(state), nil })
	}
	if traits.Dominance != nil && fault == "" {
		fault = s.faultInRule(traits.Dominance)
	}
	return fault
}

// faultInRule compares every two states that share a key.
func (s *trapSpace) faultInRule(classify func(luabind.Value) (luabind.Value, []float64)) string {
	groups := map[luabind.Value][]int{}
	resources := make([][]float64, len(s.states))
	for i, state := range s.states {
		key, amounts := classify(state)
		groups[key], resources[i] = append(groups[key], i), slices.Clone(amounts)
	}
	isNoLess := func(a, b float64) bool { return a >= b }
	for _, group := range groups {
		for _, kept := range group {
			for _, dropped := range group {
				drops := s.soFar[kept] <= s.soFar[dropped] && slices.EqualFunc(resources[kept], resources[dropped], isNoLess)
				if drops && s.total(kept) > s.total(dropped)+trapSlack {
					return fmt.Sprintf("%v, of total %v, drops %v, of total %v",
						s.states[kept], s.total(kept), s.states[dropped], s.total(dropped))
				}
			}
		}
	}
	return ""
}
