package luabind

import (
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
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
		at, ok = w.findPosition(state.view())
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

func (w *world) findPosition(state packed.View) (layouts.Point, bool) {
	if at, ok := w.asPosition(state); ok {
		return at, true
	}
	for item := range state.Items() {
		return w.asPosition(item)
	}
	if at, ok := w.asPosition(state.Field("position")); ok {
		return at, true
	}
	return w.asPosition(state.Field("pos"))
}

func (w *world) asPosition(v packed.View) (layouts.Point, bool) {
	pair := [2]packed.View{v.Field("x"), v.Field("y")}
	if pair[0] == "" && v.Kind() == packed.KindTable {
		count := 0
		for item := range v.Items() {
			pair[count] = item
			if count++; count == len(pair) {
				break
			}
		}
	}
	x, hasX := pair[0].Number()
	y, hasY := pair[1].Number()
	at, isWhole := pac.CellAt(x, y)
	at = pac.CellOf(w.pac.Layout(), at)
	return at, hasX && hasY && isWhole && !w.pac.Layout().IsWall(at)
}
