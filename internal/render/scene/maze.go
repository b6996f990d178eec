package scene

import (
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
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
	// markSize grows with the maze, so that marks stay visible on small tiles.
	markSize float64
}

func newMaze(grid *Grid) *maze {
	m := &maze{grid: grid, markSize: max(1, float64(max(grid.Columns, grid.Rows))/56)}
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

func (c *composer) drawFood(m *maze) {
	const few = 24
	food, size := m.grid.layout.Food, 0.3
	if len(food) == 0 {
		return
	} else if len(food) <= few {
		size = 0.56 * m.markSize
	}
	var centres []vector
	isDrawn := map[vector]bool{}
	for _, dot := range food {
		if centre := m.grid.centre(dot); !isDrawn[centre] {
			centres, isDrawn[centre] = append(centres, centre), true
		}
	}
	m.dots(centres, size)
	c.addKey("food", func(key *Canvas) { key.dots([]vector{keyCentre}, 0.56) })
}

// drawWalk returns a sentence if it had to stop short.
func (c *composer) drawWalk(m *maze, class, meaning string, walk []layouts.Point) (omissions []string) {
	var centres []vector
	for step, at := range walk {
		if len(centres) == mostWalkTiles/c.shares {
			omissions = []string{fmt.Sprintf("Only the first %s of the %s of %s are drawn.", words.Count(step-1), words.Plural(len(walk)-1, "step"), meaning)}
			break
		}
		if centre := m.grid.centre(at); step == 0 || centre != centres[len(centres)-1] {
			centres = append(centres, centre)
		}
	}
	if len(centres) > 1 {
		m.route(class, centres, m.markSize)
		c.addKey(meaning, func(key *Canvas) { key.route(class, []vector{{0, 0.5}, {1, 0.5}}, 1) })
	}
	return omissions
}

func (c *composer) drawStart(m *maze, at layouts.Point) {
	m.pacman(m.grid.centre(at), m.markSize)
	c.addKey("start", func(key *Canvas) { key.pacman(keyCentre, 1) })
}

func (m *maze) figure() Figure {
	columns, rows := float64(m.grid.Columns), float64(m.grid.Rows)
	side := min(largestTile, FullWidth/columns, tallestMaze/rows)
	var canvas Canvas
	canvas.Place(m.Figure(columns, rows), 0, 0, side)
	return canvas.Figure(columns*side, rows*side)
}

func (c *composer) drawRunOnMaze(panel *Panel) {
	run, m := panel.Run, newMaze(panel.Grid)
	m.shade(panel.Explored, c.shading)
	panel.Omissions = c.drawWalk(m, "plan", "the plan", run.Walk)
	c.drawFood(m)
	c.drawLetters(m)
	if len(run.Walk) > 0 {
		c.drawStart(m, run.Walk[0])
	} else if i := slices.IndexFunc(run.Recording.Entries, func(e result.Entry) bool { return e.Parent < 0 && e.HasPosition }); i >= 0 {
		c.drawStart(m, run.Recording.Entries[i].At)
	}
	panel.Figure = m.figure()
}

func (c *composer) drawViolationOnMaze(layout *layouts.Layout, violation result.Violation) Figure {
	m := newMaze(c.newGrid(layout))
	c.Omissions = slices.Concat(c.Omissions, c.drawWalk(m, "approach", "the way there", violation.Walk), c.drawWalk(m, "onward", "the way on", violation.Onward))
	c.drawFood(m)
	c.drawLetters(m)
	c.drawStart(m, violation.Walk[0])
	m.cross(m.grid.centre(violation.Walk[len(violation.Walk)-1]), m.markSize)
	c.addFaultKey()
	return m.figure()
}
