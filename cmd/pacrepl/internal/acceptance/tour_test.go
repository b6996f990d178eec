package acceptance_test

import (
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
)

// An exact heuristic, with deep ties, expands only the states of the plan.
func TestTourIsExactInTheCourseMazes(t *testing.T) {
	t.Parallel()
	costs := map[string]float64{
		"tinySearch": 27, "smallSearch": 34, "trickySearch": 60, "oddSearch": 56, "mediumSafeSearch": 75,
		"mediumSearch": 152, "bigSearch": 276,
	}
	for layout, cost := range costs {
		l := open(t, lab.Source{Script: "food", Layout: courseLayout(t, layout)})
		run := solved(t, l, lab.Request{Heuristic: "tour", Settings: lab.Settings{Ties: "deep"}})
		wantCost(t, run, cost)
		if run.Expanded != int64(cost) {
			t.Errorf("%s: expanded %d", layout, run.Expanded)
		}
	}
}

func TestTourIsConsistentOnTheDefaultLayout(t *testing.T) {
	t.Parallel()
	c := open(t, lab.Source{Script: "food"}).Check(t.Context(), lab.CheckRequest{Heuristic: "tour"})
	if c.Edges == 0 || c.InconsistentEdges != 0 || c.InadmissibleStates != 0 {
		t.Error(text.CheckHeadline(c))
	}
}
