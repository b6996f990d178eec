package acceptance_test

import (
	"math"
	"path"
	"slices"
	"strconv"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

// These are samples; bench/public.sh runs the whole sets.

func TestMovingAISample(t *testing.T) {
	t.Parallel()
	for name, stride := range map[string]int{"arena": 4, "Berlin_0_256": 40, "random512-10-0": 300, "maze512-32-0": 1500} {
		l := &lab.Lab{}
		t.Cleanup(l.Close)
		for chunk := range slices.Chunk(rows(t, data(t, "movingai/"+name+".map.scen")), sampleOrFull(8*stride, stride)) {
			row := chunk[len(chunk)-1]
			reload(t, l, lab.Source{
				Script: "grid", Layout: data(t, "movingai/"+path.Base(row[1])),
				Params: params("start="+row[4]+","+row[5], "goal="+row[6]+","+row[7]),
			})
			want, _ := strconv.ParseFloat(row[8], 64)
			if run := solved(t, l, lab.Request{}); math.Abs(float64(*run.Cost)-want) > 1e-5*want || run.Reopened > 0 {
				t.Errorf("%v: cost %s, reopened %d", row, run.Cost, run.Reopened)
			}
		}
	}
}

func TestKorfSample(t *testing.T) {
	t.Parallel()
	l := &lab.Lab{}
	t.Cleanup(l.Close)
	boards := sampleOrFull([]string{"12"}, []string{"79", "12", "42", "55"})
	for _, row := range rows(t, data(t, "korf100/korf100.tsv")) {
		if slices.Contains(boards, row[0]) {
			reload(t, l, lab.Source{Script: "puzzle", Params: params("tiles="+row[1], "group=4")})
			length, _ := strconv.ParseFloat(row[2], 64)
			// The default heuristic first builds pattern databases, which takes seconds.
			heuristic := sampleOrFull("linearConflict", "")
			wantCost(t, solved(t, l, lab.Request{Algorithm: "idastar", Heuristic: heuristic}), length)
			wantCost(t, solved(t, l, lab.Request{Heuristic: "linearConflict"}), length)
		}
	}
}

func TestMicrobanSample(t *testing.T) {
	t.Parallel()
	for _, row := range rows(t, data(t, "microban/microban_optima.tsv"))[:sampleOrFull(4, 30)] {
		for metric, optimum := range map[string]string{"moves": row[2], "pushes": row[3]} {
			l := open(t, lab.Source{Script: "sokoban", Params: params("file="+data(t, "microban/microban_155.xsb"), "level="+row[0], "metric="+metric)})
			if run := solved(t, l, lab.Request{}); run.Cost.String() != optimum {
				t.Errorf("level %s takes %s %s, want %s", row[0], run.Cost, metric, optimum)
			}
		}
	}
}
