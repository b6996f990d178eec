package luabind

import (
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Format calls formatState, or without one spells the state in Lua. Like
// Position, it obeys the context of the current Begin.
func (p *Problem) Format(state Value) (text string, err error) {
	c := &p.hooks[formatState]
	if !c.isDefined() {
		return state.String(), nil
	}
	err = p.invoke(c, state, func(result vm.Value) {
		var ok bool
		if text, ok = p.world.rt.First(result).AsText(); !ok {
			c.reject(nil, "must return a string, but returned %s", p.world.pac.Brief(p.world.rt.First(result)))
		}
	})
	return text, err
}

// Position is the open cell of the layout at which to draw a state, if any. It
// calls getPosition, or without one looks for {x=, y=} or {x, y} in the state.
// The cell that Lua calls (1,1) on a text grid is the layout's (0,0).
func (p *Problem) Position(state Value) (at layouts.Point, ok bool, err error) {
	w, c := p.world, &p.hooks[getPosition]
	if w.pac.Layout() == nil {
		return at, false, nil
	}
	if !c.isDefined() {
		at, ok = w.pac.FindPosition(state.view())
		return at, ok, nil
	}
	err = p.invoke(c, state, func(result vm.Value) {
		if results := w.rt.Results(result); len(results) > 0 && !results[0].IsNil() {
			if at, _, ok = w.pac.ReadPoint(results); !ok {
				c.reject(nil, "must return x and y, but returned %s", w.pac.Brief(results[0]))
			}
		}
	})
	at = pac.CellOf(w.pac.Layout(), at)
	return at, ok && !w.pac.Layout().IsWall(at), err
}

// Mark is something to draw at a point.
type Mark struct {
	X, Y float64
	// Kind is "dot", "box", "goal", or other text to write there.
	Kind string
}

// Coordinates are what getPosition gives for a state, as any numbers. They are for a problem with no layout, which
// [Problem.Position] does not serve.
func (p *Problem) Coordinates(state Value) (x, y float64, ok bool, err error) {
	c := &p.hooks[getPosition]
	if !c.isDefined() {
		return 0, 0, false, nil
	}
	var at pac.Mark
	err = p.invoke(c, state, func(result vm.Value) {
		results := p.world.rt.Results(result)
		if len(results) == 0 || results[0].IsNil() {
			return
		}
		at, ok = pac.ReadMark(results...)
		if !ok {
			c.reject(nil, "must return x and y, but returned %s", p.world.pac.Brief(results[0]))
		}
	})
	return at.X, at.Y, ok, err
}

// Marks calls getMarks, and is nil only if there is none. On a layout the points are cells of it, as for
// [Problem.Position], and any outside it are left out.
func (p *Problem) Marks(state Value) (marks []Mark, err error) {
	c := &p.hooks[getMarks]
	if !c.isDefined() {
		return nil, nil
	}
	marks = []Mark{}
	err = p.invoke(c, state, func(result vm.Value) {
		for _, item := range p.list(c, result, "points") {
			mark, ok := pac.ReadMark(item)
			if !ok {
				const form = `{x = 1, y = 2} or {x = 1, y = 2, kind = "box"}`
				c.reject(nil, "must return points such as %s, but one is %s", form, p.world.pac.Brief(item))
			}
			mark, ok = pac.OnLayout(mark, p.Layout())
			if ok {
				marks = append(marks, Mark(mark))
			}
		}
	})
	return marks, err
}
