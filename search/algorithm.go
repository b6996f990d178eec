package search

import (
	"slices"
	"strings"
)

// Algorithm names a way to search.
type Algorithm string

const (
	// DFS tries the last successor first, and closes a state when it is taken.
	DFS Algorithm = "dfs"
	// DFSPath is DFS with no closed set: it skips only states on the current path.
	DFSPath Algorithm = "dfs-path"
	// BFS finds the fewest steps.
	BFS Algorithm = "bfs"
	// UCS finds the cheapest plan.
	UCS Algorithm = "ucs"
	// AStar finds the cheapest plan with any admissible heuristic, reopening
	// states if it is not consistent.
	AStar Algorithm = "astar"
	// Greedy expands the state with the lowest estimate.
	Greedy Algorithm = "greedy"
	// WeightedAStar orders by g + Weight*h, and costs at most Weight times the optimum.
	WeightedAStar Algorithm = "wastar"
	// IDDFS finds the fewest steps, in memory proportional to the depth.
	IDDFS Algorithm = "iddfs"
	// IDAStar finds what AStar would, in memory proportional to the depth.
	IDAStar Algorithm = "idastar"
	// Beam keeps the best Width states of each depth, and may miss every plan.
	Beam Algorithm = "beam"
	// Anytime finds ever better plans until one is optimal or the search is stopped.
	Anytime Algorithm = "anytime"
	// Bidirectional finds the cheapest plan of a [Reversible] problem from both ends.
	Bidirectional Algorithm = "bidirectional"
	// DFBnB is depth-first branch and bound: ever better plans, in memory proportional to the depth.
	DFBnB Algorithm = "dfbnb"
)

// algorithmRow is all that sets one algorithm apart.
type algorithmRow struct {
	name Algorithm
	// courseName is what CS188 calls it.
	courseName string
	// guarantee is the most that it can claim of a plan.
	guarantee Guarantee
	kernel    kernel

	// frontier and again configure the graph kernel, and bound the tree kernel.
	frontier frontierKind
	again    onMeetingAgain
	bound    boundKind

	usesHeuristic, takesWeight bool
	// reportsPlans says that the Observer hears of each better plan.
	reportsPlans bool
}

// kernel is the search that runs an algorithm: one of the two kernels, or a pair of graph kernels.
type kernel uint8

const (
	graphKernel kernel = iota
	treeKernel
	beamsBesideGraph
	graphsFromBothEnds
	customKernel
)

var algorithms = []algorithmRow{
	{name: DFS, courseName: "depthFirstSearch", guarantee: NoGuarantee, frontier: lastInFirstOut, again: keepLatest},
	{name: DFSPath, guarantee: NoGuarantee, kernel: treeKernel, bound: noBound},
	{name: BFS, courseName: "breadthFirstSearch", guarantee: FewestSteps, frontier: firstInFirstOut, again: keepFirst},
	{name: UCS, courseName: "uniformCostSearch", guarantee: Optimal, frontier: byTotal, again: reopen},
	{
		name: AStar, courseName: "aStarSearch", guarantee: OptimalIfAdmissible, usesHeuristic: true,
		frontier: byTotal, again: reopen,
	},
	{name: Greedy, guarantee: NoGuarantee, usesHeuristic: true, frontier: byEstimate, again: improveWaiting},
	{
		name: WeightedAStar, guarantee: Bounded, usesHeuristic: true, takesWeight: true,
		frontier: byWeightedTotal, again: reopen,
	},
	{name: IDDFS, guarantee: FewestSteps, kernel: treeKernel, bound: risingDepth},
	{name: IDAStar, guarantee: OptimalIfAdmissible, usesHeuristic: true, kernel: treeKernel, bound: risingTotal},
	{name: Beam, guarantee: NoGuarantee, usesHeuristic: true, frontier: bestOfEachDepth, again: improveWaiting},
	{
		name: Anytime, guarantee: OptimalIfAdmissible, usesHeuristic: true, reportsPlans: true,
		kernel: beamsBesideGraph, frontier: byTotal, again: reopen,
	},
	{name: Bidirectional, guarantee: Optimal, kernel: graphsFromBothEnds, frontier: byTotal, again: reopen},
	{
		name: DFBnB, guarantee: OptimalIfAdmissible, usesHeuristic: true, reportsPlans: true,
		kernel: treeKernel, bound: bestPlanSoFar,
	},
}

// unknownAlgorithm is the row of a name that is not in the table.
var unknownAlgorithm = algorithmRow{guarantee: NoGuarantee}

func (a Algorithm) row() *algorithmRow {
	at := slices.IndexFunc(algorithms, func(row algorithmRow) bool { return row.name == a })
	if at < 0 {
		return &unknownAlgorithm
	}
	return &algorithms[at]
}

func (o Options[S, A]) row() *algorithmRow {
	if o.Custom != nil {
		return &algorithmRow{name: o.Algorithm, guarantee: NoGuarantee, kernel: customKernel, usesHeuristic: true}
	}
	return o.Algorithm.row()
}

// isExact reports whether the algorithm, left to finish, finds a best plan.
func (r *algorithmRow) isExact() bool {
	return r.guarantee == Optimal || r.guarantee == OptimalIfAdmissible
}

// takesEstimateAsBound reports whether the algorithm's claims rest on an admissible heuristic.
func (r *algorithmRow) takesEstimateAsBound() bool { return r.isExact() || r.guarantee == Bounded }

// listsPlans reports whether the algorithm can serve Options.AllPlans and Options.Best.
func (r *algorithmRow) listsPlans() bool { return r.isExact() && r.kernel == graphKernel }

func (r *algorithmRow) takesWidth() bool { return r.frontier == bestOfEachDepth }

// namesOf lists the algorithms that have an ability, for a message.
func namesOf(isAble func(*algorithmRow) bool, separator string) string {
	var names []string
	for _, row := range algorithms {
		if isAble(&row) {
			names = append(names, string(row.name))
		}
	}
	return strings.Join(names, separator)
}

// Algorithms lists every algorithm.
func Algorithms() []Algorithm {
	var names []Algorithm
	for _, row := range algorithms {
		names = append(names, row.name)
	}
	return names
}

// ParseAlgorithm accepts an algorithm's name or its long name in CS188, such
// as depthFirstSearch.
func ParseAlgorithm(name string) (Algorithm, error) {
	for _, row := range algorithms {
		if name == string(row.name) || (name != "" && name == row.courseName) {
			return row.name, nil
		}
	}
	choices := namesOf(func(*algorithmRow) bool { return true }, ", ")
	return "", faultf(ErrOptions, "unknown algorithm %q; choose from %s", name, choices)
}

// UsesHeuristic reports whether the algorithm takes a heuristic.
func (a Algorithm) UsesHeuristic() bool { return a.row().usesHeuristic }

// TakesWeight reports whether the algorithm takes Options.Weight.
func (a Algorithm) TakesWeight() bool { return a.row().takesWeight }

// TakesWidth reports whether the algorithm takes Options.Width.
func (a Algorithm) TakesWidth() bool { return a.row().takesWidth() }

// Guarantee is the most that the algorithm promises of a plan.
func (a Algorithm) Guarantee() Guarantee { return a.row().guarantee }
