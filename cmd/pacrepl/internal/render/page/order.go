package page

import (
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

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
