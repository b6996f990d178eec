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
	r.Goals = v.goalCells(r.Marks, r.Walk)
	if r.Marks == nil && slices.Equal(r.Goals, r.Layout.Food) { // The dots say it already.
		r.Goals = nil
	}
}

// goalCells are the cells of getGoalStates or, without that, the cell where a plan's walk ends.
// The marks are those along that plan.
func (v *viewer) goalCells(marks []result.Span, walk []layouts.Point) []layouts.Point {
	layout, listed := v.problem.Layout(), v.problem.GetGoalStates()
	goals := v.positions(listed[:min(len(listed), mostGoals)])
	if goals != nil || len(walk) == 0 {
		return goals
	}
	end := walk[len(walk)-1]
	for span := range result.SpansAlong(marks, layout, walk) {
		if result.CellOf(span.Mark) == end { // The plan ends by collecting it, rather than by being there.
			return nil
		}
	}
	return []layouts.Point{end}
}

// markGoals gives a counterexample on a maze its goals. A script that lists none has the goal that the way on
// leads to, or else the nearest that the check came upon.
func (v *viewer) markGoals(out *result.Violation, route []luabind.Value, verdict *luabind.Verdict) {
	if out.Walk == nil {
		return
	}
	walk := out.Onward
	if out.Plan == nil {
		walk = v.positions(v.nearestGoal(verdict))
	}
	marks, _ := v.marksAlong(route[:1])
	out.Goals = v.goalCells(marks, walk)
}

// nearestGoal is a list of one state, or of none.
func (v *viewer) nearestGoal(verdict *luabind.Verdict) []luabind.Value {
	for e := range verdict.Estimates() {
		if e.TrueCost == 0 && v.problem.IsGoalState(e.State) {
			return []luabind.Value{e.State}
		}
	}
	return nil
}
