package report

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/search"
)

// Run prints a search's picture and its outcome.
func (p *Printer) Run(r *Run, shading Shading) {
	if r.IsOnMaze() {
		p.draw(r.picture(shading))
		p.runLegend(r, shading)
	} else {
		p.boards(r)
	}
	p.RunSummary(r)
}

func (r *Run) hasVisits() bool { return r.Recording != nil && r.Recording.Visits != nil }

// IsOnMaze reports whether the plan or the search can be drawn on a layout.
func (r *Run) IsOnMaze() bool { return r.Layout != nil && (r.Walk != nil || r.hasVisits()) }

func (p *Printer) runLegend(r *Run, shading Shading) {
	keys := []string{p.key(mark{pacmanLayer, 'P'}, "start")}
	if len(r.Layout.Food) > 0 {
		keys = append(keys, p.key(mark{foodLayer, foodGlyph}, "food"))
	}
	if r.Walk != nil {
		keys = append(keys, p.key(mark{pathLayer, '→'}, "plan"))
	}
	if r.hasVisits() {
		keys = append(keys, p.shadingKey(shading))
	}
	p.legend(keys...)
	p.write("")
}

// board is a state of the plan under the action that led to it.
func (r *Run) board(i int) []string {
	caption := "start"
	if i > 0 {
		caption = fmt.Sprintf("%d. %s", i, ActionText(r.Actions[i-1]))
	}
	return append([]string{caption}, strings.Split(Safe(strings.TrimRight(r.Boards[i], "\n")), "\n")...)
}

// Board prints a state as formatState drew it, indented; nothing if it is empty.
func (p *Printer) Board(board string) {
	for line := range strings.Lines(board) {
		p.Verbatim("  " + strings.TrimSuffix(line, "\n"))
	}
}

func (p *Printer) boards(r *Run) {
	if len(r.Boards) == 0 {
		return
	}
	var blocks [][]string
	isFlat := true
	for i := range r.Boards {
		blocks = append(blocks, r.board(i))
		isFlat = isFlat && len(blocks[i]) == 2
	}
	if isFlat {
		p.Table(nil, blocks)
	} else {
		p.sideBySide(blocks)
	}
	if hidden := len(r.States) - len(r.Boards); hidden > 0 {
		p.Say("... and %s.", Plural(hidden, "more state"))
	}
	p.write("")
}

// RunSummary prints a search's outcome with no picture.
func (p *Printer) RunSummary(r *Run) {
	if r.Cost != nil {
		p.Say("Plan (%s): %s", Plural(len(r.Actions), "step"), PlanText(r.Actions))
		p.allPlans(r)
	}
	p.sayIn(r.Status.style(), "%s", r.Headline())
	if r.Closest != nil {
		p.Say("Closest state reached (not a solution): %s, with g = %s and h = %s.", StateText(r.Closest.State), r.Closest.G.Short(), r.Closest.H.Short())
		p.Board(r.ClosestBoard)
	}
	if r.Algorithm != "" {
		p.Say("%s: %s.", r.Label(), r.statistics())
	}
	if r.Score != nil && *r.FoodLeft == 0 {
		p.Say("Score %d: all food eaten.", *r.Score)
	} else if r.Score != nil {
		p.Say("Score %d: %s left uneaten.", *r.Score, Plural(*r.FoodLeft, "dot"))
	}
	p.Warnings(r.Warnings)
	if r.Reason != "" {
		p.sayIn(bad, "Failed: %s.", r.Reason)
	}
}

func (p *Printer) allPlans(r *Run) {
	switch {
	case r.Plans == nil:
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

func (r *Run) statistics() string {
	text := fmt.Sprintf("expanded %s, generated %s, ", Count(r.Expanded), Count(r.Generated))
	if r.Reopened > 0 {
		text += fmt.Sprintf("reopened %s, ", Count(r.Reopened))
	}
	if text += "in " + Seconds(r.Seconds); r.HeuristicSeconds > 0 {
		text += fmt.Sprintf(" (%s in the heuristic)", Seconds(r.HeuristicSeconds))
	}
	return text
}

// Headline is the outcome in a sentence or two.
func (r *Run) Headline() string {
	switch {
	case r.Cost != nil && r.Limit != "":
		return fmt.Sprintf("Solved: cost %s, %s. %s", r.Cost, r.guarantee(), stopText(r.Limit))
	case r.Cost != nil:
		return fmt.Sprintf("Solved: cost %s, %s.", r.Cost, r.guarantee())
	case r.Status == Unsolvable:
		return "Unsolvable: no plan reaches a goal."
	case r.Status == Failed:
		return "Error: " + r.Error
	case r.Limit == search.LimitMemory && r.Expanded > 0 && r.Algorithm != string(search.IDAStar):
		return "No plan found. " + stopText(r.Limit) + " Try -a idastar or -a beam, which need far less."
	}
	return "No plan found. " + stopText(r.Limit)
}

func (r *Run) guarantee() string {
	switch r.Guarantee {
	case search.Optimal:
		return "optimal"
	case search.OptimalIfAdmissible:
		return "optimal if the heuristic is admissible"
	case search.FewestSteps:
		return "in the fewest steps"
	case search.Bounded:
		return fmt.Sprintf("bounded: no plan costs less than %s if the heuristic is admissible", r.LowerBound)
	default:
		return "with no guarantee that it is the cheapest"
	}
}

func stopText(limit search.Limit) string {
	switch limit {
	case search.LimitNodes:
		return "Stopped at the node limit (--max-nodes)."
	case search.LimitTime:
		return "Stopped at the time limit (--timeout)."
	case search.LimitMemory:
		return "Stopped at the memory limit (--max-memory)."
	case search.LimitWidth:
		return "The beam ran out of states at its width limit (--width)."
	default:
		return "Interrupted."
	}
}
