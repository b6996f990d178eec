package acceptance_test

import (
	"testing"

	"github.com/pacrepl/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/result"
)

func TestNaturalScriptsGiveTheKnownAnswers(t *testing.T) {
	for name, want := range map[string]struct {
		params     map[string]string
		total      result.Number
		expansions int64
		isSlow     bool
	}{
		"valves":   {total: 1929},
		"elevator": {total: 55},
		"fuel":     {params: map[string]string{"tank": "300"}, total: 2666, expansions: 45_000},
		"longest":  {total: 9288, isSlow: true},
	} {
		t.Run(name, func(t *testing.T) {
			if want.isSlow && testing.Short() {
				t.Skip("it tries millions of paths")
			}
			l := labOf(t, lab.Source{Script: "../../bench/natural/" + name + ".lua", Params: want.params})
			run := l.Solve(t.Context(), lab.Request{Limits: lab.Limits{MaxNodes: want.expansions}})
			if run.Status != result.Solved || *run.Cost != want.total {
				t.Errorf("%+v, with %v after %d expansions", run.Outcome, run.Cost, run.Expanded)
			}
		})
	}
}
