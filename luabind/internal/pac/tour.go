package pac

import (
	"fmt"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/heldkarp"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// tour is pac.tour(d, points, from, to), with its buffers.
// It is exact where d is narrow enough to sweep, and Held and Karp's bound elsewhere.
type tour struct {
	routes routeCache
	points []int
	solver heldkarp.Solver

	enter, leave, between []float64
}

// tourEnd is where a walk starts or ends: at an index, at a place outside the table, or, if neither is set, anywhere.
type tourEnd struct {
	index     int
	distances []float64
}

func (t *tour) bound(f *vm.Frame) vm.Value {
	size := len(ListArg(f, 1))
	if size > heldkarp.MaxPoints {
		f.BadArg(1, fmt.Sprintf("it has %d rows, and at most %d are allowed", size, heldkarp.MaxPoints))
	}
	t.readPoints(f, size)
	from, to := tourEndArg(f, 3, size), tourEndArg(f, 4, size)
	routes := t.routes.of(f, size)
	enter := func(index int) float64 { return from.costTo(index, routes.cost) }
	leave := func(index int) float64 { return to.costTo(index, routes.costBack) }
	switch {
	case len(t.points) > 1 && routes.narrow != nil:
		return vm.Number(t.exact(f, routes, enter, leave))
	case len(t.points) > 0:
		return vm.Number(t.fitted(f, routes, enter, leave))
	case to.index != 0:
		return vm.Number(enter(to.index))
	case from.index != 0:
		return vm.Number(leave(from.index))
	}
	return vm.Int(0)
}

func (t *tour) exact(f *vm.Frame, routes *routes, enter, leave func(int) float64) float64 {
	t.enter, t.leave = t.enter[:0], t.leave[:0]
	for index := 1; index <= routes.size; index++ {
		t.enter = append(t.enter, enter(index))
		t.leave = append(t.leave, leave(index))
	}
	for i := range t.points {
		t.points[i]-- // The sweep counts from 0.
	}
	return routes.narrow.Cheapest(t.points, t.enter, t.leave, f.Poll)
}

func (t *tour) fitted(f *vm.Frame, routes *routes, enter, leave func(int) float64) float64 {
	t.enter, t.leave, t.between = t.enter[:0], t.leave[:0], t.between[:0]
	for _, a := range t.points {
		t.enter = append(t.enter, enter(a))
		t.leave = append(t.leave, leave(a))
		for _, b := range t.points {
			// The cheaper direction keeps the bound below any walk.
			t.between = append(t.between, min(routes.cost(a, b), routes.costBack(a, b)))
		}
	}
	return t.solver.Bound(heldkarp.Path{Enter: t.enter, Leave: t.leave, Between: t.between}, f.Poll)
}

// readPoints sorts them, so that a list in any order gives the same bound as a set.
func (t *tour) readPoints(f *vm.Frame, size int) {
	t.points = indexesArg(f, 2, size, t.points)
	slices.Sort(t.points)
	t.points = slices.Compact(t.points)
	for _, point := range t.points {
		if point < 1 || point > size {
			f.BadArg(1, fmt.Sprintf("it has no row [%d]", point))
		}
	}
}

func tourEndArg(f *vm.Frame, n, size int) tourEnd {
	if f.Arg(n).IsNil() {
		return tourEnd{}
	}
	expected := func() {
		f.BadArg(n, fmt.Sprintf("an index from 1 to %d, or a list of %d distances, expected", size, size))
	}
	list := f.Arg(n).Table()
	if list == nil {
		index, ok := asMember(f.Arg(n))
		if !ok || index < 1 || index > size {
			expected()
		}
		return tourEnd{index: index}
	}
	if list.Len() != size {
		expected()
	}
	distances := make([]float64, size)
	for i := range distances {
		distance, ok := list.At(i + 1).Number()
		if !ok || distance < 0 || math.IsNaN(distance) {
			f.BadArg(n, fmt.Sprintf("[%d] must be a number, 0 or more", i+1))
		}
		distances[i] = distance
	}
	return tourEnd{distances: distances}
}

// costTo is the cost of the cheapest route between this end and a point.
func (e tourEnd) costTo(point int, cost func(from, to int) float64) float64 {
	if e.index != 0 {
		return cost(e.index, point)
	}
	if e.distances == nil {
		return 0
	}
	cheapest := math.Inf(1)
	for i, distance := range e.distances {
		if distance < cheapest {
			cheapest = min(cheapest, distance+cost(i+1, point))
		}
	}
	return cheapest
}
