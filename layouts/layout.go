// Package layouts reads mazes, in Berkeley's .lay format and Moving AI's .map
// format, and measures distances in them. It also holds the built-in mazes.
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
	// IsPacman is false for a Moving AI map, which has only walls.
	IsPacman bool
	Start    Point
	// Food, Capsules and Ghosts are ordered by X and then by Y.
	Food, Capsules, Ghosts []Point

	walls []bool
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

// IsWall is true outside the layout too.
func (l *Layout) IsWall(p Point) bool {
	return uint(p.X) >= uint(l.Width) || uint(p.Y) >= uint(l.Height) || l.walls[l.index(p)]
}

// Row converts between Y and the row counted from the top, either way.
func (l *Layout) Row(y int) int {
	if l.IsPacman {
		return l.Height - 1 - y
	}
	return y
}

// Neighbours yields the open cells beside p, each after the move that leads
// there: North, South, East, West.
func (l *Layout) Neighbours(p Point) iter.Seq2[string, Point] {
	return func(yield func(string, Point) bool) {
		up := l.Row(0) - l.Row(1)
		for i, next := range [...]Point{{p.X, p.Y + up}, {p.X, p.Y - up}, {p.X + 1, p.Y}, {p.X - 1, p.Y}} {
			if !l.IsWall(next) && !yield([...]string{"North", "South", "East", "West"}[i], next) {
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
	for i, isWall := range l.walls {
		if isWall {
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
