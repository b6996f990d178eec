package search

import (
	"context"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// closest is the expanded state with the lowest estimate, and the way there: a node of a graph, or else a route.
type closest[S comparable, A any] struct {
	node  Node[S]
	graph *graphSearch[S, A]
	id    uint32
	route []waypoint[S]
	// plan is the way there once it has been replayed.
	plan *Plan[S, A]
}

// noteClosest follows an expansion, and reports whether its state is the closest so far.
func (s *Search[S, A]) noteClosest(state S, g, h float64) bool {
	isClosest := s.traits.loss(h) < s.closest.node.H && s.heuristic != nil
	if isClosest {
		s.closest.node = s.node(state, g, h, testAndExpand)
		s.closest.plan = nil
	}
	return isClosest
}

func (s *Search[S, A]) hasClosest() bool {
	return s.err == nil && !s.hasPlan() && !isInfinite(s.closest.node.H)
}

func (s *Search[S, A]) withClosest(result Result[S, A]) Result[S, A] {
	if s.hasClosest() {
		result.Closest = new(s.closest.node)
		result.ToClosest = s.closest.plan
	}
	return result
}

// replayClosest follows a search that has just ended or paused. A route that does not replay is left out.
func (s *Search[S, A]) replayClosest(ctx context.Context) {
	if !s.hasClosest() || s.traits.Maximize {
		return
	}
	route := s.closest.route
	if s.closest.graph != nil {
		route = s.closest.graph.route(s.closest.id)
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = budget.Grace(ctx)
		defer cancel()
	}
	c := newCaller[S, A](s.problem, nil)
	c.ctx = ctx
	if c.fallibleProblem != nil {
		defer c.fallibleProblem.Begin(ctx)()
	}
	plan := c.replay(route)
	if !c.halted {
		s.closest.plan = &plan
		s.closest.node.G = plan.Cost // A cheaper route may have been found since it was expanded.
	}
}
