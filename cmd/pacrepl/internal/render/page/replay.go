package page

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// The runs of a page share these.
const (
	entryBytes      = 4_500_000
	mostCurvePoints = 8000
)

// replay is a recording as replay.js reads it. Its long lists hold tuples, to save room.
type replay struct {
	Expanded int64 `json:"expanded"`
	// Entries are complete up to time Detailed, which is -1 if not even the starts fit.
	Detailed int64             `json:"detailed"`
	Entries  []json.RawMessage `json:"entries"`
	// Order indexes the entries as the algorithm ranks them if IsOrdered, and else the newest first.
	Order     []int              `json:"order"`
	IsOrdered bool               `json:"isOrdered"`
	Goal      int                `json:"goal"`
	View      scene.View         `json:"view"`
	Grid      *scene.Grid        `json:"grid"`
	Map       json.RawMessage    `json:"map"`
	Tiles     [][5]int64         `json:"tiles"`
	Walk      [][2]float64       `json:"walk"`
	Curve     [][2]result.Number `json:"curve"`

	panel     scene.Panel
	omissions []string
}

func newReplay(panel scene.Panel, shares int) replay {
	recording := panel.Run.Recording
	r := replay{
		Expanded: recording.Expanded, Goal: panel.Goal, View: panel.View, Grid: panel.Grid, Walk: panel.Walk,
		Entries: []json.RawMessage{}, Tiles: [][5]int64{}, Curve: [][2]result.Number{}, panel: panel,
	}
	for _, tile := range panel.Explored {
		r.Tiles = append(r.Tiles, [5]int64{
			int64(tile.Index), tile.FirstVisit, tile.Visits, int64(tile.OrderShade), int64(tile.CountShade),
		})
	}
	if panel.Map != nil {
		r.Map, _ = json.Marshal(panel.Map.Outline()) // It cannot fail to encode.
	}
	r.addEntries(recording, entryBytes/shares-len(r.Map))
	r.IsOrdered = isOrdered(panel.Run)
	if r.IsOrdered {
		r.Order = inTurn(panel, len(r.Entries))
	} else {
		r.Order = newestFirst(len(r.Entries))
	}
	r.addCurve(recording.Curve, mostCurvePoints/shares)
	return r
}

func (r *replay) addEntries(recording *result.Recording, room int) {
	r.Detailed = recording.Detailed
	type visit struct {
		state      luabind.Value
		isBackward bool
	}
	latest := map[visit]int{}
	for i, entry := range recording.Entries {
		v := visit{entry.State, entry.Backward}
		previous, isKnown := latest[v]
		if !isKnown {
			previous = -1
		}
		latest[v] = i
		tuple := r.encode(entry, previous)
		room -= len(tuple) + len(",99999,") // Its index is in Order too.
		if room < 0 {
			r.Detailed = entry.Queued - 1
			break
		}
		r.Entries = append(r.Entries, tuple)
	}
	if r.Detailed < r.Expanded {
		r.omissions = append(r.omissions, fmt.Sprintf("The frontier, and each state's g and h, are left out after the first %s of the %s.",
			words.Count(max(r.Detailed, 0)), words.Plural(r.Expanded, "expansion")))
	}
}

// spot is an entry's tile or place, or -1.
func (r *replay) spot(entry result.Entry) int {
	switch {
	case entry.HasPosition && r.Grid != nil:
		return r.Grid.TileOf(entry.At)
	case r.panel.Map != nil:
		return r.panel.Map.PlaceOf(entry.State)
	}
	return -1
}

// encode is given the index of the state's previous entry, or -1.
func (r *replay) encode(entry result.Entry, previous int) json.RawMessage {
	state := scene.Clip(strings.TrimRight(entry.Board, "\n"), scene.BoardLength)
	if state == "" && r.panel.Map != nil {
		state = scene.Clip(text.ActionText(entry.State), scene.StateLength) // As the map names it.
	} else if state == "" {
		state = scene.Clip(entry.State.String(), scene.StateLength)
	}
	// Neither can fail to encode.
	costs, _ := json.Marshal([]result.Number{entry.G, entry.H})
	texts, _ := json.Marshal([]string{state, scene.Clip(text.Caption(entry), scene.NameLength)})
	side := 0
	if entry.Backward {
		side = 1
	}
	return fmt.Appendf(nil, "[%d,%d,%d,%d,%d,%s,%s,%d,%d]",
		entry.Parent, entry.Queued, entry.Left, entry.Fate, r.spot(entry), costs, texts, previous, side)
}

// hasChart reports whether there is any f to plot. With rewards and no heuristic, there is none.
func hasChart(curve []result.CurvePoint) bool {
	return slices.ContainsFunc(curve, func(p result.CurvePoint) bool { return !math.IsNaN(p.F) && !math.IsInf(p.F, 0) })
}

func (r *replay) addCurve(curve []result.CurvePoint, most int) {
	if !hasChart(curve) {
		return
	}
	for i := 0; i < len(curve); i += len(curve)/most + 1 {
		r.Curve = append(r.Curve, [2]result.Number{result.Number(curve[i].Time), result.Number(curve[i].F)})
	}
	if int64(len(r.Curve)) < r.Expanded {
		r.omissions = append(r.omissions, "The chart of f samples "+words.Plural(len(r.Curve), "expansion")+".")
	}
}

// isOrdered reports whether it is known which entry a search takes next: by its rank, or by hindsight.
func isOrdered(run *result.Run) bool {
	takesTurns := run.Recording.HasBackward() || run.Algorithm == string(search.Anytime)
	return takesTurns || slices.ContainsFunc(run.Recording.Entries, func(e result.Entry) bool { return e.Rank != nil })
}

func newestFirst(count int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = count - 1 - i
	}
	return order
}

// inTurn indexes a run's first entries so that those on the frontier at any time stand as its algorithm ranks them.
func inTurn(panel scene.Panel, count int) []int {
	order := make([]int, count)
	ranks := make([]search.Rank, count)
	for i, entry := range panel.Run.Recording.Entries[:count] {
		order[i] = i
		ranks[i] = search.Rank{hindsight(entry, i == panel.Goal), panel.Run.Loss(entry.G + entry.H)}
		if entry.Rank != nil {
			ranks[i] = *entry.Rank
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(ranks[a][:], ranks[b][:]) })
	return order
}

// hindsight is the only rule for an algorithm that takes turns between two frontiers.
func hindsight(entry result.Entry, isGoal bool) float64 {
	switch {
	case entry.Fate == result.Expanded:
		return float64(entry.Left)
	case isGoal:
		return math.MaxFloat64
	}
	return math.Inf(1)
}
