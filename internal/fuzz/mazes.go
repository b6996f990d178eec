package fuzz

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"
)

// Mazes are Pacman layouts, all of whose open cells are joined.
type Mazes struct {
	// Extras are the letters to scatter besides dots, such as that of a capsule.
	Extras string
}

// Draw gives mostly tiny mazes, and some large ones with few dots, where coordinates have two digits.
func (source Mazes) Draw(random *rand.Rand) (Case, error) {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	var width, height, dots int
	switch kind := random.IntN(100); {
	case kind < 65:
		width = between(2, 6)
		height = between(2, min(6, 20/width))
		dots = between(1, 4)
	case kind < 90:
		width, height = between(3, 8), between(3, 7)
		dots = between(2, 6)
	default:
		width, height = between(10, 16), between(10, 16)
		dots = between(1, 2)
	}
	m := maze{width, bytes.Repeat([]byte{open}, width*height)}
	letters := slices.Concat([]byte{pacman}, []byte(source.Extras), bytes.Repeat([]byte{dot}, dots))
	m.buildWalls(random, len(m.cells)-len(letters))
	free := m.find(string(open))
	for i, place := range random.Perm(len(free))[:min(len(letters), len(free))] {
		m.cells[free[place]] = letters[i]
	}
	return m.asCase(), nil
}

// buildWalls leaves an open room, scatters walls, or builds until only corridors and dead ends are left.
func (m maze) buildWalls(random *rand.Rand, most int) {
	density := []float64{0, 0.15, 0.25, 0.35, 0.5}[random.IntN(5)]
	count := min(most, int(density*float64(len(m.cells))+0.5))
	sparesCorners := random.IntN(8) > 0 // Many problems have a goal there.
	isLattice := random.IntN(3) == 0
	for _, cell := range random.Perm(len(m.cells)) {
		x, y := cell%m.width, cell/m.width
		isCorner := (x == 0 || x == m.width-1) && (y == 0 || y == m.height()-1)
		isJunction := x%2 == 0 && y%2 == 0
		if count <= 0 || (isCorner && sparesCorners) || (isJunction && isLattice) {
			continue
		}
		m.cells[cell] = wall
		if m.isJoined() {
			count--
		} else {
			m.cells[cell] = open
		}
	}
}

// Smaller lacks some dots, a row, a column or some walls.
func (Mazes) Smaller(than Case) iter.Seq[Case] {
	m := parseMaze(than.Layout)
	return func(yield func(Case) bool) {
		for _, candidates := range []iter.Seq[maze]{m.clearing(".oG"), m.narrowing, m.clearing(string(wall))} {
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
