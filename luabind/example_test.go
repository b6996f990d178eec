package luabind_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/scripts"
	"github.com/pacrepl/pacrepl/search"
)

// must keeps the examples short.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

const doubling = `
function getStartState() return { n = 1 } end
function isGoalState(state) return state.n == target end
function getSuccessors(state)
  return { { { n = state.n + 1 }, "add", 1 }, { { n = state.n * 2 }, "double", price(state.n) } }
end`

func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	price := func(state *lua.LState) int { state.Push(state.CheckNumber(1) / 4); return 1 }
	script := must(luabind.Compile("doubling.lua", doubling))
	problem := must(script.Load(ctx, luabind.Options{
		Values:    map[string]luabind.Value{"target": must(luabind.ValueOf(10))},
		Functions: map[string]lua.LGFunction{"price": price},
	}))
	defer problem.Close()
	result := must(search.Solve(ctx, problem, luabind.SearchOptions{}))
	last := must(luabind.As[struct{ N int }](result.States[len(result.States)-1]))
	fmt.Println(result.Status, result.Cost, result.Actions, last.N)
	// Output: solved 3 ["double" "double" "add" "double"] 10
}

// A script compiles once, here from an fs.FS, and runs in many goroutines.
func ExampleScript_Load() {
	script := must(luabind.CompileFS(scripts.Files, "jugs.lua"))
	costs := make([]float64, 5)
	var workers sync.WaitGroup
	for i := range costs {
		workers.Go(func() {
			ctx := context.Background()
			problem := must(script.Load(ctx, luabind.Options{Params: map[string]string{"want": strconv.Itoa(i + 1)}}))
			defer problem.Close()
			costs[i] = must(search.Solve(ctx, problem, must(problem.SearchOptions("", "")))).Cost
		})
	}
	workers.Wait()
	fmt.Println(costs)
	// Output: [4 2 1 6 1]
}

type cell struct{ X, Y int }

// field is a problem written in Go.
type field struct{}

func (field) GetStartState() cell     { return cell{} }
func (field) IsGoalState(c cell) bool { return c == cell{3, 4} }

func (field) GetSuccessors(c cell) []search.Successor[cell, string] {
	return []search.Successor[cell, string]{{State: cell{c.X + 1, c.Y}, Action: "East", Cost: 1}, {State: cell{c.X, c.Y + 1}, Action: "North", Cost: 1}}
}

// A problem written in Go takes a heuristic written in Lua.
func ExampleHeuristicFor() {
	ctx := context.Background()
	script := must(luabind.Compile("h.lua", "function heuristic(c) return math.abs(c.x - 3) + math.abs(c.y - 4) end"))
	loaded := must(script.Load(ctx, luabind.Options{}))
	defer loaded.Close()
	heuristic := must(luabind.HeuristicFor[cell](loaded, ""))
	result := must(search.Solve(ctx, field{}, search.Options[cell, string]{Heuristic: heuristic, Ties: search.Deep}))
	fmt.Println(result.Cost, result.Expanded)
	// Output: 7 7
}

// A problem written in Lua, here read from a file, takes a heuristic written in Go.
func ExampleValue_Field() {
	ctx := context.Background()
	problem := must(must(luabind.CompileFile("../scripts/position.lua")).Load(ctx, luabind.Options{}))
	defer problem.Close()
	across := search.HeuristicFunc(func(state luabind.Value) float64 {
		x, _ := state.Field("x").Number()
		return math.Abs(x - 1)
	})
	fmt.Println(must(search.Solve(ctx, problem, luabind.SearchOptions{Heuristic: across})).Cost)
	// Output: 56
}

// A script prints only where the host says, and cannot end the process.
func ExampleError() {
	script := must(luabind.Compile("rude.lua", "print('hello')\nos.exit(1)"))
	_, err := script.Load(context.Background(), luabind.Options{Stdout: os.Stdout})
	if fault, ok := errors.AsType[*luabind.Error](err); ok {
		fmt.Println(fault.Line, fault.Message)
	}
	// Output:
	// hello
	// 2 rude.lua:2: the script called os.exit(1)
}
