package search

import "iter"

// beamTurns is how many expansions the beam gets for each of A*'s.
const beamTurns = 3

// anytime interleaves two graph searches. Beams of doubling width find good plans early. A* raises the bound, and makes
// the whole complete and optimal whatever the beams do.
type anytime[S comparable, A any] struct {
	search *Search[S, A]
	exact  *graphSearch[S, A]
	// narrow is the present beam. It is nil once a wider one would find nothing more.
	narrow *graphSearch[S, A]
	width  int
	turn   int
}

func newAnytime[S comparable, A any](s *Search[S, A]) *anytime[S, A] {
	return &anytime[S, A]{search: s, exact: newGraphSearch(s, s.row, testAndExpand).withRules()}
}

func (a *anytime[S, A]) start(starts []S) {
	a.exact.start(starts)
	a.startBeam(1)
}

func (a *anytime[S, A]) startBeam(width int) {
	a.width = width
	a.narrow = newGraphSearch(a.search, Beam.row(), testAndExpand).withRules()
	a.narrow.dropped = &dropped{} // No claim rests on what a beam drops.
	frontier, _ := a.narrow.frontier.(*beam)
	frontier.width, frontier.ceiling = width, a.search.planLoss()
	a.narrow.start(a.exact.starts)
}

func (a *anytime[S, A]) advance() {
	if a.narrow == nil || a.turn%(beamTurns+1) == 0 {
		a.exact.advance()
	} else {
		a.advanceBeam()
	}
	a.turn++
}

func (a *anytime[S, A]) advanceBeam() {
	s := a.search
	id := a.narrow.peek()
	if id != none {
		isGoal := a.narrow.visit(id)
		if isGoal && s.couldImprove(a.narrow.nodes.At(id).g) {
			s.adopt(a.narrow.route(id))
		}
		if !isGoal || s.traits.Maximize {
			return
		}
	}
	if int(a.narrow.nodes.Len()) <= a.width {
		a.narrow = nil // It held every state that it met, so a wider one would do the same.
		return
	}
	s.restarted()
	a.startBeam(2 * a.width)
}

func (a *anytime[S, A]) waiting() iter.Seq[Node[S]] { return a.exact.waiting() }
