package fuzz

import (
	"bytes"
	"math/rand/v2"
	"slices"
)

// Mazes are Pacman layouts, all of whose open cells are joined.
type Mazes struct {
	// Extras are the letters to scatter besides dots, such as that of a capsule.
	Extras string
	// IsCrowded asks for mazes with 8 to 40 dots, which are mostly too large to check whole.
	IsCrowded bool
}

// Draw gives mostly tiny mazes, and some large ones with few dots, where coordinates have two digits.
func (source Mazes) Draw(random *rand.Rand) (Case, error) {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	var width, height, dots int
	switch kind := random.IntN(100); {
	case source.IsCrowded:
		width, height = between(7, 14), between(6, 9)
		dots = between(8, 40)
	case kind < 12:
		width, height = between(2, 4), between(2, 3)
		dots = between(1, 4)
	case kind < 72:
		width = between(3, 6)
		height = 20/width - random.IntN(4)/3
		dots = min(between(2, 7), 4)
	case kind < 93:
		width, height = between(3, 8), between(3, 7)
		dots = between(2, 6)
	default:
		width, height = between(10, 16), between(10, 16)
		dots = between(1, 2)
	}
	m := maze{width, bytes.Repeat([]byte{open}, width*height)}
	letters := slices.Concat([]byte{pacman}, []byte(source.Extras), bytes.Repeat([]byte{dot}, dots))
	sparesCorners := random.IntN(8) > 0 // Many problems have a goal there.
	if random.IntN(5) < 3 {
		m.carveCorridors(random, sparesCorners)
	} else {
		m.scatterWalls(random, sparesCorners, len(m.cells)-len(letters))
	}
	free := m.find(string(open))
	for i, place := range random.Perm(len(free))[:min(len(letters), len(free))] {
		m.cells[free[place]] = letters[i]
	}
	return m.asCase(), nil
}

// scatterWalls may also leave an open room.
func (m maze) scatterWalls(random *rand.Rand, sparesCorners bool, most int) {
	density := []float64{0, 0.15, 0.25, 0.35}[random.IntN(4)]
	count := min(most, int(density*float64(len(m.cells))+0.5))
	for _, cell := range random.Perm(len(m.cells)) {
		if count <= 0 || (sparesCorners && slices.Contains(m.corners(), cell)) {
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

// carveCorridors digs passages that wind and end, and never meet, so that the way round is far from the straight line.
func (m maze) carveCorridors(random *rand.Rand, opensCorners bool) {
	for cell := range m.cells {
		m.cells[cell] = wall
	}
	isWall := func(cell int) bool { return m.cells[cell] == wall }
	exits := func(cell int) int { return len(slices.DeleteFunc(m.neighbours(cell), isWall)) }
	var dig func(cell int)
	dig = func(cell int) {
		m.cells[cell] = open
		around := m.neighbours(cell)
		for _, i := range random.Perm(len(around)) {
			if isWall(around[i]) && exits(around[i]) == 1 {
				dig(around[i])
			}
		}
	}
	dig(random.IntN(len(m.cells)))
	for _, corner := range m.corners() {
		if opensCorners && exits(corner) == 0 {
			m.cells[m.neighbours(corner)[0]] = open
		}
		if opensCorners {
			m.cells[corner] = open
		}
	}
	if !m.isJoined() { // A corner lay deep in the rock.
		m.carveCorridors(random, opensCorners)
	}
}
