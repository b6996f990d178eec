package heldkarp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/heldkarp"
)

// cheapest tries every order of the points that are not in used, a set of bits.
func cheapest(path heldkarp.Path, costs []float64, used int) float64 {
	size, best := len(path.Enter), math.Inf(1)
	for point, cost := range costs {
		next := used | 1<<point
		switch next {
		case used:
		case 1<<size - 1:
			best = cost + path.Leave[point]
		default:
			best = min(best, cost+cheapest(path, path.Between[point*size:][:size], next))
		}
	}
	return best
}

func randomPath(random *rand.Rand, distance func(dx, dy float64) float64) (path heldkarp.Path) {
	places := make([][2]float64, 3+random.IntN(7))
	for i := range places {
		places[i] = [2]float64{float64(random.IntN(7)), float64(random.IntN(7))}
	}
	between := func(a, b [2]float64) float64 { return distance(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1])) }
	hasStart, hasEnd := float64(random.IntN(2)), float64(random.IntN(2))
	for _, a := range places[2:] {
		path.Enter = append(path.Enter, hasStart*between(places[0], a))
		path.Leave = append(path.Leave, hasEnd*between(a, places[1]))
		for _, b := range places[2:] {
			path.Between = append(path.Between, between(a, b))
		}
	}
	return path
}

func TestBoundIsJustBelowTheCheapestOrder(t *testing.T) {
	t.Parallel()
	for name, distance := range map[string]func(dx, dy float64) float64{
		"grid":     func(dx, dy float64) float64 { return dx + dy },
		"king":     math.Max,
		"straight": math.Hypot,
		"huge":     func(dx, dy float64) float64 { return (dx + dy) * (1e12 + 1) },
		"minute":   func(dx, dy float64) float64 { return math.Ldexp(dx+dy, -900) },
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var reused heldkarp.Solver
		var bounds, costs float64
		for range 400 {
			path := randomPath(random, distance)
			bound, cost := reused.Bound(path, func() {}), cheapest(path, path.Enter, 0)
			fresh := new(heldkarp.Solver).Bound(path, func() {})
			if bound > cost || bound != fresh {
				t.Fatalf("%s: bound %v, afresh %v, cost %v, for %v", name, bound, fresh, cost, path)
			}
			bounds += bound
			costs += cost
		}
		if !(bounds >= 0.99*costs) {
			t.Errorf("%s: bounds sum to %v, and costs to %v", name, bounds, costs)
		}
	}
}
