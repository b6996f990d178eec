package acceptance_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
)

func TestEveryCourseLayoutLoads(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(courseLayout(t, "*"))
	for _, file := range files {
		if _, err := layouts.Find(textfile.OS{}, file); err != nil {
			t.Error(err)
		}
	}
	if len(files) != 37 {
		t.Errorf("found %d layouts", len(files))
	}
}

// The figures were measured with the course's own Python.
func TestCourseFigures(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		layout, script, param, algorithm string
		cost                             float64
		expanded                         int64
		score                            int
	}{
		{"tinyMaze", "position", "cost=unit", "dfs", 10, 15, 500},
		{"tinyMaze", "position", "cost=unit", "dfs-path", 10, 15, 500},
		{"mediumMaze", "position", "cost=unit", "bfs", 68, 269, 442},
		{"bigMaze", "position", "cost=unit", "astar", 210, 549, 300},
		{"mediumDottedMaze", "position", "cost=east", "ucs", 1, 186, 646},
		{"mediumScaryMaze", "position", "cost=west", "ucs", 68719479864, 108, 418},
		{"tinyCorners", "corners", "", "bfs", 28, 252, 512},
		{"mediumCorners", "corners", "", "bfs", 106, 1966, 434},
		{"bigCorners", "corners", "", "bfs", 162, 7949, 378},
		{"trickySearch", "food", "", "ucs", 60, 16688, 570},
		{"smallSearch", "food", "", "ucs", 34, 70726, 636},
		{"bigSearch", "closest_dot", "", "", 350, 0, 2360},
	} {
		l := open(t, lab.Source{Script: c.script, Layout: courseLayout(t, c.layout), OptionalParams: params(c.param)})
		run := solved(t, l, lab.Request{Algorithm: c.algorithm})
		if math.Floor(float64(*run.Cost)) != c.cost || (c.expanded != 0 && run.Expanded != c.expanded) || *run.Score != c.score {
			t.Errorf("%+v: cost %s, expanded %d, score %d", c, run.Cost, run.Expanded, *run.Score)
		}
	}
}

func TestOptimalFoodTours(t *testing.T) {
	t.Parallel()
	for layout, cost := range map[string]float64{"tinySearch": 27, "greedySearch": 16, "mediumDottedMaze": 74, "oddSearch": 56, "mediumSafeSearch": 75} {
		wantCost(t, solved(t, open(t, lab.Source{Script: "food", Layout: courseLayout(t, layout)}), lab.Request{}), cost)
	}
}

func TestCheckCatchesWhatTheAutograderPasses(t *testing.T) {
	t.Parallel()
	nearest := func(layout string) *result.Check {
		source := lab.Source{Script: "corners", Layout: courseLayout(t, layout), With: []string{"testdata/nearest_corner.lua"}}
		return open(t, source).Check(t.Context(), lab.CheckRequest{Heuristic: "nearest"})
	}
	if c := nearest("mediumCorners"); c.InconsistentEdges != 24 || c.Edges != 6292 {
		t.Errorf("inconsistent on %d of %d edges", c.InconsistentEdges, c.Edges)
	}
	if c := nearest("tinyCorners"); c.InadmissibleStates != 6 {
		t.Errorf("inadmissible in %d states", c.InadmissibleStates)
	}
	l := open(t, lab.Source{Script: "food", Layout: courseLayout(t, "smallSearch"), With: []string{"testdata/sound_at_first.lua"}})
	if run := solved(t, l, lab.Request{Heuristic: "soundAtFirst"}); *run.Cost <= 34 {
		t.Errorf("the faulty heuristic finds cost %s", run.Cost)
	}
	limits := sampleOrFull(lab.Limits{MaxNodes: 20_000}, lab.Limits{})
	if c := l.Check(t.Context(), lab.CheckRequest{Heuristic: "soundAtFirst", Limits: limits}); c.InadmissibleStates == 0 {
		t.Error(text.CheckHeadline(c))
	}
}
