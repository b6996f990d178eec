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
	"github.com/pacrepl/pacrepl/search"
)

// Run prints a search's picture and its outcome.
func (p *Printer) Run(r *result.Run, shading Shading) {
	if r.IsOnMaze() {
		p.draw(runPicture(r, shading))
		p.runLegend(r, shading)
	} else {
		p.boards(r)
	}
	p.RunSummary(r)
}

func (p *Printer) runLegend(r *result.Run, shading Shading) {
	const mostKeys = 8
	keys := []string{p.key(mark{pacmanLayer, 'P'}, "start")}
	if r.Goals != nil {
		keys = append(keys, p.key(mark{goalLayer, goalGlyph}, "goal"))
	}
	for m := range result.MarksAt(r.Spans(), 0) {
		key := p.key(mark{foodLayer, glyphOf(m.Kind)}, MarkMeaning(m.Kind))
		if !slices.Contains(keys, key) && len(keys) < mostKeys {
			keys = append(keys, key)
		}
	}
	if r.Walk != nil {
		keys = append(keys, p.key(mark{pathLayer, '→'}, "plan"))
	}
	if r.HasVisits() {
		keys = append(keys, p.shadingKey(shading))
	}
	p.legend(keys...)
	p.write("")
}

// MarkMeaning is a kind of mark in a legend.
func MarkMeaning(kind string) string {
	if kind == result.Dot {
		return "food"
	}
	return ansi.Truncate(oneLine(kind), 24, "…")
}

// planBoard is a state of the plan under the action that led to it.
func planBoard(r *result.Run, i int) []string {
	caption := "start"
	if i > 0 {
		caption = fmt.Sprintf("%d. %s", i, ActionText(r.Actions[i-1]))
	}
	return append([]string{caption}, strings.Split(words.Safe(strings.TrimRight(BoardOf(r, i), "\n")), "\n")...)
}

// Board prints a state as formatState drew it, indented; nothing if it is empty.
func (p *Printer) Board(board string) {
	for line := range strings.Lines(board) {
		p.Verbatim("  " + strings.TrimSuffix(line, "\n"))
	}
}

func (p *Printer) boards(r *result.Run) {
	if len(r.Boards) == 0 {
		return
	}
	var blocks [][]string
	isFlat := true
	for i := range r.Boards {
		blocks = append(blocks, planBoard(r, i))
		isFlat = isFlat && len(blocks[i]) == 2
	}
	if isFlat {
		p.Table(nil, blocks)
	} else {
		p.sideBySide(blocks)
	}
	if hidden := len(r.States) - len(r.Boards); hidden > 0 {
		p.Say("... and %s.", words.Plural(hidden, "more state"))
	}
	p.write("")
}

// StatesFit reports whether a plan's states fit the window, with the summary under them.
func (p *Printer) StatesFit(r *result.Run) bool {
	const summaryLines = 5
	var drawn strings.Builder
	trial := Printer{Out: &drawn, Width: p.Width}
	trial.boards(r)
	return len(r.Boards) == len(r.States) && strings.Count(drawn.String(), "\n")+summaryLines <= p.Height
}

// RunSummary prints a search's outcome with no picture.
func (p *Printer) RunSummary(r *result.Run) {
	if r.Cost != nil {
		p.Say("Plan (%s): %s", words.Plural(len(r.Actions), "step"), PlanText(r.Actions))
		p.allPlans(r)
	}
	p.sayIn(styleOf(r.Status), "%s", RunHeadline(r))
	p.bound(r)
	if r.Closest != nil {
		p.Say("Closest state reached (not a solution): %s, with g = %s and h = %s.", StateText(r.Closest.State), r.Closest.G.Short(), r.Closest.H.Short())
		p.Board(r.ClosestBoard)
		if len(r.Closest.Actions) > 0 {
			p.Say("Route to it (%s): %s", words.Plural(len(r.Closest.Actions), "step"), PlanText(r.Closest.Actions))
		}
	}
	if r.Algorithm != "" {
		p.Say("%s: %s.", Label(r), statistics(r))
	}
	p.dropped(r)
	hasScore := r.Score != nil && len(r.Layout.Food) > 0
	if hasScore && *r.FoodLeft == 0 {
		p.Say("Score %d: all food eaten.", *r.Score)
	} else if hasScore {
		p.Say("Score %d: %s left uneaten.", *r.Score, words.Plural(*r.FoodLeft, "dot"))
	}
	p.hindrance(r.Threading, r.Seconds)
	p.Warnings(r.Warnings)
	if r.Reason != "" {
		p.sayIn(bad, "Failed: %s.", r.Reason)
	}
}

func (p *Printer) dropped(r *result.Run) {
	var counts []string
	for _, rule := range r.Pruning {
		count, isCounted := r.Dropped[rule]
		if isCounted {
			counts = append(counts, fmt.Sprintf("%s dropped %s", rule, words.Plural(count, "state")))
		}
	}
	if counts != nil {
		p.Say("%s.", strings.Join(counts, ", and "))
	}
}

func (p *Printer) allPlans(r *result.Run) {
	switch {
	case r.Plans == nil:
		return
	case r.PlanCosts != nil:
		best := "cheapest"
		if r.IsReward() {
			best = "best"
		}
		p.Say("The %s plans that repeat no state:", best)
		digits := r.Digits()
		for i, plan := range r.Plans {
			p.Say("  %d. %s %s: %s", i+1, r.Total(), digits.Format(r.PlanCosts[i]), PlanText(plan))
		}
		return
	case r.PlanCount == nil:
		p.Say("Optimal plans: at least %d.", len(r.Plans))
	case r.PlanCount.IsInt64() && r.PlanCount.Int64() == int64(len(r.Plans)):
		p.Say("Optimal plans: %s.", r.PlanCount)
	default:
		p.Say("Optimal plans: %s, of which the first %d are:", r.PlanCount, len(r.Plans))
	}
	for i, plan := range r.Plans {
		p.Say("  %d. %s", i+1, PlanText(plan))
	}
}

func statistics(r *result.Run) string {
	text := fmt.Sprintf("expanded %s, generated %s, ", words.Count(r.Expanded), words.Count(r.Generated))
	if r.Reopened > 0 {
		text += fmt.Sprintf("reopened %s, ", words.Count(r.Reopened))
	}
	if text += "in " + words.Seconds(r.Seconds); r.HeuristicSeconds > 0 {
		text += fmt.Sprintf(" (%s in the heuristic)", words.Seconds(r.HeuristicSeconds))
	}
	return text
}

// Label names the algorithm and its heuristic.
func Label(r *result.Run) string {
	switch {
	case r.Weight != 0:
		return fmt.Sprintf("%s with %s, weight %v", r.Algorithm, r.Heuristic, r.Weight)
	case r.Width != 0:
		return fmt.Sprintf("%s with %s, width %d", r.Algorithm, r.Heuristic, r.Width)
	case search.Algorithm(r.Algorithm).UsesHeuristic() || (r.Heuristic != "" && r.Heuristic != "null"):
		return r.Algorithm + " with " + r.Heuristic
	}
	return r.Algorithm
}

// BoardOf is a state of the plan as formatState drew it, or else in Lua.
func BoardOf(r *result.Run, step int) string {
	return cmp.Or(r.Boards[step], StateText(r.States[step]))
}

// StateLine is a state as formatState drew it, if that is one line, and else in Lua.
func StateLine(state luabind.Value, board string) string {
	board = strings.TrimRight(board, "\n")
	if board == "" || strings.Contains(board, "\n") {
		return StateText(state)
	}
	return ansi.Truncate(board, 400, "…")
}
