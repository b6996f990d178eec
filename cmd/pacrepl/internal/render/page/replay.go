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
	// Order indexes the entries as the algorithm ranks them.
	Order []int              `json:"order"`
	Goal  int                `json:"goal"`
	View  scene.View         `json:"view"`
	Grid  *scene.Grid        `json:"grid"`
	Tiles [][5]int64         `json:"tiles"`
	Walk  [][2]float64       `json:"walk"`
	Curve [][2]result.Number `json:"curve"`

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
	r.addEntries(recording, entryBytes/shares)
	r.Order = inTurn(panel, len(r.Entries))
	r.addCurve(recording.Curve, mostCurvePoints/shares)
	return r
}

func (r *replay) addEntries(recording *result.Recording, room int) {
	r.Detailed = recording.Detailed
	for _, entry := range recording.Entries {
		tuple := r.encode(entry)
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

func (r *replay) encode(entry result.Entry) json.RawMessage {
	state := scene.Clip(strings.TrimRight(entry.Board, "\n"), scene.BoardLength)
	if state == "" && r.panel.Map != nil {
		state = scene.Clip(text.ActionText(entry.State), scene.StateLength) // As the map names it.
	} else if state == "" {
		state = scene.Clip(entry.State.String(), scene.StateLength)
	}
	// Neither can fail to encode.
	costs, _ := json.Marshal([]result.Number{entry.G, entry.H})
	texts, _ := json.Marshal([]string{state, scene.Clip(text.Caption(entry), scene.NameLength)})
	return fmt.Appendf(nil, "[%d,%d,%d,%d,%d,%s,%s]",
		entry.Parent, entry.Queued, entry.Left, entry.Fate, r.spot(entry), costs, texts)
}

func (r *replay) addCurve(curve []result.CurvePoint, most int) {
	for i := 0; i < len(curve); i += len(curve)/most + 1 {
		r.Curve = append(r.Curve, [2]result.Number{result.Number(curve[i].Time), result.Number(curve[i].F)})
	}
	if int64(len(r.Curve)) < r.Expanded {
		r.omissions = append(r.omissions, "The chart of f samples "+words.Plural(len(r.Curve), "expansion")+".")
	}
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
