package luabind_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const likeActions = `function getStartState() return 0 end
function isGoalState(n) return n == 1 end
function getSuccessors(n) return n == 0 and {{2, "go", 5}, {1, "go", 2}, {1, "go", 9}, {1, "go", math.huge}} or {} end
function getPlan(problem) priced = problem.getCostOfActions{"go"} return {"go"} end
`

const maximizing = `defaults = {objective = "max"} `

func TestPlanTakesTheBestOfLikeActions(t *testing.T) {
	t.Parallel()
	for defaults, want := range map[string]float64{"": 2, maximizing: 9} {
		problem := load(t, likeActions+defaults, luabind.Options{})
		result, err := trySolve(t, problem)
		if err != nil || result.Cost != want {
			t.Errorf("with %q the plan is %+v, %v; want %v", defaults, result.Plan, err, want)
		}
		wantValues(t, problem, map[string]string{"priced": fmt.Sprint(want)})
	}
}

const losing = maximizing + `function getStartState() return 0 end
function isGoalState(n) return n == 1 end
function getSuccessors(n) return n == 0 and {{1, "go", -3}, {1, "never", -math.huge}} or {} end
function heuristic(n) return n == 0 and -3 or -math.huge end
`

func TestOnlyRewardsMayBeNegative(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, losing, luabind.Options{}), map[string]string{
		`problem.getCostOfActions{"go"}`:                 "-3",
		`problem.getCostOfActions{"never"} == math.huge`: "true",
		`pac.solve{objective = "min"}`:                   "returned -3 as a cost, which must be a number, 0 or more",
		`pac.costs{}`:                                    "0 or more; pac.costs finds least costs",
		`pac.patternDatabase{getGoalStates = function() return {0} end, getPredecessors = getSuccessors}(1)`: "" +
			"0 or more; a pattern database finds least costs",
		`pac.solve{objective = "max", getSuccessors = function() return {{1, "go", 0/0}} end}`: "" +
			"as a reward, which must be a number",
	})
}

func TestEstimateOfRewardMayBeNegative(t *testing.T) {
	t.Parallel()
	submission, err := luabind.Compile("submission.lua", `function heuristic(n, problem)
		return problem.getSuccessors(n)[1][3] end`)
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range []luabind.Options{{}, {Submission: submission}} {
		problem := load(t, losing, options)
		h, err := problem.Heuristic("")
		if err != nil {
			t.Fatal(err)
		}
		estimate := h.Estimate(problem.GetStartState())
		if estimate != -3 {
			t.Errorf("the estimate is %v: %v", estimate, h.(search.Fallible).Err())
		}
	}
}

func TestSolveGivesItsGuarantee(t *testing.T) {
	t.Parallel()
	wantValues(t, load(t, counting, luabind.Options{}), map[string]string{
		`pac.solve{algo = "ucs"}.guarantee == "optimal"`: "true",
		`pac.solve{algo = "ucs"}.lowerBound`:             "nil",
		`#pac.solve{algo = "ucs"}.assumes`:               "0",
		`pac.solve{maxNodes = 1}.guarantee`:              "nil",
	})
}

// Not parallel, since it counts the allocations of the whole process.
func TestKeyAndDominanceAllocateNothing(t *testing.T) {
	problem := load(t, counting+`function getStateKey(s) return {s.n, s.n + 1000} end
		function getDominance(s) return {s.n, "a key"}, 1, 2, 3 end`, luabind.Options{})
	defer problem.Begin(t.Context())()
	traits, start := problem.Traits(), problem.GetStartState()
	var resources []float64
	allocations := testing.AllocsPerRun(1000, func() {
		traits.Key(start)
		_, resources = traits.Dominance(start)
	})
	if allocations != 0 || !slices.Equal(resources, []float64{1, 2, 3}) {
		t.Errorf("%v allocations, for %v: %v", allocations, resources, problem.Err())
	}
}

func TestSolveGivesTheBoundOfABoundedPlan(t *testing.T) {
	t.Parallel()
	// The heuristic is admissible, and its weight makes the search settle for the dearer plan.
	problem := load(t, `function getStartState() return 0 end
		function isGoalState(n) return n == 2 end
		function getSuccessors(n) return n == 0 and {{1, "via", 1}, {2, "direct", 5}} or {{2, "on", 3}} end
		found = pac.solve{algo = "wastar", weight = 2, heuristic = function(n) return ({4, 3, 0})[n + 1] end}`,
		luabind.Options{})
	wantValues(t, problem, map[string]string{
		`found.guarantee == "bounded"`:                   "true",
		"found.cost, found.lowerBound, found.upperBound": "5 4 nil",
	})
}

func TestSearchAddsNegativeRewards(t *testing.T) {
	t.Parallel()
	// The heaviest cut of a triangle whose edges weigh 4, 2 and -3 parts the first corner from the others.
	result := solve(t, maximizing+`local weights = {{}, {4}, {2, -3}}
		function getStartState() return {} end
		function isGoalState(sides) return #sides == #weights end
		function getSuccessors(sides)
			local steps = {}
			for side = 1, #sides < #weights and 2 or 0 do
				local after, gain = pac.copy(sides), 0
				for other, its in ipairs(sides) do
					if its ~= side then gain = gain + weights[#sides + 1][other] end
				end
				after[#after + 1] = side
				steps[side] = {after, side, gain}
			end
			return steps
		end`)
	if result.Status != search.Solved || result.Cost != 6 {
		t.Errorf("%+v; want a reward of 6", result)
	}
}
