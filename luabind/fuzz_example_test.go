package luabind_test

import (
	"context"
	"fmt"

	"github.com/pacrepl/pacrepl/luabind"
)

func ExampleScript_Fuzz() {
	script := must(luabind.Compile("hops.lua", `
		local goal = pac.param("goal", 2)
		function getStartState() return 0 end
		function isGoalState(n) return n >= goal end
		function getSuccessors(n) return { { n + 1, "step", 1 }, { n + 7, "leap", 5 } } end
		function heuristic(n) return math.max(goal - n, 0) end
		function randomInstance(pick) return { goal = pick(1, 500) } end`))
	found := must(script.Fuzz(context.Background(), luabind.Options{}, luabind.FuzzOptions{}))
	fmt.Println(found.Failure.Params, found.Failure.Verdict.Violations[0].Kind)
	// Output: map[goal:6] inadmissible
}
