package search

import (
	"cmp"
	"context"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// WithThreads returns a context under which searches, [Costs] and checks may use so many threads, if their problem
// is [Concurrent]. The other threads only answer ahead for states that will soon be needed, so every result is that of
// one thread. They start once the work has run long enough to gain, and end before the call returns.
func WithThreads(parent context.Context, threads int) context.Context {
	return budget.WithThreads(parent, budget.Threads{Count: threads})
}

// Concurrent is a problem that can be copied for other goroutines.
type Concurrent[S comparable, A any] interface {
	// Fork copies the problem, and the search's heuristic if that is not nil. It is called between the search's
	// other calls, on its goroutine. After an error it is not called again, unless ctx had run out.
	Fork(ctx context.Context, heuristic Heuristic[S]) (Fork[S, A], error)
}

// Fork is a copy that gives the same answers as the original. It may be asked about states that the search never
// takes. If a call fails or panics, the search asks the original instead. If Problem is [Described], its key and
// dominance are called on its goroutine, so they must share no scratch space with the original's.
type Fork[S comparable, A any] struct {
	Problem SearchProblem[S, A]
	// Heuristic is nil if only the original can estimate.
	Heuristic Heuristic[S]
	// IsCurrent, if set, is asked on the search's goroutine before each answer is used. Once it is false, all the
	// copies and their answers are dropped.
	IsCurrent func() bool
	// Close, if set, is called when the copy is done with.
	Close func()
}

// Concurrency says how many threads some work used.
type Concurrency struct {
	Threads int
	// Hindrance is the error of [Concurrent.Fork] that kept the work on one thread, if one did.
	Hindrance error
}

func (c *Concurrency) add(other Concurrency) {
	c.Threads = max(c.Threads, other.Threads, 1)
	c.Hindrance = cmp.Or(c.Hindrance, other.Hindrance)
}
