package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func TestReleasedOutput(t *testing.T) {
	t.Parallel()
	report := reportOn(t, released(t))
	var got []string
	for _, c := range report.Configurations {
		got = append(got, fmt.Sprint(c.Search, c.Jobs, c.Solved, c.Mismatched, c.Unsolvable, c.Limited, c.Errors))
	}
	want := []string{
		"{astar manhattan {0 0} } 7 5 0 1 0 1",
		"{bfs null {0 0} } 7 4 0 1 1 1",
		"{wastar manhattan {3 0} } 7 4 1 1 0 1",
	}
	if !slices.Equal(got, want) || report.Common != 4 || len(report.Warnings) > 0 {
		t.Fatalf("got %q in %+v", got, report)
	}
	wantMean(t, "astar", report.Configurations[0].MeanExpanded, math.Pow(2*2*8*1, 0.25))
	wantMean(t, "bfs", report.Configurations[1].MeanExpanded, math.Pow(6*6*108*1, 0.25))
}

var tunings = []job{
	{algorithm: "astar"},
	{algorithm: "beam", settings: `"width":9`},
	{algorithm: "beam", settings: `"width":10`},
	{algorithm: "wastar", settings: `"weight":1.5`},
	{algorithm: "wastar", settings: `"weight":3`},
}

// randomJobs gives the job that counts for each instance and tuning, and lines in which others come before it.
func randomJobs(random *rand.Rand) (final [][]job, lines []job) {
	statuses := []result.Status{result.Limited, result.Unsolvable, result.Failed, result.Mismatch}
	statuses = append(statuses, slices.Repeat([]result.Status{result.Solved}, 16)...)
	final = make([][]job, 60)
	for instance := range final {
		final[instance] = make([]job, len(tunings))
	}
	jobs := len(final) * len(tunings)
	for _, number := range append(random.Perm(jobs), random.Perm(jobs)[:50]...) {
		instance := number / len(tunings)
		j := tunings[number%len(tunings)]
		j.instance = fmt.Sprint(instance)
		j.expected = float64(instance % 3 * 10)
		j.status = statuses[random.IntN(len(statuses))]
		j.cost = 20 + 10*random.Float64()
		j.expanded = 1 + random.IntN(10_000)
		j.seconds = 0.001 + random.Float64()
		final[instance][number%len(tunings)] = j
		lines = append(lines, j)
	}
	return final, lines
}

// The oracle multiplies and takes a root, where the report adds logarithms.
func TestMeansAgainstProducts(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		final, lines := randomJobs(rand.New(rand.NewPCG(seed, 0)))
		report := reportOn(t, linesOf(lines[:100]...), linesOf(lines[100:]...))
		common := slices.DeleteFunc(slices.Clone(final), func(jobs []job) bool {
			return slices.ContainsFunc(jobs, func(j job) bool { return !j.hasPlan() })
		})
		if len(report.Configurations) != len(tunings) || report.Common != len(common) || report.Replaced != 50 {
			t.Fatalf("seed %d: want %d in common, got %+v", seed, len(common), report)
		}
		root := func(product float64) float64 { return math.Pow(product, 1/float64(len(common))) }
		for i, c := range report.Configurations {
			expanded, seconds, ratio := 1.0, 1.0, 1.0
			for _, jobs := range common {
				divisor := jobs[i].expected
				if divisor == 0 {
					divisor = min(jobs[0].cost, jobs[1].cost, jobs[2].cost, jobs[3].cost, jobs[4].cost)
				}
				expanded *= float64(jobs[i].expanded)
				seconds *= jobs[i].seconds
				ratio *= jobs[i].cost / divisor
			}
			wantMean(t, "expanded", c.MeanExpanded, root(expanded))
			wantMean(t, "seconds", c.MeanSeconds, root(seconds))
			wantMean(t, "ratio", c.MeanRatio, root(ratio))
			var times []float64
			for _, jobs := range final {
				if jobs[i].status == result.Solved {
					times = append(times, jobs[i].seconds)
				}
			}
			slices.Sort(times)
			if c.Jobs != len(final) || c.Solved != len(times) || !slices.Equal(c.Times, times) {
				t.Errorf("seed %d: want %d solved, got %+v", seed, len(times), c)
			}
		}
	}
}

