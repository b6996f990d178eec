package luabind_test

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const climbing = `
goal = 3
function getStartState() return 0 end
function isGoalState(n) return n == goal end
function getSuccessors(n) return { { n + 1, "step" }, { 2 * n, "double" } } end`

// loadChecked fails unless the script loads, has its functions, and survives a short search.
func loadChecked(ctx context.Context, source string) (*luabind.Problem, error) {
	script, err := luabind.Compile("climbing.lua", source)
	if err != nil {
		return nil, err
	}
	problem, err := script.Load(ctx, luabind.Options{})
	if err != nil {
		return nil, err
	}
	options, err := problem.SearchOptions("", "")
	if err == nil {
		options.MaxNodes = 100
		_, err = search.Solve(ctx, problem, options)
	}
	if err != nil {
		problem.Close()
		return nil, err
	}
	return problem, nil
}

// A host swaps in an edited script only if it works.
func Example_hotReload() {
	ctx := context.Background()
	current := must(loadChecked(ctx, climbing))
	reload := func(source string) {
		edited, err := loadChecked(ctx, source)
		if err != nil {
			fmt.Println("keeping the old script:", err)
			return
		}
		current.Close()
		current = edited
	}
	reload(strings.Replace(climbing, "getSuccessors", "getSucessors", 1))
	fmt.Println(must(search.Solve(ctx, current, luabind.SearchOptions{})).Cost)
	reload(climbing + " goal = 8")
	fmt.Println(must(search.Solve(ctx, current, luabind.SearchOptions{})).Cost)
	current.Close()
	// Output:
	// keeping the old script: getSuccessors is not defined: climbing.lua needs a function of that name; is getSucessors a misspelling of it?
	// 3
	// 4
}

// Two loaded problems serve many goroutines, each with a goal of its own.
func Example_pool() {
	ctx := context.Background()
	script := must(luabind.Compile("climbing.lua", climbing))
	pool := make(chan *luabind.Problem, 2)
	for range cap(pool) {
		pool <- must(script.Load(ctx, luabind.Options{MaxMemory: 16 << 20}))
	}
	solve := func(goal int) (luabind.Result, error) {
		problem := <-pool
		defer func() { pool <- problem }()
		if err := problem.Set("goal", must(luabind.ValueOf(goal))); err != nil {
			return luabind.Result{}, err
		}
		return search.Solve(ctx, problem, luabind.SearchOptions{MaxStates: 100_000})
	}
	costs := make([]float64, 4)
	var requests sync.WaitGroup
	for i, goal := range []int{1, 8, 10, 100} {
		requests.Go(func() { costs[i] = must(solve(goal)).Cost })
	}
	requests.Wait()
	for range cap(pool) {
		(<-pool).Close()
	}
	fmt.Println(costs)
	// Output: [1 4 5 9]
}
