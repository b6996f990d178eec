package grade

import (
	"math"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

func TestEstimatesBeyondTheCheckAreTested(t *testing.T) {
	script, err := luabind.Compile("line.lua", `
		function getStartState() return 0 end
		function isGoalState(n) return n == 2 end
		function getSuccessors(n) return {{n + 1, "up", 1}} end`)
	if err != nil {
		t.Fatal(err)
	}
	problem, err := script.Load(t.Context(), luabind.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer problem.Close()
	for given, want := range map[[3]float64]string{
		{2, 1, 0}:           "",
		{2, 0, 0}:           "inconsistent",
		{0, math.Inf(1), 0}: "inconsistent",
		{2, 1, 1}:           "for the goal",
	} {
		e := newEstimates()
		for n, estimate := range given {
			state, _ := luabind.ValueOf(n)
			e.recordSearched(state, estimate)
		}
		got, err := e.violation(t.Context(), problem)
		if err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%v: got %q and %v, want %q", given, got, err, want)
		}
	}
}
