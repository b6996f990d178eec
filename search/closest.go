package search

import (
	"context"
	"time"
)

// closestGrace is the time for replaying the route to the closest state, once the search's own has run out.
const closestGrace = 500 * time.Millisecond

// trail leads to the closest state: it is a node of a graph, or else a copy of a path.
type trail[S comparable, A any] struct {
	graph *graph[S, A]
	id    uint32
	route []waypoint[S]
}

// expandPath is expand for the node at the end of a path.
func (s *Search[S, A]) expandPath(node Node[S], p *path[S]) []Successor[S, A] {
	lowest := s.closest.H
	steps := s.expand(node, nil)
	if s.options.RouteToClosest && s.closest.H < lowest {
		s.trail.route = p.update(s.trail.route)
	}
	return steps
}

// replayClosest follows a search that has just ended. A route that does not replay is left out.
func (s *Search[S, A]) replayClosest(ctx context.Context) {
	hasClosest := s.err == nil && s.result.States == nil && s.heuristic != nil && !isInfinite(s.closest.H)
	if !hasClosest || s.traits.Maximize {
		return
	}
	route := s.trail.route
	if s.trail.graph != nil {
		route = s.trail.graph.route(s.trail.id)
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), closestGrace)
		defer cancel()
	}
	c := newCaller[S, A](s.problem, nil)
	c.ctx = ctx
	if c.fallibleProblem != nil {
		defer c.fallibleProblem.Begin(ctx)()
	}
	plan := c.replay(route)
	if !c.halted {
		s.result.ToClosest = &plan
		s.closest.G = plan.Cost // A cheaper route may have been found since it was expanded.
	}
}
