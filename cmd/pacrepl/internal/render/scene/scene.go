// Package scene draws runs and counterexamples as fragments of SVG. The still
// picture arranges them, and the page animates them.
//
// Every drawing has a budget, which the panels share, and every text is
// clipped, so a scene's size does not grow with the search.
package scene

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

const mostRuns = 24

// Scene is all that a page or a picture shows. Its strings are plain text, clipped and safe.
type Scene struct {
	Title string
	// Verdicts are a check's headline, or what a comparison found of each heuristic.
	Verdicts        []string
	Notices         []Notice
	Counterexamples []Counterexample
	Panels          []Panel
	Legend          []Key
	Shading         text.Shading
	// Omissions say what was left out of the scene as a whole.
	Omissions []string
}

// Counterexample is a violation, explained, and drawn on a maze or as cards unless no one state is to blame.
type Counterexample struct {
	Title  string
	Lines  []string
	Figure Figure
	Cards  []Card
}

// composer holds what the drawings of one scene have in common.
type composer struct {
	Scene
	subject result.Subject
	// shares is the number of drawings among which a budget is divided.
	shares int
	faults []luabind.Value
}

// New draws a subject, whose runs each need a recording.
func New(subject result.Subject, shading text.Shading) *Scene {
	runs := subject.Runs
	c := &composer{subject: subject, Scene: Scene{Title: titleOf(subject.Script, nil), Shading: shading.For(runs)}}
	if len(runs) > mostRuns {
		c.omit(fmt.Sprintf("Only the first %d of the %s are shown.", mostRuns, words.Plural(len(runs), "run")))
		runs = runs[:mostRuns]
	}
	c.shares = max(1, len(runs))
	if len(runs) > 0 {
		c.Title = titleOf(runs[0].Script, runs[0].Layout)
	}
	if subject.Error != "" {
		c.addError(subject.Error)
	}
	if subject.Check != nil {
		c.addCheck(subject.Check)
	}
	if subject.Comparison != nil {
		verdicts := subject.Comparison.Verdicts
		for _, verdict := range verdicts[:min(len(verdicts), mostRuns)] {
			c.Verdicts = append(c.Verdicts, Clip(text.VerdictLine(verdict), SentenceLength))
		}
	}
	for _, run := range runs {
		c.Panels = append(c.Panels, c.newPanel(run))
	}
	shadeTiles(c.Panels)
	drawWork(c.Panels)
	for i := range c.Panels {
		c.drawPanel(&c.Panels[i])
	}
	return &c.Scene
}

func titleOf(script string, layout *layouts.Layout) string {
	text := Clip(filepath.Base(cmp.Or(script, "pacrepl")), NameLength)
	if layout != nil {
		text += " on " + Clip(layout.Name, NameLength)
	}
	return text
}

func (c *composer) addCheck(check *result.Check) {
	c.Title = titleOf(cmp.Or(check.Script, c.subject.Script), check.Layout)
	c.addOrigin(check)
	if c.subject.Error != "" {
		return
	}
	verdict := Clip(text.CheckHeadline(check), SentenceLength)
	if check.Status == result.Proved {
		verdict += " " + Clip(text.Scope(check), SentenceLength)
	}
	c.Verdicts = []string{verdict}
	violations := check.Nearest()
	c.shares += len(violations)
	for _, violation := range violations {
		heading, lines := text.Explain(check, violation)
		example := Counterexample{Title: Clip(heading, SentenceLength)}
		for _, line := range lines {
			example.Lines = append(example.Lines, Clip(line, SentenceLength))
		}
		switch {
		case lines == nil || check.Likeness != nil: // No one state is to blame.
		case len(violation.Walk) > 0:
			example.Figure = c.drawViolationOnMaze(check, violation)
		default:
			example.Cards = violationCards(violation, check.Total())
		}
		c.Counterexamples = append(c.Counterexamples, example)
		c.faults = append(c.faults, violation.State)
	}
}

func (c *composer) omit(sentence string) { c.Omissions = appendOnce(c.Omissions, sentence) }

func appendOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
