package search_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"reflect"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search"
)

// field is a square of cells with uneven costs, crossed from corner to corner.
type field struct {
	side int
	// fatal is a cell whose expansion panics.
	fatal   int
	isFork  bool
	byForks *atomic.Int64
}

func newField(side int) *field { return &field{side: side, fatal: -1, byForks: new(atomic.Int64)} }

func (f *field) GetStartState() int        { return 0 }
func (f *field) IsGoalState(cell int) bool { return cell == f.side*f.side-1 }
func (f *field) GetGoalStates() []int      { return []int{f.side*f.side - 1} }

func (f *field) Estimate(cell int) float64 { return float64(2*(f.side-1) - cell%f.side - cell/f.side) }

func (f *field) GetPredecessors(cell int) []search.Successor[int, int] { return f.GetSuccessors(cell) }

func (f *field) GetSuccessors(cell int) (steps []search.Successor[int, int]) {
	switch {
	case cell == f.fatal:
		panic("fatal cell")
	case f.isFork:
		f.byForks.Add(1)
	}
	for _, to := range []int{cell - 1, cell + 1, cell - f.side, cell + f.side} {
		isBeside := to/f.side == cell/f.side || to%f.side == cell%f.side
		if to >= 0 && to < f.side*f.side && isBeside {
			cost := float64(1 + (cell+to)*(cell+to)%7)
			steps = append(steps, search.Successor[int, int]{State: to, Action: max(cell-to, to-cell), Cost: cost})
		}
	}
	runtime.Gosched()
	return steps
}

func (f *field) Fork(_ context.Context, h search.Heuristic[int]) (search.Fork[int, int], error) {
	twin := *f
	twin.isFork = true
	return search.Fork[int, int]{Problem: &twin, Heuristic: h}, nil
}

// withThreads starts them at once, however short the work.
func withThreads(t *testing.T, count int) context.Context {
	return budget.WithThreads(t.Context(), budget.Threads{Count: count, StartsAtOnce: true})
}

// traced describes all of a search but its times.
func traced(t *testing.T, f *field, algorithm search.Algorithm, threads int) string {
	t.Helper()
	trace := fnv.New64()
	options := search.Options[int, int]{Algorithm: algorithm, MaxNodes: 20_000}
	options.Observer.Expanded = func(node search.Node[int], steps []search.Successor[int, int]) {
		_, _ = fmt.Fprint(trace, node, steps)
	}
	if algorithm.UsesHeuristic() {
		options.Heuristic = f
	}
	r, err := search.Solve(withThreads(t, threads), f, options)
	return fmt.Sprint(err, r.Status, r.Plan, r.Expanded, r.Generated, r.Reopened, r.LowerBound, trace.Sum64())
}

func TestEightThreadsSearchAsOneDoes(t *testing.T) {
	before := runtime.NumGoroutine()
	var byForks int64
	for _, algorithm := range search.Algorithms() {
		shared := newField(70)
		if traced(t, shared, algorithm, 8) != traced(t, newField(70), algorithm, 1) {
			t.Errorf("%s differs on eight threads", algorithm)
		}
		byForks += shared.byForks.Load()
	}
	if byForks == 0 {
		t.Error("no fork answered")
	}
	for range 100 { // A goroutine that has said it is done may take a moment to go.
		if runtime.NumGoroutine() <= before {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("%d goroutines are left, from %d", runtime.NumGoroutine(), before)
}

func TestFailureThatOneThreadNeverMeetsIsNotReported(t *testing.T) {
	var order []int
	options := search.Options[int, int]{Algorithm: search.BFS}
	options.Observer.Expanded = func(node search.Node[int], _ []search.Successor[int, int]) {
		order = append(order, node.State)
	}
	if _, err := search.Solve(t.Context(), newField(70), options); err != nil {
		t.Fatal(err)
	}
	f := newField(70)
	f.fatal = order[3005]
	r, err := search.Solve(withThreads(t, 8), f, search.Options[int, int]{
		Algorithm: search.BFS, MaxNodes: 3000,
	})
	if err != nil || r.Limit != search.LimitNodes || r.Threads < 2 {
		t.Errorf("got %v, %q on %d threads", err, r.Limit, r.Threads)
	}
}

func TestEightThreadsCheckAsOneDoes(t *testing.T) {
	check := func(threads int) *search.Verdict[int, int] {
		f := newField(90)
		tooHigh := search.HeuristicFunc(func(cell int) float64 { return f.Estimate(cell) * float64(1+cell%3) })
		verdict, err := search.Check(withThreads(t, threads), f, tooHigh, search.CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return verdict
	}
	one := check(1)
	eight := check(8)
	isSame := one.InadmissibleStates == eight.InadmissibleStates && one.InconsistentEdges == eight.InconsistentEdges
	if !isSame || !reflect.DeepEqual(one.Violations, eight.Violations) || len(one.Violations) == 0 || eight.Threads < 2 {
		t.Errorf("one thread finds %+v, and eight %+v", one, eight)
	}
}

func TestCheckShowsItsFirstCounterexampleEarly(t *testing.T) {
	const side = 200
	f := newField(side)
	tooHigh := search.HeuristicFunc(func(cell int) float64 { return 9 * f.Estimate(cell) })
	shown := 0
	whole, space, err := search.CheckEarly(t.Context(), f, tooHigh, search.CheckOptions{},
		func(*search.Verdict[int, int]) { shown++ })
	if err != nil || shown != 1 || !whole.Complete || space == nil || whole.States != side*side {
		t.Fatalf("shown %d times, then %+v, %v", shown, whole, err)
	}
	first, err := search.Check(t.Context(), f, tooHigh, search.CheckOptions{First: true})
	if err != nil || first.Finding() != search.Refuted || first.Complete || first.States >= whole.States {
		t.Errorf("stopping at the first gives %+v, %v", first, err)
	}
}
