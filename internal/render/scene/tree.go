package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	mostTreeNodes = 5000
	mostTreeCards = 120
	// Cards shrunk below smallestCardScale cannot be read.
	smallestCardScale = 0.7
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

func (t *tree) cards() (cards []card) {
	for _, node := range t.nodes {
		entry := node.entry
		sum := fmt.Sprintf("%s + %s = %s", entry.G.Short(), entry.H.Short(), (entry.G + entry.H).Short())
		cards = append(cards, newCard(text.Caption(*entry), cmp.Or(entry.Board, text.StateText(entry.State)), sum))
	}
	return cards
}

// treeStyle is how nodes are drawn: pitch apart, height tall, each by draw from the middle of its top.
type treeStyle struct {
	class  string
	pitch  vector
	height float64
	draw   func(canvas *Canvas, i int, top vector)
}

func (c *composer) styleFor(t *tree) treeStyle {
	width := FullWidth
	if len(c.Panels) > 1 {
		width /= 2
	}
	if len(t.nodes) <= mostTreeCards/c.shares {
		cards := t.cards()
		size := largest(cards)
		if pitch := size.plus(vector{14, 20}, 1); smallestCardScale*pitch.x*t.extent.x <= width && pitch.y*t.extent.y <= tallestCardTree {
			c.Legend = appendOnce(c.Legend, Key{Meaning: "under each state: g + h = f"})
			return treeStyle{"card", pitch, size.y, func(canvas *Canvas, i int, top vector) { canvas.card(cards[i], top, size) }}
		}
	}
	pitch := vector{min(40, width/t.extent.x), min(40, tallestDotTree/t.extent.y)}
	radius := max(1.6, min(6, pitch.x*0.9, pitch.y/3))
	return treeStyle{"dot", pitch, 0, func(canvas *Canvas, _ int, at vector) {
		canvas.Add(`<circle class="body" cx="%v" cy="%v" r="%v"/>`, at.x, at.y, radius)
	}}
}

func (c *composer) drawTree(panel *Panel) {
	recording := panel.Run.Recording
	if len(recording.Entries) == 0 {
		return
	}
	const margin = 10.0
	t := newTree(panel, mostTreeNodes/c.shares)
	style := c.styleFor(t)
	topOf := func(node *treeNode) vector {
		return vector{margin + (node.at.x+0.5)*style.pitch.x, margin + node.at.y*style.pitch.y}
	}
	var edges, planEdges, nodes Canvas
	for i, node := range t.nodes {
		top, class, layer := topOf(node), fateClasses[node.entry.Fate], &edges
		if node.isOnPlan {
			class, layer = class+" on-plan", &planEdges
		}
		if node.entry.Parent >= 0 {
			from := topOf(node.parent)
			layer.Add(`<path class="edge %s" data-entry="%d" d="M%v %v %v %v"/>`, class, node.index, from.x, from.y+style.height, top.x, top.y)
		}
		nodes.Add(`<g class="%s %s" data-entry="%d">`, style.class, class, node.index)
		style.draw(&nodes, i, top)
		if slices.Contains(c.faults, node.entry.State) {
			nodes.cross(top.plus(vector{style.pitch.x/2 - 8, lineHeight}, min(1, style.height)), 16)
			c.addFaultKey()
		}
		nodes.Add(`</g>`)
		c.addNodeKey(fateClasses[node.entry.Fate])
	}
	if planEdges.Len() > 0 {
		c.addKey("the plan", func(key *Canvas) { key.Add(`<g transform="scale(.06)"><path class="edge on-plan" d="M0 8h16"/></g>`) })
	}
	panel.Figure = Figure{t.extent.x*style.pitch.x + 2*margin, (t.extent.y-1)*style.pitch.y + style.height + 2*margin, edges.String() + planEdges.String() + nodes.String()}
	panel.Omissions = append(panel.Omissions, t.omissions(panel.Run)...)
}

func (t *tree) omissions(run *result.Run) (sentences []string) {
	nodes, planStates := words.Plural(len(t.nodes), "node"), 0
	if recording := run.Recording; recording.Detailed < recording.Expanded {
		sentences = append(sentences, fmt.Sprintf("The tree shows only %s, as they stood after %s.", nodes, words.Plural(recording.Detailed, "expansion")))
	} else if len(t.nodes) < len(recording.Entries) {
		sentences = append(sentences, fmt.Sprintf("The tree shows only %s: the first queued, and those of the plan.", nodes))
	}
	for _, node := range t.nodes {
		if node.isOnPlan {
			planStates++
		}
	}
	if planStates < len(run.States) {
		sentences = append(sentences, fmt.Sprintf("The tree follows %s of the plan's %s.", words.Count(max(planStates-1, 0)), words.Plural(len(run.Actions), "step")))
	}
	return sentences
}

func (c *composer) addNodeKey(class string) {
	meaning := map[string]string{"waiting": "on the frontier", "expanded": "expanded", "dropped": "replaced or discarded"}[class]
	c.addKey(meaning, func(key *Canvas) {
		key.Add(`<g class="card %s" transform="scale(.06)"><circle class="body" cx="8" cy="8" r="6.5"/></g>`, class)
	})
}
