package pac

import (
	"math"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

const badPoint = "bad argument to '%s' (a point is {x=, y=}, {x, y} or x, y, in whole numbers)"

var xName, yName = vm.Text("x"), vm.Text("y")

func (lib *Library) point(at layouts.Point) vm.Value {
	t := lib.rt.NewRecord(0, lib.pointShape)
	t.Fields()[0] = vm.Int(at.X)
	t.Fields()[1] = vm.Int(at.Y)
	return t.Value()
}

// CellAt is the cell at x and y, if both are whole.
func CellAt(x, y float64) (at layouts.Point, isWhole bool) {
	at = layouts.Point{X: int(x), Y: int(y)}
	return at, float64(at.X) == x && float64(at.Y) == y
}

// ReadPoint takes x and y, {x=, y=} or {x, y} from the front of values.
func (lib *Library) ReadPoint(values []vm.Value) (at layouts.Point, rest []vm.Value, ok bool) {
	var first, second vm.Value
	if len(values) > 0 && values[0].Table() != nil {
		t := values[0].Table()
		first, second = t.Get(xName), t.Get(yName)
		rest = values[1:]
		if first.IsNil() {
			first, second = t.At(1), t.At(2)
		}
	} else if len(values) > 1 {
		first, second, rest = values[0], values[1], values[2:]
	} else {
		return at, nil, false
	}
	x, hasX := first.Number()
	y, hasY := second.Number()
	at, isWhole := CellAt(x, y)
	return at, rest, hasX && hasY && isWhole
}

// Mark is something to draw at a point.
type Mark struct {
	X, Y float64
	Kind string
}

// ReadMark takes x and y, {x=, y=, kind=} or {x, y, kind}.
func ReadMark(values ...vm.Value) (mark Mark, ok bool) {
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

// OnLayout turns a mark into a cell of the layout, if there is one, and reports whether it lies inside.
func OnLayout(mark Mark, layout *layouts.Layout) (Mark, bool) {
	if layout == nil {
		return mark, true
	}
	at, isWhole := CellAt(mark.X, mark.Y)
	at = CellOf(layout, at)
	mark.X, mark.Y = float64(at.X), float64(at.Y)
	return mark, isWhole && layout.At(at) != 0
}

// FindPosition looks for an open cell in a state: itself, its first item, or its field position or pos.
func (lib *Library) FindPosition(state packed.View) (layouts.Point, bool) {
	if at, ok := lib.asPosition(state); ok {
		return at, true
	}
	for item := range state.Items() {
		return lib.asPosition(item)
	}
	if at, ok := lib.asPosition(state.Field("position")); ok {
		return at, true
	}
	return lib.asPosition(state.Field("pos"))
}

func (lib *Library) asPosition(v packed.View) (layouts.Point, bool) {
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
	at, isWhole := CellAt(x, y)
	at = CellOf(lib.Layout(), at)
	return at, hasX && hasY && isWhole && !lib.Layout().IsWall(at)
}
