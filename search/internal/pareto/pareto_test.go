package pareto_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/pacrepl/pacrepl/search/internal/pareto"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

func TestIndexAgreesWithAList(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var index pareto.Index
		live := map[uint32][]float64{}
		for item := range uint32(400) {
			// The first two coordinates pull against each other, so that many points stay.
			point := []float64{float64(item%97 + random.Uint32N(3)), -float64(item % 97)}
			for range seed % 3 {
				point = append(point, float64(random.IntN(4)))
			}
			want := maps.Clone(live)
			maps.DeleteFunc(want, func(_ uint32, other []float64) bool { return !pareto.Covers(other, point) })
			found := index.FindCovering(3, point, func([]float64) bool { return true })
			if (found == store.None) != (len(want) == 0) || (found != store.None && want[found] == nil) {
				t.Fatalf("seed %d: %d covers %v; want one of %v", seed, found, point, want)
			}
			want = maps.Clone(live)
			maps.DeleteFunc(want, func(_ uint32, other []float64) bool { return pareto.Covers(point, other) })
			index.RemoveCovered(3, point, func(item uint32, _ []float64) { delete(live, item) })
			if len(live) != len(want) {
				t.Fatalf("seed %d: %v leaves %d points, want %d", seed, point, len(live), len(want))
			}
			index.Add(3, point, item)
			live[item] = point
		}
	}
}
