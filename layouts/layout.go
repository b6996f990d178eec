// Package layouts reads mazes, in Berkeley's .lay format and Moving AI's .map
// format, and text grids, and measures distances in them. It also holds the
// built-in mazes.
//
// X is always the column. In a .lay file (0,0) is the bottom left cell, and in
// a .map file the top left, as each format's own tools have it.
package layouts

import (
	"fmt"
	"iter"
	"strings"
)

// maxSide is the most rows or columns in a layout.
const maxSide = 8192

// Point is a cell.
type Point struct{ X, Y int }

func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

// Layout is a maze. Nothing changes it, so goroutines may share one.
type Layout struct {
	Name          string
	Width, Height int
	// IsPacman is false for a Moving AI map and a text grid, which have only terrain.
	IsPacman bool
	Start    Point
	// Food, Capsules and Ghosts are ordered by X and then by Y.
	Food, Capsules, Ghosts []Point

	// letters are the cells, row by row from Y = 0.
	letters []byte
	// characters are a text grid's own, in the same order.
	characters []rune
}

// Error is a fault in a layout's text. Line and Column count from 1.
type Error struct {
	File         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

func (l *Layout) index(p Point) int { return p.Y*l.Width + p.X }

// water is Moving AI's letter for cells that can be crossed, but not entered from land.
const water = 'W'

var isWallLetter = [256]bool{0: true, '%': true, '@': true, 'O': true, 'T': true, water: true}

// At is the letter that the file has for a cell, or 0 outside the layout. Every ghost is a 'G'.
// A text grid has '%' for a wall and ' ' for the rest; see [Layout.Character].
func (l *Layout) At(p Point) byte {
	if uint(p.X) >= uint(l.Width) || uint(p.Y) >= uint(l.Height) {
		return 0
	}
	return l.letters[l.index(p)]
}

// IsWall is true of all that cannot be entered from land: of water, and outside the layout too.
func (l *Layout) IsWall(p Point) bool { return isWallLetter[l.At(p)] }

// Row converts between Y and the row counted from the top, either way.
func (l *Layout) Row(y int) int {
	if l.IsPacman {
		return l.Height - 1 - y
	}
	return y
}

// Neighbours yields the open cells beside p, each after the move that leads
// there: North, South, East, West. Water is open only from water.
func (l *Layout) Neighbours(p Point) iter.Seq2[string, Point] {
	return func(yield func(string, Point) bool) {
		up := l.Row(0) - l.Row(1)
		for i, next := range [...]Point{{p.X, p.Y + up}, {p.X, p.Y - up}, {p.X + 1, p.Y}, {p.X - 1, p.Y}} {
			isOpen := !l.IsWall(next) || l.At(next) == water && l.At(p) == water
			if isOpen && !yield([...]string{"North", "South", "East", "West"}[i], next) {
				return
			}
		}
	}
}

// String draws the layout in the letters of a .lay file.
func (l *Layout) String() string {
	stride := l.Width + 1
	text := []byte(strings.Repeat(strings.Repeat(" ", l.Width)+"\n", l.Height))
	draw := func(letter byte, points ...Point) {
		for _, p := range points {
			text[l.Row(p.Y)*stride+p.X] = letter
		}
	}
	for i, letter := range l.letters {
		if isWallLetter[letter] {
			draw('%', Point{i % l.Width, i / l.Width})
		}
	}
	draw('.', l.Food...)
	draw('o', l.Capsules...)
	draw('G', l.Ghosts...)
	if l.IsPacman {
		draw('P', l.Start)
	}
	return string(text)
}
