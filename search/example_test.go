package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrepl/pacrepl/search"
)

// stairs climbs to step 10, by one step for 2 or by three for 5.
type stairs struct{}

func (stairs) GetStartState() int     { return 0 }
func (stairs) IsGoalState(n int) bool { return n >= 10 }

func (stairs) GetSuccessors(n int) []search.Successor[int, string] {
	return []search.Successor[int, string]{{State: n + 1, Action: "step", Cost: 2}, {State: n + 3, Action: "leap", Cost: 5}}
}

func ExampleSolve() {
	result, err := search.Solve(context.Background(), stairs{}, search.Options[int, string]{Algorithm: search.UCS})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Cost, result.Actions, result.Guarantee)
	// Output: solved 17 [step leap leap leap] optimal
}

func ExampleCheck() {
	twoAStep := search.HeuristicFunc(func(n int) float64 { return 2 * float64(max(10-n, 0)) })
	verdict, err := search.Check(context.Background(), stairs{}, twoAStep, search.CheckOptions{})
	if err != nil {
		log.Fatal(err)
	}
	first := verdict.Violations[0]
	fmt.Println(first.Kind, "at", first.State, "where h is", first.H, "and the true cost", first.Onward.Cost)
	// Output: inadmissible at 0 where h is 20 and the true cost 17
}

func ExampleSearch_Step() {
	s, err := search.New(stairs{}, search.Options[int, string]{})
	if err != nil {
		log.Fatal(err)
	}
	s.Step(context.Background(), 2)
	for node := range s.Frontier() {
		fmt.Println(node.State, node.G)
	}
	// Output:
	// 2 4
	// 3 5
	// 4 7
}
