package page

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// rank is compared item by item. Of equal entries, the first queued is the first taken.
type rank [3]float64

// inTurn indexes a run's first entries so that those on the frontier at any time stand as its algorithm ranks them.
func inTurn(panel scene.Panel, count int) []int {
	order := make([]int, count)
	ranks := make([]rank, count)
	depths := make([]int, count)
	for i, entry := range panel.Run.Recording.Entries[:count] {
		if entry.Parent >= 0 {
			depths[i] = depths[entry.Parent] + 1
		}
		order[i] = i
		ranks[i] = rankOf(panel, i, depths[i])
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(ranks[a][:], ranks[b][:]) })
	return order
}

func rankOf(panel scene.Panel, index, depth int) rank {
	const defaultWeight = 2
	run := panel.Run
	entry := run.Recording.Entries[index]
	g, h := float64(entry.G), float64(entry.H)
	loss, tie := g+h, 0.0
	if run.IsReward() {
		loss = -loss
	} else if run.Ties == search.Deep {
		tie = h
	}
	switch search.Algorithm(run.Algorithm) {
	case search.UCS, search.AStar:
		if run.IsReward() && (run.Heuristic == "" || run.Heuristic == "null") {
			return rank{} // With no bound, every state may still be the best.
		}
		return rank{loss, tie}
	case search.WeightedAStar:
		return rank{g + float64(cmp.Or(run.Weight, defaultWeight)*h), tie}
	case search.Greedy:
		return rank{h}
	case search.BFS:
		return rank{}
	case search.DFS, search.DFSPath, search.IDDFS, search.IDAStar:
		return rank{-float64(index)}
	case search.DFBnB:
		return rank{-float64(entry.Queued), loss}
	case search.Beam:
		return rank{float64(depth), loss, h}
	default:
		return rank{hindsight(entry, index == panel.Goal), loss}
	}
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
