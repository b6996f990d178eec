package scene

import (
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	mostWalkTiles = 12_000
	// FullWidth is the width in pixels that figures aim to stay within.
	FullWidth   = 880.0
	tallestMaze = 620.0
	largestTile = 36.0
)

// maze is a canvas whose unit is the tile.
type maze struct {
	Canvas
	grid *Grid
}

func newMaze(grid *Grid) *maze {
	m := &maze{grid: grid}
	m.Add(`<rect class="floor" width="%d" height="%d"/>`, grid.Columns, grid.Rows)
	m.fill("wall", grid.walls())
	return m
}

// fill covers the chosen tiles, a row's neighbours in one rectangle.
func (m *maze) fill(class string, isChosen []bool) {
	m.Add(`<path class="%s" d="`, class)
	for row := range m.grid.Rows {
		tiles := isChosen[row*m.grid.Columns:][:m.grid.Columns]
		for column := 0; column < len(tiles); column++ {
			first := column
			for column < len(tiles) && tiles[column] {
				column++
			}
			if length := column - first; length > 0 {
				m.Add("M%d %dh%dv1h-%dz", first, row, length, length)
			}
		}
	}
	m.Add(`"/>`)
}

func (m *maze) shade(explored []Tile, shading text.Shading) {
	for shade := range shadeCount {
		isChosen := make([]bool, m.grid.Columns*m.grid.Rows)
		for _, tile := range explored {
			if shading == text.ByCount {
				isChosen[tile.Index] = tile.CountShade == shade
			} else {
				isChosen[tile.Index] = tile.OrderShade == shade
			}
		}
		m.fill(fmt.Sprintf("shade shade%d", shade), isChosen)
	}
}

func (m *maze) ground() ground {
	centre := func(mark luabind.Mark) vector { return m.grid.centre(result.CellOf(mark)) }
	return ground{Canvas: &m.Canvas, centre: centre, cell: 1, boost: m.grid.MarkSize}
}

// drawWalk returns a sentence if it had to stop short.
func (c *composer) drawWalk(m *maze, class, meaning string, walk []layouts.Point) (omissions []string) {
	var centres []vector
	for step, at := range walk {
		if len(centres) == mostWalkTiles/c.shares {
			omissions = []string{fmt.Sprintf("Only the first %s of the %s of %s are drawn.",
				words.Count(step-1), words.Plural(len(walk)-1, "step"), meaning)}
			break
		}
		if centre := m.grid.centre(at); step == 0 || centre != centres[len(centres)-1] {
			centres = append(centres, centre)
		}
	}
	if len(centres) > 1 {
		m.route(class, centres, m.grid.MarkSize)
		c.addKey(meaning, func(key *Canvas) { key.route(class, []vector{{0, 0.5}, {1, 0.5}}, 1) })
	}
	return omissions
}

func (c *composer) drawStart(canvas *Canvas, at vector, size float64) {
	canvas.pacman(at, size)
	c.addKey("start", func(key *Canvas) { key.pacman(keyCentre, 1) })
}

func (c *composer) drawGoals(m *maze, goals []layouts.Point) {
	for _, goal := range goals {
		m.target(m.grid.centre(goal), m.grid.MarkSize)
		c.addKey("goal", func(key *Canvas) { key.target(keyCentre, 1) })
	}
}

func (m *maze) figure() Figure {
	columns, rows := float64(m.grid.Columns), float64(m.grid.Rows)
	overhang := m.grid.MarkSize - 1 // Of a mark in an outer cell, once the page has enlarged it.
	side := min(largestTile, FullWidth/(columns+2*overhang), tallestMaze/(rows+2*overhang))
	var canvas Canvas
	canvas.Place(m.Figure(columns, rows), overhang*side, overhang*side, side)
	return canvas.Figure((columns+2*overhang)*side, (rows+2*overhang)*side)
}

func (c *composer) drawRunOnMaze(panel *Panel) {
	run, m := panel.Run, newMaze(panel.Grid)
	m.shade(panel.Explored, c.Shading)
	panel.Omissions = c.drawWalk(m, "plan", "the plan", run.Walk)
	var places []vector
	for _, at := range run.Walk[:min(len(run.Walk), mostWalkSteps+1)] {
		places = append(places, m.grid.centre(at))
	}
	c.drawWalkable(panel, m.ground(), places)
	c.drawGoals(m, run.Goals)
	c.drawLetters(m)
	entries := run.Recording.Entries
	root := slices.IndexFunc(entries, func(e result.Entry) bool { return e.Parent < 0 && e.HasPosition })
	if len(run.Walk) > 0 {
		c.drawStart(&m.Canvas, m.grid.centre(run.Walk[0]), m.grid.MarkSize)
	} else if root >= 0 {
		c.drawStart(&m.Canvas, m.grid.centre(entries[root].At), m.grid.MarkSize)
	}
	panel.View = OnMaze
	panel.Figure = m.figure()
}

func (c *composer) drawViolationOnMaze(check *result.Check, violation result.Violation) Figure {
	m := newMaze(c.newGrid(check.Layout))
	c.Omissions = append(c.Omissions, c.drawWalk(m, "approach", "the way there", violation.Walk)...)
	c.Omissions = append(c.Omissions, c.drawWalk(m, "onward", "the way on", violation.Onward)...)
	var spans []result.Span
	for mark := range check.MarksOf(violation) {
		spans = append(spans, result.Span{Mark: mark, Until: result.ToTheEnd})
	}
	c.drawMarks(m.ground(), slices.Values(spans), 0)
	goals := violation.Goals
	if goals == nil && len(c.subject.Runs) > 0 { // The replay may have reached a goal that the check did not.
		goals = c.subject.Runs[0].Goals
	}
	c.drawGoals(m, goals)
	c.drawLetters(m)
	c.drawStart(&m.Canvas, m.grid.centre(violation.Walk[0]), m.grid.MarkSize)
	m.cross(m.grid.centre(violation.Walk[len(violation.Walk)-1]), m.grid.MarkSize)
	c.addFaultKey()
	return m.figure()
}
