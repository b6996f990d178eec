package result

import (
	"iter"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// The kinds of mark that have a shape. Any other is drawn as its first letter.
const (
	Dot  = "dot"
	Box  = "box"
	Goal = "goal"
)

// ToTheEnd is the Until of a mark that stays.
const ToTheEnd = math.MaxInt32

// Span is a mark that is there from one step of a walk until, and not at, another. The start is step 0.
type Span struct {
	luabind.Mark
	From, Until int
}

// CellOf is the cell of a mark on a layout.
func CellOf(mark luabind.Mark) layouts.Point { return layouts.Point{X: int(mark.X), Y: int(mark.Y)} }

// SpansAlong yields what getMarks gave or, if that is nil, the layout's dots, each until the walk comes to it.
func SpansAlong(given []Span, layout *layouts.Layout, walk []layouts.Point) iter.Seq[Span] {
	if given != nil || layout == nil || len(layout.Food) == 0 {
		return slices.Values(given)
	}
	return func(yield func(Span) bool) {
		firstStep := map[layouts.Point]int{}
		for step, at := range slices.Backward(walk) {
			firstStep[at] = step
		}
		for _, dot := range layout.Food {
			until, isEaten := firstStep[dot]
			if !isEaten {
				until = ToTheEnd
			}
			if !yield(Span{luabind.Mark{X: float64(dot.X), Y: float64(dot.Y), Kind: Dot}, 0, until}) {
				return
			}
		}
	}
}

// MarksAt yields the marks that are there at one step.
func MarksAt(spans iter.Seq[Span], step int) iter.Seq[luabind.Mark] {
	return func(yield func(luabind.Mark) bool) {
		for span := range spans {
			if span.From <= step && step < span.Until && !yield(span.Mark) {
				return
			}
		}
	}
}

// Spans are the marks along the plan, or of the start if there is none.
func (r *Run) Spans() iter.Seq[Span] { return SpansAlong(r.Marks, r.Layout, r.Walk) }

// MarksOf yields the marks of a counterexample's state.
func (c *Check) MarksOf(v Violation) iter.Seq[luabind.Mark] {
	return MarksAt(SpansAlong(v.Marks, c.Layout, v.Walk), len(v.Walk)-1)
}
