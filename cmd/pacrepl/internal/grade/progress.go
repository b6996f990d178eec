package grade

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// progress tells a heuristic that is slow from one that hangs: a slow one still answers in a step's second half.
type progress struct {
	timeLeft   func() time.Duration
	half       time.Duration
	isLateSeen atomic.Bool
}

func newProgress(ctx context.Context, timeout time.Duration) *progress {
	timeLeft := func() time.Duration {
		deadline, _ := ctx.Deadline()
		return time.Until(deadline)
	}
	return &progress{timeLeft: timeLeft, half: timeout / 2}
}

func (p *progress) note() {
	if !p.isLateSeen.Load() && p.timeLeft() < p.half {
		p.isLateSeen.Store(true)
	}
}

// passesInPart reports whether a check found nothing wrong before it reached a limit, other than by hanging.
func (p *progress) passesInPart(c *result.Check) bool {
	if c.Status != result.Inconclusive || c.Limit == "" {
		return false
	}
	isOutOfTime := c.Limit == search.LimitTime && p.timeLeft() <= 0
	return !isOutOfTime || p.isLateSeen.Load()
}
