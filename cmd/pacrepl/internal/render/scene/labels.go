package scene

import (
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// labeller puts each label, in turn, where it hides least of a map and of the labels before it.
type labeller struct {
	bounds vector
	lines  [][2]vector
	boxes  []box
	// labels are the boxes that hold text.
	labels []box
}

type box struct{ low, high vector }

func boxAround(centre, size vector) box { return box{centre.plus(size, -0.5), centre.plus(size, 0.5)} }

func (b box) overlap(other box) float64 {
	across := min(b.high.x, other.high.x) - max(b.low.x, other.low.x)
	down := min(b.high.y, other.high.y) - max(b.low.y, other.low.y)
	return max(across, 0) * max(down, 0)
}

// crossing is how much of a line lies inside the box.
func (b box) crossing(from, to vector) float64 {
	enter, leave := 0.0, 1.0
	clip := func(from, to, low, high float64) {
		const tiny = 1e-9 // It spares a line along an axis a case of its own.
		first, second := (low-from)/(to-from+tiny), (high-from)/(to-from+tiny)
		enter = max(enter, min(first, second))
		leave = min(leave, max(first, second))
	}
	clip(from.x, to.x, b.low.x, b.high.x)
	clip(from.y, to.y, b.low.y, b.high.y)
	return max(0, leave-enter) * math.Hypot(to.x-from.x, to.y-from.y)
}

func textWidth(text string, charWidth float64) float64 {
	return charWidth * float64(ansi.StringWidth(text))
}

func (l *labeller) reserve(centre, size vector) { l.boxes = append(l.boxes, boxAround(centre, size)) }

// harm is in square pixels hidden or cut off.
func (l *labeller) harm(centre, size vector) float64 {
	const lineWidth = 30
	b := boxAround(centre, size)
	harm := 4 * (size.x*size.y - b.overlap(box{high: l.bounds}))
	for _, other := range l.boxes {
		harm += 2 * b.overlap(other)
	}
	for _, label := range l.labels {
		harm += 20 * b.overlap(label)
	}
	for _, line := range l.lines {
		harm += lineWidth * b.crossing(line[0], line[1])
	}
	return math.Round(harm)
}

// choose takes the first of the least harmful centres.
func (l *labeller) choose(centres []vector, size vector) (best vector) {
	least := math.Inf(1)
	for _, centre := range centres {
		harm := l.harm(centre, size)
		if harm < least {
			best, least = centre, harm
		}
	}
	l.reserve(best, size)
	l.labels = append(l.labels, boxAround(best, size))
	return best
}

func (l *labeller) hasOverlap() bool {
	for i, label := range l.labels {
		if slices.ContainsFunc(l.labels[:i], func(other box) bool { return label.overlap(other) > 0 }) {
			return true
		}
	}
	return false
}

// around places a label at a distance from a point, on any side.
func (l *labeller) around(at vector, distance float64, size vector) vector {
	sides := []vector{
		{0, -1}, {0, 1}, {1, 0}, {-1, 0},
		{0.5, -1}, {-0.5, -1}, {0.5, 1}, {-0.5, 1}, {1, -0.6}, {-1, -0.6}, {1, 0.6}, {-1, 0.6},
		{0.9, -0.9}, {-0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9},
	}
	var centres []vector
	for _, gap := range []float64{distance, 1.5 * distance} {
		for _, side := range sides {
			centres = append(centres, vector{at.x + side.x*(gap+size.x/2), at.y + side.y*(gap+size.y/2)})
		}
	}
	return l.choose(centres, size)
}

// beside places a label along a line, and just clear of it.
func (l *labeller) beside(from, to vector, keepsRight bool, size vector) vector {
	right := from.towards(to).right()
	clearance := 5 + math.Abs(right.x)*size.x/2 + math.Abs(right.y)*size.y/2
	var centres []vector
	for _, share := range []float64{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8} {
		on := vector{}.plus(from, 1-share).plus(to, share)
		centres = append(centres, on.plus(right, clearance))
		if !keepsRight {
			centres = append(centres, on.plus(right, -clearance))
		}
	}
	return l.choose(centres, size)
}
