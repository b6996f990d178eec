package acceptance_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const natural = "../../../../bench/natural/"

func TestNaturalScriptsGiveTheKnownAnswers(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		params     map[string]string
		total      result.Number
		expansions int64
		isSlow     bool
	}{
		natural + "valves.lua": {total: 1929},
		"elevator": {
			params: map[string]string{"floors": "1 1 1 2 1 2 3 3 3 3 1 1 1 1"}, total: 55,
		},
		"knapsack":              {total: 68},
		natural + "fuel.lua":    {params: map[string]string{"tank": "300"}, total: 2666, expansions: 45_000},
		natural + "longest.lua": {total: 9288, isSlow: true},
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			if want.isSlow {
				skipUnlessThorough(t)
			}
			l := labOf(t, lab.Source{Script: name, Params: want.params})
			run := l.Solve(t.Context(), lab.Request{Limits: lab.Limits{MaxNodes: want.expansions}})
			if run.Status != result.Solved || *run.Cost != want.total {
				t.Errorf("%+v, with %v after %d expansions", run.Outcome, run.Cost, run.Expanded)
			}
		})
	}
}

func TestNaturalQuestionsGiveTheKnownAnswers(t *testing.T) {
	t.Parallel()
	open := func(name string) *lab.Lab {
		return labOf(t, lab.Source{Script: natural + name + ".lua"})
	}
	routes := open("kbest").Solve(t.Context(), lab.Request{Settings: lab.Settings{Best: 5}})
	if fmt.Sprint(routes.PlanCosts) != "[2656 2658 2658 2660 2660]" {
		t.Error(routes.Outcome, routes.PlanCosts)
	}
	var plots int64
	within := lab.Request{Settings: lab.Settings{MaxCost: new(327.0)}}
	for _, level := range open("garden").Explore(t.Context(), within).Histogram {
		plots += level.States * (int64(level.Cost) % 2)
	}
	if plots != 93024 {
		t.Error(plots, "plots")
	}
	var printed strings.Builder
	reindeer := &lab.Lab{Stdout: &printed}
	defer reindeer.Close()
	_, err := reindeer.Load(t.Context(), lab.Source{Script: natural + "reindeer.lua"})
	if err != nil || printed.String() != "467\n" {
		t.Error(err, printed.String())
	}
}
