package result

import (
	"slices"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Recording is what a search did. Time in it is the number of expansions made:
// the starts are queued at 0, and expansion n and all that it queues happen at n.
type Recording struct {
	// Expanded is the time at which the recording ends.
	Expanded int64

	// FirstVisit and Visits cover the whole search, for a problem whose states
	// have positions, and are otherwise nil. For the cell at y*Width+x, they are
	// the time of its first expansion (0 for never) and the number of its expansions.
	FirstVisit, Visits []int64

	// Entries are complete up to time Detailed, which is less than Expanded if
	// the search outgrew the room for them.
	Entries  []Entry
	Detailed int64

	// Curve samples the whole search evenly, in up to 2,000 points.
	Curve []CurvePoint
}

// Entry is one stay of a state on the frontier. A state may have several.
type Entry struct {
	Node
	// Parent is the index of the entry whose expansion queued this one, by
	// Action, or -1 for a root: a start, or the goal of a backward search.
	Parent int
	Action luabind.Value
	// At is the state's cell, if HasPosition.
	At          layouts.Point
	HasPosition bool
	// It is on the frontier from time Queued until time Left, when it met its
	// Fate. Left means nothing while it is Waiting.
	Queued, Left int64
	Fate         Fate
	// Rank is its place in the frontier, or nil if the algorithm takes turns between two frontiers.
	Rank *search.Rank
	// Board is the state as formatState draws it. It is filled in only for a
	// picture, as far as there is room, and only if the script has formatState.
	Board string
}

// Fate is how an entry left the frontier.
type Fate uint8

// An entry is Replaced by another route to its state or by a new pass, and
// Discarded as a dead end, past a bound or off a beam.
const (
	Waiting Fate = iota
	Expanded
	Replaced
	Discarded
)

// CurvePoint is the g + h of the state expanded at a time.
type CurvePoint struct {
	Time int64
	F    float64
}

// WaitsAt reports whether the entry is on the frontier at a time.
func (e *Entry) WaitsAt(time int64) bool {
	return e.Queued <= time && (e.Fate == Waiting || e.Left > time)
}

// HasBackward reports whether the search also ran from the goal.
func (r *Recording) HasBackward() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Backward })
}

// Chain indexes the entries from a root to the entry at an index.
func (r *Recording) Chain(index int) (chain []int) {
	for ; index >= 0; index = r.Entries[index].Parent {
		chain = append(chain, index)
	}
	slices.Reverse(chain)
	return chain
}

// Along indexes the entries that follow a plan's states, as far as there are any:
// from its start, and from its goal back to where the two meet.
func (r *Recording) Along(states []luabind.Value) (forward, backward []int) {
	forward = r.longestChain(states, false)
	rest := slices.Clone(states[max(len(forward)-1, 0):])
	slices.Reverse(rest)
	return forward, r.longestChain(rest, true)
}

// longestChain takes the latest of equals.
func (r *Recording) longestChain(states []luabind.Value, isBackward bool) []int {
	statesMatched, last := map[int]int{-1: 0}, -1
	for i, entry := range r.Entries {
		if step, ok := statesMatched[entry.Parent]; ok && entry.Backward == isBackward && step < len(states) && entry.State == states[step] {
			if statesMatched[i] = step + 1; step+1 >= statesMatched[last] {
				last = i
			}
		}
	}
	return r.Chain(last)
}
