package pac

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// maze is what stands behind the methods of a layout's Lua table.
type maze struct {
	*Library
	*layouts.Layout
	distances *layouts.Distances
}

func (lib *Library) newMaze(layout *layouts.Layout) vm.Value {
	if layout.IsGrid() { // A submission is handed the script's grid as its layout.
		return lib.newGrid(layout)
	}
	rt, t := lib.rt, lib.rt.NewTable(0)
	m := &maze{lib, layout, layouts.NewDistances(layout)}
	rt.SetField(t, "name", vm.Text(layout.Name))
	rt.SetField(t, "width", vm.Int(layout.Width))
	rt.SetField(t, "height", vm.Int(layout.Height))
	if layout.IsPacman {
		rt.SetField(t, "start", lib.point(layout.Start))
	}
	lists := m.addLists(t)
	contents := []vm.Value{t.Value(), vm.Text(m.contents())}
	for _, name := range slices.Sorted(maps.Keys(mazeMethods)) {
		rt.SetField(t, name, rt.NewBuiltin(m.builtin(name), contents...))
	}
	rt.Keep(t.Value())
	if lib.layout == nil {
		// A heuristic that sorted one of the main layout's lists would silently change the problem.
		for _, list := range lists {
			rt.Guard(list, layoutChangedError{})
		}
	}
	return t.Value()
}

var mazeMethods = map[string]func(*maze, *vm.Frame) vm.Value{
	"isWall":     func(m *maze, f *vm.Frame) vm.Value { return vm.Bool(m.IsWall(m.pointArg(f, f.Args))) },
	"at":         (*maze).letter,
	"foodAt":     (*maze).foodIndex,
	"neighbours": (*maze).neighbours,
	"neighbors":  (*maze).neighbours,
	"distance":   (*maze).distance,
	"distances":  (*maze).distanceTable,
}

func (m *maze) builtin(name string) *vm.Builtin {
	run := mazeMethods[name]
	return &vm.Builtin{
		Name: name,
		Run:  Method(func(f *vm.Frame) vm.Value { return run(m, f) }),
		Clone: func(*vm.Cloner) *vm.Builtin {
			return (&maze{m.clone, m.Layout, layouts.NewDistances(m.Layout)}).builtin(name)
		},
	}
}

// contents is all that the methods' answers depend on.
func (m *maze) contents() string {
	var text strings.Builder
	size := (m.Width + 1) * m.Height
	m.rt.Reserve(size)
	text.Grow(size)
	for row := range m.Height {
		y := m.Row(row)
		for x := range m.Width {
			text.WriteByte(m.At(layouts.Point{X: x, Y: y}))
		}
		text.WriteByte('\n')
		m.rt.Poll()
	}
	return text.String()
}

// pointBytes is less than any point in a Lua list takes, so what it rules out could never fit.
const pointBytes = 64

// layoutChangedError matches [search.ErrMutation], without repeating that one's words.
type layoutChangedError struct{}

func (layoutChangedError) Error() string {
	return "this would change one of the layout's lists, on which the whole problem rests; work on a pac.copy of it"
}

func (layoutChangedError) Unwrap() error { return search.ErrMutation }

func (m *maze) addLists(t *vm.Table) (lists []*vm.Table) {
	right, top := m.Width-2, m.Height-2
	corners := []layouts.Point{{X: 1, Y: 1}, {X: 1, Y: top}, {X: right, Y: 1}, {X: right, Y: top}}
	names := []string{"food", "capsules", "ghosts", "corners"}
	for i, points := range [][]layouts.Point{m.Food, m.Capsules, m.Ghosts, corners} {
		m.rt.Reserve(pointBytes * len(points))
		list := ListOf(m.rt, points, m.point)
		m.rt.SetField(t, names[i], list)
		lists = append(lists, list.Table())
	}
	return lists
}

func (m *maze) pointArg(f *vm.Frame, args []vm.Value) layouts.Point {
	at, _, ok := m.ReadPoint(args)
	if !ok {
		f.Fail(badPoint, f.Name())
	}
	return at
}

func (m *maze) letter(f *vm.Frame) vm.Value {
	letter := m.At(m.pointArg(f, f.Args))
	if letter == 0 {
		return vm.Nil
	}
	return vm.Char(letter)
}

func (m *maze) foodIndex(f *vm.Frame) vm.Value {
	at := m.pointArg(f, f.Args)
	if !m.IsPacman || m.At(at) != '.' {
		return vm.Nil
	}
	index, _ := slices.BinarySearchFunc(m.Food, at, func(a, b layouts.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	return vm.Int(index + 1)
}

func (m *maze) neighbours(f *vm.Frame) vm.Value {
	list := f.NewTable(4)
	for move, at := range m.Neighbours(m.pointArg(f, f.Args)) {
		neighbour := f.NewRecord(0, m.neighbourShape)
		fields := neighbour.Fields()
		fields[0] = vm.Int(at.X)
		fields[1] = vm.Int(at.Y)
		fields[2] = vm.Text(move)
		f.Append(list, neighbour.Value())
	}
	return list.Value()
}

func (m *maze) between(f *vm.Frame, a, b layouts.Point) vm.Value {
	f.Poll()
	if steps, ok := m.distances.Between(a, b); ok {
		return vm.Int(steps)
	}
	return vm.Number(math.Inf(1))
}

func (m *maze) distance(f *vm.Frame) vm.Value {
	from := m.pointArg(f, f.Args)
	_, rest, _ := m.ReadPoint(f.Args)
	return m.between(f, from, m.pointArg(f, rest))
}

func (m *maze) distanceTable(f *vm.Frame) vm.Value {
	var points []layouts.Point
	for _, item := range ListArg(f, 1) {
		points = append(points, m.pointArg(f, []vm.Value{item}))
	}
	return ListOf(f.Runtime, points, func(from layouts.Point) vm.Value {
		return ListOf(f.Runtime, points, func(to layouts.Point) vm.Value {
			if m.IsWall(from) || m.IsWall(to) {
				return m.between(f, from, to) // Water is left one way only.
			}
			return m.between(f, to, from) // One flood serves the row.
		})
	})
}
