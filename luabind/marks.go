package luabind

import (
	"math"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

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
	var at Mark
	err = p.invoke(c, state, func(result vm.Value) {
		results := p.world.rt.Results(result)
		if len(results) == 0 || results[0].IsNil() {
			return
		}
		at, ok = readMark(results...)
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
			mark, ok := readMark(item)
			if !ok {
				const form = `{x = 1, y = 2} or {x = 1, y = 2, kind = "box"}`
				c.reject(nil, "must return points such as %s, but one is %s", form, p.world.pac.Brief(item))
			}
			mark, ok = onLayout(mark, p.Layout())
			if ok {
				marks = append(marks, mark)
			}
		}
	})
	return marks, err
}

// readMark takes x and y, {x=, y=, kind=} or {x, y, kind}.
func readMark(values ...vm.Value) (mark Mark, ok bool) {
	var x, y vm.Value
	kind := vm.Nil
	t := values[0].Table()
	switch {
	case t == nil && len(values) > 1:
		x, y = values[0], values[1]
	case t == nil:
		return mark, false
	case t.Field("x").IsNil():
		x, y, kind = t.At(1), t.At(2), t.At(3)
	default:
		x, y = t.Field("x"), t.Field("y")
	}
	if t != nil && kind.IsNil() {
		kind = t.Field("kind")
	}
	var hasX, hasY bool
	mark.X, hasX = x.Number()
	mark.Y, hasY = y.Number()
	mark.Kind, _ = kind.AsText()
	if mark.Kind == "" {
		mark.Kind = "dot"
	}
	const farthest = 1e150 // So that a distance between two is still finite.
	return mark, hasX && hasY && math.Abs(mark.X) < farthest && math.Abs(mark.Y) < farthest
}

func onLayout(mark Mark, layout *layouts.Layout) (Mark, bool) {
	if layout == nil {
		return mark, true
	}
	at, isWhole := pac.CellAt(mark.X, mark.Y)
	at = pac.CellOf(layout, at)
	mark.X, mark.Y = float64(at.X), float64(at.Y)
	return mark, isWhole && layout.At(at) != 0
}
