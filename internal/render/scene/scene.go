// Package scene draws runs and counterexamples as fragments of SVG. The still
// picture arranges them, and the page animates them.
//
// Every drawing has a budget, which the panels share, and every text is
// clipped, so a scene's size does not grow with the search.
package scene

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

const mostRuns = 24

// Scene is all that a page or a picture shows. Its strings are plain text, clipped and safe.
type Scene struct {
	Title string
	// Verdict is the check's headline, if there is a check.
	Verdict         string
	Counterexamples []Counterexample
	Panels          []Panel
	Legend          []Key
	// Omissions say what was left out of the scene as a whole.
	Omissions []string
}

// Counterexample is a violation, drawn and explained. Its Figure may be empty.
type Counterexample struct {
	Title  string
	Lines  []string
	Figure Figure
}

// Panel is one run. Figure is a maze if Grid is set, and otherwise a search tree.
type Panel struct {
	Run            *result.Run
	Label, Summary string
	Figure         Figure
	Grid           *Grid
	Explored       []Tile
	// Boards is the plan state by state; it is empty on a maze.
	Boards Figure
	// PlanEntries index the recording's entries along the plan, as far as it has them.
	PlanEntries []int
	// Goal is the entry that ends the plan, or -1.
	Goal      int
	Omissions []string
}

// composer holds what the drawings of one scene have in common.
type composer struct {
	Scene
	shading text.Shading
	// shares is the number of drawings among which a budget is divided.
	shares int
	faults []luabind.Value
}

// New draws runs, and a check unless it is nil. Each run needs a recording.
func New(runs []*result.Run, check *result.Check, shading text.Shading) *Scene {
	c := &composer{shading: shading, Scene: Scene{Title: "pacrepl"}}
	if len(runs) > mostRuns {
		c.Omissions = append(c.Omissions, fmt.Sprintf("Only the first %d of the %s are shown.", mostRuns, words.Plural(len(runs), "run")))
		runs = runs[:mostRuns]
	}
	c.shares = max(1, len(runs))
	if check != nil {
		c.addCheck(check)
	} else if len(runs) > 0 {
		c.Title = title(runs[0].Script, runs[0].Layout)
	}
	for _, run := range runs {
		c.Panels = append(c.Panels, c.newPanel(run))
	}
	shadeTiles(c.Panels)
	for i := range c.Panels {
		if panel := &c.Panels[i]; panel.Grid != nil {
			c.drawRunOnMaze(panel)
		} else {
			c.drawTree(panel)
			c.drawPlanBoards(panel)
		}
	}
	return &c.Scene
}

func title(script string, layout *layouts.Layout) string {
	text := Clip(filepath.Base(script), NameLength)
	if layout != nil {
		text += " on " + Clip(layout.Name, NameLength)
	}
	return text
}

func (c *composer) addCheck(check *result.Check) {
	c.Title, c.Verdict = title(check.Script, check.Layout), Clip(text.CheckHeadline(check), SentenceLength)
	if check.Status == result.Proved {
		c.Verdict += " " + Clip(text.Scope(check), SentenceLength)
	}
	violations := check.Nearest()
	c.shares += len(violations)
	for _, violation := range violations {
		heading, lines := text.Explain(check, violation)
		example := Counterexample{Title: Clip(heading, SentenceLength)}
		for _, line := range lines {
			example.Lines = append(example.Lines, Clip(line, SentenceLength))
		}
		switch {
		case lines == nil: // No one state is to blame.
		case len(violation.Walk) > 0:
			example.Figure = c.drawViolationOnMaze(check.Layout, violation)
		default:
			example.Figure = drawViolationBoards(violation)
		}
		c.Counterexamples, c.faults = append(c.Counterexamples, example), append(c.faults, violation.State)
	}
}

func (c *composer) newPanel(run *result.Run) Panel {
	outcome := "no plan (" + strings.TrimSuffix(string(run.Status)+": "+string(run.Limit), ": ") + ")"
	if run.Cost != nil {
		outcome = run.Total() + " " + run.Cost.Short()
	}
	panel := Panel{Run: run, Label: Clip(text.Label(run), NameLength), Summary: words.Count(run.Expanded) + " expanded, " + outcome, Goal: -1}
	forward, backward := run.Recording.Along(run.States)
	if panel.PlanEntries = slices.Concat(forward, backward); len(forward) > 0 && len(forward) == len(run.States) {
		panel.Goal = forward[len(forward)-1]
	}
	if run.IsOnMaze() {
		panel.Grid = c.newGrid(run.Layout)
		panel.Explored = panel.Grid.explored(run.Recording)
	}
	return panel
}

func appendOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
