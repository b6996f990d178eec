package lab

import (
	"context"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	mostVertices = 20_000
	mostArcs     = 200_000
	// mostUnmet bounds the states that are drawn though the search never met them.
	mostUnmet = 1000
)

// surveyor gathers a graph by asking the problem again, so that a search need record no edges.
type surveyor struct {
	*viewer
	result.Graph
}

// graphOf is nil if no state was met. It has arcs only if its states are placed, or it isNeeded even so.
func (v *viewer) graphOf(ctx context.Context, run *result.Run, isNeeded bool) *result.Graph {
	s := &surveyor{v, result.Graph{Index: map[luabind.Value]int{}, IsPlaced: run.Layout == nil}}
	for _, state := range run.States[:min(len(run.States), mostVertices/2)] {
		s.add(state)
	}
	entries := run.Recording.Entries
	for i := 0; i < len(entries) && len(s.Vertices) < mostVertices; i++ {
		s.add(entries[i].State)
	}
	if len(s.Vertices) == 0 {
		return nil
	}
	if s.IsPlaced || isNeeded {
		s.link(ctx)
	}
	return &s.Graph
}

func (s *surveyor) add(state luabind.Value) int {
	index, isKnown := s.Index[state]
	if isKnown {
		return index
	}
	vertex := result.Vertex{State: state}
	if s.IsPlaced {
		var err error
		vertex.X, vertex.Y, s.IsPlaced, err = s.problem.Coordinates(state)
		if s.succeeded(err) && !s.IsPlaced && len(s.Vertices) > 0 {
			s.Unplaced = state
		}
	}
	s.Index[state] = len(s.Vertices)
	s.Vertices = append(s.Vertices, vertex)
	return len(s.Vertices) - 1
}

// link finds the arcs. A map is drawn whole if it is small, and else only as far as the search went.
func (s *surveyor) link(ctx context.Context) {
	met, isPlaced := len(s.Vertices), s.IsPlaced
	s.IsWhole = true
	for from := 0; from < len(s.Vertices); from++ {
		if ctx.Err() != nil || len(s.Arcs) > mostArcs {
			s.IsWhole = false
			break
		}
		for _, step := range s.survey(ctx, &s.Vertices[from]) {
			_, isKnown := s.Index[step.State]
			hasRoom := s.IsPlaced && len(s.Vertices) < met+mostUnmet
			switch {
			case math.IsInf(step.Cost, 1):
			case isKnown || hasRoom:
				s.Arcs = append(s.Arcs, result.Arc{
					From: from, To: s.add(step.State), Action: step.Action, Cost: result.Number(step.Cost),
				})
			default:
				s.IsWhole = false
			}
		}
	}
	if !s.IsWhole || s.IsPlaced != isPlaced {
		s.keepFirst(met)
		s.IsPlaced = isPlaced
	}
}

// survey may ask about a goal, or a state that the search left alone. If the script then fails, it has no steps.
func (s *surveyor) survey(ctx context.Context, vertex *result.Vertex) []luabind.Successor {
	defer s.problem.Begin(ctx)()
	vertex.Board = s.board(vertex.State)
	vertex.IsGoal = s.problem.IsGoalState(vertex.State)
	return s.problem.GetSuccessors(vertex.State)
}

func (s *surveyor) keepFirst(count int) {
	for _, vertex := range s.Vertices[count:] {
		delete(s.Index, vertex.State)
	}
	s.IsWhole = false
	s.Vertices = s.Vertices[:count]
	s.Arcs = slices.DeleteFunc(s.Arcs, func(arc result.Arc) bool { return max(arc.From, arc.To) >= count })
}
