package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	mostTreeNodes = 5000
	mostTreeCards = 120
	// Cards shrunk below smallestCardScale cannot be read.
	smallestCardScale = 0.65
	tallestCardTree   = 1400.0
	tallestDotTree    = 440.0
)

// fateClasses are the classes of a node, by result.Fate.
var fateClasses = []string{"waiting", "expanded", "dropped", "dropped"}

// treeNode is an entry, placed in units of one leaf across and one step down.
type treeNode struct {
	index    int
	entry    *result.Entry
	children []*treeNode
	parent   *treeNode
	at       vector
	isOnPlan bool
}

type tree struct {
	nodes []*treeNode
	// extent counts the leaves and the levels.
	extent vector
}

// newTree takes the first entries, and as many again along the plan.
func newTree(panel *Panel, most int) *tree {
	t, top := &tree{}, &treeNode{at: vector{y: -1}}
	isOnPlan, byIndex := map[int]bool{}, map[int]*treeNode{-1: top}
	for _, index := range panel.PlanEntries[:min(len(panel.PlanEntries), most)] {
		isOnPlan[index] = true
	}
	for i := range panel.Run.Recording.Entries {
		if entry := &panel.Run.Recording.Entries[i]; i < most || isOnPlan[i] {
			parent := byIndex[entry.Parent]
			node := &treeNode{index: i, entry: entry, parent: parent, at: vector{y: parent.at.y + 1}, isOnPlan: isOnPlan[i]}
			byIndex[i], parent.children, t.nodes = node, append(parent.children, node), append(t.nodes, node)
		}
	}
	t.spread(top)
	return t
}

// spread gives each leaf the next column, and centres each parent over its children.
func (t *tree) spread(node *treeNode) {
	t.extent.y = max(t.extent.y, node.at.y+1)
	if len(node.children) == 0 {
		node.at.x = t.extent.x
		t.extent.x++
		return
	}
	for _, child := range node.children {
		t.spread(child)
	}
	node.at.x = (node.children[0].at.x + node.children[len(node.children)-1].at.x) / 2
}

func (t *tree) cards(digits result.Digits) (cards []Card) {
	for _, node := range t.nodes {
		entry := node.entry
		board := cmp.Or(entry.Board, text.StateText(entry.State))
		cards = append(cards, newCard(text.Caption(*entry), board, sum(entry.Node, digits)))
	}
	return cards
}

// treeStyle is how nodes are drawn: pitch apart, height tall, each by draw from the middle of its top.
type treeStyle struct {
	view   View
	class  string
	pitch  vector
	height float64
	draw   func(canvas *Canvas, i int, top vector)
}

// panelWidth is about how wide a panel's figure is shown.
func (c *composer) panelWidth() float64 {
	if len(c.Panels) > 1 {
		return FullWidth / 2
	}
	return FullWidth
}

func (c *composer) cardStyle(t *tree, digits result.Digits) (style treeStyle, fits bool) {
	if len(t.nodes) > mostTreeCards/c.shares {
		return style, false
	}
	cards := t.cards(digits)
	size := largest(cards)
	pitch := size.plus(vector{14, 26}, 1)
	draw := func(canvas *Canvas, i int, top vector) { canvas.card(cards[i], top, size) }
	fits = smallestCardScale*pitch.x*t.extent.x <= c.panelWidth() && pitch.y*t.extent.y <= tallestCardTree
	return treeStyle{AsCards, "card", pitch, size.y, draw}, fits
}

func (c *composer) dotStyle(t *tree) treeStyle {
	pitch := vector{min(40, c.panelWidth()/t.extent.x), min(40, tallestDotTree/t.extent.y)}
	radius := max(1.6, min(6, pitch.x*0.9, pitch.y/3))
	planRadius := max(radius, min(4, pitch.y/3))
	return treeStyle{AsDots, "dot", pitch, 0, func(canvas *Canvas, i int, at vector) {
		r := radius
		if t.nodes[i].isOnPlan {
			r = planRadius
		}
		canvas.Add(`<circle class="body" cx="%v" cy="%v" r="%v"/>`, at.x, at.y, r)
	}}
}

func (c *composer) drawTree(panel *Panel) {
	const margin = 10.0
	if len(panel.Run.Recording.Entries) == 0 {
		return
	}
	t := newTree(panel, mostTreeNodes/c.shares)
	style, fits := c.cardStyle(t, panel.Digits)
	if fits {
		c.addSumKey(panel)
	} else {
		style = c.dotStyle(t)
	}
	topOf := func(node *treeNode) vector {
		return vector{margin + (node.at.x+0.5)*style.pitch.x, margin + node.at.y*style.pitch.y}
	}
	// The plan lies over the rest.
	var rest, plan struct{ edges, nodes Canvas }
	for i, node := range t.nodes {
		top := topOf(node)
		class, layer := fateClasses[node.entry.Fate], &rest
		c.addNodeKey(class)
		if node.isOnPlan {
			class, layer = class+" on-plan", &plan
		}
		if node.entry.Parent >= 0 {
			from := topOf(node.parent)
			layer.edges.Add(`<path class="edge %s" data-entry="%d" `, class, node.index)
			layer.edges.Add(`d="M%v %v %v %v"/>`, from.x, from.y+style.height, top.x, top.y)
		}
		layer.nodes.Add(`<g class="%s %s" data-entry="%d">`, style.class, class, node.index)
		style.draw(&layer.nodes, i, top)
		if slices.Contains(c.faults, node.entry.State) {
			layer.nodes.cross(top.plus(vector{style.pitch.x/2 - 8, 0}, min(1, style.height)), 16)
			c.addFaultKey()
		}
		layer.nodes.Add(`</g>`)
	}
	if plan.edges.Len() > 0 {
		c.addPlanKey()
	}
	panel.View = style.view
	panel.Figure = Figure{
		Width:  t.extent.x*style.pitch.x + 2*margin,
		Height: (t.extent.y-1)*style.pitch.y + style.height + 2*margin,
		Markup: rest.edges.String() + rest.nodes.String() + plan.edges.String() + plan.nodes.String(),
	}
	panel.Omissions = append(panel.Omissions, t.omissions(panel.Run)...)
}

func (t *tree) omissions(run *result.Run) (sentences []string) {
	nodes, planStates := words.Plural(len(t.nodes), "node"), 0
	if recording := run.Recording; recording.Detailed < recording.Expanded {
		sentences = append(sentences, fmt.Sprintf("The tree shows only %s, as they stood after %s.",
			nodes, words.Plural(recording.Detailed, "expansion")))
	} else if len(t.nodes) < len(recording.Entries) {
		sentences = append(sentences, fmt.Sprintf("The tree shows only %s: the first queued, and those of the plan.", nodes))
	}
	for _, node := range t.nodes {
		if node.isOnPlan {
			planStates++
		}
	}
	if planStates < len(run.States) {
		sentences = append(sentences, fmt.Sprintf("The tree follows %s of the plan's %s.",
			words.Count(max(planStates-1, 0)), words.Plural(len(run.Actions), "step")))
	}
	return sentences
}
