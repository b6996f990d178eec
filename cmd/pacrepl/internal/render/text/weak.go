package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	shortGlyph = '!'
	howToRead  = "h should fall by the cost of each step; ! marks where it does not."
)

// weakest shows the weak states of a proved heuristic, the smallest first.
func (p *Printer) weakest(c *result.Check) {
	const mostRows = 8
	if c.Heuristic == "null" {
		return
	}
	p.Say("\nWhere it is weak, among the states that A* can expand, each with a best plan.\n%s", howToRead)
	bySize := func(a, b result.Estimate) int { return cmp.Compare(a.TrueCost, b.TrueCost) }
	for _, e := range slices.SortedStableFunc(slices.Values(c.Quality.Weakest), bySize) {
		digits := result.DigitsFor(e.H, e.TrueCost)
		p.write("")
		p.sayIn(bold, "h = %s, but the true cost is %s:", digits.Format(e.H), digits.Format(e.TrueCost))
		p.estimatedPlan(c, e, "true cost", mostRows)
	}
}

// knownBest shows h along the best plan known, in a space too large to explore.
func (p *Printer) knownBest(c *result.Check) {
	const mostRows = 16
	e := c.KnownBest
	if e == nil || c.Heuristic == "null" {
		return
	}
	if countShort(e.Steps) == 0 {
		p.Say("\nThe best plan known costs %s, and h falls by the cost of each of its steps.\n", e.TrueCost.Short())
		return
	}
	p.write("")
	spell := result.DigitsFor(e.H, e.TrueCost).Format
	p.sayIn(bold, "h = %s at the start, and the best plan known costs %s:", spell(e.H), spell(e.TrueCost))
	p.Say("%s\nThe plan may not be the best, so a ! may also be a detour.", howToRead)
	p.estimatedPlan(c, *e, "cost left", mostRows)
	p.write("")
}

func countShort(steps []result.EstimatedStep) (count int) {
	for _, step := range steps {
		if step.FallsShort {
			count++
		}
	}
	return count
}

// estimatedPlan draws a state, and beside it the table of its plan.
func (p *Printer) estimatedPlan(c *result.Check, e result.Estimate, costHeading string, mostRows int) {
	var table strings.Builder
	aside := Printer{Out: &table, Width: p.Width, IsTerminal: p.IsTerminal}
	rows, rest := planRows(e, mostRows)
	if e.Steps != nil {
		aside.Table([]string{"  step", "h", costHeading, ""}, rows)
	}
	if len(rest) > 0 {
		aside.Say("  ... and %s, %s with !", words.Plural(len(rest), "more step"), words.Count(countShort(rest)))
	}
	lines := strings.Split(strings.TrimRight(table.String(), "\n"), "\n")
	for i, row := range rows {
		if row[len(row)-1] != "" {
			lines[i+1] = p.paint(notable, lines[i+1])
		}
	}
	board := strings.TrimRight(e.Board, "\n")
	switch {
	case e.Walk != nil:
		width := min(max(p.Width/2, c.Layout.Width), p.Width)
		p.sideBySide([][]string{p.render(weakPicture(c, e), width, p.stillHeight()), lines})
	case strings.Contains(board, "\n"):
		indented := "  " + strings.ReplaceAll(words.Safe(board), "\n", "\n  ")
		p.sideBySide([][]string{strings.Split(indented, "\n"), lines})
	default:
		p.Say("  %s", StateLine(e.State, e.Board))
		p.write(lines...)
	}
}

func weakPicture(c *result.Check, e result.Estimate) *picture {
	marks := result.MarksAt(slices.Values(e.Marks), 0)
	pic := newPicture(c.Layout).withMarks(marks).withWalk(e.Walk, pathLayer)
	for i, step := range e.Steps {
		if step.FallsShort && e.Walk[i+1] != e.Walk[0] {
			pic.put(e.Walk[i+1], mark{faultLayer, shortGlyph})
		}
	}
	return pic.withPacman(e.Walk[0])
}

// planRows has a row for the state, and one for each stretch of its plan. It also returns the steps left out.
func planRows(e result.Estimate, mostRows int) (rows [][]string, rest []result.EstimatedStep) {
	const widestActions = 24
	if e.Steps == nil {
		return nil, nil
	}
	digits := result.DigitsFor(e.H, e.TrueCost)
	rows = [][]string{{"", digits.Format(e.H), digits.Format(e.TrueCost), ""}}
	h := e.H
	for rest = e.Steps; len(rest) > 0 && len(rows) <= mostRows; {
		stretch := firstStretch(h, rest)
		rest = rest[len(stretch):]
		var actions []luabind.Value
		for _, step := range stretch {
			actions = append(actions, step.Action)
		}
		label := PlanText(actions)
		if len(actions) > 1 && ansi.StringWidth(label) > widestActions {
			label = words.Plural(len(actions), "step")
		}
		last, note := stretch[len(stretch)-1], ""
		if last.FallsShort {
			note = fmt.Sprintf("%c %s", shortGlyph, change(h, last.H))
		}
		label = "  " + ansi.Truncate(label, widestActions, "…")
		rows = append(rows, []string{label, digits.Format(last.H), digits.Format(costOf(rest)), note})
		h = last.H
	}
	return rows, rest
}

// firstStretch is a run of steps at which h falls as it should, or stays at h, or fails to fall under one action.
func firstStretch(h result.Number, steps []result.EstimatedStep) []result.EstimatedStep {
	first := steps[0]
	end := slices.IndexFunc(steps, func(step result.EstimatedStep) bool {
		switch {
		case !first.FallsShort:
			return step.FallsShort
		case first.H == h:
			return !step.FallsShort || step.H != h
		}
		return !step.FallsShort || step.Action != first.Action
	})
	if end < 0 {
		return steps
	}
	return steps[:end]
}

func costOf(steps []result.EstimatedStep) (cost result.Number) {
	for _, step := range steps {
		cost += step.Cost
	}
	return cost
}

func change(from, to result.Number) string {
	switch {
	case to > from:
		return "rises"
	case to == from:
		return "stays"
	}
	return "falls too little"
}
