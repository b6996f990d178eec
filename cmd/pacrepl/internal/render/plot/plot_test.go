package plot

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

var unsolved = math.Inf(1)

func reportOf(times []float64, points ...result.Expansions) *result.Report {
	c := result.Configuration{Jobs: len(times), Solved: len(times), Times: times}
	c.Algorithm = "bfs"
	return &result.Report{
		Configurations: []result.Configuration{c, c},
		Scatter:        &result.Scatter{X: 0, Y: 1, Points: points},
	}
}

func written(t *testing.T, write func(io.Writer, *result.Report) error, report *result.Report) string {
	t.Helper()
	var file strings.Builder
	if err := write(&file, report); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// positions are the pairs of numbers that a pattern finds, as parts of the frame from its bottom left.
func positions(markup, pattern string, offset, length float64) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(markup, -1) {
		x, _ := strconv.ParseFloat(match[1], 64)
		y, _ := strconv.ParseFloat(match[2], 64)
		found = append(found, fmt.Sprintf("%.2f,%.2f", (x+offset-left)/length, (bottom-y-offset)/length))
	}
	return found
}

func TestScatterPlacesMarks(t *testing.T) {
	t.Parallel()
	markup := scatter(reportOf(nil,
		result.Expansions{X: 1, Y: 100}, result.Expansions{X: 10_000, Y: 10}, result.Expansions{X: 10_000, Y: 10},
		result.Expansions{X: unsolved, Y: 1}, result.Expansions{X: 1, Y: unsolved},
		result.Expansions{X: unsolved, Y: unsolved},
	)).Markup
	// The last of each kind is the legend's.
	dots := positions(markup, `cx="(.*?)" cy="(.*?)"`, 0, side-band)
	if !slices.Equal(dots[:len(dots)-1], []string{"0.00,0.50", "1.00,0.25"}) {
		t.Errorf("dots at %v", dots)
	}
	crosses := positions(markup, `M([\d.]+) ([\d.]+)l6 6`, 3, side)
	if !slices.Equal(crosses[:len(crosses)-1], []string{"1.00,0.00", "0.00,1.00", "1.00,1.00"}) {
		t.Errorf("crosses at %v", crosses)
	}
	for _, want := range []string{"solved by both: 3", "one or both: 3", "equal expansions: 0"} {
		if !strings.Contains(markup, want) {
			t.Errorf("the legend lacks %q", want)
		}
	}
}

func TestCoverageClimbsAtEachTime(t *testing.T) {
	t.Parallel()
	report := reportOf([]float64{0.01, 0.1, 0.1, 1})
	report.Configurations = report.Configurations[:1]
	steps := positions(coverage(report).Markup, `H([\d.]+)V([\d.]+)`, 0, side)
	if !slices.Equal(steps, []string{"0.00,0.25", "0.50,0.75", "1.00,1.00"}) {
		t.Errorf("steps at %v", steps)
	}
}

func TestOddReportsAreWellFormed(t *testing.T) {
	t.Parallel()
	const name = `</text><script>&"` + "\x1b"
	named := reportOf([]float64{1})
	named.Configurations[0].Algorithm = name
	named.Warnings, named.Files, named.Shared = []string{name}, []string{name}, []string{name}
	named.Scripts = []result.Script{{Name: name}}
	job := result.Job{Configuration: 1, Status: result.Failed, Reason: name}
	named.Failures = []result.FailedInstance{{Instance: name, Jobs: []result.Job{job}}}
	named.Pair = []result.Side{{Configuration: 1, Wins: result.Wins{Largest: []result.Win{{Instance: name}}}}}
	crowded := reportOf([]float64{1})
	crowded.Configurations = slices.Repeat(crowded.Configurations, 40)
	for label, report := range map[string]*result.Report{
		"markup in a name": named,
		"crowded":          crowded,
		"nothing solved":   reportOf(nil, result.Expansions{X: unsolved, Y: unsolved}),
		"nothing shared":   reportOf([]float64{1}),
		"extremes":         reportOf([]float64{1e-6, 1e300}, result.Expansions{X: 1, Y: 9e18}),
	} {
		picture := written(t, WriteSVG, report)
		if err := xml.Unmarshal([]byte(picture), &struct{}{}); err != nil {
			t.Errorf("%s: %v", label, err)
		}
		stray := regexp.MustCompile("NaN|Inf|%!|<script|\x1b").FindString(picture + written(t, WritePage, report))
		if stray != "" {
			t.Errorf("%s: found %q", label, stray)
		}
	}
}

func TestSizeIsBounded(t *testing.T) {
	t.Parallel()
	const count = 200_000
	times := make([]float64, count)
	points := make([]result.Expansions, count)
	for i := range count {
		times[i] = float64(i+1) / 1000
		points[i] = result.Expansions{X: float64(i + 1), Y: float64(i*7919%count + 1)}
	}
	size := len(written(t, WriteSVG, reportOf(times, points...)))
	if size > 1<<20 {
		t.Errorf("the picture takes %d bytes", size)
	}
}
