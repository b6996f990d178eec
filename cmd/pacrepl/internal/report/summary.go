package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// geometricMean takes logarithms, since the product itself would overflow.
type geometricMean struct {
	sum   float64
	count int
}

func (m *geometricMean) addLog(logarithm float64) {
	m.sum += logarithm
	m.count++
}

// value is rounded to ten digits, so that the mean of 8 and 8 is 8.
func (m *geometricMean) value() *result.Number {
	if m.count == 0 {
		return nil
	}
	mean := math.Exp(m.sum / float64(m.count))
	return new(result.Number(result.Digits(10).Round(mean)))
}

type means struct{ expanded, seconds, ratio geometricMean }

// summarise settles the rows, and sums them up.
func (c *collection) summarise() *result.Report {
	lines := len(c.rows)
	configurations := c.settle()
	report := &result.Report{
		Outcome:        result.Outcome{Status: result.Compared},
		Instances:      len(c.instances.all),
		Configurations: configurations,
		Scripts:        slices.SortedFunc(maps.Values(c.scripts), compareScripts),
		DataFiles:      c.instances.dataFiles(),
		Shared:         c.instances.names.shared(),
		Replaced:       lines - len(c.rows),
		Skipped:        c.skipped,
		Warnings:       append(c.warnings, c.instances.warnings()...),
	}
	report.Warnings = append(report.Warnings, c.retryWarnings(configurations)...)
	totals := make([]means, len(configurations))
	for rows := range byInstance(c.rows) {
		plans := 0
		for _, r := range rows {
			count(&configurations[r.configuration], r)
			if r.hasPlan() {
				plans++
			}
		}
		if plans < len(configurations) {
			continue
		}
		report.Common++
		for _, r := range rows {
			totals[r.configuration].expanded.addLog(math.Log(max(r.expanded, result.LeastExpanded)))
			totals[r.configuration].seconds.addLog(math.Log(r.seconds))
		}
		addRatios(rows, totals, &report.Ratios)
	}
	for i, total := range totals {
		configurations[i].MeanExpanded = total.expanded.value()
		configurations[i].MeanSeconds = total.seconds.value()
		configurations[i].MeanRatio = total.ratio.value()
	}
	c.addWins(report)
	c.addFailures(report)
	return report
}

func compareScripts(a, b result.Script) int {
	return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(a.Digest, b.Digest))
}

func count(c *result.Configuration, r row) {
	c.Jobs++
	switch statuses[r.status] {
	case result.Solved:
		c.Solved++
	case result.Mismatch:
		c.Mismatched++
	case result.Unsolvable:
		c.Unsolvable++
	case result.Limited:
		c.Limited++
	default:
		c.Errors++
	}
}

// addRatios takes one instance's plans. It adds a ratio for each or for none, so that the means stay comparable.
func addRatios(rows []row, totals []means, basis *result.RatioBasis) {
	reference, isExpected := referenceOf(rows)
	lacksRatio := func(r row) bool { return !isFinite(logRatio(r, reference)) }
	switch {
	case slices.ContainsFunc(rows, lacksRatio):
		basis.Undefined++
		return
	case isExpected:
		basis.Expected++
	default:
		basis.BestFound++
	}
	if rows[0].isReward {
		basis.Rewards++
	}
	for _, r := range rows {
		totals[r.configuration].ratio.addLog(logRatio(r, reference))
	}
}

// referenceOf is an instance's expected cost, if any of its rows has one, and otherwise the best that was found.
func referenceOf(rows []row) (reference result.Number, isExpected bool) {
	best := rows[0].cost
	for _, r := range rows {
		switch {
		case isFinite(float64(r.expected)):
			return r.expected, true
		case r.isReward:
			best = max(best, r.cost)
		default:
			best = min(best, r.cost)
		}
	}
	return best, false
}

// logRatio is not finite if there is no ratio.
func logRatio(r row, reference result.Number) float64 {
	if r.cost == 0 && reference == 0 {
		return 0
	}
	return math.Log(float64(r.cost / reference))
}

// addPlots gives a report what its plots show. The scatter is of configurations x and y, if there are two.
func (c *collection) addPlots(report *result.Report, x, y int) {
	configurations := report.Configurations
	for i := range configurations {
		configurations[i].Times = make([]float64, 0, configurations[i].Solved)
	}
	for _, r := range c.rows {
		if r.isSolved() {
			configurations[r.configuration].Times = append(configurations[r.configuration].Times, r.seconds)
		}
	}
	for _, configuration := range configurations {
		slices.Sort(configuration.Times)
	}
	if len(configurations) < 2 {
		return
	}
	report.Scatter = &result.Scatter{X: x, Y: y}
	for rows := range byInstance(c.rows) {
		across, hasX := expansionsOf(rows, x)
		up, hasY := expansionsOf(rows, y)
		if hasX && hasY {
			report.Scatter.Points = append(report.Scatter.Points, result.Expansions{X: across, Y: up})
		}
	}
}

func expansionsOf(rows []row, configuration int) (expanded float64, wasRun bool) {
	i := slices.IndexFunc(rows, func(r row) bool { return int(r.configuration) == configuration })
	if i < 0 {
		return 0, false
	}
	return rows[i].effort(), true
}
