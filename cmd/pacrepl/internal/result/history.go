package result

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind"
)

// History is a search to ask about. Run is nil while it is still going on.
type History struct {
	*Recording
	Run *Run
}

// Route leads to the goal if one was found, and else to the state last expanded.
func (h History) Route() []Entry {
	if h.IsSolved() {
		return h.planRoute()
	}
	for i, e := range slices.Backward(h.Entries) {
		if e.Fate == Expanded && e.Left == h.Expanded {
			return h.entriesAt(h.Chain(i))
		}
	}
	return nil
}

func (h History) entriesAt(chain []int) (entries []Entry) {
	for _, index := range chain {
		entries = append(entries, h.Entries[index])
	}
	return entries
}

// planRoute is nil unless the recording holds the whole plan. What was found
// backward is turned round.
func (h History) planRoute() []Entry {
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

// IsSolved reports whether the search has ended with a plan.
func (h History) IsSolved() bool { return h.Run != nil && len(h.Run.States) > 0 }

// IsGoal reports whether a state ends that plan.
func (h History) IsGoal(state luabind.Value) bool {
	return h.IsSolved() && h.Run.States[len(h.Run.States)-1] == state
}
