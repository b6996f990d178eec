package search

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/search/internal/digraph"
	"github.com/pacrepl/pacrepl/search/internal/parallel"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// GoalTable holds the best total from each state to a goal. Many goroutines may read it at once.
type GoalTable[S comparable] struct {
	Stats
	// Limit is LimitNodes if MaxNodes cut the table short. Its totals are then bounds, and still consistent.
	Limit Limit
	// HasRewardCycle says that a cycle gains reward, so that the table bounds no state but the goals.
	HasRewardCycle bool

	states *store.States[S]
	totals []float64
	// unknown is the bound that holds of any state.
	unknown float64
}

// CostsToGoal explores breadth first from the starts, and then prices each state backward over the steps that it found,
// so it needs no goal list and no predecessors. A route ends at its first goal. Of the problem's traits it takes only
// Maximize, and of the options MaxNodes and Observer.Progress. If ctx ends or memory runs out, there is no table.
func CostsToGoal[S comparable, A any](
	ctx context.Context, problem SearchProblem[S, A], options Options[S, A],
) (*GoalTable[S], error) {
	began := time.Now()
	b := &goalTableBuilder[S, A]{caller: newCaller(problem, nil), table: &GoalTable[S]{}}
	defer b.begin(ctx)()
	b.table.states = store.NewStates[S](b.reserve)
	b.graph.Proceed = b.proceedOften
	b.explore(options)
	if b.proceed() {
		b.price()
	}
	switch {
	case b.err != nil:
		return nil, b.err
	case b.stopped != nil:
		return nil, b.stopped
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case b.halted:
		return nil, ErrMemoryLimit
	}
	b.table.states.Freeze()
	b.table.Elapsed = time.Since(began)
	return b.table, nil
}

// Estimate is the least cost, or with rewards the most reward, from a state to a goal. It is the estimate of a dead end
// only if no goal can be reached. For a state that the table does not hold it is 0, or with rewards +Inf.
func (t *GoalTable[S]) Estimate(state S) float64 {
	id := t.states.Find(state)
	if id == none {
		return t.unknown
	}
	return t.totals[id]
}

// Holds reports whether the exploration came to a state.
func (t *GoalTable[S]) Holds(state S) bool { return t.states.Find(state) != none }

type goalTableBuilder[S comparable, A any] struct {
	caller[S, A]
	table *GoalTable[S]
	graph digraph.Graph
	// goals has an entry for each state. unexpanded are the other states whose steps are not known.
	goals      []bool
	unexpanded []uint32
	edges      []digraph.Edge
	window     parallel.Window[expansion[S, A]]
	// task is what workers are to find out, which is less once no more states are expanded.
	task task
}

// Upcoming, IsWanted, Describe and Prefetch make the builder a source of jobs for other threads.
func (b *goalTableBuilder[S, A]) Upcoming() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for id := uint32(len(b.goals)); id < b.table.states.Len() && yield(id); id++ {
		}
	}
}

func (b *goalTableBuilder[S, A]) IsWanted(uint32) bool { return true }

func (b *goalTableBuilder[S, A]) Describe(id uint32, job *expansion[S, A]) {
	job.reset(b.table.states.At(id), &expansion[S, A]{task: b.task, states: b.table.states})
}

func (b *goalTableBuilder[S, A]) Prefetch(job *expansion[S, A]) { job.prefetch() }

// explore takes the states in the order of their ids, which is that of a queue.
func (b *goalTableBuilder[S, A]) explore(options Options[S, A]) {
	t := b.table
	for _, start := range b.starts() {
		t.states.Intern(start)
	}
	for id := uint32(0); id < t.states.Len() && b.proceed(); id++ {
		if b.threads.Count > 1 {
			b.turnTo(&b.window, b, id)
		}
		isGoal := b.isGoal(t.states.At(id))
		b.goals = append(b.goals, isGoal)
		switch {
		case isGoal:
		case options.MaxNodes > 0 && t.Expanded >= options.MaxNodes:
			t.Limit, b.task = LimitNodes, testOnly
			b.unexpanded = append(b.unexpanded, id)
		default:
			b.expand(id)
			if options.Observer.Progress != nil && t.Expanded%progressStride == 0 {
				options.Observer.Progress(t.Stats, 0)
			}
		}
	}
	b.stopWorkers()
	b.graph.Grow(t.states.Len())
}

func (b *goalTableBuilder[S, A]) expand(from uint32) {
	t := b.table
	state := t.states.At(from)
	var steps []Successor[S, A]
	record := b.readyFor(state)
	if record != nil && record.task == testAndExpand {
		steps = record.steps
	} else {
		steps = b.steps(state, false)
	}
	t.Expanded++
	t.Generated += int64(len(steps))
	b.edges = b.edges[:0]
	for _, step := range steps {
		loss := b.traits.loss(step.Cost)
		if isNeverTaken(step.Cost) || b.halted {
			continue
		}
		to, _ := t.states.Intern(step.State)
		if to != from || loss < 0 {
			b.edges = append(b.edges, digraph.Edge{To: to, Loss: loss})
		}
	}
	b.graph.Grow(from + 1)
	b.graph.SetEdges(from, b.edges)
}

// price gives the best that could be true to the states beyond which nothing is known.
func (b *goalTableBuilder[S, A]) price() {
	graph := &b.graph
	isUnknown := make([]bool, graph.Size())
	for _, id := range b.unexpanded {
		isUnknown[id] = true
	}
	if b.traits.Maximize && b.unexpanded != nil {
		isUnknown = graph.Leading(b.unexpanded)
		graph = graph.Filter(func(from uint32, _ digraph.Edge) bool { return !isUnknown[from] })
	}
	distances := graph.DistancesTo(func(id uint32) bool { return b.goals[id] || isUnknown[id] })
	if distances.HasOverflowed {
		b.fail(errOverflow)
	}
	t := b.table
	t.HasRewardCycle = distances.Cycle != nil
	if b.traits.Maximize {
		t.unknown = math.Inf(1)
	}
	t.totals = distances.Loss
	for id, loss := range t.totals {
		switch {
		case b.goals[id]:
			t.totals[id] = 0
		case isUnknown[id] || t.HasRewardCycle:
			t.totals[id] = t.unknown
		default:
			t.totals[id] = b.traits.loss(loss)
		}
	}
}
