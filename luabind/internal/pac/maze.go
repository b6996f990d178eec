package pac

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

func (lib *Library) newMaze(layout *layouts.Layout) vm.Value {
	if layout.IsGrid() { // A submission is handed the script's grid as its layout.
		return lib.newGrid(layout)
	}
	rt := lib.rt
	m, t := lib.newTerrain(layout)
	if layout.IsPacman {
		rt.SetField(t, "start", lib.point(layout.Start))
	}
	lists := m.addLists(t)
	mazeMethods.Install(rt, t, m, vm.Text(m.mazeContents()))
	rt.Keep(t.Value())
	if lib.layout == nil {
		// A heuristic that sorted one of the main layout's lists would silently change the problem.
		for _, list := range lists {
			rt.Guard(list, layoutChangedError{})
		}
	}
	return t.Value()
}

var mazeMethods = Methods[*terrain]{Clone: (*terrain).cloned, ByName: map[string]func(*terrain, *vm.Frame) vm.Value{
	"isWall":     (*terrain).isWall,
	"at":         (*terrain).letter,
	"foodAt":     (*terrain).foodIndex,
	"neighbours": (*terrain).mazeNeighbours,
	"neighbors":  (*terrain).mazeNeighbours,
	"distance":   (*terrain).mazeDistance,
	"distances":  (*terrain).distanceTable,
}}

// mazeContents is all that the methods' answers depend on.
func (m *terrain) mazeContents() string {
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

func (m *terrain) addLists(t *vm.Table) (lists []*vm.Table) {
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

func (m *terrain) letter(f *vm.Frame) vm.Value {
	letter := m.At(m.onlyCellArg(f))
	if letter == 0 {
		return vm.Nil
	}
	return vm.Char(letter)
}

func (m *terrain) foodIndex(f *vm.Frame) vm.Value {
	at := m.onlyCellArg(f)
	if !m.IsPacman || m.At(at) != '.' {
		return vm.Nil
	}
	index, _ := slices.BinarySearchFunc(m.Food, at, func(a, b layouts.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	return vm.Int(index + 1)
}

func (m *terrain) mazeNeighbours(f *vm.Frame) vm.Value {
	list := f.NewTable(4)
	for move, at := range m.Neighbours(m.onlyCellArg(f)) {
		f.Append(list, m.neighbour(at.X, at.Y, vm.Text(move)))
	}
	return list.Value()
}

func (m *terrain) mazeDistance(f *vm.Frame) vm.Value {
	from, rest := m.cellArg(f, f.Args)
	to, _ := m.cellArg(f, rest)
	return m.between(f, from, to)
}

func (m *terrain) distanceTable(f *vm.Frame) vm.Value {
	var points []layouts.Point
	for _, item := range ListArg(f, 1) {
		point, _ := m.cellArg(f, []vm.Value{item})
		points = append(points, point)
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
