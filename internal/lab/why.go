package lab

import (
	"fmt"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/report"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// History is a search to ask about. Run is nil while it is still going on.
type History struct {
	*report.Recording
	Run *report.Run
}

// Route leads to the goal if one was found, and else to the state last expanded.
func (h History) Route() []report.Entry {
	if h.isSolved() {
		return h.planRoute()
	}
	for i, e := range slices.Backward(h.Entries) {
		if e.Fate == report.Expanded && e.Left == h.Expanded {
			return h.entriesAt(h.Chain(i))
		}
	}
	return nil
}

func (h History) entriesAt(chain []int) (entries []report.Entry) {
	for _, index := range chain {
		entries = append(entries, h.Entries[index])
	}
	return entries
}

// planRoute is nil unless the recording holds the whole plan. What was found
// backward is turned round.
func (h History) planRoute() []report.Entry {
	forward, backward := h.Along(h.Run.States)
	route := h.entriesAt(forward)
	if len(forward) > 0 && len(forward)+len(backward) > len(h.Run.States) {
		for _, e := range slices.Backward(h.entriesAt(backward[:len(backward)-1])) {
			e.G, e.Action, e.Parent, e.Backward = *h.Run.Cost-e.G, h.Run.Actions[len(route)-1], len(route)-1, false
			route = append(route, e)
		}
	}
	if len(route) < len(h.Run.States) {
		return nil
	}
	return route
}

func (h History) isSolved() bool { return h.Run != nil && len(h.Run.States) > 0 }

func (h History) isGoal(state luabind.Value) bool {
	return h.isSolved() && h.Run.States[len(h.Run.States)-1] == state
}

// Why tells what the search did with a state, in a sentence a line.
func (h History) Why(state luabind.Value) (story []string) {
	const mostShown = 12
	var stays []report.Entry
	for _, e := range h.Entries {
		if e.State == state {
			stays = append(stays, e)
		}
	}
	if len(stays) > mostShown {
		story = append(story, fmt.Sprintf("It was reached %d times; these are the last.", len(stays)))
	}
	for _, e := range stays[max(0, len(stays)-mostShown):] {
		story = append(story, h.arrival(e), "  "+h.fate(e))
	}
	if len(stays) == 0 {
		story = []string{"It was not reached: no expanded state has it as a successor."}
		if len(h.Entries) > 0 {
			story = append(story, "A state must match in every field; the start is "+report.StateText(h.Entries[0].State)+".")
		}
	}
	if h.Detailed < h.Expanded {
		story = append(story, fmt.Sprintf("Only the first %s of %s were recorded.", report.Count(h.Detailed), report.Plural(h.Expanded, "expansion")))
	}
	return story
}

func (h History) arrival(e report.Entry) string {
	values := fmt.Sprintf("g = %s, h = %s, f = %s.", e.G, e.H, e.G+e.H)
	switch {
	case e.Parent < 0 && e.Backward:
		return "It is a goal, where the backward search starts: " + values
	case e.Parent < 0:
		return "It is where the search starts: " + values
	case e.Backward:
		return fmt.Sprintf("Reached backward in expansion %d, as a predecessor of %s: %s", e.Queued, report.StateText(h.Entries[e.Parent].State), values)
	}
	return fmt.Sprintf("Reached in expansion %d, from %s by %s: %s", e.Queued, report.StateText(h.Entries[e.Parent].State), report.ActionText(e.Action), values)
}

func (h History) fate(e report.Entry) string {
	switch {
	case e.Fate == report.Expanded:
		return fmt.Sprintf("Expanded, as number %d.", e.Left)
	case e.Fate == report.Replaced:
		return fmt.Sprintf("Not expanded by this route: another route or a new pass took over in expansion %d.", e.Left)
	case e.Fate == report.Discarded && math.IsInf(float64(e.H), 1):
		return "Not expanded: the heuristic calls it a dead end."
	case e.Fate == report.Discarded:
		return "Not expanded: it was past the bound of that pass, or off the beam."
	case h.isSolved() && h.Detailed == h.Expanded && h.Run.Algorithm == string(search.Bidirectional):
		return "Not expanded: the two searches had met, and no meeting could be cheaper."
	case h.isGoal(e.State):
		return "Not expanded: it is the goal, which ended the search."
	case h.Detailed < h.Expanded:
		return "It was still on the frontier when the recording ended."
	case h.Run == nil:
		return "Not expanded yet: it waits on the frontier."
	case !h.isSolved():
		return "Not expanded: it was still on the frontier when the search stopped."
	case h.Run.Algorithm != string(search.AStar) && h.Run.Algorithm != string(search.UCS):
		return "Not expanded: the goal was taken from the frontier first."
	case e.G+e.H > *h.Run.Cost:
		return fmt.Sprintf("Not expanded: its f is above the plan's cost of %s, so the goal was taken first.", h.Run.Cost)
	}
	return "Not expanded: its f ties with the plan's cost, and the goal won the tie."
}
