package budget

import (
	"context"
	"time"
)

// workClockKey holds a func() time.Duration that tells the work done so far.
type workClockKey struct{}

// OnProcessorTime makes every [WithTimeLimit] under ctx count the processor time of this process, which, unlike the
// wall clock, does not run while the process waits for its turn on a busy machine.
func OnProcessorTime(ctx context.Context) context.Context {
	return context.WithValue(ctx, workClockKey{}, processorTime)
}

// newCountdown runs on the clock that ctx asks for.
func newCountdown(ctx context.Context, limit time.Duration) *countdown {
	c := &countdown{left: limit, lastRead: time.Now()}
	c.workDone, _ = ctx.Value(workClockKey{}).(func() time.Duration)
	if c.workDone != nil {
		c.workAllowed = c.workDone() + limit
	}
	return c
}
