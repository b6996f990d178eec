package search

import (
	"fmt"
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

// Algorithms lists every algorithm.
func Algorithms() []Algorithm {
	return []Algorithm{
		DFS, DFSPath, BFS, UCS, AStar, Greedy, WeightedAStar, IDDFS, IDAStar, Beam, Anytime, Bidirectional, DFBnB,
	}
}

// ParseAlgorithm accepts an algorithm's name or its long name in CS188, such
// as depthFirstSearch.
func ParseAlgorithm(name string) (Algorithm, error) {
	switch name {
	case "depthFirstSearch":
		return DFS, nil
	case "breadthFirstSearch":
		return BFS, nil
	case "uniformCostSearch":
		return UCS, nil
	case "aStarSearch":
		return AStar, nil
	}
	var choices []string
	for _, algorithm := range Algorithms() {
		if string(algorithm) == name {
			return algorithm, nil
		}
		choices = append(choices, string(algorithm))
	}
	return "", faultf(ErrOptions, "unknown algorithm %q; choose from %s", name, strings.Join(choices, ", "))
}

// UsesHeuristic reports whether the algorithm takes a heuristic.
func (a Algorithm) UsesHeuristic() bool {
	return slices.Contains([]Algorithm{AStar, Greedy, WeightedAStar, IDAStar, Beam, Anytime, DFBnB}, a)
}

// fault has its own message and matches a sentinel.
type fault struct {
	kind    error
	message string
}

func (f *fault) Error() string { return f.message }
func (f *fault) Unwrap() error { return f.kind }

func faultf(kind error, format string, args ...any) error {
	return &fault{kind, fmt.Sprintf(format, args...)}
}
