package search

import (
	"math"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// rememberedStates caps the memory of a tree search.
const rememberedStates = 1 << 16

// treeMemory has the best route to each of the first states that a tree search meets. Without it, a small space full
// of cycles has too many paths to try before calling it unsolvable.
type treeMemory[S comparable] struct {
	states *store.States[S]
	visits store.Column[treeVisit]
	pass   uint32
}

// treeVisit is a route to a state, and the last pass to take it. What does not matter to the search is left 0.
type treeVisit struct {
	loss  float64
	depth int
	pass  uint32
}

// isRepeat reports whether a better route to a state is known, or this pass has already come by one as good.
// If not, it remembers this one.
func (m *treeMemory[S]) isRepeat(state S, hash uint32, route treeVisit, rounding tolerance.Rounding) bool {
	route.pass = m.pass
	id := m.states.FindHashed(state, hash)
	if id == none {
		if m.states.Len() < rememberedStates {
			m.states.InternHashed(state, hash)
			m.visits.Push(route)
		}
		return false
	}
	known := m.visits.At(id)
	isAsGood := known.depth <= route.depth && !rounding.Below(route.loss, known.loss)
	if isAsGood && (known.pass == m.pass || known.depth < route.depth || rounding.Below(known.loss, route.loss)) {
		return true
	}
	*known = route
	return false
}

// forget makes the next route to a state no repeat.
func (m *treeMemory[S]) forget(state S) {
	id := m.states.Find(state)
	if id != none {
		m.visits.At(id).loss = math.Inf(1)
	}
}
