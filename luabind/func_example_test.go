package luabind_test

import (
	"context"
	"fmt"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const commuting = `
function getStartState() return "home" end
function isGoalState(town) return town == "work" end
function getSuccessors(town)
  local out = {}
  for _, road in ipairs(roadsFrom(town)) do
    out[#out + 1] = { road.to, road.to, minutes(road.km, road.speed) }
  end
  return out
end`

// A script calls ordinary Go functions.
func ExampleFuncOf() {
	type road struct {
		To        string
		Km, Speed float64
	}
	roads := map[string][]road{"home": {{"work", 10, 20}, {"ring", 5, 60}}, "ring": {{"work", 20, 120}}}
	ctx := context.Background()
	script := must(luabind.Compile("commuting.lua", commuting))
	problem := must(script.Load(ctx, luabind.Options{Funcs: map[string]luabind.Func{
		"minutes":   luabind.FuncOf(func(km, speed float64) float64 { return 60 * km / speed }),
		"roadsFrom": luabind.FuncOf(func(town string) []road { return roads[town] }),
	}}))
	defer problem.Close()
	result := must(search.Solve(ctx, problem, luabind.SearchOptions{}))
	fmt.Println(result.Cost, result.Actions)
	// Output: 15 ["ring" "work"]
}
