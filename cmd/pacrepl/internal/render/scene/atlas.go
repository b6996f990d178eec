package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	mostNamedPlaces = 60
	mostNamedRoads  = 150
	digitWidth      = 8.8
	// unmet is the class of a place where nothing was queued.
	unmet = "unmet"
	// fromGoal is the class of a place that only the backward search has reached.
	fromGoal = "from-goal"
)

// atlas draws one run on its map.
type atlas struct {
	Canvas
	*Map
	panel  *Panel
	radius float64
	// labels is nil on a map too crowded for them.
	labels *labeller
}

func (c *composer) newAtlas(panel *Panel, growth float64) *atlas {
	a := &atlas{Map: newMap(panel.Run, c.shares, growth), panel: panel, radius: 3}
	if a.isLabelled() {
		a.radius = 8
		a.labels = a.newLabeller()
	}
	return a
}

func (m *Map) isLabelled() bool {
	return len(m.places) <= mostNamedPlaces && len(m.roads) <= mostNamedRoads
}

// spaciousAtlas is an atlas drawn just large enough that no labels overlap, within reason.
func (c *composer) spaciousAtlas(panel *Panel) *atlas {
	const mostGrowth = 2
	growth := 1.0
	for ; growth < mostGrowth; growth += 0.125 {
		trial := c.newAtlas(panel, growth)
		if trial.labels == nil {
			return trial
		}
		for _, p := range trial.places {
			trial.drawName(p)
		}
		trial.drawCosts()
		if !trial.labels.hasOverlap() {
			break
		}
	}
	return c.newAtlas(panel, growth)
}

func (c *composer) drawRunOnMap(panel *Panel) {
	a := c.spaciousAtlas(panel)
	if a.labels != nil {
		c.addSumKey(panel)
	}
	a.drawRoads()
	a.drawTaken("taken", false)
	if panel.Run.Recording.HasBackward() {
		a.drawTaken("taken backward", true)
	}
	c.addTakenKey()
	plan := a.plan()
	c.drawPlanOnMap(a, plan)
	for i := range a.places {
		c.drawPlace(a, i)
	}
	a.drawCosts()
	centre := func(mark luabind.Mark) vector { return a.project(mark.X, mark.Y) }
	c.drawWalkable(panel, ground{Canvas: &a.Canvas, centre: centre, cell: 2.2 * a.radius, boost: 1}, plan)
	// The first vertex is the plan's first state or, with no plan, the first that was queued.
	c.drawStart(&a.Canvas, a.places[0].at, max(14, 2.6*a.radius))
	panel.View = OnMap
	panel.Map = a.Map
	panel.Figure = a.Figure(a.size.x, a.size.y)
	panel.Omissions = append(panel.Omissions, a.omissions()...)
}

func (a *atlas) newLabeller() *labeller {
	l := &labeller{bounds: a.size}
	for _, p := range a.places {
		l.reserve(p.at, vector{3 * a.radius, 3 * a.radius})
	}
	for _, r := range a.roads {
		from, to := a.ends(r)
		l.lines = append(l.lines, [2]vector{from, to})
	}
	return l
}

// ends keep to the right where the way back is another road.
func (a *atlas) ends(r road) (from, to vector) {
	from, to = a.places[r.from].at, a.places[r.to].at
	if r.hasTwin {
		right := from.towards(to).right()
		return from.plus(right, a.radius/2), to.plus(right, a.radius/2)
	}
	return from, to
}

func (a *atlas) drawRoads() {
	var lines, heads Canvas
	for _, r := range a.roads {
		from, to := a.ends(r)
		lines.Add("M%v %v %v %v", from.x, from.y, to.x, to.y)
		if !r.isTwoWay {
			ahead := from.towards(to)
			heads.arrowhead(to.plus(ahead, -1.5*a.radius), ahead, 1.4*a.radius)
		}
	}
	a.Add(`<path class="roads" stroke-width="%v" d="%s"/>`, a.radius/5, lines.String())
	a.Add(`<path class="road-heads" d="%s"/>`, heads.String())
}

// drawTaken marks the road by which one side of the search came to each place.
func (a *atlas) drawTaken(class string, isBackward bool) {
	entries := a.panel.Run.Recording.Entries
	a.Add(`<path class="%s" stroke-width="%v" d="`, class, a.radius/2.5)
	for _, p := range a.places {
		entry := p.shown(isBackward)
		if entry == nil || entry.Parent < 0 {
			continue
		}
		parent := a.PlaceOf(entries[entry.Parent].State)
		if parent >= 0 {
			from := a.places[parent].at
			a.Add("M%v %v %v %v", from.x, from.y, p.at.x, p.at.y)
		}
	}
	a.Add(`"/>`)
}

// plan is where the plan's states are, as far as they are on the map.
func (a *atlas) plan() (places []vector) {
	states := a.panel.Run.States
	for _, state := range states[:min(len(states), mostPlaces)] {
		index := a.PlaceOf(state)
		if index < 0 {
			break
		}
		places = append(places, a.places[index].at)
	}
	return places
}

