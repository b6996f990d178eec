package layouts

// distanceBudget bounds the bytes that one Distances keeps.
const distanceBudget = 256 << 20

// Distances measures shortest walks. It floods the maze from a cell only when
// asked about it, and keeps the result. It belongs to one goroutine at a time.
type Distances struct {
	layout *Layout
	// floods hold each cell's distance plus one, by the index of their source.
	floods   map[int][]int32
	lastMiss [2]Point
	queue    []int32
}

// NewDistances measures in a layout.
func NewDistances(layout *Layout) *Distances {
	return &Distances{layout: layout, floods: map[int][]int32{}}
}

// Between returns the steps from a to b, or false if no walk joins them.
func (d *Distances) Between(a, b Point) (steps int, ok bool) {
	l := d.layout
	if l.At(a) == water && l.At(b) != 0 {
		return d.fromWater(a, b)
	}
	if l.IsWall(a) || l.IsWall(b) {
		return 0, false
	}
	flood := d.floods[l.index(b)]
	if flood == nil {
		// A heuristic asks about one fixed cell again and again: flood from that one.
		recurs := a == d.lastMiss[0] || a == d.lastMiss[1]
		if flood = d.floods[l.index(a)]; flood != nil || recurs {
			a, b = b, a
		}
	}
	if flood == nil {
		d.lastMiss = [2]Point{a, b}
		flood = d.flood(l.index(b))
	}
	steps = int(flood[l.index(a)]) - 1
	return max(steps, 0), steps >= 0
}

// fromWater floods from a alone, since a walk that lands cannot be made backward.
func (d *Distances) fromWater(a, b Point) (steps int, ok bool) {
	flood := d.floods[d.layout.index(a)]
	if flood == nil {
		flood = d.flood(d.layout.index(a))
	}
	steps = int(flood[d.layout.index(b)]) - 1
	return max(steps, 0), steps >= 0
}

func (d *Distances) flood(source int) []int32 {
	l := d.layout
	for other := range d.floods {
		if len(d.floods)*len(l.letters)*4 < distanceBudget {
			break
		}
		delete(d.floods, other)
	}
	flood := make([]int32, len(l.letters))
	flood[source] = 1
	d.queue = append(d.queue[:0], int32(source))
	for i := 0; i < len(d.queue); i++ {
		cell := int(d.queue[i])
		for _, next := range l.Neighbours(Point{cell % l.Width, cell / l.Width}) {
			if at := l.index(next); flood[at] == 0 {
				flood[at] = flood[cell] + 1
				d.queue = append(d.queue, int32(at))
			}
		}
	}
	d.floods[source] = flood
	return flood
}
