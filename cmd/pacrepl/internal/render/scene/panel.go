package scene

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// View is how a run is drawn.
type View string

// A run is drawn on its maze, on a map of its states' positions, or else as a search tree of cards or of dots.
const (
	OnMaze  View = "maze"
	OnMap   View = "map"
	AsCards View = "cards"
	AsDots  View = "dots"
)

// Panel is one run.
type Panel struct {
	Run                      *result.Run
	Label, Summary, Headline string
	// IsFaulty marks a run that failed or wrongly found no plan, or whose plan is known not to be the best.
	IsFaulty bool
	Digits   result.Digits
	// Work is a bar of the run's expansions, where there are others to compare with.
	Work   Figure
	View   View
	Figure Figure
	// Grid and Explored are for a maze, and Map for a map.
	Grid     *Grid
	Explored []Tile
	Map      *Map
	// Walk is where the plan's first states are, on a maze or a map.
	Walk [][2]float64
	// Cards are the plan state by state, in a tree.
	Cards []Card
	// PlanEntries index the recording's entries along the plan, as far as it has them.
	PlanEntries []int
	// Goal is the entry that ends the plan, or -1.
	Goal      int
	Omissions []string
}

func (c *composer) newPanel(run *result.Run) Panel {
	panel := Panel{
		Run:      run,
		Label:    Clip(text.Label(run), NameLength),
		Summary:  words.Count(run.Expanded) + " expanded, " + c.outcome(run),
		Headline: Clip(text.RunHeadline(run), SentenceLength),
		IsFaulty: run.Status == result.Failed || run.Status == result.Violated || run.IsSuboptimal(),
		Digits:   DigitsOf(run),
		Goal:     -1,
	}
	if run.Status == result.Failed && run.Error == c.subject.Error {
		panel.Headline = "This is the search up to the error."
	}
	forward, backward := run.Recording.Along(run.States)
	panel.PlanEntries = slices.Concat(forward, backward)
	if len(forward) > 0 && len(forward) == len(run.States) {
		panel.Goal = forward[len(forward)-1]
	}
	if run.IsOnMaze() {
		panel.Grid = c.newGrid(run.Layout)
		panel.Explored = panel.Grid.explored(run.Recording)
	}
	return panel
}

func (c *composer) outcome(run *result.Run) string {
	if run.Cost == nil {
		return "no plan found"
	}
	return run.Total() + " " + text.Ending(run, text.TotalDigits(c.subject.Runs))
}

func (c *composer) drawPanel(panel *Panel) {
	graph := panel.Run.Graph
	switch {
	case panel.Run.Status == result.Failed && panel.Run.Expanded == 0: // Its headline is all there is to show.
	case panel.Grid != nil:
		c.drawRunOnMaze(panel)
	case graph != nil && graph.IsPlaced:
		c.drawRunOnMap(panel)
	default:
		c.drawTree(panel)
		panel.Cards = planCards(panel, mostPlanCards/c.shares)
	}
	if graph != nil && graph.HasUnplaced() {
		state := Clip(text.StateText(graph.Unplaced), StateLength)
		panel.Omissions = append(panel.Omissions, "This is a tree and not a map, since "+state+" has no position.")
	}
}

func drawWork(panels []Panel) {
	const width, height = FullWidth / 2, 12.0
	if len(panels) < 2 {
		return
	}
	most := int64(1)
	for _, panel := range panels {
		most = max(most, panel.Run.Expanded)
	}
	for i := range panels {
		length := width * float64(panels[i].Run.Expanded) / float64(most)
		var bar Canvas
		bar.Add(`<rect class="track" width="%v" height="%v"/>`, width, height)
		bar.Add(`<rect class="work" width="%v" height="%v"/>`, length, height)
		panels[i].Work = bar.Figure(width, height)
	}
}

// DigitsOf is enough to tell apart every g, every h and every f of a run.
func DigitsOf(run *result.Run) result.Digits {
	var g, h, f []result.Number
	add := func(node result.Node) {
		g = append(g, node.G)
		h = append(h, node.H)
		f = append(f, node.G+node.H)
	}
	for i := range run.Recording.Entries {
		add(run.Recording.Entries[i].Node)
	}
	for _, node := range run.PlanNodes {
		add(node)
	}
	return max(result.DigitsFor(g...), result.DigitsFor(h...), result.DigitsFor(f...))
}

// sum spells out g + h = f.
func sum(node result.Node, digits result.Digits) string {
	if !node.HasH() {
		return "g=" + digits.Format(node.G)
	}
	return digits.Format(node.G) + " + " + digits.Format(node.H) + " = " + digits.Format(node.G+node.H)
}
