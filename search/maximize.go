package search

import (
	"iter"
	"slices"
)

// maximize is best-first search for the most reward. It takes the highest g + h, opens a state again whenever a richer
// route reaches it, and ends when nothing that waits could beat its plan: with no heuristic, when nothing waits.
type maximize[S comparable, A any] struct {
	graph[S, A]
	queue queue
}

func newMaximize[S comparable, A any](s *Search[S, A]) *maximize[S, A] {
	m := &maximize[S, A]{graph: newGraph(s)}
	m.lookAhead(m.queue.inOrder())
	return m
}

func (m *maximize[S, A]) start(starts []S) {
	for _, state := range starts {
		m.offer(state, 0, none, 0)
	}
}

func (m *maximize[S, A]) offer(state S, g float64, parent uint32, edge int) {
	if m.isNeedless(state, g, -g, parent) {
		return
	}
	id, n, isNew := m.meet(state, g, parent, edge)
	if !isNew && (!below(n.g, g) || m.closesCycle(id, parent)) {
		return
	}
	if n.mark() == closed {
		m.search.result.Reopened++
	}
	n.reach(g, parent, edge)
	m.keep(id, -g, m.evict)
	view := Node[S]{State: state, G: g, H: n.h}
	m.queue.push(id, rank{f: m.search.leastLoss(view)})
	m.search.queued(view)
}

// closesCycle fails the search if a richer route to a node has come through that node.
func (m *maximize[S, A]) closesCycle(id, parent uint32) bool {
	ancestor := parent
	for ancestor != none && ancestor != id {
		ancestor = m.nodes.at(ancestor).parent
	}
	if ancestor == none {
		return false
	}
	var states []S
	for at := parent; at != m.nodes.at(id).parent; at = m.nodes.at(at).parent {
		states = append(states, m.states.at(at))
	}
	slices.Reverse(states)
	m.search.fail(rewardCycle(states))
	return true
}

func (m *maximize[S, A]) advance() {
	s := m.search
	id := m.queue.peek()
	switch {
	case id == none:
		s.finishProved()
		return
	case m.nodes.at(id).mark() != open:
		m.queue.pop()
		return
	}
	view := m.turnTo(id)
	switch {
	case !s.couldImprove(view):
		s.finishProved()
	case s.isGoal(view.State):
		m.nodes.at(id).setMark(closed)
		s.improve(view.G, func() []waypoint[S] { return m.route(id) })
	default:
		for edge, step := range m.close(id, view) {
			if !isInfinite(step.Cost) && !s.halted {
				m.offer(step.State, view.G+step.Cost, id, edge)
			}
		}
	}
}

func (m *maximize[S, A]) frontier() iter.Seq[Node[S]] { return m.openAmong(m.queue.inOrder()) }
