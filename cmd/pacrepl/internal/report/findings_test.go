package report

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// The oracle tries each job against every other, where the report sorts them.
func TestWinsAndFailuresAgainstEveryPair(t *testing.T) {
	t.Parallel()
	beats := func(a, b job) bool {
		return a.status == result.Solved && (b.status != result.Solved || a.expanded < b.expanded)
	}
	for seed := range uint64(20) {
		final, lines := randomJobs(rand.New(rand.NewPCG(seed, 1)))
		report := reportOn(t, linesOf(lines...))
		wins := make([]int, len(tunings))
		var failed []string
		var firstOverSecond [][]job
		for _, jobs := range final {
			for i, j := range jobs {
				others := slices.Delete(slices.Clone(jobs), i, i+1)
				if !slices.ContainsFunc(others, func(other job) bool { return !beats(j, other) }) {
					wins[i]++
				}
				if j.status != result.Solved {
					failed = append(failed, fmt.Sprintf("%s %d %s", j.instance, i+1, j.status))
				}
			}
			if beats(jobs[0], jobs[1]) {
				firstOverSecond = append(firstOverSecond, jobs)
			}
		}
		for i, c := range report.Configurations {
			if c.Wins.Count != wins[i] || c.Jobs != c.Solved+c.Mismatched+c.Unsolvable+c.Limited+c.Errors {
				t.Errorf("seed %d: want %d wins, got %+v", seed, wins[i], c)
			}
		}
		slices.SortFunc(firstOverSecond, func(a, b []job) int {
			return cmp.Compare(b[1].expanded*a[0].expanded, a[1].expanded*b[0].expanded)
		})
		side := report.Pair[0].Wins
		if side.Count != len(firstOverSecond) || len(side.Largest) != mostWins {
			t.Fatalf("seed %d: want %d wins, got %+v", seed, len(firstOverSecond), side)
		}
		for i, win := range side.Largest {
			want := firstOverSecond[i][0]
			if win.Instance != want.instance || win.Expanded != int64(want.expanded) {
				t.Errorf("seed %d: win %d is %+v, want %v", seed, i, win, want)
			}
		}
		var listed []string
		for _, instance := range report.Failures {
			for _, j := range instance.Jobs {
				listed = append(listed, fmt.Sprintf("%s %d %s", instance.Instance, j.Configuration, j.Status))
			}
		}
		slices.Sort(listed)
		slices.Sort(failed)
		if !slices.Equal(listed, failed) || report.Failed != len(report.Failures) {
			t.Errorf("seed %d: the failures are %v, want %v", seed, listed, failed)
		}
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	solved := func(algorithm string, expanded int, cost float64) job {
		return job{algorithm: algorithm, status: result.Solved, expanded: expanded, cost: cost}
	}
	wrong := job{algorithm: "a", status: result.Mismatch, expanded: 1, cost: 2, expected: 1}
	const won = "won: it solved 1 of 1 instance, "
	for want, jobs := range map[string][]job{
		"":                                      {solved("a", 1, 1)},
		"No configuration solved any instance.": {wrong, {algorithm: "b", status: result.Limited}},
		"A tie between a and b: each solved 1 of 1 instance.":            {solved("a", 3, 1), solved("b", 3, 1)},
		"b " + won + "more than any other. On average, a expanded less.": {wrong, solved("b", 9, 1)},
		"b " + won + "and expanded the least of those that solved as many. " +
			"Its plans are not all the best: its ratio is 2.0000.": {solved("a", 9, 1), solved("b", 3, 2)},
	} {
		got := strings.Join(text.ReportVerdict(reportOn(t, linesOf(jobs...))), " ")
		if strings.ReplaceAll(got, " with h", "") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnInstanceIsNamedByWhatSetsItApart(t *testing.T) {
	t.Parallel()
	failing := func(cells, settings string) string {
		line := job{status: result.Limited, settings: settings}.String()
		return strings.Replace(line, `"name":""`, cells, 1)
	}
	for want, lines := range map[string]string{
		"start=a goal=b; start=c goal=d; map=m": failing(`"map":"m","start":"a","goal":"b","expected":"1"`, "") +
			failing(`"map":"m","start":"c","goal":"d","expected":"2"`, ""),
		"id=1; id=2": failing(`"id":"1","tiles":"x"`, "") + failing(`"id":"2","tiles":"y"`, ""),
		"small; big": failing(`"layout":"small"`, "") + failing(`"layout":"big"`, ""),
		"n=1; n=2; layout=big": failing(`"layout":"big"`, `"set":{"n":"1"}`) +
			failing(`"layout":"big"`, `"set":{"n":"2"}`),
		"the only instance": failing("", ""),
	} {
		report := reportOn(t, lines)
		var got []string
		for _, failed := range report.Failures {
			got = append(got, failed.Instance)
		}
		if strings.Join(append(got, report.Shared...), "; ") != want {
			t.Errorf("got %q and %q, want %q", got, report.Shared, want)
		}
	}
}