func TestRatios(t *testing.T) {
	t.Parallel()
	const reward = `"objective":"max"`
	report := reportOn(t, linesOf(
		job{instance: "reward", algorithm: "a", status: result.Solved, cost: 8, more: reward},
		job{instance: "reward", algorithm: "b", status: result.Solved, cost: 2, more: reward},
		job{instance: "free", algorithm: "a", status: result.Solved},
		job{instance: "free", algorithm: "b", status: result.Solved},
		job{instance: "free for one", algorithm: "a", status: result.Solved},
		job{instance: "free for one", algorithm: "b", status: result.Solved, cost: 5},
	))
	wantMean(t, "a", report.Configurations[0].MeanRatio, 1)
	wantMean(t, "b", report.Configurations[1].MeanRatio, 0.5)
	if report.Ratios != (result.RatioBasis{BestFound: 2, Undefined: 1, Rewards: 1}) {
		t.Errorf("got %+v", report.Ratios)
	}
}

func TestWhatStaysApart(t *testing.T) {
	t.Parallel()
	solvedWith := func(script, settings, more string) string {
		return job{status: result.Solved, script: script, settings: settings, more: more}.String()
	}
	const low, high = `"maxNodes":20`, `"maxNodes":100`
	const retry = `"retry":{` + high + `}`
	stopped := job{status: result.Limited, settings: low}.String()
	weighted := func(settings string) string {
		return job{status: result.Solved, algorithm: "wastar", settings: settings}.String()
	}
	reading := func(files string) string { return solvedWith("", "", `"inputs":{"files":{`+files+`}}`) }
	for name, c := range map[string]struct {
		files        []string
		isSameScript bool
		// want is the instances, then each configuration's solved/jobs.
		want, warning string
	}{
		"a retry":            {files: []string{stopped + solvedWith("", low, retry)}, want: "1 1/1"},
		"a retry, upgraded":  {files: []string{stopped + solvedWith("new", low, retry)}, want: "1 1/1"},
		"a retry by hand":    {files: []string{stopped + solvedWith("", high, "")}, want: "1 1/1"},
		"limits in two runs": {files: []string{solvedWith("", high, ""), stopped}, want: "1 0/1 1/1"},
		"a file twice":       {files: []string{stopped, stopped}, want: "1 0/1"},
		"ties":               {files: []string{stopped, solvedWith("", `"ties":"fifo"`, "")}, want: "1 0/1 1/1"},
		"parameters":         {files: []string{stopped, solvedWith("", `"set":{"n":"2"}`, "")}, want: "2 1/2"},
		"a retry beside other limits": {
			files: []string{stopped + solvedWith("", low, retry), solvedWith("", high, "")},
			want:  "1 1/1 1/1", warning: "--retry changed them for 1 job",
		},
		"a default, and the same spelled out": {
			files: []string{weighted(""), weighted(`"weight":2`), weighted(`"weight":3`)}, want: "1 1/1 1/1",
		},
		"scripts": {
			files: []string{stopped, solvedWith("new", low, "")}, want: "2 1/2", warning: "--same-script",
		},
		"scripts taken as one": {
			files: []string{stopped, solvedWith("new", low, "")}, isSameScript: true, want: "1 1/1",
		},
		"more data files": {files: []string{reading(`"a":"1"`), reading(`"a":"1","b":"2"`)}, want: "1 1/1"},
		"edited data": {
			files: []string{reading(`"a":"1"`), reading(`"a":"2"`)}, want: "2 2/2", warning: "data files differ",
		},
	} {
		report, err := build(t, Config{SameScript: c.isSameScript}, c.files...)
		if err != nil {
			t.Fatal(name, err)
		}
		got := fmt.Sprint(report.Instances)
		for _, configuration := range report.Configurations {
			got += fmt.Sprintf(" %d/%d", configuration.Solved, configuration.Jobs)
		}
		warnings := strings.Join(report.Warnings, "\n")
		if got != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: got %s and %q, want %s and %q", name, got, warnings, c.want, c.warning)
		}
	}
}

func TestScatterPairsInstances(t *testing.T) {
	t.Parallel()
	report := reportOn(t, linesOf(
		job{instance: "both", algorithm: "b", status: result.Solved, expanded: 7},
		job{instance: "one", algorithm: "a", status: result.Limited, expanded: 50},
		job{instance: "run by one", algorithm: "a", status: result.Solved, expanded: 9},
		job{instance: "both", algorithm: "a", status: result.Solved, expanded: 3},
		job{instance: "one", algorithm: "b", status: result.Solved},
	))
	want := []result.Expansions{{X: 3, Y: 7}, {X: math.Inf(1), Y: 1}}
	if !slices.Equal(report.Scatter.Points, want) {
		t.Errorf("got %v, want %v", report.Scatter.Points, want)
	}
}
