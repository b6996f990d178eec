package scene

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/words"
)

const keySide = 18.0

var keyCentre = vector{0.5, 0.5}

// Key is one item of a legend.
type Key struct {
	Figure  Figure
	Meaning string
}

// NewKey draws a key that is some tiles wide and one high.
func NewKey(meaning string, tiles float64, draw func(*Canvas)) Key {
	var symbol, scaled Canvas
	draw(&symbol)
	scaled.Place(symbol.Figure(tiles, 1), 0, 0, keySide)
	return Key{scaled.Figure(tiles*keySide, keySide), meaning}
}

func (c *composer) addKey(meaning string, draw func(*Canvas)) {
	c.Legend = appendOnce(c.Legend, NewKey(meaning, 1, draw))
}

func (c *composer) addFaultKey() {
	c.addKey("the counterexample", func(key *Canvas) { key.cross(keyCentre, 1) })
}

// nodeMeanings go by the class of a node of a map or a tree.
var nodeMeanings = map[string]string{
	"waiting": "on the frontier", "expanded": "expanded", "dropped": "replaced or discarded", unmet: "not reached",
	"expanded current": "just expanded",
}

func (c *composer) addNodeKey(class string) {
	c.addKey(nodeMeanings[class], func(key *Canvas) {
		key.Add(`<g class="card %s" transform="scale(.055)"><circle class="body" cx="9" cy="9" r="6.5"/></g>`, class)
	})
}

func (c *composer) addSquareKey(class string) {
	c.addKey(nodeMeanings[class]+", backward", func(key *Canvas) {
		key.Add(`<g transform="scale(.055)">`)
		key.square(class, vector{9, 9}, 13)
		key.Add(`</g>`)
	})
}

// ReplayLegend is the Legend, and the keys to what maps and trees show only while the search is under way.
func (s *Scene) ReplayLegend() []Key {
	c := &composer{Scene: Scene{Legend: slices.Clone(s.Legend)}}
	for _, panel := range s.Panels {
		if panel.View == OnMaze || panel.View == "" {
			continue
		}
		if panel.View == OnMap {
			c.addSumKey(&panel)
			c.addNodeKey(unmet)
		}
		c.addNodeKey("waiting")
		c.addNodeKey("expanded")
		c.addNodeKey("expanded current")
		if panel.Run.Recording.HasBackward() {
			c.addSquareKey("waiting")
			c.addSquareKey("expanded")
		}
	}
	return c.Legend
}

// HasBackward reports whether any search also ran from the goal.
func (s *Scene) HasBackward() bool {
	return slices.ContainsFunc(s.Panels, func(panel Panel) bool { return panel.Run.Recording.HasBackward() })
}

func (c *composer) addPlanKey() {
	c.addKey("the plan", func(key *Canvas) {
		key.Add(`<g transform="scale(.06)"><path class="edge on-plan" d="M0 8h16"/></g>`)
	})
}

func (c *composer) addTakenKey() {
	c.addKey("known route", func(key *Canvas) { key.Add(`<path class="taken" stroke-width=".18" d="M0 .5h1"/>`) })
}

func (c *composer) addSumKey(panel *Panel) {
	entries := panel.Run.Recording.Entries
	if len(entries) > 0 && !entries[0].HasH() {
		return
	}
	c.Legend = appendOnce(c.Legend, Key{Meaning: "under each state: g + h = f"})
}

// HasShades reports whether any maze has explored cells.
func (s *Scene) HasShades() bool {
	return slices.ContainsFunc(s.Panels, func(panel Panel) bool { return len(panel.Explored) > 0 })
}

// ShadeKey explains the shades of explored cells.
func (s *Scene) ShadeKey(shading text.Shading) Key {
	meaning := "expanded first to last"
	if shading == text.ByCount {
		most, _ := extremes(s.Panels)
		meaning = "expanded 1 to " + words.Count(most) + " times in all"
	}
	return NewKey(meaning, shadeCount, func(key *Canvas) {
		for shade := range shadeCount {
			key.Add(`<path class="shade shade%d" d="M%d .1h1v.8h-1z"/>`, shade, shade)
		}
	})
}
