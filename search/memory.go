package search

import (
	"context"

	"github.com/pacrepl/pacrepl/internal/budget"
)

// ErrMemoryLimit is the cause of a context that [WithMemoryLimit] cancelled. A [Fallible] wraps it to end a search
// with [LimitMemory].
var ErrMemoryLimit = budget.ErrMemoryLimit

// WithMemoryLimit returns a context that is cancelled once the heap of the
// whole process, garbage aside, nears bytes. Call stop to end its goroutine.
func WithMemoryLimit(parent context.Context, bytes int64) (ctx context.Context, stop context.CancelFunc) {
	return budget.WithMemoryLimit(parent, bytes)
}

// ReserveMemory asks before one large allocation whether it fits under the
// limit of ctx. If not, it cancels ctx and returns [ErrMemoryLimit].
func ReserveMemory(ctx context.Context, bytes int64) error { return budget.Reserve(ctx, bytes) }
