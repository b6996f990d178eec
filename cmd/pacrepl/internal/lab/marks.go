package lab

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	mostMarkedStates = 2001
	mostMarks        = 200_000
	mostGoals        = 400
)

// marksAlong follows getMarks through the first of some states, and says how many. It is nil with no getMarks.
func (v *viewer) marksAlong(states []luabind.Value) (spans []result.Span, marked int) {
	lasting := map[luabind.Mark]int{}
	seen := 0
	for ; marked < min(len(states), mostMarkedStates) && seen < mostMarks; marked++ {
		marks, err := v.problem.Marks(states[marked])
		if !v.succeeded(err) || marks == nil {
			break
		}
		seen += len(marks)
		if spans == nil {
			spans = []result.Span{}
		}
		present := map[luabind.Mark]int{}
		for _, mark := range marks {
			index, isKnown := lasting[mark]
			if !isKnown {
				index = len(spans)
				spans = append(spans, result.Span{Mark: mark, From: marked, Until: result.ToTheEnd})
				lasting[mark] = index
			}
			present[mark] = index
		}
		for mark, index := range lasting {
			_, isPresent := present[mark]
			if !isPresent {
				spans[index].Until = marked
			}
		}
		lasting = present
	}
	return spans, marked
}

// markMaze gives a run its marks and goals.
func (v *viewer) markMaze(r *result.Run, start luabind.Value) {
	states := r.States
	if states == nil && start != (luabind.Value{}) {
		states = []luabind.Value{start}
	}
	r.Marks, r.MarkedStates = v.marksAlong(states)
	listed := v.problem.GetGoalStates()
	r.Goals = v.positions(listed[:min(len(listed), mostGoals)])
	if r.Goals != nil {
		if r.Marks == nil && slices.Equal(r.Goals, r.Layout.Food) { // The dots say it already.
			r.Goals = nil
		}
		return
	}
	if len(r.Walk) == 0 {
		return
	}
	end := r.Walk[len(r.Walk)-1]
	for span := range r.Spans() {
		if result.CellOf(span.Mark) == end { // The plan ends by collecting it, rather than by being there.
			return
		}
	}
	r.Goals = []layouts.Point{end}
}
