package text

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// Shading is what the shade of an explored cell stands for.
type Shading string

// ByOrder is when a cell was first expanded, and ByCount how often.
const (
	ByOrder Shading = "order"
	ByCount Shading = "count"
)

// For is the shading itself, if one was chosen. Runs that are compared and come back to cells are shaded by count,
// since the order of first visits would hide most of their work.
func (s Shading) For(runs []*result.Run) Shading {
	comesBack := func(r *result.Run) bool { return r.HasVisits() && slices.Max(r.Recording.Visits) > 1 }
	if s == "" && len(runs) > 1 && slices.ContainsFunc(runs, comesBack) {
		return ByCount
	}
	return cmp.Or(s, ByOrder)
}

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
	goalLayer
	pacmanLayer
	faultLayer
)

const (
	foodGlyph     = '•'
	frontierGlyph = '?'
	faultGlyph    = 'X'
	goalGlyph     = 'G'
	boxGlyph      = '■'
)

func newPicture(layout *layouts.Layout) *picture {
	return &picture{layout: layout, marks: map[layouts.Point]mark{}, shade: func(layouts.Point) (float64, bool) { return 0, false }}
}

func (pic *picture) put(at layouts.Point, m mark) {
	if m.layer >= pic.marks[at].layer {
		pic.marks[at] = m
	}
}

// withMarks draws marks over a path, unless there are so many that they would hide it.
func (pic *picture) withMarks(marks iter.Seq[luabind.Mark]) *picture {
	const few = 24
	count := 0
	for range marks {
		count++
	}
	layer := foodLayer
	if count <= few {
		layer = eatenLayer
	}
	for m := range marks {
		pic.put(result.CellOf(m), mark{layer, glyphOf(m.Kind)})
	}
	return pic
}

func glyphOf(kind string) rune {
	switch kind {
	case result.Dot:
		return foodGlyph
	case result.Box:
		return boxGlyph
	case result.Goal:
		return goalGlyph
	}
	letter := MarkLetter(kind)
	if ansi.StringWidth(letter) != 1 {
		letter = standInLetter
	}
	return []rune(letter)[0]
}

func (pic *picture) withGoals(goals []layouts.Point) *picture {
	for _, goal := range goals {
		pic.put(goal, mark{goalLayer, goalGlyph})
	}
	return pic
}

// runBackdrop is a run's maze with its goals, and the marks of one step of its plan.
func runBackdrop(r *result.Run, step int) *picture {
	return newPicture(r.Layout).withMarks(result.MarksAt(r.Spans(), step)).withGoals(r.Goals)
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

// values are what each cell is shaded by.
func (s Shading) values(r *result.Recording) []int64 {
	if s == ByCount {
		return r.Visits
	}
	return r.FirstVisit
}

// cellShades gives each cell that was expanded by a time its shade, from 0 to 1.
// The darkest is the highest value here, unless a higher one is given.
func cellShades(
	r *result.Recording, layout *layouts.Layout, shading Shading, time, darkest int64,
) func(layouts.Point) (float64, bool) {
	for _, value := range shading.values(r) {
		darkest = max(darkest, value)
	}
	return func(at layouts.Point) (float64, bool) {
		cell := at.Y*layout.Width + at.X
		switch {
		case r.FirstVisit == nil || r.FirstVisit[cell] == 0 || r.FirstVisit[cell] > time:
			return 0, false
		case shading == ByCount:
			return float64(r.Visits[cell]-1) / float64(max(darkest-1, 1)), true
		}
		return float64(r.FirstVisit[cell]) / float64(darkest), true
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
	pic := runBackdrop(r, 0).withSearch(r.Recording, shading, math.MaxInt64, false).withWalk(r.Walk, pathLayer)
	if len(r.Walk) > 0 {
		return pic.withPacman(r.Walk[0])
	} else if r.Layout.IsPacman {
		return pic.withPacman(r.Layout.Start)
	}
	return pic
}
