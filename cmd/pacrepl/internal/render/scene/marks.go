package scene

import (
	"fmt"
	"iter"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	// One plan is walked for mostWalkSteps, and all of them together for sharedWalkSteps.
	mostWalkSteps, sharedWalkSteps = 2000, 8000
	// mostMarks does not count the dots of the start, which take little room.
	mostMarks    = 4000
	mostMarkKeys = 8
)

// ground is a maze or a map, as a place for marks.
type ground struct {
	*Canvas
	centre func(luabind.Mark) vector
	// cell is the size of a mark, and boost enlarges it where there are few.
	cell, boost float64
}

// markGroup is the marks of one kind that come and go together.
type markGroup struct {
	kind        string
	from, until int
}

// drawMarks shows the marks of the start, and hides those of later steps for the page to show.
// It returns for how many of the steps it had room.
func (c *composer) drawMarks(g ground, spans iter.Seq[result.Span], steps int) int {
	const few = 24
	type drawing struct {
		markGroup
		at vector
	}
	var groups []markGroup
	centres, isDrawn := map[markGroup][]vector{}, map[drawing]bool{}
	room, atStart := mostMarks/c.shares, 0
	for span := range spans {
		if span.From > 0 || span.Kind != result.Dot {
			room--
		}
		if room < 0 && span.From == 0 {
			c.omit("There are too many marks to draw them all.")
		}
		if room < 0 || span.From > steps {
			steps = max(0, min(steps, span.From-1))
			break
		}
		if span.From == 0 {
			atStart++
		}
		d := drawing{markGroup{span.Kind, span.From, min(span.Until, steps+1)}, g.centre(span.Mark)}
		if centres[d.markGroup] == nil {
			groups = append(groups, d.markGroup)
		}
		if !isDrawn[d] {
			isDrawn[d] = true
			centres[d.markGroup] = append(centres[d.markGroup], d.at)
		}
	}
	var kinds []string
	for _, group := range groups {
		size := g.cell * g.boost
		if atStart > few {
			size = g.cell
		}
		if atStart > few && group.kind == result.Dot {
			size *= 0.54
		}
		class := "marks"
		if group.from > 0 {
			class += " absent"
		}
		g.Add(`<g class="%s" data-from="%d" data-until="%d">`, class, group.from, group.until)
		g.marks(group.kind, centres[group], size)
		g.Add(`</g>`)
		kinds = appendOnce(kinds, group.kind)
	}
	for _, kind := range kinds[:min(len(kinds), mostMarkKeys)] {
		c.addKey(words.Safe(text.MarkMeaning(kind)), func(key *Canvas) { key.marks(kind, []vector{keyCentre}, 1) })
	}
	return steps
}

func (c *Canvas) marks(kind string, centres []vector, size float64) {
	if kind == result.Dot {
		// Strokes of no length take far less room than circles.
		c.Add(`<path class="food" stroke-width="%v" d="`, 0.56*size)
		for _, at := range centres {
			c.Add("M%v %vh0", at.x, at.y)
		}
		c.Add(`"/>`)
		return
	}
	for _, at := range centres {
		switch kind {
		case result.Goal:
			c.target(at, size)
		case result.Box:
			c.Place(Figure{Markup: `<path class="box" d="M-.3-.3h.6v.6h-.6z"/>`}, at.x, at.y, size)
		default:
			var letter Canvas
			letter.Text("mark-letter", 0, 6, text.MarkLetter(kind))
			c.Place(letter.Figure(0, 0), at.x, at.y, size/20)
		}
	}
}

// drawWalkable draws a run's marks, and lets the page walk as much of its plan as has marks and places.
func (c *composer) drawWalkable(panel *Panel, g ground, places []vector) {
	run := panel.Run
	steps := min(max(len(places)-1, 0), mostWalkSteps, sharedWalkSteps/c.shares)
	if run.Marks != nil {
		steps = min(steps, run.MarkedStates-1)
	}
	steps = c.drawMarks(g, run.Spans(), steps)
	if steps == 0 {
		return
	}
	for _, at := range places[:steps+1] {
		panel.Walk = append(panel.Walk, at.rounded())
	}
}

// WalkOmission says how much of the plan cannot be walked, if some can.
func (p *Panel) WalkOmission() []string {
	if p.Walk == nil || len(p.Walk) > len(p.Run.Actions) {
		return nil
	}
	return []string{fmt.Sprintf("The walk stops after %s.", words.Plural(len(p.Walk)-1, "step"))}
}
