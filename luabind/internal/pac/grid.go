package pac

import (
	"iter"
	"math"
	"strings"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// CellOf is the cell of a layout that a script means by a point. Lua counts a grid's cells from 1, and Go from 0.
func CellOf(layout *layouts.Layout, at layouts.Point) layouts.Point {
	if layout.IsGrid() {
		return layouts.Point{X: at.X - 1, Y: at.Y - 1}
	}
	return at
}

// openGrid is pac.grid. A script is drawn on its first grid, unless a maze came before it.
func (lib *Library) openGrid(f *vm.Frame) vm.Value {
	walls := lib.wallsArg(f)
	file, text := lib.fileOrTextArg(f)
	layout, err := layouts.ParseGrid(lib.rt.Context(), file, text, walls)
	if err != nil {
		f.FailWith(err)
	}
	value := lib.newGrid(layout)
	if lib.Layout() == nil && lib.config.Layout == nil {
		lib.grid = layout
		lib.gridTable = value
	}
	return value
}

func (lib *Library) wallsArg(f *vm.Frame) string {
	walls := "#"
	if f.Arg(2).IsNil() {
		return walls
	}
	const usage = `the only option is wall, a string of characters, as in {wall = "#"}`
	options := f.Arg(2).Table()
	if options == nil {
		f.BadArg(2, usage)
	}
	for key, value := range options.All {
		name, _ := key.AsText()
		text, isText := value.AsText()
		if name != "wall" || !isText {
			f.BadArg(2, usage)
		}
		walls = text
	}
	return walls
}

func (lib *Library) newGrid(layout *layouts.Layout) vm.Value {
	g, t := lib.newTerrain(layout)
	gridMethods.Install(lib.rt, t, g, vm.Text(g.gridContents()))
	lib.rt.Keep(t.Value())
	return t.Value()
}

var gridMethods = Methods[*terrain]{Clone: (*terrain).cloned, ByName: map[string]func(*terrain, *vm.Frame) vm.Value{
	"at":         (*terrain).character,
	"find":       (*terrain).find,
	"findAll":    (*terrain).findAll,
	"isWall":     (*terrain).isWall,
	"neighbours": (*terrain).gridNeighbours,
	"neighbors":  (*terrain).gridNeighbours,
	"distance":   (*terrain).gridDistance,
}}

// cells yields every cell in reading order.
func (g *terrain) cells() iter.Seq[layouts.Point] {
	return func(yield func(layouts.Point) bool) {
		for y := range g.Height {
			g.rt.Poll()
			for x := range g.Width {
				if !yield(layouts.Point{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// gridContents is all that the methods' answers depend on: the walls, and the characters.
func (g *terrain) gridContents() string {
	var text strings.Builder
	g.rt.Reserve(3 * g.Width * g.Height)
	text.WriteString(g.String())
	for at := range g.cells() {
		text.WriteRune(g.Character(at))
	}
	return text.String()
}

func (g *terrain) pointOf(cell layouts.Point) vm.Value {
	return g.point(layouts.Point{X: cell.X + 1, Y: cell.Y + 1})
}

func (g *terrain) character(f *vm.Frame) vm.Value {
	character := g.Character(g.onlyCellArg(f))
	switch {
	case character == 0:
		return vm.Nil
	case character <= math.MaxInt8:
		return vm.Char(byte(character))
	}
	return vm.Text(string(character))
}

func (g *terrain) find(f *vm.Frame) vm.Value {
	wanted := f.TextArg(1)
	for cell := range g.cells() {
		if strings.ContainsRune(wanted, g.Character(cell)) {
			return g.pointOf(cell)
		}
	}
	return vm.Nil
}

func (g *terrain) findAll(f *vm.Frame) vm.Value {
	wanted := f.TextArg(1)
	list := f.NewTable(0)
	for cell := range g.cells() {
		if strings.ContainsRune(wanted, g.Character(cell)) {
			f.Append(list, g.pointOf(cell))
		}
	}
	return list.Value()
}

var gridMoves = []struct {
	action       vm.Value
	across, down int
}{
	{vm.Text("North"), 0, -1}, {vm.Text("South"), 0, 1}, {vm.Text("East"), 1, 0}, {vm.Text("West"), -1, 0},
	{vm.Text("NorthEast"), 1, -1}, {vm.Text("NorthWest"), -1, -1},
	{vm.Text("SouthEast"), 1, 1}, {vm.Text("SouthWest"), -1, 1},
}

func (g *terrain) gridNeighbours(f *vm.Frame) vm.Value {
	from, rest := g.cellArg(f, f.Args)
	count := 4
	if len(rest) > 0 && !rest[0].IsNil() {
		asked, _ := rest[0].Number()
		if asked != 4 && asked != 8 {
			f.Fail("bad argument to '%s' (a cell has 4 or 8 neighbours, not %s)", f.Name(), g.Brief(rest[0]))
		}
		count = int(asked)
	}
	list := f.NewTable(count)
	for _, move := range gridMoves[:count] {
		to := layouts.Point{X: from.X + move.across, Y: from.Y + move.down}
		if !g.IsWall(to) {
			f.Append(list, g.neighbour(to.X+1, to.Y+1, move.action))
		}
	}
	return list.Value()
}

func (g *terrain) gridDistance(f *vm.Frame) vm.Value {
	from, rest := g.cellArg(f, f.Args)
	to, rest := g.cellArg(f, rest)
	if len(rest) > 0 && !rest[0].IsNil() {
		f.Fail("'distance' takes two points, and counts steps in four directions")
	}
	return g.between(f, from, to)
}
