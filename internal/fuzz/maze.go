package fuzz

import (
	"bytes"
	"slices"
	"strings"
)

const (
	wall   = '%'
	open   = ' '
	dot    = '.'
	pacman = 'P'
)

// maze is the cells inside the outer wall, row by row, in the letters of a .lay file.
type maze struct {
	width int
	cells []byte
}

func parseMaze(text string) maze {
	rows := strings.Split(strings.TrimSpace(text), "\n")
	m := maze{width: len(rows[0]) - 2}
	for _, row := range rows[1 : len(rows)-1] {
		m.cells = append(m.cells, row[1:1+m.width]...)
	}
	return m
}

func (m maze) height() int { return len(m.cells) / m.width }

func (m maze) corners() []int { return []int{0, m.width - 1, len(m.cells) - m.width, len(m.cells) - 1} }

func (m maze) asCase() Case {
	const cellsInADot = 3
	edge := strings.Repeat(string(wall), m.width+2) + "\n"
	var text strings.Builder
	text.WriteString(edge)
	for row := range slices.Chunk(m.cells, m.width) {
		text.WriteString(string(wall) + string(row) + string(wall) + "\n")
	}
	text.WriteString(edge)
	size := len(m.cells) + cellsInADot*bytes.Count(m.cells, []byte{dot})
	return Case{Layout: text.String(), size: int64(size)}
}

// find lists the cells that have one of some letters.
func (m maze) find(letters string) (cells []int) {
	for cell, letter := range m.cells {
		if strings.IndexByte(letters, letter) >= 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (m maze) neighbours(cell int) []int {
	return slices.DeleteFunc([]int{cell - 1, cell + 1, cell - m.width, cell + m.width}, func(to int) bool {
		isInLine := to/m.width == cell/m.width || to%m.width == cell%m.width
		return to < 0 || to >= len(m.cells) || !isInLine
	})
}

// isJoined reports whether every open cell can be reached from every other. It is for a maze of only those and walls.
func (m maze) isJoined() bool {
	unseen := slices.Clone(m.cells)
	for queue := m.find(string(open))[:1]; len(queue) > 0; queue = queue[1:] {
		if unseen[queue[0]] == open {
			unseen[queue[0]] = wall
			queue = append(queue, m.neighbours(queue[0])...)
		}
	}
	return !slices.Contains(unseen, open)
}
