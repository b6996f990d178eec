package text

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Report prints the table of configurations, what its figures rest on, the first failures, and who won.
func (p *Printer) Report(r *result.Report) {
	const mostFailed = 10
	p.Table(ReportTable(r))
	for _, note := range ReportNotes(r) {
		p.Say("%s", note)
	}
	if r.Failed > 0 {
		p.Say("%s", FailedCount(r, mostFailed))
	}
	for _, failure := range Failures(r, mostFailed) {
		p.Say("  %s, %s: %s", failure.Instance, failure.Who, failure.How)
	}
	style := bold
	for _, sentence := range ReportVerdict(r) {
		p.sayIn(style, "%s", sentence)
		style = plain
	}
}

// ReportTable has a row for each configuration. A kind of failure has a column only if it occurred.
func ReportTable(r *result.Report) (heading []string, rows [][]string) {
	rows = make([][]string, len(r.Configurations))
	column := func(name string, cell func(result.Configuration) string) {
		heading = append(heading, name)
		for i, c := range r.Configurations {
			rows[i] = append(rows[i], cell(c))
		}
	}
	countIfAny := func(name string, count func(result.Configuration) int) {
		if slices.ContainsFunc(r.Configurations, func(c result.Configuration) bool { return count(c) > 0 }) {
			column(name, func(c result.Configuration) string { return words.Count(count(c)) })
		}
	}
	heading = []string{"#"}
	for i := range rows {
		rows[i] = []string{strconv.Itoa(i + 1)}
	}
	column("configuration", ConfigurationName)
	column("jobs", func(c result.Configuration) string { return words.Count(c.Jobs) })
	column("solved", func(c result.Configuration) string { return words.Count(c.Solved) })
	countIfAny("mismatch", func(c result.Configuration) int { return c.Mismatched })
	countIfAny("unsolvable", func(c result.Configuration) int { return c.Unsolvable })
	countIfAny("limit", func(c result.Configuration) int { return c.Limited })
	countIfAny("error", func(c result.Configuration) int { return c.Errors })
	if len(r.Configurations) > 1 {
		column("wins", func(c result.Configuration) string { return words.Count(c.Wins.Count) })
	}
	column("expanded", func(c result.Configuration) string { return meanText(c.MeanExpanded, meanCount) })
	column("time", func(c result.Configuration) string { return meanText(c.MeanSeconds, words.Seconds) })
	column("ratio", func(c result.Configuration) string { return meanText(c.MeanRatio, meanRatio) })
	return heading, rows
}

func meanText(mean *result.Number, spell func(float64) string) string {
	if mean == nil {
		return "-"
	}
	return spell(float64(*mean))
}

func meanCount(mean float64) string {
	if mean < 100 {
		return fmt.Sprintf("%.1f", mean)
	}
	return words.Count(int64(math.Round(mean)))
}

func meanRatio(mean float64) string { return fmt.Sprintf("%.4f", mean) }

// ConfigurationName names a configuration with all that sets it apart.
func ConfigurationName(c result.Configuration) string {
	parts := []string{Label(&result.Run{Algorithm: c.Algorithm, Heuristic: c.Heuristic})}
	if c.Weight != 0 {
		parts = append(parts, fmt.Sprintf("weight %v", c.Weight))
	}
	if c.Width != 0 {
		parts = append(parts, fmt.Sprintf("width %d", c.Width))
	}
	if c.Ties != "" {
		parts = append(parts, "ties "+c.Ties)
	}
	return strings.Join(append(parts, Conditions(c)...), ", ")
}

// Conditions spells a configuration's settings as batch output does.
func Conditions(c result.Configuration) (conditions []string) {
	for _, name := range slices.Sorted(maps.Keys(c.Settings)) {
		conditions = append(conditions, strings.TrimSuffix(name+" "+string(c.Settings[name]), " true"))
	}
	return conditions
}

// ReportNotes say what a report's figures rest on.
func ReportNotes(r *result.Report) []string {
	instances := words.Plural(r.Instances, "instance")
	hasMismatch := slices.ContainsFunc(r.Configurations, func(c result.Configuration) bool { return c.Mismatched > 0 })
	common := "that every configuration solved"
	if hasMismatch {
		common = "for which every configuration found a plan"
	}
	notes := []string{fmt.Sprintf("Geometric means over the %s of %s %s.", words.Count(r.Common), instances, common)}
	if r.Common == 0 {
		notes[0] = fmt.Sprintf("No means: of %s, there is none %s.", instances, common)
	}
	notes = append(notes, ratioNotes(r.Ratios)...)
	if slices.ContainsFunc(r.Configurations, func(c result.Configuration) bool { return c.Jobs < r.Instances }) {
		notes = append(notes, "Not every configuration was run on every instance.")
	}
	if hasMismatch {
		notes = append(notes, "A mismatch is a plan of another cost than expected, and does not count as solved.")
	}
	if len(r.Configurations) > 1 {
		notes = append(notes, "A win is an instance solved with fewer expansions than by any other.")
	}
	if r.Replaced > 0 {
		notes = append(notes, fmt.Sprintf("The last line of a job counts: %s gave way.",
			words.Plural(r.Replaced, "earlier line")))
	}
	return notes
}

func ratioNotes(basis result.RatioBasis) (notes []string) {
	switch {
	case basis.Expected > 0 && basis.BestFound > 0:
		notes = append(notes, fmt.Sprintf("The ratio is to the expected cost on %s, and to the best found on %s.",
			words.Plural(basis.Expected, "instance"), words.Count(basis.BestFound)))
	case basis.Expected > 0:
		notes = append(notes, "The ratio is to the expected cost.")
	case basis.BestFound > 0:
		notes = append(notes, "The ratio is to the best cost that any configuration found.")
	}
	if basis.Rewards > 0 {
		notes = append(notes, "For a reward, a ratio below 1 is worse.")
	}
	if basis.Undefined > 0 {
		notes = append(notes, fmt.Sprintf("The ratio leaves out %s where it would be zero or infinite.",
			words.Plural(basis.Undefined, "instance")))
	}
	return notes
}
