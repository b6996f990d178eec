package text

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/search"
)

// Exploration prints how many states lie at each cost, and the farthest.
func (p *Printer) Exploration(e *result.Exploration) {
	if e.Farthest != nil {
		p.histogram(e.Histogram)
		p.Say("Farthest: %s, at cost %s.", StateText(e.Farthest.State), e.Farthest.Cost)
		p.Say("Route (%s): %s", words.Plural(len(e.Farthest.Actions), "step"), PlanText(e.Farthest.Actions))
	}
	ending := "No other can be reached."
	if !e.Complete {
		ending = Stop(e.Outcome)
	}
	if !e.Complete && e.Limit != search.LimitCost && e.Farthest != nil {
		ending += " More may lie at the highest cost shown."
	}
	states := words.Plural(int(e.States), "state")
	p.sayIn(styleOf(e.Status), "Explored %s in %s. %s", states, words.Seconds(e.Seconds), ending)
	p.Warnings(e.Warnings)
}

// histogram gives several costs to a bar when they would not fit on a screen.
func (p *Printer) histogram(levels []result.Level) {
	const mostBars, longestBar = 40, 40
	var rows [][]string
	var counts []int64
	for group := range slices.Chunk(levels, (len(levels)+mostBars-1)/mostBars) {
		costs := group[0].Cost.Short()
		if len(group) > 1 {
			costs += " to " + group[len(group)-1].Cost.Short()
		}
		var count int64
		for _, level := range group {
			count += level.States
		}
		rows = append(rows, []string{costs, words.Count(count)})
		counts = append(counts, count)
	}
	most := slices.Max(counts)
	for i, count := range counts {
		rows[i] = append(rows[i], strings.Repeat("█", int(max(1, count*longestBar/most))))
	}
	p.Table(nil, append([][]string{{"cost", "states", ""}}, rows...))
}
