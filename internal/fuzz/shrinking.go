package fuzz

import (
	"iter"
	"slices"
)

// Smaller lacks some dots, a row, a column or some walls.
func (Mazes) Smaller(than Case) iter.Seq[Case] {
	m := parseMaze(than.Layout)
	return func(yield func(Case) bool) {
		ways := []iter.Seq[maze]{m.clearing(".oG"), m.narrowing, m.clearing(string(wall)), m.nudging}
		for _, candidates := range ways {
			for smaller := range candidates {
				if !yield(smaller.asCase()) {
					return
				}
			}
		}
	}
}

// clearing opens the cells that have one of some letters: all of them, then halves, and at last each alone.
func (m maze) clearing(letters string) iter.Seq[maze] {
	cells := m.find(letters)
	return func(yield func(maze) bool) {
		for size := len(cells); size > 0; size /= 2 {
			for chunk := range slices.Chunk(cells, size) {
				cleared := maze{m.width, slices.Clone(m.cells)}
				for _, cell := range chunk {
					cleared.cells[cell] = open
				}
				if !yield(cleared) {
					return
				}
			}
		}
	}
}

// narrowing takes out each row, and each column.
func (m maze) narrowing(yield func(maze) bool) {
	for y := range m.height() {
		smaller, ok := m.without(m.width, func(cell int) bool { return cell/m.width == y })
		if ok && !yield(smaller) {
			return
		}
	}
	for x := range m.width {
		smaller, ok := m.without(m.width-1, func(cell int) bool { return cell%m.width == x })
		if ok && !yield(smaller) {
			return
		}
	}
}

// nudging swaps two neighbours before it narrows, which gets past many a maze from which nothing can simply go.
func (m maze) nudging(yield func(maze) bool) {
	const mostCells = 64
	if len(m.cells) > mostCells {
		return
	}
	for cell := range m.cells {
		for _, other := range m.neighbours(cell) {
			if other < cell || m.cells[other] == m.cells[cell] {
				continue
			}
			nudged := maze{m.width, slices.Clone(m.cells)}
			nudged.cells[cell], nudged.cells[other] = m.cells[other], m.cells[cell]
			for smaller := range nudged.narrowing {
				if !yield(smaller) {
					return
				}
			}
		}
	}
}

// without is not ok if Pacman is in the line that goes, and cannot step out of it.
func (m maze) without(width int, isGone func(cell int) bool) (smaller maze, ok bool) {
	cells := slices.Clone(m.cells)
	start := slices.Index(cells, pacman)
	if isGone(start) {
		ways := slices.DeleteFunc(m.neighbours(start), func(to int) bool { return isGone(to) || cells[to] != open })
		if len(ways) == 0 {
			return smaller, false
		}
		cells[ways[0]] = pacman
	}
	smaller.width = width
	for cell, letter := range cells {
		if !isGone(cell) {
			smaller.cells = append(smaller.cells, letter)
		}
	}
	return smaller, true
}
