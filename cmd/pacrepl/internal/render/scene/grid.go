package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
)

const (
	mostTiles       = 72_000
	mostTilesAcross = 600
	shadeCount      = 6
)

// Grid divides a maze into tiles of Scale cells a side, numbered row by row from the top left.
type Grid struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	Scale   int `json:"scale"`
	// MarkSize, in tiles, grows with the maze, so that marks stay visible on small tiles.
	MarkSize float64 `json:"markSize"`
	layout   *layouts.Layout
}

// Tile is a part of the maze where states were expanded.
type Tile struct {
	Index              int
	FirstVisit, Visits int64
	// OrderShade and CountShade run from 0 to shadeCount-1.
	OrderShade, CountShade int
}

func (c *composer) newGrid(layout *layouts.Layout) *Grid {
	for scale := 1; ; scale++ {
		g := &Grid{Scale: scale, layout: layout}
		g.Columns = (layout.Width + scale - 1) / scale
		g.Rows = (layout.Height + scale - 1) / scale
		g.MarkSize = max(1, float64(max(g.Columns, g.Rows))/40)
		if g.Columns*g.Rows > mostTiles/c.shares || max(g.Columns, g.Rows) > mostTilesAcross {
			continue
		}
		if scale > 1 {
			c.omit(fmt.Sprintf("The maze is scaled 1:%d from %d x %d.", scale, layout.Width, layout.Height))
		}
		return g
	}
}

// TileOf is the index of the tile that holds a cell.
func (g *Grid) TileOf(at layouts.Point) int {
	return g.layout.Row(at.Y)/g.Scale*g.Columns + at.X/g.Scale
}

func (g *Grid) centre(at layouts.Point) vector {
	tile := g.TileOf(at)
	return vector{float64(tile%g.Columns) + 0.5, float64(tile/g.Columns) + 0.5}
}

// walls says of each tile whether most of it is wall.
func (g *Grid) walls() []bool {
	majority, isWall := make([]int, g.Columns*g.Rows), make([]bool, g.Columns*g.Rows)
	for y := range g.layout.Height {
		for x := range g.layout.Width {
			at := layouts.Point{X: x, Y: y}
			tile := g.TileOf(at)
			if majority[tile]--; g.layout.IsWall(at) {
				majority[tile] += 2
			}
			isWall[tile] = majority[tile] > 0
		}
	}
	return isWall
}

func (g *Grid) explored(recording *result.Recording) []Tile {
	tiles := make([]Tile, g.Columns*g.Rows)
	for cell, visits := range recording.Visits {
		if visits == 0 {
			continue
		}
		index := g.TileOf(layouts.Point{X: cell % g.layout.Width, Y: cell / g.layout.Width})
		tile := &tiles[index]
		if first := recording.FirstVisit[cell]; tile.Visits == 0 || first < tile.FirstVisit {
			tile.FirstVisit = first
		}
		tile.Index, tile.Visits = index, tile.Visits+visits
	}
	return slices.DeleteFunc(tiles, func(tile Tile) bool { return tile.Visits == 0 })
}

// extremes are the most visits to any tile, and the latest first visit.
func extremes(panels []Panel) (most, last int64) {
	most, last = 2, 1
	for _, panel := range panels {
		for _, tile := range panel.Explored {
			most = max(most, tile.Visits)
			last = max(last, tile.FirstVisit)
		}
	}
	return most, last
}

// shadeTiles puts all panels on one scale, so that less work looks like less.
func shadeTiles(panels []Panel) {
	shade := func(share float64) int { return min(int(share*shadeCount), shadeCount-1) }
	most, last := extremes(panels)
	for _, panel := range panels {
		for i := range panel.Explored {
			tile := &panel.Explored[i]
			tile.OrderShade = shade(float64(tile.FirstVisit-1) / float64(last))
			tile.CountShade = shade(math.Log(float64(tile.Visits)) / math.Log(float64(most)))
		}
	}
}
