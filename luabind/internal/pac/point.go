package pac

import (
	"github.com/pacrepl/pacrepl/layouts"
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
