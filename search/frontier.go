package search

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search/internal/store"
)

// frontierKind is the order in which the graph kernel takes states.
type frontierKind uint8

const (
	firstInFirstOut frontierKind = iota
	lastInFirstOut
	byTotal
	byWeightedTotal
	byEstimate
	bestOfEachDepth
)

// frontier holds the ids of waiting nodes. A node is pushed again with each new route, so an id may be there twice,
// and the kernel skips those whose nodes no longer wait.
type frontier interface {
	push(id uint32, n *node)
	// Peek returns the next id, or none.
	Peek() uint32
	Pop()
	InOrder() iter.Seq[uint32]
	// rank places the node that was last pushed, for an observer.
	rank(n *node) Rank
}

// stack is last in, first out.
type stack struct {
	ids    []uint32
	pushes int
}

func (s *stack) push(id uint32, _ *node) {
	s.ids = append(s.ids, id)
	s.pushes++
}

func (s *stack) Peek() uint32 {
	if len(s.ids) == 0 {
		return none
	}
	return s.ids[len(s.ids)-1]
}

func (s *stack) Pop() { s.ids = s.ids[:len(s.ids)-1] }

func (s *stack) InOrder() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i := len(s.ids) - 1; i >= 0 && yield(s.ids[i]); i-- {
		}
	}
}

func (s *stack) rank(*node) Rank { return Rank{-float64(s.pushes)} }

// queue takes the lowest priority first, and is first in, first out among equals.
type queue struct {
	store.Queue
	kind               frontierKind
	weight             float64
	isDeep, hasRewards bool
}

func (q *queue) priority(n *node) (p store.Priority) {
	toCome := n.h
	if q.hasRewards {
		toCome = -n.h
	}
	if q.isDeep {
		p.Tie = toCome
	}
	switch {
	case q.kind == byTotal:
		p.First = n.g + n.h
	case q.kind == byWeightedTotal && q.hasRewards:
		// The second term keeps the promise of a share of the best reward when the reward so far is negative.
		p.First = min(n.g+n.h/q.weight, (n.g+n.h)/q.weight)
	case q.kind == byWeightedTotal:
		// The conversion forbids fused multiply-add, which would order differently on some CPUs.
		p.First = n.g + float64(q.weight*n.h)
	case q.kind == byEstimate && q.hasRewards:
		p = store.Priority{First: toCome, Tie: n.g}
	case q.kind == byEstimate:
		p.First = toCome
	default:
		p.Tie = 0
	}
	return p
}

func (q *queue) push(id uint32, n *node) { q.Push(id, q.priority(n)) }

func (q *queue) rank(n *node) Rank {
	p := q.priority(n)
	return Rank{p.First, p.Tie}
}

// beam goes depth by depth, and keeps the best states of each. A state that it drops may come back at a later depth.
type beam struct {
	width int
	// ceiling is the loss of a plan already known: nothing as bad is kept.
	ceiling     float64
	hasRewards  bool
	depth       int
	layer, next []uint32

	nodes    *store.Column[node]
	rounding *tolerance.Rounding
	// drop hears of each state that is not kept, and narrowed that there is a new layer.
	drop     func(id uint32)
	narrowed func()
}

func (b *beam) push(id uint32, _ *node) { b.next = append(b.next, id) }

func (b *beam) Peek() uint32 {
	if len(b.layer) == 0 && len(b.next) > 0 {
		b.narrow()
	}
	if len(b.layer) == 0 {
		return none
	}
	return b.layer[0]
}

func (b *beam) Pop() { b.layer = b.layer[1:] }

func (b *beam) InOrder() iter.Seq[uint32] { return slices.Values(slices.Concat(b.layer, b.next)) }

func (b *beam) rank(n *node) Rank { return Rank{float64(b.depth), n.g + n.h, b.tie(n)} }

// tie prefers the state with less to come. With rewards that may have no bound, so it goes by what has been gained.
func (b *beam) tie(n *node) float64 {
	if b.hasRewards {
		return n.g
	}
	return n.h
}

func (b *beam) narrow() {
	waiting := slices.DeleteFunc(b.next, func(id uint32) bool { return b.nodes.At(id).mark() != open })
	slices.SortFunc(waiting, func(x, y uint32) int {
		p, q := b.nodes.At(x), b.nodes.At(y)
		return cmp.Or(cmp.Compare(p.g+p.h, q.g+q.h), cmp.Compare(b.tie(p), b.tie(q)), cmp.Compare(x, y))
	})
	waiting = slices.Compact(waiting)
	kept := 0
	for _, id := range waiting {
		n := b.nodes.At(id)
		if kept < b.width && (math.IsInf(b.ceiling, 1) || b.rounding.Below(n.g+n.h, b.ceiling)) {
			kept++
		} else {
			b.drop(id)
		}
	}
	b.layer, b.next = waiting[:kept], make([]uint32, 0, len(waiting))
	b.depth++
	b.narrowed()
}