func (c *composer) drawPlanOnMap(a *atlas, plan []vector) {
	if len(plan) < 2 {
		return
	}
	a.Add(`<path class="route plan highway" stroke-width="%v" d="M`, max(3, a.radius*0.65))
	for _, at := range plan {
		a.Add("%v %v ", at.x, at.y)
	}
	a.Add(`"/>`)
	c.addPlanKey()
}

func (c *composer) drawPlace(a *atlas, index int) {
	p := a.places[index]
	forward, backward := p.shown(false), p.shown(true)
	class := unmet
	switch {
	case forward != nil:
		class = fateClasses[forward.Fate]
	case backward != nil:
		class = fromGoal
	}
	if class != fromGoal {
		c.addNodeKey(class)
	}
	a.Add(`<g class="place %s" data-place="%d">`, class, index)
	if slices.ContainsFunc(p.vertices, func(v result.Vertex) bool { return v.IsGoal }) {
		a.Add(`<circle class="ring" cx="%v" cy="%v" r="%v"/>`, p.at.x, p.at.y, a.radius+5)
		c.addKey("goal", func(key *Canvas) {
			key.Add(`<g transform="scale(.04)"><circle class="ring" cx="12" cy="12" r="11"/>`)
			key.Add(`<circle class="ring" cx="12" cy="12" r="5"/></g>`)
		})
	}
	if backward != nil {
		a.square(fateClasses[backward.Fate], p.at, 2.5*a.radius)
		c.addSquareKey(fateClasses[backward.Fate])
	}
	a.Add(`<circle class="body" cx="%v" cy="%v" r="%v"/>`, p.at.x, p.at.y, a.radius)
	if a.labels != nil {
		a.drawName(p)
	}
	if slices.ContainsFunc(p.vertices, func(v result.Vertex) bool { return slices.Contains(c.faults, v.State) }) {
		a.cross(p.at, 16)
		c.addFaultKey()
	}
	a.Add(`</g>`)
}

// sum has no spaces, since room on a map is scarce.
func (a *atlas) sum(entry *result.Entry) string {
	if entry.Backward {
		return a.panel.Digits.Format(entry.G) + " to goal"
	}
	return strings.ReplaceAll(sum(entry.Node, a.panel.Digits), " ", "")
}

// drawName writes a place's name, and under it the sum of each side of the search that has reached it.
func (a *atlas) drawName(p place) {
	const nameCharWidth = 9.2
	shown := []*result.Entry{p.shown(false), p.shown(true)}
	shown = slices.DeleteFunc(shown, func(e *result.Entry) bool { return e == nil })
	size := vector{textWidth(p.name(), nameCharWidth), float64(1+len(shown)) * lineHeight}
	for _, entry := range shown {
		size.x = max(size.x, textWidth(a.sum(entry), digitWidth))
	}
	centre := a.labels.around(p.at, 1.8*a.radius, size)
	baseline := centre.y - size.y/2 + 13
	a.Text("name", centre.x, baseline, p.name())
	for _, entry := range shown {
		class := "sum"
		if entry.Backward {
			class = "sum backward"
		}
		baseline += lineHeight
		a.Text(class, centre.x, baseline, a.sum(entry))
	}
}

// square stands for a state of the backward search, as a circle does for one of the forward search.
func (c *Canvas) square(class string, at vector, side float64) {
	c.Add(`<g class="square backward %s">`, class)
	c.Add(`<rect class="body" x="%v" y="%v" width="%v" height="%v"/></g>`, at.x-side/2, at.y-side/2, side, side)
}

func (a *atlas) drawCosts() {
	if a.labels == nil {
		return
	}
	for i, label := range a.costLabels() {
		from, to := a.ends(a.roads[i])
		centre := a.labels.beside(from, to, a.roads[i].hasTwin, vector{textWidth(label, digitWidth), 12})
		a.Text("cost", centre.x, centre.y+4.5, label)
	}
}

func (a *atlas) omissions() (sentences []string) {
	recording := a.panel.Run.Recording
	switch {
	case a.isCut:
		sentences = append(sentences, fmt.Sprintf("The map shows only %s and %s.",
			words.Plural(len(a.places), "place"), words.Plural(len(a.roads), "edge")))
	case !a.graph.IsWhole:
		sentences = append(sentences, "The map shows only the plan and states that the search queued.")
	}
	if recording.Detailed < recording.Expanded {
		sentences = append(sentences, fmt.Sprintf("The map stands as it did after %s.",
			words.Plural(recording.Detailed, "expansion")))
	}
	return sentences
}

// LabelOmission says that a map's figure has no labels, if so. The page writes its own.
func (p *Panel) LabelOmission() []string {
	if p.Map == nil || p.Map.isLabelled() {
		return nil
	}
	return []string{"The map is too crowded for names and costs."}
}
