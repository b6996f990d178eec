package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
)

const (
	mostPlaces = 6000
	mostRoads  = 20_000
	// A map of this size needs no scaling on a laptop's screen.
	widestMap, tallestMap = 780.0, 420.0
)

// Map is a graph whose states have positions. States at one position share a place.
type Map struct {
	graph  *result.Graph
	places []place
	roads  []road
	// placeOf goes by vertex, and is -1 for one that is left out.
	placeOf []int
	isCut   bool

	size vector
	// project turns a position into pixels, with y going up.
	project func(x, y float64) vector
}

type place struct {
	at       vector
	vertices []result.Vertex
	// entries are those that were queued here, in order.
	entries []*result.Entry
}

// road is all the steps from one place to another, and back too if isTwoWay.
type road struct {
	from, to int
	costs    []result.Number
	isTwoWay bool
	// hasTwin says that the way back is a road of its own, at another cost.
	hasTwin bool
}

// newMap draws distances larger by the factor growth.
func newMap(run *result.Run, shares int, growth float64) *Map {
	m := &Map{graph: run.Graph}
	m.findPlaces(mostPlaces / shares)
	m.fit(growth)
	m.findRoads(mostRoads / shares)
	for i := range run.Recording.Entries {
		entry := &run.Recording.Entries[i]
		index := m.PlaceOf(entry.State)
		if index >= 0 {
			m.places[index].entries = append(m.places[index].entries, entry)
		}
	}
	return m
}

// PlaceOf is -1 for a state that is not drawn.
func (m *Map) PlaceOf(state luabind.Value) int {
	vertex, isKnown := m.graph.Index[state]
	if !isKnown {
		return -1
	}
	return m.placeOf[vertex]
}

func (m *Map) findPlaces(most int) {
	indexAt := map[vector]int{}
	for _, vertex := range m.graph.Vertices {
		at := vector{vertex.X, vertex.Y}
		index, isKnown := indexAt[at]
		if !isKnown && len(m.places) == most {
			m.isCut = true
			m.placeOf = append(m.placeOf, -1)
			continue
		}
		if !isKnown {
			index = len(m.places)
			indexAt[at] = index
			m.places = append(m.places, place{at: at})
		}
		m.placeOf = append(m.placeOf, index)
		m.places[index].vertices = append(m.places[index].vertices, vertex)
	}
}

// fit scales both axes alike, and leaves a margin for labels.
func (m *Map) fit(growth float64) {
	margin := vector{64 * growth, 48 * growth}
	low, high := m.places[0].at, m.places[0].at
	for _, p := range m.places {
		low = vector{min(low.x, p.at.x), min(low.y, p.at.y)}
		high = vector{max(high.x, p.at.x), max(high.y, p.at.y)}
	}
	extent := high.plus(low, -1)
	scale := min((growth*widestMap-2*margin.x)/extent.x, growth*tallestMap/extent.y)
	if math.IsInf(scale, 1) {
		scale = 1
	}
	m.size = margin.plus(margin, 1).plus(extent, scale)
	m.project = func(x, y float64) vector {
		at := margin.plus(vector{x - low.x, high.y - y}, scale)
		return vector{max(0, min(at.x, m.size.x)), max(0, min(at.y, m.size.y))}
	}
	for i, p := range m.places {
		m.places[i].at = m.project(p.at.x, p.at.y)
	}
}

func (m *Map) findRoads(most int) {
	var pairs [][2]int
	costs := map[[2]int][]result.Number{}
	for _, arc := range m.graph.Arcs {
		from, to := m.placeOf[arc.From], m.placeOf[arc.To]
		if from < 0 || to < 0 || m.places[from].at == m.places[to].at {
			continue
		}
		pair := [2]int{from, to}
		if costs[pair] == nil {
			pairs = append(pairs, pair)
		}
		costs[pair] = append(costs[pair], arc.Cost)
	}
	for pair, list := range costs {
		slices.Sort(list)
		costs[pair] = slices.Compact(list)
	}
	for _, pair := range pairs {
		r := road{from: pair[0], to: pair[1], costs: costs[pair]}
		back := costs[[2]int{r.to, r.from}]
		r.isTwoWay = slices.Equal(r.costs, back)
		r.hasTwin = back != nil && !r.isTwoWay
		if r.isTwoWay && r.from > r.to {
			continue
		}
		if len(m.roads) == most {
			m.isCut = true
			return
		}
		m.roads = append(m.roads, r)
	}
}

// shown is the entry of one side of the search that stands for a place at the end: the latest that waits, or else was
// expanded, or else any. map.js does the same for any time.
func (p place) shown(isBackward bool) *result.Entry {
	for _, fate := range []result.Fate{result.Waiting, result.Expanded, result.Replaced, result.Discarded} {
		for _, entry := range slices.Backward(p.entries) {
			if entry.Fate == fate && entry.Backward == isBackward {
				return entry
			}
		}
	}
	return nil
}

// name is only what a place's states have in common, since the sum under it may be that of any of them.
func (p place) name() string {
	const most = 28
	wordsOf := func(vertex result.Vertex) []string { return strings.Fields(NameOf(vertex)) }
	common := wordsOf(p.vertices[0])
	isWhole := true
	for _, vertex := range p.vertices[1:] {
		other := wordsOf(vertex)
		isWhole = isWhole && slices.Equal(common, other)
		for len(common) > len(other) || !slices.Equal(common, other[:len(common)]) {
			common = common[:len(common)-1]
		}
	}
	switch {
	case isWhole:
		return Clip(strings.Join(common, " "), most)
	case len(common) == 0:
		return words.Plural(len(p.vertices), "state")
	}
	return Clip(strings.Join(common, " ")+" …", most)
}

// NameOf is a state as formatState draws it, a string as it is, or else the state in Lua.
func NameOf(vertex result.Vertex) string {
	return cmp.Or(strings.TrimRight(vertex.Board, "\n"), text.ActionText(vertex.State))
}
