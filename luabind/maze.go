package luabind

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// openLayout is pac.layout. The first layout that a script asks for is the one it is drawn on.
func (w *world) openLayout(f *vm.Frame) vm.Value {
	layout := w.options.Layout
	if w.layout != nil && (layout != nil || f.Arg(1).IsNil() || f.TextArg(1) == w.layout.Name) {
		return w.maze
	}
	if layout == nil {
		if f.Arg(1).IsNil() {
			f.Fail("no layout was given, and pac.layout names no default")
		}
		var err error
		if layout, err = w.findLayout(f.TextArg(1)); err != nil {
			f.FailWith(err)
		}
	}
	value := w.newMaze(layout)
	if w.layout == nil {
		f.Keep(value)
		w.layout, w.maze = layout, value
	}
	return value
}

func (w *world) findLayout(name string) (*layouts.Layout, error) {
	ctx := w.rt.Context()
	if strings.Contains(name, "\n") {
		return layouts.ParseContext(ctx, "inline", strings.NewReader(name))
	}
	beside := w.beside(name)
	layout, besideErr := layouts.FindContext(ctx, w.options.Files, beside)
	if beside == name || !errors.Is(besideErr, fs.ErrNotExist) {
		return layout, besideErr
	}
	layout, err := layouts.FindContext(ctx, w.options.Files, name)
	if errors.Is(err, fs.ErrNotExist) && errors.Is(besideErr, textfile.ErrFolder) {
		return nil, besideErr
	}
	return layout, err
}

// maze is what stands behind the methods of a layout's Lua table.
type maze struct {
	*world
	*layouts.Layout
	distances *layouts.Distances
	// moves and letters keep their strings, so that a search makes none.
	moves, letters map[byte]vm.Value
}

func (w *world) newMaze(layout *layouts.Layout) vm.Value {
	rt, t := w.rt, vm.NewLastingTable(0)
	m := &maze{w, layout, layouts.NewDistances(layout), map[byte]vm.Value{}, map[byte]vm.Value{}}
	rt.SetField(t, "name", vm.Text(layout.Name))
	rt.SetField(t, "width", vm.Int(layout.Width))
	rt.SetField(t, "height", vm.Int(layout.Height))
	if layout.IsPacman {
		rt.SetField(t, "start", w.point(layout.Start))
	}
	m.addLists(t)
	methods := stdlib.Functions{
		"isWall":     func(f *vm.Frame) vm.Value { return vm.Bool(layout.IsWall(m.pointArg(f, f.Args))) },
		"at":         m.letter,
		"foodAt":     m.foodIndex,
		"neighbours": m.neighbours,
		"neighbors":  m.neighbours,
		"distance":   m.distance,
		"distances":  m.distanceTable,
	}
	contents := []vm.Value{vm.Text(m.contents())}
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		rt.SetField(t, name, rt.NewBuiltin(vm.Builtin{Name: name, Run: method(t, methods[name]), Captures: contents}).Value())
	}
	return t.Value()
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

var errLayoutChanged = kindOf(search.ErrMutation, "this would change one of the layout's lists, on which the whole problem rests; work on a pac.copy of it")

// addLists guards the main layout's lists, since a heuristic that sorts one would silently change the problem.
func (m *maze) addLists(t *vm.Table) {
	rt, right, top := m.rt, m.Width-2, m.Height-2
	defer func(was bool) { rt.IsGuarding = was }(rt.IsGuarding)
	rt.IsGuarding = false
	names := []string{"food", "capsules", "ghosts", "corners"}
	var guarded []vm.Table
	if m.layout == nil {
		guarded = rt.NewGuardedTables(len(names), errLayoutChanged)
	}
	for i, points := range [][]layouts.Point{m.Food, m.Capsules, m.Ghosts, {{X: 1, Y: 1}, {X: 1, Y: top}, {X: right, Y: 1}, {X: right, Y: top}}} {
		list := vm.NewLastingTable(0)
		if guarded != nil {
			list = &guarded[i]
		}
		rt.Reserve(pointBytes * len(points))
		for _, at := range points {
			rt.Append(list, m.point(at))
			rt.Poll()
		}
		rt.SetField(t, names[i], list.Value())
	}
}

func (w *world) point(at layouts.Point) vm.Value {
	t := w.rt.NewTable(0)
	w.rt.SetField(t, "x", vm.Int(at.X))
	w.rt.SetField(t, "y", vm.Int(at.Y))
	return t.Value()
}

func cellAt(x, y float64) (at layouts.Point, isWhole bool) {
	at = layouts.Point{X: int(x), Y: int(y)}
	return at, float64(at.X) == x && float64(at.Y) == y
}

// readPoint takes x and y, {x=, y=} or {x, y} from the front of values.
func (w *world) readPoint(values []vm.Value) (at layouts.Point, rest []vm.Value, ok bool) {
	var first, second vm.Value
	if len(values) > 0 && values[0].Table() != nil {
		t := values[0].Table()
		if first, second, rest = w.rt.Field(t, "x"), w.rt.Field(t, "y"), values[1:]; first.IsNil() {
			first, second = t.At(1), t.At(2)
		}
	} else if len(values) > 1 {
		first, second, rest = values[0], values[1], values[2:]
	} else {
		return at, nil, false
	}
	x, hasX := first.Number()
	y, hasY := second.Number()
	at, isWhole := cellAt(x, y)
	return at, rest, hasX && hasY && isWhole
}

func (m *maze) pointArg(f *vm.Frame, args []vm.Value) layouts.Point {
	at, _, ok := m.readPoint(args)
	if !ok {
		f.Fail("bad argument to '%s' (a point is {x=, y=}, {x, y} or x, y, in whole numbers)", f.Name())
	}
	return at
}

func (m *maze) letter(f *vm.Frame) vm.Value {
	letter := m.At(m.pointArg(f, f.Args))
	if letter == 0 {
		return vm.Nil
	}
	text, ok := m.letters[letter]
	if !ok {
		text = vm.Text(string(rune(letter)))
		m.letters[letter] = text
	}
	return text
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
		action, ok := m.moves[move[0]]
		if !ok {
			action = vm.Text(move)
			m.moves[move[0]] = action
		}
		neighbour := m.point(at)
		f.SetField(neighbour.Table(), "action", action)
		f.Append(list, neighbour)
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
	_, rest, _ := m.readPoint(f.Args)
	return m.between(f, from, m.pointArg(f, rest))
}

func (m *maze) distanceTable(f *vm.Frame) vm.Value {
	var points []layouts.Point
	for _, item := range f.TableArg(1).Items() {
		points = append(points, m.pointArg(f, []vm.Value{vm.Unbox(item)}))
	}
	return listOf(f.Runtime, points, func(from layouts.Point) vm.Value {
		return listOf(f.Runtime, points, func(to layouts.Point) vm.Value {
			if m.IsWall(from) || m.IsWall(to) {
				return m.between(f, from, to) // Water is left one way only.
			}
			return m.between(f, to, from) // One flood serves the row.
		})
	})
}
