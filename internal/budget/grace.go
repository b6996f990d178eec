// Package budget holds what the limits on time and memory have in common.
package budget

import (
	"context"
	"time"
)

const grace = 500 * time.Millisecond

// Grace gives work that was stopped a moment more, to show what it found.
func Grace(ctx context.Context) (context.Context, context.CancelFunc) {
	return WithTimeLimit(context.WithoutCancel(ctx), grace)
}
