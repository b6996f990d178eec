package text

import (
	"math"

	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
)

// Shading is what the shade of an explored cell stands for.
type Shading string

// ByOrder is when a cell was first expanded, and ByCount how often.
const (
	ByOrder Shading = "order"
	ByCount Shading = "count"
)

// picture is a maze and what to draw on it.
type picture struct {
	layout *layouts.Layout
	// shade gives a cell's shade from 0 to 1, if it has one.
	shade func(layouts.Point) (float64, bool)
	marks map[layouts.Point]mark
}

// mark is a glyph on a cell. Where marks meet, the higher layer shows.
type mark struct {
	layer layer
	glyph rune
}

type layer int

const (
	noLayer layer = iota
	frontierLayer
	foodLayer
	pathLayer
	onwardLayer
	eatenLayer
	pacmanLayer
	faultLayer
)

const (
	foodGlyph     = '•'
	frontierGlyph = '?'
	faultGlyph    = 'X'
)

func newPicture(layout *layouts.Layout) *picture {
	return &picture{layout: layout, marks: map[layouts.Point]mark{}, shade: func(layouts.Point) (float64, bool) { return 0, false }}
}

func (pic *picture) put(at layouts.Point, m mark) {
	if m.layer >= pic.marks[at].layer {
		pic.marks[at] = m
	}
}

// withFood draws the layout's dots over a path, unless there are so many that they would hide it.
func (pic *picture) withFood() *picture {
	const few = 24
	layer := foodLayer
	if len(pic.layout.Food) <= few {
		layer = eatenLayer
	}
	for _, dot := range pic.layout.Food {
		pic.put(dot, mark{layer, foodGlyph})
	}
	return pic
}

// withWalk points each cell of a walk at the next, or both ways if it is crossed both ways.
func (pic *picture) withWalk(walk []layouts.Point, layer layer) *picture {
	arrows := []rune("↖↑↗←·→↙↓↘")
	if layer == onwardLayer {
		arrows = []rune("⇖⇑⇗⇐·⇒⇙⇓⇘")
	}
	sign := func(n int) int { return max(-1, min(1, n)) }
	for i, at := range walk {
		from, to := at, walk[min(i+1, len(walk)-1)]
		if i == len(walk)-1 {
			from = walk[max(i-1, 0)]
		}
		glyph := arrows[4+3*sign(pic.layout.Row(to.Y)-pic.layout.Row(from.Y))+sign(to.X-from.X)]
		switch string([]rune{pic.marks[at].glyph, glyph}) {
		case "←→", "→←", "↔←", "↔→":
			glyph = '↔'
		case "↑↓", "↓↑", "↕↑", "↕↓":
			glyph = '↕'
		}
		pic.put(at, mark{layer, glyph})
	}
	return pic
}

func (pic *picture) withPacman(at layouts.Point) *picture {
	pic.put(at, mark{pacmanLayer, 'P'})
	return pic
}

// cellShades gives each cell that was expanded by a time its shade, from 0 to 1.
// The darkest count is the highest here, or most if that is higher.
func cellShades(r *result.Recording, layout *layouts.Layout, shading Shading, time, most int64) func(layouts.Point) (float64, bool) {
	most, last := max(most, 2), int64(1)
	for cell, visits := range r.Visits {
		most, last = max(most, visits), max(last, r.FirstVisit[cell])
	}
	return func(at layouts.Point) (float64, bool) {
		cell := at.Y*layout.Width + at.X
		switch {
		case r.FirstVisit == nil || r.FirstVisit[cell] == 0 || r.FirstVisit[cell] > time:
			return 0, false
		case shading == ByCount:
			return float64(r.Visits[cell]-1) / float64(most-1), true
		}
		return float64(r.FirstVisit[cell]) / float64(last), true
	}
}

func (pic *picture) withSearch(r *result.Recording, shading Shading, time int64, showsFrontier bool) *picture {
	if r == nil {
		return pic
	}
	pic.shade = cellShades(r, pic.layout, shading, time, 0)
	for i := range r.Entries {
		if e := &r.Entries[i]; showsFrontier && time <= r.Detailed && e.HasPosition && e.WaitsAt(time) {
			pic.put(e.At, mark{frontierLayer, frontierGlyph})
		}
	}
	return pic
}

func runPicture(r *result.Run, shading Shading) *picture {
	pic := newPicture(r.Layout).withFood().withSearch(r.Recording, shading, math.MaxInt64, false).withWalk(r.Walk, pathLayer)
	if len(r.Walk) > 0 {
		return pic.withPacman(r.Walk[0])
	} else if r.Layout.IsPacman {
		return pic.withPacman(r.Layout.Start)
	}
	return pic
}
