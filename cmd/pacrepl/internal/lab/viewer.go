package lab

import (
	"context"
	"errors"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const mostBoards = 200

// viewer calls the script's drawing hooks. A hook that fails costs the picture
// and gives a warning, but does not spoil the result.
type viewer struct {
	problem  *luabind.Problem
	warnings []string
}

func (l *Lab) newViewer(ctx context.Context) (v *viewer, done func()) {
	cancel := func() {}
	if ctx.Err() != nil {
		ctx, cancel = budget.Grace(ctx)
	}
	end := l.problem.Begin(ctx)
	return &viewer{problem: l.problem}, func() {
		end()
		cancel()
	}
}

func (v *viewer) succeeded(err error) bool {
	if fault, ok := errors.AsType[*luabind.Error](err); ok && v.warnings == nil {
		v.warnings = []string{result.WarnUndrawn(fault)}
	}
	return err == nil
}

func withNew(warnings, more []string) []string {
	for _, warning := range more {
		if !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// walk is the cell of each state of a plan. States with no position are placed
// by their actions, if those are compass moves.
func (v *viewer) walk(plan search.Plan[luabind.Value, luabind.Value]) []layouts.Point {
	if walk := v.positions(plan.States); walk != nil {
		return walk
	}
	if layout := v.problem.Layout(); layout != nil && layout.IsPacman && plan.States != nil {
		return steer(layout, layout.Start, plan.Actions)
	}
	return nil
}

func (v *viewer) positions(states []luabind.Value) (walk []layouts.Point) {
	for _, state := range states {
		at, ok, err := v.problem.Position(state)
		if !v.succeeded(err) || !ok {
			return nil
		}
		walk = append(walk, at)
	}
	return walk
}

func steer(layout *layouts.Layout, start layouts.Point, actions []luabind.Value) []layouts.Point {
	walk := []layouts.Point{start}
	for i, action := range actions {
		wanted, _ := action.Text()
		for move, to := range layout.Neighbours(walk[i]) {
			if move == wanted {
				walk = append(walk, to)
			}
		}
		if len(walk) != i+2 {
			return nil
		}
	}
	return walk
}

// isStepwise reports whether Pacman could walk it.
func isStepwise(walk []layouts.Point) bool {
	for i, at := range walk[1:] {
		if across, up := at.X-walk[i].X, at.Y-walk[i].Y; across*across+up*up > 1 {
			return false
		}
	}
	return true
}

func (v *viewer) boards(states []luabind.Value) (boards []string) {
	for _, state := range states[:min(len(states), mostBoards)] {
		boards = append(boards, v.board(state))
	}
	return boards
}

// board is empty unless the script has a formatState that works.
func (v *viewer) board(state luabind.Value) string {
	if v.warnings != nil || state == (luabind.Value{}) {
		return ""
	}
	text, err := v.problem.Format(state)
	if !v.succeeded(err) || text == state.String() {
		return ""
	}
	return text
}
