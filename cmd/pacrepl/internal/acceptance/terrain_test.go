package acceptance_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

func writeMap(t *testing.T, rows ...string) string {
	t.Helper()
	header := fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n", len(rows), len(rows[0]))
	return write(t, "terrain.map", header+strings.Join(rows, "\n"))
}

func TestWaterCanBeCrossed(t *testing.T) {
	t.Parallel()
	source := lab.Source{Script: "grid", Layout: writeMap(t, "WWW"), Params: params("start=0,0", "goal=2,0")}
	wantCost(t, solved(t, open(t, source), lab.Request{Record: true}), 2)
}

// costAcross relaxes every move until nothing changes, from the top left to the bottom right.
func costAcross(rows []string) float64 {
	type cell struct{ x, y int }
	side := len(rows)
	canStep := func(a, b cell) bool {
		if b.x < 0 || b.y < 0 || b.x >= side || b.y >= side {
			return false
		}
		return rows[b.y][b.x] == '.' || rows[b.y][b.x] == 'W' && rows[a.y][a.x] == 'W'
	}
	costs := map[cell]float64{{}: 0}
	for range side * side {
		for a, cost := range costs {
			for i := range 9 {
				b := cell{a.x + i%3 - 1, a.y + i/3 - 1}
				across, down := cell{b.x, a.y}, cell{a.x, b.y}
				if !canStep(a, across) || !canStep(across, b) || !canStep(a, down) || !canStep(down, b) {
					continue
				}
				total := cost + math.Hypot(float64(b.x-a.x), float64(b.y-a.y))
				if known, ok := costs[b]; !ok || total < known {
					costs[b] = total
				}
			}
		}
	}
	return costs[cell{side - 1, side - 1}]
}

func TestWaterIsNeverEnteredFromLand(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		rows := make([]string, 4)
		for i := range 16 {
			letters := "WWWW...T"
			if i == 0 || i == 15 {
				letters = "WW."
			}
			rows[i/4] += string(letters[random.IntN(len(letters))])
		}
		want := costAcross(rows)
		l := open(t, lab.Source{Script: "grid", Layout: writeMap(t, rows...), Params: params("start=0,0", "goal=3,3")})
		for _, algorithm := range []string{"astar", "bidirectional"} {
			run := l.Solve(t.Context(), lab.Request{Algorithm: algorithm})
			isRight := run.Status == result.Unsolvable && want == 0
			if run.Status == result.Solved {
				isRight = math.Abs(float64(*run.Cost)-want) < 1e-9
			}
			if !isRight {
				t.Errorf("%q, %s: %s %v %s, want %v", rows, algorithm, run.Status, run.Cost, run.Error, want)
			}
		}
	}
}

func wantEvaluated(t *testing.T, l *lab.Lab, cases map[string]string) {
	t.Helper()
	for expression, want := range cases {
		values, err := l.Eval(t.Context(), expression)
		if err != nil || strings.Join(values, " ") != want {
			t.Errorf("%s gives %q, %v; want %s", expression, values, err, want)
		}
	}
}

func TestAMazeKnowsItsLetters(t *testing.T) {
	t.Parallel()
	wantEvaluated(t, open(t, lab.Source{Layout: writeMap(t, "WWS", "TG.")}), map[string]string{
		"maze:at(2, 0) .. maze:at{0, 1} .. maze:at{x = 1, y = 1} == 'STG'": "true",
		"maze:at(3, 0), maze:isWall(0, 0), maze:foodAt(2, 1)":              "nil true nil",
		"#maze:neighbours(1, 0), #maze:neighbours(2, 0)":                   "3 1",
		"maze:distance(0, 0, 2, 1), maze:distances{{0, 0}, {2, 1}}[1][2]":  "3 3",
		"maze:distance(2, 1, 0, 0) == math.huge":                           "true",
	})
	wantEvaluated(t, open(t, lab.Source{Layout: write(t, "m.lay", "%%%%\n%P.%\n%2 %\n%%%%")}), map[string]string{
		"maze:at(maze.start) .. maze:at(2, 2) .. maze:at(1, 1) .. maze:at(2, 1) .. maze:at(0, 0) == 'P.G %'": "true",
	})
}

// TestLoadingALayoutObeysTheMemoryLimit runs alone, since the limit is on the heap of the whole process.
func TestLoadingALayoutObeysTheMemoryLimit(t *testing.T) {
	const side, limit = 3000, 60 << 20
	border, dots := strings.Repeat("%", side)+"\n", strings.Repeat(".", side-3)
	layout := write(t, "dots.lay", border+"%P"+dots+"%\n"+strings.Repeat("%."+dots+"%\n", side-3)+border)
	ctx, stop := search.WithMemoryLimit(t.Context(), limit)
	defer stop()
	_, err := new(lab.Lab).Load(ctx, lab.Source{Script: "food", Layout: layout})
	if !errors.Is(err, search.ErrMemoryLimit) {
		t.Error(err)
	}
}

func TestAFolderIsCalledOne(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, source := range []lab.Source{
		{Script: folder},
		{Script: "food", Layout: folder},
		{Script: "food", With: []string{folder}},
		{Script: "sokoban", Params: params("file=" + folder)},
		{Script: write(t, "lines.lua", "pac.lines(pac.param('file'))"), Params: params("file=" + folder)},
		{Script: write(t, "layout.lua", "pac.layout(pac.param('file'))"), Params: params("file=" + folder)},
	} {
		_, err := new(lab.Lab).Load(t.Context(), source)
		if !strings.Contains(fmt.Sprint(err), folder+" is a folder") {
			t.Errorf("%v: %v", source, err)
		}
	}
}
