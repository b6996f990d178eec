package pac

import (
	"math"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// terrain is what stands behind the methods of the Lua table of a maze or a text grid.
type terrain struct {
	*Library
	*layouts.Layout
	distances *layouts.Distances
}

// newTerrain also begins the Lua table.
func (lib *Library) newTerrain(layout *layouts.Layout) (*terrain, *vm.Table) {
	t := lib.rt.NewTable(0)
	lib.rt.SetField(t, "name", vm.Text(layout.Name))
	lib.rt.SetField(t, "width", vm.Int(layout.Width))
	lib.rt.SetField(t, "height", vm.Int(layout.Height))
	return &terrain{lib, layout, layouts.NewDistances(layout)}, t
}

func (m *terrain) cloned() *terrain {
	return &terrain{m.clone, m.Layout, layouts.NewDistances(m.Layout)}
}

// cellArg takes a point from the front of args.
func (m *terrain) cellArg(f *vm.Frame, args []vm.Value) (cell layouts.Point, rest []vm.Value) {
	at, rest, ok := m.ReadPoint(args)
	if !ok {
		f.Fail(badPoint, f.Name())
	}
	return CellOf(m.Layout, at), rest
}

func (m *terrain) onlyCellArg(f *vm.Frame) layouts.Point {
	cell, _ := m.cellArg(f, f.Args)
	return cell
}

func (m *terrain) isWall(f *vm.Frame) vm.Value { return vm.Bool(m.IsWall(m.onlyCellArg(f))) }

func (m *terrain) between(f *vm.Frame, a, b layouts.Point) vm.Value {
	f.Poll()
	steps, isJoined := m.distances.Between(a, b)
	if !isJoined {
		return vm.Number(math.Inf(1))
	}
	return vm.Int(steps)
}

func (m *terrain) neighbour(x, y int, action vm.Value) vm.Value {
	t := m.rt.NewRecord(0, m.neighbourShape)
	fields := t.Fields()
	fields[0] = vm.Int(x)
	fields[1] = vm.Int(y)
	fields[2] = action
	fields[3] = vm.Nil
	return t.Value()
}
