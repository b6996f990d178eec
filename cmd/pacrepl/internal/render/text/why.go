package text

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Why tells what a search did with a state.
func (p *Printer) Why(h result.History, state luabind.Value) {
	const mostShown = 12
	var stays []result.Entry
	for _, e := range h.Entries {
		if e.State == state {
			stays = append(stays, e)
		}
	}
	if len(stays) > mostShown {
		p.Say("It was reached %d times; these are the last.", len(stays))
	}
	for _, e := range stays[max(0, len(stays)-mostShown):] {
		p.Say("%s", arrival(h, e))
		p.Say("  %s", fate(h, e))
	}
	if len(stays) == 0 {
		if h.Run != nil && (h.Run.Pruning != nil || h.Run.Limit == search.LimitCost) {
			p.Say("It never joined the frontier: it was not reached, or a key, dominance or cost limit kept it out.")
		} else {
			p.Say("It was not reached: no expanded state has it as a successor.")
		}
		if len(h.Entries) > 0 {
			p.Say("A state must match in every field; the start is %s.", StateText(h.Entries[0].State))
		}
	}
	if h.Detailed < h.Expanded {
		p.Say("Only the first %s of %s were recorded.", words.Count(h.Detailed), words.Plural(h.Expanded, "expansion"))
	}
}

func arrival(h result.History, e result.Entry) string {
	values := fmt.Sprintf("g = %s, h = %s, f = %s.", e.G, e.H, e.G+e.H)
	if !e.HasH() {
		values = fmt.Sprintf("g = %s.", e.G)
	}
	switch {
	case e.Parent < 0 && e.Backward:
		return "It is a goal, where the backward search starts: " + values
	case e.Parent < 0:
		return "It is where the search starts: " + values
	case e.Backward:
		return fmt.Sprintf("Reached backward in expansion %d, as a predecessor of %s: %s",
			e.Queued, StateText(h.Entries[e.Parent].State), values)
	}
	return fmt.Sprintf("Reached in expansion %d, from %s by %s: %s",
		e.Queued, StateText(h.Entries[e.Parent].State), ActionText(e.Action), values)
}

func fate(h result.History, e result.Entry) string {
	switch {
	case e.Fate == result.Expanded:
		return fmt.Sprintf("Expanded, as number %d.", e.Left)
	case e.Fate == result.Replaced:
		return fmt.Sprintf("Not expanded by this route: another route or a new pass took over in expansion %d.", e.Left)
	case e.Fate == result.Discarded && math.IsInf(float64(e.H), 0):
		return "Not expanded: the heuristic calls it a dead end."
	case e.Fate == result.Discarded && h.Run != nil && h.Run.Pruning != nil:
		rules := ruleNames(h.Run.Pruning, " or ")
		return "Not expanded: it was dropped for a better state by " + rules + ", or was past a bound."
	case e.Fate == result.Discarded:
		return "Not expanded: it was past the bound of that pass, or off the beam."
	case h.IsSolved() && h.Detailed == h.Expanded && h.HasBackward():
		return "Not expanded: the two searches had met, and no meeting could be cheaper."
	case h.IsGoal(e.State):
		return "Not expanded: it is the goal, which ended the search."
	case h.Detailed < h.Expanded:
		return "It was still on the frontier when the recording ended."
	case h.Run == nil:
		return "Not expanded yet: it waits on the frontier."
	case h.Run.Limit == search.LimitCost:
		return "Not expanded: its f is above the cost limit (--max-cost)."
	case !h.IsSolved():
		return "Not expanded: it was still on the frontier when the search stopped."
	}
	promise := search.Algorithm(h.Run.Algorithm).Guarantee()
	isRankedByF := promise == search.Optimal || promise == search.OptimalIfAdmissible
	f, total := h.Run.Loss(e.G+e.H), h.Run.Loss(*h.Run.Cost)
	switch {
	case !isRankedByF || f < total:
		return "Not expanded: the goal was taken from the frontier first."
	case h.Run.IsReward():
		return "Not expanded: it could not have earned more than the plan's " + h.Run.Cost.String() + "."
	case f > total:
		return fmt.Sprintf("Not expanded: its f is above the plan's cost of %s, so the goal was taken first.", h.Run.Cost)
	}
	return "Not expanded: its f ties with the plan's cost, and the goal won the tie."
}
