package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/search"
)

// Comparison prints the table of searches, and then the verdicts.
func (p *Printer) Comparison(c *result.Comparison) {
	var rows [][]string
	runs := c.Subject().Runs
	digits := TotalDigits(runs)
	for _, row := range c.Rows {
		branching := "-"
		if row.Branching > 0 {
			branching = fmt.Sprintf("%.3f", row.Branching)
		}
		rows = append(rows, []string{
			Ending(row.Run, digits), words.Count(row.Expanded),
			words.Seconds(row.Seconds), words.Seconds(row.HeuristicSeconds), branching,
		})
	}
	total := "cost"
	if len(c.Rows) > 0 {
		total = c.Rows[0].Total()
	}
	p.SearchTable(runs, []string{total, "expanded", "time", "in h", "branching"}, rows)
	for _, run := range runs {
		if run.Status == result.Failed {
			p.Error(Label(run) + ": " + run.Error)
		} else if hasHiddenCondition(run) {
			p.Say("%s: %s", Label(run), RunHeadline(run))
		} else if run.Plans != nil {
			p.Say("%s:", Label(run))
			p.allPlans(run)
		}
	}
	p.unfinished(c)
	p.verdicts(c)
}

// unfinished ranks the rows that were stopped with no plan by how much they ruled out.
func (p *Printer) unfinished(c *result.Comparison) {
	ranked := slices.DeleteFunc(slices.Clone(c.Rows), func(row result.Row) bool { return row.BoundRank == 0 })
	if len(ranked) == 0 {
		return
	}
	slices.SortStableFunc(ranked, func(a, b result.Row) int { return a.BoundRank - b.BoundRank })
	var bounds []result.Number
	for _, row := range ranked {
		bounds = append(bounds, *row.Bound())
	}
	digits := result.SentenceDigits(bounds...)
	var rows [][]string
	for i, row := range ranked {
		holds := strings.TrimLeft(condition(row.Run), ", ")
		rows = append(rows, []string{fmt.Sprint(row.BoundRank), Label(row.Run), digits.Format(bounds[i]), holds})
	}
	heading := "no plan costs less than"
	if ranked[0].IsReward() {
		heading = "no plan earns more than"
	}
	p.Say("\nUnfinished, the nearest to a proof first:")
	p.Table([]string{"rank", "search", heading, ""}, rows)
}

// hasHiddenCondition reports whether a run's finding of no plan needs its headline to be read rightly.
func hasHiddenCondition(r *result.Run) bool {
	return r.Cost == nil && (r.Refuted != "" || (len(r.Premises()) > 0 && !r.IsUnfinished()))
}

// VerdictLine is a row of a comparison's verdicts, as a sentence.
func VerdictLine(v result.Verdict) string {
	line := v.Heuristic + ": " + v.Summary()
	if len(v.Dominates) > 0 {
		line += "; dominates " + strings.Join(v.Dominates, ", ")
	}
	return line + "."
}

// SearchTable prints a row for each search, after the columns that tell the searches apart.
func (p *Printer) SearchTable(searches []*result.Run, heading []string, rows [][]string) {
	weights := map[float64]bool{}
	widths := map[int]bool{}
	for _, run := range searches {
		weights[run.Weight] = true
		widths[run.Width] = true
	}
	delete(weights, 0)
	delete(widths, 0)
	isSweep := len(weights) > 1 || len(widths) > 1
	join := func(algorithm, heuristic, weight, width string, rest []string) []string {
		cells := []string{algorithm, heuristic}
		if isSweep && len(weights) > 0 {
			cells = append(cells, weight)
		}
		if isSweep && len(widths) > 0 {
			cells = append(cells, width)
		}
		return append(cells, rest...)
	}
	var table [][]string
	for i, run := range searches {
		table = append(table, join(run.Algorithm, run.Heuristic, orDash(run.Weight), orDash(run.Width), rows[i]))
	}
	p.Table(join("algorithm", "heuristic", "weight", "width", heading), table)
}

func orDash[N int | float64](setting N) string {
	if setting == 0 {
		return "-"
	}
	return fmt.Sprint(setting)
}

func (p *Printer) verdicts(c *result.Comparison) {
	switch {
	case c.Status != result.Compared:
		p.sayIn(notable, "%s", Stop(c.Outcome))
	case len(c.Verdicts) == 0 && c.Limit == search.LimitTime:
		p.Say("\nNo verdicts: exploring the space took more than its share of the time limit (--timeout).")
	case len(c.Verdicts) == 0 && c.Limit != "":
		p.Say("\nNo verdicts: the space is too large to explore. %s", stopText(c.Limit))
	case len(c.Verdicts) > 0:
		var rows [][]string
		for _, v := range c.Verdicts {
			rows = append(rows, []string{v.Heuristic, v.Summary(), strings.Join(v.Dominates, ", ")})
		}
		p.Say("\nOver %s:", words.Plural(c.States, "reachable state"))
		p.Table([]string{"heuristic", "verdict", "dominates"}, rows)
	}
}

// Maps prints what each search of a comparison explored, side by side.
func (p *Printer) Maps(c *result.Comparison, shading Shading) {
	var blocks [][]string
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row result.Row) bool { return !row.HasVisits() })
	shading = shading.For(c.Subject().Runs)
	var darkest int64
	for _, row := range rows {
		darkest = max(darkest, slices.Max(shading.values(row.Recording)))
	}
	for _, row := range rows {
		pic := runPicture(row.Run, shading)
		pic.shade = cellShades(row.Recording, row.Layout, shading, row.Expanded, darkest)
		// Two abreast, unless that would scale down a maze that fits alone.
		width := (p.Width - 3) / 2
		if row.Layout.Width > width && row.Layout.Width <= p.Width {
			width = p.Width
		}
		caption := ansi.Truncate(oneLine(fmt.Sprintf("%s: %s", Label(row.Run), words.Count(row.Expanded))), width, "…")
		blocks = append(blocks, append([]string{p.paint(bold, caption)}, p.render(pic, width, p.stillHeight())...))
	}
	if len(blocks) == 0 {
		p.Say("There are no maps: the states have no place in a maze.")
		return
	}
	p.sideBySide(blocks)
	p.legend(p.shadingKey(shading))
	p.write("")
}
